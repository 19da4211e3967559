// A puzzle's board. The bot's reply is asked for after a pause, so that each move is seen to land.

import { mountBoard } from "./board/mount.js";
import { announce, byId } from "./board/page.js";

const PAUSE_MS = 500;

function carryOn() {
  const reply = byId("reply");
  // After a refusal, the solver decides when to try again.
  if (reply && byId("aside").hidden) setTimeout(() => reply.isConnected && reply.click(), PAUSE_MS);
}

mountBoard();
carryOn();

document.addEventListener("board:shown", ({ detail: { now } }) => {
  const refused = !byId("aside").hidden;
  announce(refused ? byId("aside").textContent : `${now.latest} ${byId("prompt-text").textContent}`);
  const next = byId("onward") ?? (refused && byId("reply"));
  if (next) next.focus({ preventScroll: true });
  carryOn();
});
