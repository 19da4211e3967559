// Shows what a move did, by flying pieces in from where they lay.

import { byId } from "./page.js";

const FLIGHT = { duration: 380, easing: "cubic-bezier(.3, .1, .2, 1)" };
const still = matchMedia("(prefers-reduced-motion: reduce)");

/** Where each spot of the present board lies. */
export function measure() {
  const spots = document.querySelectorAll("#table :is([data-piece], [data-spot])");
  return new Map([...spots].map((spot) =>
    [spot.dataset.piece ?? spot.dataset.spot, spot.getBoundingClientRect()]));
}

export function animate(spots) {
  const table = byId("table");
  if (!table || still.matches || document.hidden) return;
  const flights = [...table.querySelectorAll("[data-fly-from]")]
    .map((flyer) => [flyer, spots.get(flyer.dataset.flyFrom), flyer.getBoundingClientRect()])
    .filter(([, from, to]) => from?.width && to.width);
  table.dataset.fresh = "";
  for (const [flyer, from, to] of flights) {
    const across = from.x + from.width / 2 - to.x - to.width / 2;
    const down = from.y + from.height / 2 - to.y - to.height / 2;
    const start = { translate: `${across}px ${down}px`, zIndex: 5 };
    const end = { translate: "0 0", zIndex: 5 };
    if ("vanish" in flyer.dataset) {
      flyer.animate([
        { ...start, scale: from.width / to.width, opacity: 1 },
        { ...end, scale: 1, opacity: 1, offset: 0.85 },
        { ...end, scale: 1, opacity: 0 },
      ], { ...FLIGHT, duration: 600 });
    } else {
      flyer.animate([start, end], FLIGHT);
    }
  }
}
