// A replay's controls: links, the slider, keys and autoplay.

import { announce, byId, remark } from "../board/page.js";
import { swapIn } from "../request.js";
import { follow, shownEvent, showsBetter } from "./show.js";
import { fetchStep, prefetchAround } from "./steps.js";

const AUTOPLAY_MS = 1400;
const KEYS = { ArrowLeft: "previous", ArrowRight: "next", Home: "first", End: "last" };

const scrub = byId("scrub"), autoplay = byId("autoplay"), first = Number(scrub.min), last = Number(scrub.max);
const targets = { first: () => first, previous: () => wanted - 1, next: () => wanted + 1, last: () => last };
let wanted = shownEvent(), better = showsBetter(), loading = false, timer;

const playing = () => autoplay.getAttribute("aria-pressed") === "true";

/** One step is awaited at a time, so a scrub sends few requests and shows no stale answer. */
async function go(event, toBetter = false) {
  better = toBetter;
  scrub.value = wanted = Math.min(Math.max(event, first), last);
  if (loading) return;
  loading = true;
  try {
    while (wanted !== shownEvent() || better !== showsBetter()) {
      const asked = [wanted, better], html = await fetchStep(...asked);
      if (asked[0] !== wanted || asked[1] !== better) continue;
      if (html === null) return fail();
      swapIn(html);
      better = showsBetter();
    }
  } finally {
    loading = false;
  }
  prefetchAround(wanted, first, last);
  clearTimeout(timer);
  if (wanted === last) pause();
  if (playing()) timer = setTimeout(() => go(wanted + 1), AUTOPLAY_MS);
}

function fail() {
  pause();
  scrub.value = wanted = shownEvent();
  remark(byId("stage").dataset.failed, { alarm: true });
}

function pause() {
  clearTimeout(timer);
  autoplay.setAttribute("aria-pressed", false);
}

function toggleAutoplay() {
  if (playing()) return pause();
  autoplay.setAttribute("aria-pressed", true);
  go(wanted === last ? first : wanted + 1);
}

function jump(event, toBetter = false) {
  pause();
  go(event, toBetter);
}

autoplay.addEventListener("click", toggleAutoplay);
scrub.addEventListener("input", () => jump(scrub.valueAsNumber));

byId("stage").addEventListener("click", (click) => {
  if (click.target.closest("summary")) pause();
  const link = click.target.closest("a[data-event], .replay-transport a");
  if (!link || click.ctrlKey || click.metaKey || click.shiftKey || click.altKey) return;
  click.preventDefault();
  const menu = link.closest(".menu");
  menu?.removeAttribute("open");
  menu?.firstElementChild.focus();
  jump(link.dataset.event ? Number(link.dataset.event) : targets[link.id](), "better" in link.dataset);
  // On a phone, the panels lie below the board.
  if (link.closest("#panels")) byId("prompt").scrollIntoView({ block: "nearest" });
});

document.addEventListener("keydown", (press) => {
  const { key, target } = press;
  if (press.ctrlKey || press.metaKey || press.altKey || press.shiftKey) return;
  if (target.closest("input, select, textarea, dialog")) return;
  if (key in KEYS) jump(targets[KEYS[key]]());
  else if (key === " " && !target.closest("button, summary")) toggleAutoplay();
  else if (key === "p" && target.closest("#table")) announce(byId("read-out").textContent);
  else return;
  press.preventDefault();
});

follow(wanted);
prefetchAround(wanted, first, last);
