// Taps wait in line, so that none is lost on a slow connection. The site works out what each does.

import { RETRY_MS, isLost, reportFailure } from "./request.js";

/** The site's limit leaves room for these and the form's own. */
const MOST_AT_ONCE = 12;

const form = document.getElementById("editor"), verdict = document.getElementById("verdict");
const waiting = [];
let sent = 0, folds = [];

function send() {
  sent = Math.min(waiting.length, MOST_AT_ONCE);
  form.setAttribute("aria-busy", sent > 0);
  // Its link is to the position before these taps.
  verdict.querySelector("a")?.toggleAttribute("inert", sent > 0);
  if (sent) htmx.trigger(form, "taps");
}

function sendAgain() {
  const notice = Object.assign(document.createElement("p"), { className: "notice warning", textContent: form.dataset.waiting });
  if (verdict.textContent !== notice.textContent) verdict.replaceChildren(notice);
  setTimeout(send, RETRY_MS);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  waiting.push(event.submitter.value);
  if (!sent) send();
});

form.addEventListener("htmx:configRequest", ({ detail: { formData } }) => {
  // Not htmx's own list, which has the last button too.
  formData.delete("tap");
  for (const tap of [...new FormData(form).getAll("tap"), ...waiting.slice(0, sent)]) formData.append("tap", tap);
});

form.addEventListener("htmx:beforeSwap", () => (folds = [...form.querySelectorAll("details[open]")]));
form.addEventListener("htmx:oobBeforeSwap", ({ detail: { fragment } }) => {
  for (const { id } of folds) fragment.querySelector(`#${id}`)?.setAttribute("open", "");
});

form.addEventListener("htmx:beforeSend", ({ detail: { xhr } }) => {
  xhr.addEventListener("loadend", () => {
    if (isLost(xhr)) return sendAgain();
    const done = xhr.status === 200;
    waiting.splice(0, done ? sent : Infinity);
    send();
    if (!done) return reportFailure(xhr);
    document.getElementById("refusal")?.remove();
    // So that a reload, or Back from the analysis board, finds the draft.
    history.replaceState(null, "", document.getElementById("draft").dataset.address);
  });
});
