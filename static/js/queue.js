// Keeps a place in the pairing queue for as long as this page is open, and no longer.

const ASK_EVERY_MS = 1_000;
const PATIENCE_MS = 4_000;

const form = document.getElementById("queue");
let waiting = true;

async function ask() {
  if (!waiting) return;
  const options = { headers: { Accept: "application/json" }, signal: AbortSignal.timeout(PATIENCE_MS) };
  const { go } = await fetch(location.pathname, options).then((answer) => answer.json()).catch(() => ({}));
  if (!go) return setTimeout(ask, ASK_EVERY_MS);
  waiting = false;
  location.replace(go);
}

form.addEventListener("submit", () => { waiting = false; });
addEventListener("pagehide", () => {
  if (!waiting) return;
  waiting = false;
  const fields = new URLSearchParams(new FormData(form));
  fields.set("beacon", "1");
  navigator.sendBeacon(form.action, fields);
});
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
ask();
