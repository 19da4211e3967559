// Sends a move. It is pending until the site has stored it, and a failure can be retried.

import { parse, request } from "../request.js";
import { byId, remark, words } from "./page.js";

const RETRY_MS = 3_000;

/** Null if the answer brought a board or leads elsewhere. An outage brings the site's own words. */
function failureOf(xhr) {
  const answer = parse(xhr.response);
  if (answer.getElementById("board") || xhr.getResponseHeader("HX-Redirect")) return null;
  return { outage: answer.getElementById("outage") };
}

// htmx sends the board's other forms. Its later events are lost if a push has replaced the form.
document.addEventListener("htmx:beforeRequest", ({ target, detail: { xhr } }) => {
  if (!target.closest("#board")) return;
  xhr.addEventListener("loadend", () => {
    const failure = failureOf(xhr);
    if (failure) remark(failure.outage?.textContent ?? words.failed, { alarm: true });
  });
});

export class Sender {
  #attempt = null;
  #retrying;
  pending = false;
  failed = false;

  constructor(onChange, shortCut) {
    this.shortCut = shortCut;
    this.onChange = onChange;
    document.addEventListener("submit", (event) => {
      const form = event.target;
      if (form.id !== "move-form") return;
      event.preventDefault();
      this.#send({ url: form.action, values: Object.fromEntries(new FormData(form)) });
    });
  }

  move(value) {
    byId("move").value = value;
    byId("move-form").requestSubmit();
  }

  /** Safe even if the move did arrive: its version lets it count only once. */
  retry() {
    this.#send(this.#attempt);
  }

  /** Forget the last move, as the board has gone past it or the player has picked anew. */
  settle() {
    clearTimeout(this.#retrying);
    this.#attempt = null;
    this.pending = this.failed = false;
  }

  async #send(attempt) {
    if (this.pending) return;
    clearTimeout(this.#retrying);
    this.#attempt = attempt;
    this.pending = true;
    this.failed = false;
    remark("");
    this.onChange();
    await this.shortCut(attempt.values);
    if (this.#attempt !== attempt) return; // Its board has come.
    const failure = failureOf(await request("POST", attempt.url, attempt.values));
    if (this.#attempt !== attempt) return;
    this.pending = false;
    this.failed = Boolean(failure);
    if (failure) remark(failure.outage?.dataset.move ?? words.failed, { alarm: true });
    // The clock runs again as soon as the site is back, which the player cannot see.
    if (failure?.outage) this.#retrying = setTimeout(() => this.retry(), RETRY_MS);
    this.onChange();
  }
}
