// The log stays in the page, and each board brings its newest lines.

import { byId } from "./page.js";

const RECENT = 2;

/** Returns the sentences that are new, or null when some lines before them are missing. */
export function mergeLog(board) {
  const log = byId("log"), news = board.querySelector("#log-news");
  if (!log || !news) return [];
  const after = Number(news.dataset.after);
  const known = log.lastElementChild?.value ?? 0;
  if (after > known) return null;
  const lines = [...news.content.cloneNode(true).children];
  while (log.lastElementChild?.value > after) log.lastElementChild.remove();
  log.append(...lines);
  return lines.filter((line) => line.value > known).map((line) => line.textContent);
}

/** The last move in words, with the deal that followed it. */
export function latestLines() {
  const lines = [...(byId("log")?.children ?? [])].slice(-RECENT);
  const shown = lines.at(-1)?.classList.contains("log-deal") ? lines : lines.slice(-1);
  return shown.map((line) => line.textContent).join(" ");
}
