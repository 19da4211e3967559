// Goes from the pairing queue to the match. A place is given up by its form, or by silence.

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
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
