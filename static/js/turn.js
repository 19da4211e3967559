// Shows the player's turn in the tab's title and icon, and chimes if they asked for that.

const CHIME_HERTZ = [660, 880];

const icon = document.getElementById("icon");
const restingIcon = icon.href;
const waitedFor = new Set();
let audio;

/** The page's own board and a call to another may each await the player. */
export function showTurn(by, awaited) {
  waitedFor[awaited ? "add" : "delete"](by);
  const mine = waitedFor.size > 0;
  const { turnTitle, turnIcon } = icon.dataset;
  const mark = `${turnTitle} · `;
  document.title = (mine ? mark : "") + document.title.replace(mark, "");
  const href = mine ? turnIcon : restingIcon;
  if (icon.getAttribute("href") !== href) icon.href = href;
}

export function chime() {
  // A suspended context would save the notes up, and play them at the next tap.
  if (audio?.state !== "running") return;
  CHIME_HERTZ.forEach((frequency, index) => {
    const start = audio.currentTime + index * 0.12;
    const note = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0, start);
    volume.gain.linearRampToValueAtTime(0.2, start + 0.01);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.4);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 0.4);
  });
}

if ("sound" in document.documentElement.dataset) {
  audio = new AudioContext();
  // Some browsers allow sound only after a gesture on this very page.
  for (const gesture of ["pointerup", "keydown"]) addEventListener(gesture, () => audio.resume());
}

export function followBoard() {
  document.addEventListener("board:shown", ({ detail: { was, now } }) => {
    showTurn("board", now.version);
    if (now.version && now.version !== was.version) chime();
  });
  showTurn("board", document.getElementById("board").dataset.version);
}
