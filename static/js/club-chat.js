// Keeps the club's chat up to date.

import "./chat.js";
import { goLive, onLive } from "./live.js";

/** Every open page hears of a message at once, so they spread their requests out. */
const SPREAD_MS = 1_000;
let waiting = false;

onLive("said", () => {
  if (waiting || document.hidden) return; // A hidden page catches up when it is seen again.
  waiting = true;
  setTimeout(() => {
    waiting = false;
    htmx.trigger("#chat", "refresh");
  }, Math.random() * SPREAD_MS);
});
goLive("/ws/chat/", {});
