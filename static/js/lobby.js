// Keeps the lobby's lists up to date.

import { goLive, onLive } from "./live.js";
import { refill, request } from "./request.js";

let latest = 0;

async function catchUp() {
  const number = ++latest;
  const { status, html } = await request("GET", location.pathname);
  if (status !== 200 || number !== latest) return;
  for (const list of new DOMParser().parseFromString(html, "text/html").body.children) {
    const shown = document.getElementById(list.id);
    if (shown) refill(shown, list.innerHTML);
  }
}

onLive("tables", ({ html }) => refill(document.getElementById("open-tables"), html));
onLive("own", catchUp);
goLive("/ws/lobby/", { catchUp });
