// The match page: a board that follows its match.

import { mountBoard } from "./board/mount.js";
import { goLive, onLive } from "./live.js";
import { request } from "./request.js";
import "./turn.js";

const { url } = document.getElementById("stage").dataset;
const board = mountBoard({ catchUp });

async function catchUp({ whole = false } = {}) {
  const { status, html } = await request("GET", url, whole ? {} : { revision: board.revision() });
  if (status === 200) board.show(html);
}

onLive("board", ({ html }) => board.show(html));
onLive("stale", () => catchUp());
goLive(`/ws${url}`, {
  catchUp,
  onState(up) {
    document.getElementById("connection").hidden = up;
  },
});
