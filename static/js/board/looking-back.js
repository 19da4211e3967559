// A line of the log opens its position over the live board, which goes on changing beneath.

import { parse } from "../request.js";
import { announce, byId } from "./page.js";

const dialog = byId("earlier-dialog");
let latest = 0;

async function show(url) {
  const asked = ++latest, focused = dialog.open && document.activeElement.id;
  let earlier;
  try {
    const answer = await fetch(url, { headers: { "HX-Request": "true" } });
    earlier = parse(await answer.text()).querySelector("#earlier");
  } catch {
    // The page itself says when the connection is lost.
  }
  if (!earlier || asked !== latest) return;
  // The live board has the same ids.
  earlier.querySelectorAll(".table [id]").forEach((part) => part.removeAttribute("id"));
  byId("earlier").replaceWith(earlier);
  if (!dialog.open) dialog.showModal();
  (byId(focused) ?? byId("earlier-close")).focus();
  announce(earlier.querySelector(".earlier-words").textContent.trim());
}

function close() {
  latest++;
  dialog.close();
}

document.addEventListener("click", (event) => {
  const { target } = event, link = target.closest("[data-earlier]"), line = target.closest("#log li:not(.log-end)");
  if (link || target.closest("#earlier-close")) event.preventDefault();
  if (link) show(link.href);
  else if (line && getSelection().isCollapsed) show(`${byId("look-back").href}?event=${line.value}`);
  else if (target === dialog || target.closest("#earlier-close")) close();
});

dialog.addEventListener("keydown", (event) => {
  event.stopPropagation(); // The live board's keys must not play a move.
  byId({ ArrowLeft: "earlier-previous", ArrowRight: "earlier-next" }[event.key])?.click();
});

// Nobody loses time on a clock that they cannot see.
document.addEventListener("board:shown", ({ detail: { was, now } }) => {
  const onTheClock = now.version && now.version !== was.version && document.querySelector(".seats.live");
  if (onTheClock || now.status !== was.status) close();
});
