// The parts of a board page that its modules share. Most are replaced with each board.

export const byId = (id) => document.getElementById(id);
export const words = byId("words").dataset;

export function pieces() {
  return [...document.querySelectorAll("#table [data-piece]")];
}

export function spot(key) {
  const name = CSS.escape(key);
  return document.querySelector(`#table :is([data-piece="${name}"], [data-spot="${name}"])`);
}

/** Speak through the one live region, which no swap touches. */
export function announce(text) {
  if (!text) return;
  const line = document.createElement("p");
  line.textContent = text;
  byId("announcer").append(line);
  setTimeout(() => line.remove(), 20_000);
}

/** Say something in place of the prompt, until the next pick or board. */
export function remark(text, { alarm = false } = {}) {
  const aside = byId("aside");
  if (!aside) return;
  aside.textContent = text;
  aside.hidden = !text;
  aside.classList.toggle("alarm", alarm);
  announce(text);
  revealRemark();
}

/** What was refused may have been sent from far down the page. */
export function revealRemark() {
  if (byId("aside")?.hidden === false) byId("aside").scrollIntoView({ block: "nearest" });
}
