// Counts each clock down from the server's own figure, so that a wrong device clock cannot matter.

const LOW_SECONDS = 15;
const RECHECK_MS = 2_000;

let dials = [], readAt = 0, checkedAt = 0;

/** Take the clocks' figures from a board: the page's own, or one that was fetched. */
function readClocks(board) {
  dials = [...board.querySelectorAll(".seat-clock")].map(({ dataset }) => ({ ...dataset }));
  readAt = performance.now();
  showDeadlines();
}

/** `recheck` is called now and then while a clock stands at zero. */
export function runClocks(recheck) {
  const read = () => readClocks(document.getElementById("board"));
  document.addEventListener("board:shown", () => {
    read();
    tick(recheck);
  });
  document.addEventListener("board:confirmed", ({ detail }) => readClocks(detail));
  read();
  // The page took a while to arrive and start.
  readAt = performance.getEntriesByType("navigation")[0]?.responseStart ?? readAt;
  setInterval(() => tick(recheck), 100);
}

function tick(recheck) {
  const now = performance.now();
  document.querySelectorAll(".seat-clock").forEach((clock, seat) => {
    const dial = dials[seat];
    if (!dial?.dueIn) return;
    const dueIn = Math.max(0, dial.dueIn - (now - readAt) / 1000);
    const firstMove = "firstMove" in dial;
    const shown = firstMove ? dueIn : Math.min(dial.left, dueIn);
    write(firstMove ? document.querySelector(`[data-first-move-of="${seat}"]`) : clock, format(shown));
    clock.classList.toggle("low", shown < LOW_SECONDS);
    if (dueIn === 0 && now - checkedAt > RECHECK_MS) {
      checkedAt = now;
      recheck();
    }
  });
}

function write(element, text) {
  if (element && element.textContent !== text) element.textContent = text;
}

/** Rounded down, so that it never shows time that is not there. */
function format(seconds) {
  const whole = Math.floor(seconds);
  const text = `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
  return seconds < 10 ? `${text}.${Math.floor(seconds * 10) % 10}` : text;
}

/** A pushed board is shared by many viewers, so its deadlines come in UTC. */
function showDeadlines() {
  const { lang, dataset } = document.documentElement;
  const style = { weekday: "short", day: "numeric", month: "short", hour: "numeric", minute: "2-digit", timeZoneName: "short" };
  for (const time of document.querySelectorAll(".deadline time")) {
    const date = new Date(time.dateTime);
    try {
      time.textContent = date.toLocaleString(lang, { ...style, timeZone: dataset.timeZone || undefined });
    } catch {
      time.textContent = date.toLocaleString(lang, style);
    }
  }
}
