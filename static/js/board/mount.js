// Makes a board playable: its selection, its keys, and what is seen and heard as it changes.

import { enableDrag } from "./drag.js";
import { closeRecap, keepFolds } from "./folds.js";
import { enableKeys } from "./keys.js";
import { mergeLog } from "./log.js";
import { animate } from "./motion.js";
import { announce, byId, revealRemark } from "./page.js";
import { watchPresses } from "./press.js";
import { makeRoomForReason } from "./reason.js";
import { Selection } from "./selection.js";
import { Sender } from "./sending.js";
import { guardSwaps } from "./swap.js";

/**
 * `catchUp({whole: true})` is called when a board arrives whose log leaves a gap.
 * `shortCut` may try a move first. It is posted unless a new decision shows once that resolves.
 */
export function mountBoard({ catchUp = () => {}, shortCut = () => {} } = {}) {
  const sender = new Sender(() => selection.paint(), shortCut);
  const selection = new Selection(sender);

  guardSwaps(({ old, spots, was, now }) => {
    const news = mergeLog(byId("board")), keep = now.version === was.version;
    sender.follow({ sameDecision: keep, step: now.revision - was.revision });
    revealRemark();
    if (now.hint && now.hint !== was.hint) closeRecap();
    selection.reload({ keep });
    makeRoomForReason();
    if (Number(now.events) > Number(was.events)) animate(spots);
    speak([...news ?? [], ...newVerdicts(old)], !keep || now.status !== was.status || now.hint);
    if (news === null || (now.revision - was.revision > 1 && Number(byId("log-news")?.dataset.after))) {
      catchUp({ whole: true });
    }
  });
  document.addEventListener("board:confirmed", ({ detail }) => mergeLog(detail));

  keepFolds();
  watchPresses();
  enableKeys(selection);
  enableDrag(selection);
  if (byId("board").dataset.hint) closeRecap();
  selection.reload({ keep: false });
  makeRoomForReason();
  queueMicrotask(() => sender.resume()); // Once the page has made its short cut.
}

/** What the log's new lines do not say: a remark, a rating change, or a result that was revised. */
function newVerdicts(old) {
  const ids = old.dataset.status === "over" ? ["#prompt-text", "#rating-news"] : ["#rating-news", "#remark"];
  const texts = (root) => ids.map((id) => root.querySelector(id)?.textContent.trim());
  return texts(document).filter((text) => !texts(old).includes(text));
}

function speak(news, promptChanged) {
  const { version, status } = byId("board").dataset;
  const aside = byId("aside");
  const prompt = promptChanged && (version || status !== "over") && byId("prompt-text");
  const offer = byId("offer-text") ?? byId("own-offer");
  const parts = [...news, prompt?.textContent, offer?.textContent, aside && !aside.hidden && aside.textContent];
  announce(parts.filter(Boolean).join(" ").trim());
}
