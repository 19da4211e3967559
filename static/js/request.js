// What every page that uses htmx shares. An answer's parts find their own places, by `hx-swap-oob`,
// so that HTML from the socket takes the same way in as an answer does.

/** After this long with no answer, the page says that it does not know. */
export const UNSURE_MS = 4_000;
export const RETRY_MS = 2_000;
const SLOW_MS = 600;
const READING_MS = { short: 3_000, long: 12_000 };
/** Well within the time for which the site remembers a form's key. */
const GIVE_UP_MS = 120_000;
const KEY = "repeat_key";

export const parse = (html) => new DOMParser().parseFromString(html, "text/html");

export function swapIn(html) {
  htmx.swap(document.body, html, { swapStyle: "none", ignoreTitle: true });
}

/** For what no element sends. Resolves to the XHR, whose status is 0 if the site was not reached. */
export async function request(method, url, values, { swap = true, target, style = "none" } = {}) {
  // A source of its own, so that it never waits behind a request that hangs.
  const source = document.body.appendChild(document.createElement("span"));
  let xhr;
  source.addEventListener("htmx:beforeRequest", ({ detail }) => (xhr = detail.xhr));
  source.addEventListener("htmx:beforeSwap", (event) => swap || event.preventDefault());
  await htmx.ajax(method, url, { source, target, values, swap: style }).catch(() => {});
  source.remove();
  return xhr;
}

/** Whether a refusal brought its own reason to the page. */
function explainsItself({ response }) {
  const answer = parse(response);
  return Boolean(answer.querySelector("#board, [data-refusal]") ?? (!answer.querySelector("h1") && answer.querySelector("[hx-swap-oob]")));
}

/** No answer, or only a word that the site is away. What was sent may have counted, or not. */
export function isLost(xhr) {
  return xhr.status === 0 || ([408, 502, 503, 504].includes(xhr.status) && !explainsItself(xhr));
}

const notice = document.getElementById("delivery"), words = notice.dataset;
/** For each form on its way, by its key: how it stands, and what to say of it. */
const underWay = new Map();
const answers = new WeakMap();
let lastWord = null, reading;

/** One line at the foot of the screen, wherever the page is scrolled to. The worst news wins. */
function showNotice() {
  const all = [...underWay.values()];
  const { state = "", text = "" } = all.find((form) => form.state === "unknown") ?? lastWord ?? all.find((form) => form.text) ?? {};
  notice.dataset.state = state;
  if (notice.textContent !== text) notice.textContent = text;
}

function say(state, text, ms) {
  lastWord = text ? { state, text } : null;
  clearTimeout(reading);
  if (text) reading = setTimeout(say, ms);
  showNotice();
}

/** For an error page, which has no part that this page could show. */
export function reportFailure({ response }) {
  const title = parse(response).querySelector("main h1");
  const text = title ? `${title.textContent}. ${title.nextElementSibling?.textContent ?? ""}` : words.failed;
  say("failed", text, READING_MS.long);
}

const answered = (xhr) => new Promise((resolve) => xhr.addEventListener("loadend", () => resolve(xhr)));

/** Sends a form again until it is answered. Its key lets it count only once. */
async function deliver({ xhr, target, requestConfig: { elt, path, formData, triggeringEvent } }) {
  const key = formData.get(KEY) ?? xhr, began = Date.now(), form = {};
  const style = elt.closest("[hx-swap]")?.getAttribute("hx-swap") ?? "innerHTML";
  const stands = (state, text) => {
    Object.assign(form, { state, text });
    showNotice();
  };
  // A second tap has the same key, and takes over.
  const current = () => underWay.get(key) === form;
  Object.assign(form, underWay.get(key));
  underWay.set(key, form);
  say();
  const timers = [
    setTimeout(() => triggeringEvent && !form.state && stands("sent", words.sent), SLOW_MS),
    setTimeout(() => form.state !== "unknown" && stands("unknown", words.unknown), UNSURE_MS),
  ];
  let answer = await answered(xhr);
  while (isLost(answer) && formData.has(KEY)) {
    stands("unknown", parse(answer.response).getElementById("outage")?.textContent ?? words.unknown);
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    // A phone that has slept must not carry out what its owner asked for long ago.
    if (!current() || Date.now() - began > GIVE_UP_MS) break;
    answer = await request("POST", path, formData, style === "none" ? {} : { target, style });
  }
  timers.forEach(clearTimeout);
  if (!current()) return null;
  underWay.delete(key);
  if (isLost(answer)) say("failed", words.abandoned, GIVE_UP_MS);
  else if (answer.status >= 400 && !explainsItself(answer)) reportFailure(answer);
  else if (answer.status < 400 && form.state === "unknown") say("stored", words.stored, READING_MS.short);
  showNotice();
  return answer;
}

/** Given the detail of an htmx event: the form's last answer, or null if a repeat took over. */
export function answerTo(detail) {
  if (!answers.has(detail.xhr)) answers.set(detail.xhr, deliver(detail));
  return answers.get(detail.xhr);
}

// By the XHR's own events, as htmx's later ones are lost if a push has replaced the form.
document.addEventListener("htmx:beforeSend", ({ target, detail }) => {
  if (detail.requestConfig.verb === "post" && target.closest("form")) answerTo(detail);
});

// htmx looks for those places from the form that asked, which a push may since have replaced.
document.addEventListener("htmx:beforeSwap", (event) => {
  const { requestConfig, shouldSwap, serverResponse } = event.detail;
  if (requestConfig.elt.isConnected || !shouldSwap || !event.target.matches('[hx-swap="none"]')) return;
  event.preventDefault();
  swapIn(serverResponse);
});

// A part whose `data-part` has not changed stays, with whatever is being typed in it.
document.addEventListener("htmx:oobBeforeSwap", (event) => {
  const { part } = event.target.dataset;
  if (part !== undefined && part === event.detail.fragment.firstElementChild.dataset.part) event.preventDefault();
});

// A pushed form has no token of its own, and logging in from another tab changes it.
document.addEventListener("formdata", ({ target, formData }) => {
  const { cookiePrefix = "" } = document.documentElement.dataset;
  const token = document.cookie.match(`(?:^|; )${cookiePrefix}csrftoken=([^;]*)`)?.[1];
  if (target.method === "post" && token) formData.set("csrfmiddlewaretoken", token);
}, true);
