// A lesson's board. The address follows the step, so that a reload keeps the learner's place.

import { mountBoard } from "./board/mount.js";
import { announce, byId } from "./board/page.js";

mountBoard();

document.addEventListener("board:shown", ({ detail: { now } }) => {
  history.replaceState(null, "", now.url);
  announce(byId("story")?.textContent);
  (byId("onward") ?? byId("table")).focus({ preventScroll: true });
  scrollTo(0, 0);
});
