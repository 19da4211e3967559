// Opens the rules over the board. They and their styles are fetched at the first click.

const link = document.getElementById("rules-link");
const dialog = document.getElementById("rules-dialog");
const turn = document.getElementById("rules-turn");
const calls = document.getElementById("calls"), afterCalls = calls?.nextElementSibling;
const MIRROR_MS = 200;
let loading, mirroring;

async function fetchRules() {
  // Marked as a fragment's request, which never leads to an unread warning.
  const headers = { "HX-Request": "true" };
  const response = await fetch(link.href, { headers, signal: AbortSignal.timeout(10_000) });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const rules = page.getElementById("rules");
  if (!rules) throw new Error("The answer holds no rules.");
  rules.tabIndex = 0; // It scrolls, so the keyboard must reach it.
  return rules;
}

function fetchStyles() {
  return new Promise((onload, onerror) => {
    const sheet = { rel: "stylesheet", href: link.dataset.stylesheet, onload, onerror };
    document.head.append(Object.assign(document.createElement("link"), sheet));
  });
}

/** The rules cover the board, so their title row repeats whose turn it is, and the clock. */
function mirrorTurn() {
  const board = document.querySelector('#board:is([data-status="playing"], [data-status="over"])');
  turn.hidden = !board;
  if (!board) return;
  const clock = ["[data-first-move-of]", ".seat.own.to-move .seat-clock", ".seat.to-move .seat-clock"]
    .map((selector) => board.querySelector(selector))
    .find(Boolean);
  turn.classList.toggle("mine", Boolean(board.dataset.version));
  turn.firstElementChild.textContent = board.querySelector("#prompt-text strong")?.textContent;
  turn.lastElementChild.textContent = clock?.textContent;
}

function show() {
  if (calls) dialog.prepend(calls);
  mirrorTurn();
  mirroring = setInterval(mirrorTurn, MIRROR_MS);
  // An entry of their own, so that Back closes the rules and stays at the table.
  history.pushState({ rules: true }, "");
  dialog.showModal();
}

dialog.addEventListener("close", () => {
  clearInterval(mirroring);
  afterCalls?.before(calls);
  if (history.state?.rules) history.back();
});
addEventListener("popstate", () => dialog.close());

async function open(event) {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  loading ??= Promise.all([fetchRules(), fetchStyles()]);
  try {
    const [rules] = await loading;
    dialog.append(rules);
    if (!dialog.open) show();
    rules.focus();
  } catch {
    loading = null;
    location.assign(link.href);
  }
}

link.addEventListener("click", open);
document.getElementById("rules-mark").addEventListener("click", open);

dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
// The board's keys rest while the rules are open.
dialog.addEventListener("keydown", (event) => event.stopPropagation());
