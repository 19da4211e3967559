// Sends a board's forms. A move is pending until the site has stored it; a failure can be retried.

import { request } from "../request.js";
import { byId, remark, words } from "./page.js";

const RETRY_MS = 3_000;

/** The site's own words on an outage, if that is what this answer is. */
function outageIn(html) {
  return new DOMParser().parseFromString(html, "text/html").getElementById("outage");
}

export class Sender {
  #attempt = null;
  #retrying;
  pending = false;
  failed = false;

  constructor(show, onChange, shortCut) {
    this.shortCut = shortCut;
    this.show = show;
    this.onChange = onChange;
    document.addEventListener("submit", (event) => {
      const form = event.target;
      if (!form.matches("#board form[data-swap]")) return;
      event.preventDefault();
      const values = Object.fromEntries(new FormData(form, event.submitter));
      const url = event.submitter?.getAttribute("formaction") ?? form.getAttribute("action");
      if (form.id === "move-form") this.#sendMove({ url, values });
      else this.#sendOther(url, values);
    });
  }

  move(value) {
    byId("move").value = value;
    byId("move-form").requestSubmit();
  }

  /** Safe even if the move did arrive: its version lets it count only once. */
  retry() {
    this.#sendMove(this.#attempt);
  }

  /** Forget the last move, as the board has gone past it or the player has picked anew. */
  settle() {
    clearTimeout(this.#retrying);
    this.#attempt = null;
    this.pending = this.failed = false;
  }

  async #sendMove(attempt) {
    if (this.pending) return;
    clearTimeout(this.#retrying);
    this.#attempt = attempt;
    this.pending = true;
    this.failed = false;
    remark("");
    this.onChange();
    await this.shortCut(attempt.values);
    if (this.#attempt !== attempt) return; // Its board has come.
    const { html } = await request("POST", attempt.url, attempt.values);
    const current = this.#attempt === attempt;
    if (current) this.settle();
    if (!this.show(html) && current) {
      this.#attempt = attempt;
      this.failed = true;
      const outage = outageIn(html);
      remark(outage?.dataset.move ?? words.failed, { alarm: true });
      // The clock runs again as soon as the site is back, which the player cannot see.
      if (outage) this.#retrying = setTimeout(() => this.retry(), RETRY_MS);
    }
    this.onChange();
  }

  async #sendOther(url, values) {
    const { html } = await request("POST", url, values);
    if (!this.show(html)) remark(outageIn(html)?.textContent ?? words.failed, { alarm: true });
  }
}
