// The big screen: it turns its own pages, fits its boards, and keeps the display awake.

import { onLive } from "../live.js";
import { swapIn } from "../request.js";
import { live } from "./follow.js";

const PAGE_MS = 9_000;
const boards = document.getElementById("tournament");
const frames = () => [...document.querySelectorAll(".small-frame")];
let watched = "";

function watch() {
  const codes = [...document.querySelectorAll(".small-board")].map(({ dataset }) => dataset.match);
  const request = ["watch", ...codes].join(" ");
  if (request !== watched && live.send(request)) watched = request;
}

/** A board is laid out at one size, and scaled to its frame. */
function fit() {
  const [frame] = frames();
  if (!frame) return;
  const { offsetWidth, offsetHeight } = frame.firstElementChild;
  const scale = Math.min(frame.clientWidth / offsetWidth, frame.clientHeight / offsetHeight);
  boards.style.setProperty("--board-scale", scale);
}

/** On to the first row that is cut off, or from the end back to the top. */
function turnPage(box) {
  const { top, bottom } = box.getBoundingClientRect();
  const rows = [...box.querySelectorAll("[data-row]")].map((row) => row.getBoundingClientRect());
  const next = rows.find((row) => row.bottom > bottom + 2 && row.top > top + 2);
  const heading = box.querySelector("thead")?.offsetHeight ?? 0;
  box.scrollTo({ top: next ? box.scrollTop + next.top - top - heading : 0 });
}

// A new result must not send a long list back to its top.
const scrolled = new Map();
document.addEventListener("htmx:oobBeforeSwap", (event) => {
  const { target, detail: { fragment } } = event;
  if (target.matches(".small-board") && Number(fragment.firstElementChild.dataset.revision) <= Number(target.dataset.revision)) {
    event.preventDefault();
  }
  for (const box of target.querySelectorAll("[data-pages]")) scrolled.set(box.id, box.scrollTop);
});
document.addEventListener("htmx:load", ({ target }) => {
  for (const box of target.querySelectorAll("[data-pages]")) box.scrollTo({ top: scrolled.get(box.id) ?? 0, behavior: "instant" });
  fit();
  watch();
});

onLive("small-board", ({ html }) => document.getElementById(html.match(/id="([^"]+)"/)[1]) && swapIn(html));
document.addEventListener("live:open", () => {
  watched = "";
  watch();
});

// Browsers allow this only over HTTPS or on the same machine, and drop it when the tab is hidden.
const stayAwake = () => document.hidden || navigator.wakeLock?.request().catch(() => {});
document.addEventListener("visibilitychange", stayAwake);
stayAwake();

const fill = document.getElementById("fill-screen");
fill.hidden = !document.fullscreenEnabled;
fill.addEventListener("click", () => document.documentElement.requestFullscreen());

new ResizeObserver(fit).observe(boards);
setInterval(() => document.querySelectorAll("[data-pages]").forEach(turnPage), PAGE_MS);
