// A tournament's page: a new result disturbs nothing that is open or half typed.

import { announce, byId } from "../board/page.js";
import { onLive } from "../live.js";
import { answerTo } from "../request.js";
import { refreshSoon } from "./follow.js";

const READING_MS = 8_000;

const root = byId("tournament");
const kept = new Map();
const isEdited = (field) => (field.options ? [...field.options].some((one) => one.selected !== one.defaultSelected) : field.value !== field.defaultValue);
const headline = () => byId("now-title")?.textContent;
const ownMatch = () => root.querySelector("[data-go]")?.href;
let was = { headline: headline(), match: ownMatch() };

root.addEventListener("htmx:oobBeforeSwap", ({ target }) => {
  if (!target.matches(".part")) return;
  const fields = [...target.querySelectorAll("input[id], select[id]")].filter(isEdited);
  kept.set(target.id, {
    folds: [...target.querySelectorAll("details[id]")].map(({ id, open }) => [id, { open }]),
    values: fields.map(({ id, value }) => [id, { value }]),
    boxes: [...target.querySelectorAll("[id][tabindex]")].map(({ id, scrollLeft, scrollTop }) => [id, { scrollLeft, scrollTop }]),
    focused: target.querySelector(":focus")?.id,
  });
});

root.addEventListener("htmx:load", ({ target }) => {
  const { folds = [], values = [], boxes = [], focused } = kept.get(target.id) ?? {};
  kept.delete(target.id);
  for (const [id, state] of [...folds, ...values, ...boxes]) Object.assign(byId(id) ?? {}, state);
  if (focused) byId(focused)?.focus({ preventScroll: true });
  if (target.id === "now") followNews();
});

function followNews() {
  const now = { headline: headline(), match: ownMatch() };
  if (now.headline !== was.headline) announce(now.headline);
  // A live match's clock is running. Whoever is in the middle of something has the call bar.
  const busy = document.hidden || document.activeElement.matches("input, select") && document.activeElement.value;
  if (now.match && now.match !== was.match && !busy) location.assign(now.match);
  was = now;
}

// A form that has done its work is emptied, and its fold is closed.
root.addEventListener("htmx:beforeSend", async ({ target, detail }) => {
  if (!target.matches(".part form")) return;
  const fold = target.closest("details[data-closes]")?.id, form = target.id;
  if (!((await answerTo(detail))?.status < 400)) return;
  byId(form)?.reset();
  if (byId(fold)?.open) byId(fold).firstElementChild.click();
});

document.addEventListener("htmx:load", ({ target }) => {
  if (target.id === "refusal") setTimeout(() => (target.hidden = true), READING_MS);
});

onLive("said", () => refreshSoon(byId("chat")));
