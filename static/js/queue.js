// Gives up the place in the pairing queue as this page is left.

const form = document.getElementById("queue");
let waiting = true;

document.addEventListener("htmx:beforeRequest", (event) => waiting || event.preventDefault());
// In place of this page, as Back would otherwise lead to a search that is over.
document.addEventListener("htmx:beforeOnLoad", (event) => {
  const onward = event.detail.xhr.getResponseHeader("HX-Redirect");
  if (!onward) return;
  event.preventDefault();
  if (waiting) location.replace(onward);
  waiting = false;
});

form.addEventListener("submit", () => { waiting = false; });
addEventListener("pagehide", () => {
  if (!waiting) return;
  waiting = false;
  const fields = new URLSearchParams(new FormData(form));
  fields.set("beacon", "1");
  navigator.sendBeacon(form.action, fields);
});
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
