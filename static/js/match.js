// The match page: a board that follows its match.

import "./board/looking-back.js";
import { mountBoard } from "./board/mount.js";
import { runClocks } from "./clocks.js";
import { goLive, onLive } from "./live.js";
import "./presence.js";
import { request, swapIn } from "./request.js";
import { followBoard } from "./turn.js";

const SOCKET_PATIENCE_MS = 1_000;

let giveUp = () => {}, socketUp = true, unanswered = 0;
const { url } = document.getElementById("stage").dataset;
mountBoard({ catchUp, shortCut });

/** Resolves when the socket refuses the move, or has had its time. A move counts only once. */
function shortCut({ move, version }) {
  if (!live.ask(JSON.stringify({ move, version }))) return;
  return new Promise((resolve) => {
    giveUp = resolve;
    setTimeout(resolve, SOCKET_PATIENCE_MS);
  });
}

/** After being cut off, the clocks or the login may have changed with no new revision. */
async function catchUp({ whole = false, cutOff = false } = {}) {
  const known = whole || cutOff ? {} : { revision: document.getElementById("board").dataset.revision };
  if (unanswered++) warn(!socketUp);
  const { status } = await request("GET", url, known);
  const reached = status > 0 && status < 400;
  if (reached) unanswered = 0;
  // Where sockets are blocked, polling carries the match.
  warn(!socketUp && !reached);
}

function warn(lost) {
  document.getElementById("connection").hidden = !lost;
}

onLive("board", ({ html }) => swapIn(html));
onLive("refused", () => giveUp());
onLive("stale", () => catchUp());
// Only a bot account may poll, and the page says when programs are off.
// A hidden tab waits, as loading marks news as read.
onLive("switches", () => {
  if (!document.querySelector('#board[data-status="playing"] [data-may-poll]')) return;
  if (document.hidden) document.addEventListener("visibilitychange", () => location.reload(), { once: true });
  else location.reload();
});
followBoard();
runClocks(() => catchUp({ whole: true }));
const live = goLive(`/ws${url}`, {
  catchUp,
  urgent: () => document.querySelector('#board[data-status="playing"] .seats.live'),
  onState(up) {
    if (up !== socketUp) warn(!up);
    socketUp = up;
    if (up) live.send("presence");
  },
});

// On a phone, the clock that gains the time is out of sight.
document.addEventListener("submit", ({ submitter }) => {
  if (!submitter?.id.startsWith("give-")) return;
  document.getElementById("offers-summary").click();
  document.getElementById("offers-summary").focus({ preventScroll: true });
  document.querySelector(".seats").scrollIntoView({ block: "nearest" });
});

// The result, and a match that has just started, are at the top of the page.
document.addEventListener("board:shown", ({ detail: { was, now } }) => {
  if (was.status !== now.status) scrollTo(0, 0);
});
