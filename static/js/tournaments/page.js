// A tournament's page: a new result disturbs nothing that is open or half typed.

import { announce, byId } from "../board/page.js";
import { onLive } from "../live.js";
import { answerTo } from "../request.js";
import { refreshSoon } from "./follow.js";

const READING_MS = 8_000;
const BRACKET_MARGIN_PX = 32;

const root = byId("tournament");
const kept = new Map();
const isEdited = (field) => (field.options ? [...field.options].some((one) => one.selected !== one.defaultSelected) : field.value !== field.defaultValue);
const headline = () => byId("now-title")?.textContent;
const stageOf = () => root.querySelector(".progress strong").textContent;
const ownMatch = () => root.querySelector("[data-go]")?.href;
const isTyping = () => document.activeElement.matches("input, select") && document.activeElement.value;
let was = { headline: headline(), match: ownMatch() };

/** What is on the screen and where, the nearest to its top first. A browser loses its own anchor in a swap. */
function landmarks() {
  if (!scrollY) return [];
  const all = [...root.querySelectorAll("[id]")].map((one) => [one.id, one.getBoundingClientRect()]);
  const seen = all.filter(([, box]) => box.height && box.bottom > 0 && box.top < innerHeight);
  return seen.map(([id, { top }]) => [id, top]).sort(([, a], [, b]) => Math.abs(a) - Math.abs(b));
}

root.addEventListener("htmx:oobBeforeSwap", ({ target }) => {
  if (!target.matches(".part")) return;
  const fields = [...target.querySelectorAll("input[id], select[id]")].filter(isEdited);
  kept.set(target.id, {
    folds: [...target.querySelectorAll("details[id]")].map(({ id, open }) => [id, { open }]),
    values: fields.map(({ id, value }) => [id, { value }]),
    boxes: [...target.querySelectorAll("[id][tabindex]")].map(({ id, scrollLeft, scrollTop }) => [id, { scrollLeft, scrollTop }]),
    focused: target.querySelector(":focus")?.id,
    marks: landmarks(),
  });
});

root.addEventListener("htmx:oobAfterSwap", ({ target }) => {
  if (!kept.has(target.id)) return;
  const { folds, values, boxes, focused, marks } = kept.get(target.id);
  kept.delete(target.id);
  for (const [id, state] of [...folds, ...values, ...boxes]) Object.assign(byId(id) ?? {}, state);
  if (focused) byId(focused)?.focus({ preventScroll: true });
  const [mark, top] = marks.find(([id]) => byId(id)?.offsetHeight) ?? [];
  if (mark) scrollBy({ top: byId(mark).getBoundingClientRect().top - top, behavior: "instant" });
});

root.addEventListener("htmx:load", ({ target }) => target.id === "now" && followNews());

function followNews() {
  const now = { headline: headline(), match: ownMatch() };
  if (now.headline !== was.headline) {
    announce(now.headline);
    // The call bar leaves out what this page says itself.
    if (root.querySelector(".now.called") && !isTyping()) scrollTo({ top: 0 });
  }
  // A live match's clock is running. Whoever is in the middle of something has the call bar.
  if (now.match && now.match !== was.match && !document.hidden && !isTyping()) location.assign(now.match);
  was = now;
}

// A form that has done its work is emptied, and its fold is closed.
root.addEventListener("htmx:beforeSend", async ({ target, detail }) => {
  if (!target.matches(".part form")) return;
  const fold = target.closest("details[data-closes]")?.id, form = target.id, stage = stageOf();
  if (!((await answerTo(detail))?.status < 400)) return;
  byId(form)?.reset();
  if (byId(fold)?.open) byId(fold).firstElementChild.click();
  // A round's last result: what comes next is at the top.
  if (stageOf() !== stage) scrollTo({ top: 0 });
});

document.addEventListener("htmx:load", ({ target }) => {
  if (target.id === "refusal") setTimeout(() => (target.hidden = true), READING_MS);
});

// A phone shows two rounds of a bracket: let them be the latest.
const bracket = root.querySelector(".bracket");
const latest = [...(bracket?.querySelectorAll(":scope > div") ?? [])].findLast((round) => round.querySelector("bdi"));
if (latest) bracket.scrollLeft = latest.offsetLeft + latest.offsetWidth + BRACKET_MARGIN_PX - bracket.clientWidth;

onLive("said", () => refreshSoon(byId("chat")));
