// Brings a board to life. Each board shown is followed by a "board:shown" event on the document,
// and one that was already showing by "board:confirmed".

import { ignoreDoubleClicks } from "./actions.js";
import { enableDrag } from "./drag.js";
import { enableKeys } from "./keys.js";
import { mergeLog } from "./log.js";
import { animate, measure } from "./motion.js";
import { announce, byId } from "./page.js";
import { putOffIfPressed, watchPresses } from "./press.js";
import { Selection } from "./selection.js";
import { Sender } from "./sending.js";
import { keepFolds, swap } from "./swap.js";

/**
 * `catchUp({whole: true})` is called when a board arrives whose log leaves a gap.
 * `shortCut` may try a move first. It is posted unless a new decision shows once that resolves.
 */
export function mountBoard({ catchUp = () => {}, shortCut = () => {} } = {}) {
  const sender = new Sender(show, () => selection.paint(), shortCut);
  const selection = new Selection(sender);
  const revision = () => Number(byId("board").dataset.revision);

  /** The one way in for every board: pushed, fetched, or the answer to a move. */
  function show(html) {
    const incoming = new DOMParser().parseFromString(html, "text/html").getElementById("board");
    if (!incoming) return false;
    const was = { ...byId("board").dataset };
    const now = incoming.dataset;
    // A page whose boards have no revision shows each one that it is given.
    const step = Number(now.revision) - Number(was.revision);
    if (step < 0) return true;
    // Someone has logged in or out in another tab.
    if (was.viewer && now.viewer && was.viewer !== now.viewer) location.reload();
    if (step === 0 && !incoming.querySelector("#aside:not([hidden])")) {
      mergeLog(incoming);
      document.dispatchEvent(new CustomEvent("board:confirmed", { detail: incoming }));
      return true;
    }
    const sameDecision = now.version === was.version && now.status === was.status;
    if (step > 0 && sameDecision && putOffIfPressed(() => show(html))) return true;
    const spots = measure(), known = verdicts(was);
    const news = mergeLog(incoming);
    if (now.version !== was.version) sender.settle();
    swap(incoming, () => selection.reload({ keep: now.version === was.version }));
    if (Number(now.events) > Number(was.events)) animate(spots);
    const revised = verdicts(was).filter((text) => !known.includes(text));
    speak([...news ?? [], ...revised], !sameDecision || now.hint);
    if (news === null || (step > 1 && Number(byId("log-news")?.dataset.after))) {
      catchUp({ whole: true });
    }
    document.dispatchEvent(new CustomEvent("board:shown", { detail: { was, now: { ...now } } }));
    return true;
  }

  keepFolds();
  watchPresses();
  ignoreDoubleClicks();
  enableKeys(selection);
  enableDrag(selection);
  selection.reload({ keep: false });
  return { show, revision, selection };
}

/** What the log's new lines do not say: a rating change, or a result that was revised. */
function verdicts(was) {
  const ids = was.status === "over" ? ["prompt-text", "rating-news"] : ["rating-news"];
  return ids.map((id) => byId(id)?.textContent.trim());
}

function speak(news, promptChanged) {
  const { version, status } = byId("board").dataset;
  const aside = byId("aside");
  const prompt = promptChanged && (version || status !== "over") && byId("prompt-text");
  const parts = [...news, prompt?.textContent, byId("offer-text")?.textContent, aside && !aside.hidden && aside.textContent];
  announce(parts.filter(Boolean).join(" ").trim());
}
