// Shows on each seat whether its player is connected.

import { onLive } from "./live.js";

let connected = null;

function paint() {
  if (!connected) return;
  for (const light of document.querySelectorAll(".seat-light")) {
    // The list lags by up to a second, and the viewer is plainly here.
    const there = light.closest(".own") || connected.includes(Number(light.dataset.seat));
    const { here, away } = light.closest(".seats").dataset;
    light.dataset.state = there ? "here" : "away";
    light.role = "img";
    light.ariaLabel = light.title = there ? here : away;
  }
}

onLive("presence", ({ seats }) => {
  connected = seats;
  paint();
});
document.addEventListener("board:shown", paint);
