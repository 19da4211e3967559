// A puzzle's board.

import { mountBoard } from "./board/mount.js";
import { announce, byId } from "./board/page.js";

mountBoard();

document.addEventListener("board:shown", ({ detail: { now } }) => {
  const refused = !byId("aside").hidden;
  announce(refused ? byId("aside").textContent : `${now.latest} ${byId("prompt-text").textContent}`);
  const next = byId("onward") ?? (refused && byId("reply"));
  if (next) next.focus({ preventScroll: true });
});
