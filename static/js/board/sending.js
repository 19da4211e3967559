// Sends a move, again and again until the site answers. Its version lets it count only once.

import { RETRY_MS, UNSURE_MS, isLost, parse, reportFailure, request, swapIn } from "../request.js";
import { byId, remark, words } from "./page.js";

const KEPT_AS = `unsent-move ${location.pathname}`;

export class Sender {
  /** "sent", then "unknown" if no answer comes, and "stored" once the site is known to have it. */
  state = "";
  #attempt = null;
  /** An attempt that the board has gone past, perhaps by a move from another device. */
  #doubted = null;
  #retrying;
  #waiting;

  constructor(onChange, shortCut) {
    this.shortCut = shortCut;
    this.onChange = onChange;
    document.addEventListener("submit", (event) => {
      const form = event.target;
      if (form.id !== "move-form") return;
      event.preventDefault();
      this.#send({ url: form.action, values: Object.fromEntries(new FormData(form)) });
    });
    for (const back of ["online", "live:open"]) addEventListener(back, () => this.retry(), true);
  }

  get pending() {
    return this.#attempt !== null;
  }

  get pendingMove() {
    return this.#attempt?.values.move;
  }

  move(value) {
    byId("move").value = value;
    byId("move-form").requestSubmit();
  }

  /** Sends the move that this tab was left with, if the board still waits for it. */
  resume() {
    const kept = navigator.cookieEnabled && JSON.parse(sessionStorage.getItem(KEPT_AS));
    if (!kept) return;
    sessionStorage.removeItem(KEPT_AS);
    if (kept.values.version === byId("board").dataset.version) this.#send(kept);
  }

  async retry() {
    const attempt = this.#attempt;
    if (!attempt) return;
    clearTimeout(this.#retrying);
    await this.shortCut(attempt.values);
    if (this.#attempt === attempt) this.#post(attempt);
  }

  /** A board has come. Its `step` is how many changes it is ahead of the last one. */
  follow({ sameDecision, step }) {
    const attempt = this.#attempt;
    if (sameDecision) return this.#explain();
    const answeredAtOnce = attempt && !attempt.posted && this.state === "sent" && step === 1;
    this.#end(answeredAtOnce ? "stored" : "");
    if (!attempt || answeredAtOnce) return;
    this.#doubted = attempt;
    if (!attempt.posting) this.#post(attempt);
  }

  #send({ url, values }) {
    if (this.pending) return;
    this.#attempt = { url, values, posted: false, posting: 0, notice: "" };
    this.#doubted = null;
    this.state = "sent";
    this.retry();
    this.#waiting = setTimeout(() => this.#unsure(words.unknown), UNSURE_MS);
    remark("");
    this.onChange();
    sessionStorage.setItem(KEPT_AS, JSON.stringify({ url, values }));
  }

  async #post(attempt) {
    attempt.posted = true;
    attempt.posting++;
    const xhr = await request("POST", attempt.url, attempt.values, { swap: false });
    attempt.posting--;
    if (attempt !== this.#attempt && attempt !== this.#doubted) return;
    const answer = parse(xhr.response);
    if (answer.getElementById("board")) {
      this.#end("");
      swapIn(xhr.response);
      if (answer.getElementById("aside")?.hidden) this.state = "stored";
    } else if (attempt === this.#doubted) {
      return; // The board shows what was played.
    } else if (xhr.getResponseHeader("HX-Redirect")) {
      this.#end("");
    } else if (isLost(xhr) || xhr.status < 400 || xhr.status === 429) {
      // A network's login page answers in the site's place, and says that all is well.
      clearTimeout(this.#retrying);
      this.#retrying = setTimeout(() => this.retry(), RETRY_MS);
      return this.#unsure(answer.getElementById("outage")?.dataset.move ?? words.unknown);
    } else {
      this.#end("");
      reportFailure(xhr);
    }
    this.onChange();
  }

  #unsure(notice) {
    clearTimeout(this.#waiting);
    if (this.#attempt.notice === notice) return;
    this.#attempt.notice = notice;
    this.state = "unknown";
    this.#explain();
    this.onChange();
  }

  #explain() {
    if (this.state === "unknown") remark(this.#attempt.notice);
  }

  #end(state) {
    clearTimeout(this.#retrying);
    clearTimeout(this.#waiting);
    if (this.state === "unknown" && byId("aside")?.textContent === this.#attempt.notice) remark("");
    if (this.pending) sessionStorage.removeItem(KEPT_AS);
    this.#attempt = this.#doubted = null;
    this.state = state;
  }
}
