// Keeps a tournament's page or big screen up to date, and runs its countdown.

import { goLive, onLive } from "../live.js";
import "../request.js";

const LEAST_PAUSE_MS = 250;
/** A larger crowd sends more requests, and each costs more: 0.4 s for 20 players, 26 s for 256. */
const spreadMs = (crowd) => crowd * (15 + crowd / 3);
const COUNTDOWN_SECONDS = 3600;

const byId = (id) => document.getElementById(id);
const root = byId("tournament");
const state = () => byId("tournament-state");
const waiting = new Set();
let newest = 0, startsAt;

/** Every open page hears of a change at once, so a crowd spreads its requests out. */
export function refreshSoon(part) {
  // A hidden page catches up when it is seen again.
  if (!part || waiting.has(part) || document.hidden) return;
  waiting.add(part);
  setTimeout(() => {
    waiting.delete(part);
    htmx.trigger(part, "refresh");
  }, LEAST_PAUSE_MS + Math.random() * spreadMs(Number(state().dataset.crowd)));
}

function catchUpIfBehind() {
  if (newest > Number(state().value)) refreshSoon(root);
}

function tick() {
  const left = Math.max(0, Math.ceil((startsAt - Date.now()) / 1000));
  const text = left < COUNTDOWN_SECONDS ? `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}` : "";
  for (const clock of document.querySelectorAll(".countdown")) {
    if (clock.textContent !== text) clock.textContent = text;
  }
}

function takeState() {
  startsAt = Date.now() + 1000 * parseFloat(state().dataset.nextIn);
  newest = Math.max(newest, Number(state().value));
  tick();
  catchUpIfBehind(); // Answers can cross.
}

document.addEventListener("htmx:load", ({ target }) => target === state() && takeState());
onLive("tournament", ({ revision }) => {
  newest = Math.max(newest, revision);
  catchUpIfBehind();
});
root.addEventListener("htmx:afterRequest", ({ detail: { requestConfig, xhr } }) => {
  if (requestConfig.elt === root) byId("connection-lost").hidden = xhr.status > 0 && xhr.status < 500;
});

takeState();
setInterval(tick, 250);
export const live = goLive(root.dataset.socket, { catchUp: () => htmx.trigger(root, "refresh") });
