// Shows on each seat whether its player is connected.

import { onLive } from "./live.js";

let connected = null;
const everConnected = new Set();

function paint() {
  if (!connected) return;
  for (const light of document.querySelectorAll(".seat-light")) {
    // The list lags by up to a second, and the viewer is plainly here.
    const there = light.closest(".own") || connected.includes(Number(light.dataset.seat));
    // A program that asks for its matches now and then plays on with no connection.
    if ("mayPoll" in light.dataset && !everConnected.has(Number(light.dataset.seat))) continue;
    const { here, away } = light.closest(".seats").dataset;
    light.dataset.state = there ? "here" : "away";
    light.role = "img";
    light.ariaLabel = light.title = there ? here : away;
  }
}

onLive("presence", ({ seats }) => {
  connected = seats;
  for (const seat of seats) everConnected.add(seat);
  paint();
});
document.addEventListener("board:shown", paint);
