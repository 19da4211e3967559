// Beside the chat's `hx-` attributes: speaks and counts new messages, and keeps one that was refused.

import { announce, byId } from "./board/page.js";
import { answerTo, parse } from "./request.js";

const DOUBLE_TAP_MS = 500;
const chat = byId("chat"), box = byId("chat-box");
const lines = () => [...byId("chat-lines").children];
const known = new Set(lines().map(({ id }) => id));
let unread = [], inView = false, focused;

function countUnread() {
  unread = inView ? [] : unread.filter(byId);
  byId("chat-unread").textContent = unread.length || "";
}

box.addEventListener("htmx:oobBeforeSwap", ({ detail: { fragment } }) => {
  focused = box.querySelector(":focus");
  // A line is kept as it is, unless its author has been renamed.
  for (const line of fragment.querySelectorAll("[data-author]")) {
    if (line.dataset.author !== byId(line.id)?.dataset.author) line.removeAttribute("hx-preserve");
  }
});
box.addEventListener("htmx:load", () => {
  (focused?.isConnected ? focused : focused && box)?.focus({ preventScroll: true });
  for (const line of lines().filter(({ id }) => !known.has(id))) {
    known.add(line.id);
    if (line.matches(".own")) continue;
    unread.push(line.id);
    announce(line.querySelector(".chat-words").textContent);
  }
  countUnread();
});

// What was half typed outlasts its field, as when chat is switched off and on again.
const draftField = () => byId("chat-text") ?? byId("chat-unsent");
let draft = "";

chat.addEventListener("htmx:oobBeforeSwap", ({ target }) => {
  if (target.id === "chat-writing") draft = draftField()?.value ?? "";
});
chat.addEventListener("htmx:load", ({ target }) => {
  if (target.id === "chat-writing" && draft && draftField()) Object.assign(draftField(), { value: draft, hidden: false });
});

// htmx's own queue would read the field when its turn comes, by when the next message is half typed.
let outbox = [], lastPhrase = {};

function sendNext() {
  outbox = outbox.filter(({ form }) => form.isConnected);
  outbox[0]?.send(true);
}

chat.addEventListener("htmx:confirm", (event) => {
  const { target: form, detail: { triggeringEvent, issueRequest, etc } } = event;
  if (!form.matches(".chat-form, .chat-phrases")) return;
  event.preventDefault();
  const values = new FormData(form, triggeringEvent.submitter), phrase = values.get("phrase");
  if (phrase && phrase === lastPhrase.phrase && event.timeStamp - lastPhrase.at < DOUBLE_TAP_MS) return;
  lastPhrase = { phrase, at: event.timeStamp };
  if (values.get("text") === "") return;
  etc.values = values;
  form.noValidate = true; // Its field is empty when it leaves.
  if (form.elements.text) form.elements.text.value = "";
  if (outbox.push({ form, values, send: issueRequest }) === 1) sendNext();
});
chat.addEventListener("htmx:beforeRequest", ({ target, detail }) => {
  if (target === chat) return;
  const field = target.elements.text, said = outbox[0]?.form === target, text = said && outbox[0].values.get("text");
  answerTo(detail).then((xhr) => {
    if (!xhr) return;
    const sent = [200, 204].includes(xhr.status);
    const words = sent ? "" : parse(xhr.response).querySelector("[data-refusal]")?.textContent ?? "";
    Object.assign(byId("chat-refusal"), { textContent: words, hidden: !words });
    box.scrollTop = 0; // The box is reversed, so this is its end.
    if (field && !sent) field.value = `${text} ${field.value}`.trim();
    htmx.trigger(chat, "refresh");
    if (!said) return;
    outbox.shift();
    sendNext();
  });
});
chat.addEventListener("htmx:afterRequest", ({ detail: { requestConfig, successful, xhr } }) => {
  if (requestConfig.elt === chat && successful) chat.hidden = xhr.status === 204;
});

box.addEventListener("toggle", ({ target }) => target.open && target.scrollIntoView({ block: "nearest" }), true);
new IntersectionObserver((entries) => {
  inView = entries.at(-1).intersectionRatio >= 0.9;
  countUnread();
}, { threshold: 0.9 }).observe(box);

document.addEventListener("board:shown", ({ detail: { was, now } }) => {
  if (was.status !== now.status || now.status === "waiting") htmx.trigger(chat, "refresh");
});
