// Opens the rules over the board. They and their styles are fetched at the first click.

const link = document.getElementById("rules-link");
const dialog = document.getElementById("rules-dialog");
let loading;

async function fetchRules() {
  const response = await fetch(link.href, { signal: AbortSignal.timeout(10_000) });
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

async function open(event) {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  loading ??= Promise.all([fetchRules(), fetchStyles()]);
  try {
    const [rules] = await loading;
    dialog.append(rules);
    if (!dialog.open) dialog.showModal();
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
