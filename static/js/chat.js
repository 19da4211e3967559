// The table's chat. The socket only says that it changed; the page then fetches its own view.

import { announce, byId } from "./board/page.js";
import { onLive } from "./live.js";
import { refill, request } from "./request.js";

const parse = (html) => new DOMParser().parseFromString(html, "text/html");

function runChat(chat) {
  const lines = byId("chat-lines"), box = byId("chat-box");
  const known = new Set([...lines.children].map(({ id }) => id));
  const unread = new Set();
  let inView = false, sending = false, asked = 0, shown = 0;
  let status = byId("board").dataset.status;

  async function refresh() {
    const turn = ++asked;
    const answer = await request("GET", chat.dataset.url);
    if (turn < shown || ![200, 204].includes(answer.status)) return;
    shown = turn;
    chat.hidden = answer.status === 204;
    if (!chat.hidden) show(parse(answer.html));
  }

  function show(fresh) {
    for (const part of fresh.querySelectorAll("[data-part]")) {
      const old = byId(part.id);
      if (old.dataset.part === part.dataset.part) continue;
      old.dataset.part = part.dataset.part;
      refill(old, part.innerHTML);
    }
    for (const line of [...lines.children]) {
      if (fresh.getElementById(line.id)) continue;
      if (line.contains(document.activeElement)) box.focus({ preventScroll: true });
      unread.delete(line.id);
      line.remove();
    }
    const news = [];
    for (const [place, line] of [...fresh.querySelectorAll("#chat-lines > li")].entries()) {
      if (byId(line.id)) continue;
      lines.insertBefore(line, lines.children[place] ?? null);
      if (!known.has(line.id) && !line.matches(".own")) news.push(line);
      known.add(line.id);
    }
    for (const line of news) {
      unread.add(line.id);
      announce(line.querySelector(".chat-words").textContent);
    }
    countUnread();
  }

  function countUnread() {
    if (inView) unread.clear();
    byId("chat-unread").textContent = unread.size || "";
  }

  function complain(words) {
    Object.assign(byId("chat-refusal"), { textContent: words, hidden: !words });
    box.scrollTop = 0; // The box is reversed, so this is its end.
  }

  async function send(form, submitter) {
    const values = Object.fromEntries(new FormData(form, submitter));
    const field = form.elements.text;
    // Emptied at once, so that the next message can be typed while this one travels.
    if (field) field.value = "";
    const answer = await request("POST", form.getAttribute("action"), values);
    if ([200, 204].includes(answer.status)) {
      complain("");
    } else {
      const refusal = parse(answer.html).querySelector("[data-refusal]");
      complain(refusal?.textContent ?? chat.dataset.failed);
      if (field) field.value = `${values.text} ${field.value}`.trim();
    }
    await refresh();
  }

  chat.addEventListener("submit", async (event) => {
    event.preventDefault();
    const { target, submitter } = event;
    if (target.elements.text) return send(target, submitter);
    if (sending) return; // A double tap.
    sending = true;
    await send(target, submitter).finally(() => (sending = false));
  });
  lines.addEventListener("toggle", ({ target }) => {
    if (target.open) target.scrollIntoView({ block: "nearest" });
  }, true);

  new IntersectionObserver((entries) => {
    inView = entries.at(-1).intersectionRatio >= 0.9;
    countUnread();
  }, { threshold: 0.9 }).observe(box);

  onLive("chat", refresh);
  onLive("catch-up", refresh);
  document.addEventListener("board:shown", () => {
    if (status === byId("board").dataset.status) return;
    status = byId("board").dataset.status;
    refresh();
  });
}

if (byId("chat")) runChat(byId("chat"));
