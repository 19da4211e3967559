// When a tournament's live match ends, leads its players back, unless they want to stay and look.

const SECONDS = 8;
let timer;

function stay() {
  clearInterval(timer);
  document.getElementById("back-in")?.replaceChildren();
}

document.addEventListener("board:shown", ({ detail: { was, now } }) => {
  if (was.status !== "playing" || now.status === "playing" || !document.getElementById("back-in")) return;
  let left = SECONDS;
  const count = () => {
    // The board is drawn again as ratings arrive.
    const words = document.getElementById("back-in");
    if (left > 0) return (words.textContent = words.dataset.words.replace("{seconds}", left--));
    stay();
    location.assign(words.closest("a").href);
  };
  count();
  timer = setInterval(count, 1000);
  // The last tap of the match is no wish to stay.
  setTimeout(() => ["pointerdown", "keydown"].forEach((kind) => addEventListener(kind, stay)), 1000);
  if (document.activeElement.matches("#chat-text") && document.activeElement.value) stay();
});
