// The big screen: it turns its own pages, fits its boards, and keeps the display awake.

import { onLive } from "../live.js";
import { swapIn } from "../request.js";
import { live } from "./follow.js";

const PAGE_MS = 9_000;
const WHOLE = 0.9;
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

/** On to the first row that is cut off, or from the end back to the top. The last page is full. */
function turnPage(box) {
  const { top, bottom, height } = box.getBoundingClientRect();
  const rows = [...box.querySelectorAll("[data-row]")].map((row) => row.getBoundingClientRect());
  const more = rows.some((row) => row.bottom > bottom + 2);
  const next = more && rows.find((row) => row.top > top + 2 && (row.bottom > bottom + 2 || rows.at(-1).bottom - row.top <= height));
  box.scrollTo({ top: next ? box.scrollTop + next.top - top : 0 });
}

// Half a name is harder to read than none.
const cuts = new IntersectionObserver((rows) => {
  for (const { target, intersectionRatio } of rows) target.classList.toggle("cut", intersectionRatio < WHOLE);
}, { threshold: WHOLE });

function hideCutRows() {
  cuts.disconnect();
  for (const row of document.querySelectorAll("li[data-row]")) cuts.observe(row);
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
  hideCutRows();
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

hideCutRows();
new ResizeObserver(fit).observe(boards);
setInterval(() => document.querySelectorAll("[data-pages]").forEach(turnPage), PAGE_MS);
