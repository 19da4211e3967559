// The bar under the board: the buttons that send a move, or else the last move in words.

import { latestLines } from "./log.js";
import { byId, words } from "./page.js";

export function drawActions(selection, made) {
  const bar = byId("actions");
  if (!bar) return;
  const focused = bar.contains(document.activeElement) && document.activeElement.id;
  bar.replaceChildren(...parts(selection, made), ...bar.querySelectorAll("[data-when-idle]"));
  if (focused) (byId(focused) ?? byId("table")).focus({ preventScroll: true });
}

/** What to do next, when the picks make no move yet. */
export function nextStep({ choices }) {
  return choices.ordered ? words.pickTarget : words.pickMore;
}

function parts(selection, made) {
  const { sender, picked } = selection;
  if (sender.state === "sent") return [element("p", "sending", words.sending)];
  if (sender.state === "unknown") {
    return [element("p", "unconfirmed", words.unconfirmed), button("retry", "", words.retry, "", () => sender.retry())];
  }
  const buttons = made.map((choice, index) => {
    const send = () => sender.move(choice.value);
    const { hint } = byId("board").dataset;
    const hintedHere = made.some(({ value }) => value === hint);
    const style = (hintedHere ? choice.value === hint : picked.length) ? "primary" : "";
    const offer = button(`send-${index}`, style, choice.button || words.confirm, choice.detail, send);
    offer.dataset.move = choice.value;
    return offer;
  });
  if (!picked.length) return [...buttons, latest(sender)];
  if (!made.length) buttons.push(element("p", "next-step", nextStep(selection)));
  return [...buttons, button("cancel", "cancel", words.cancel, "", () => selection.clear())];
}

function latest(sender) {
  const line = element("p", "latest", latestLines());
  if (sender.state === "stored") line.prepend(element("b", "stored", words.stored), " ");
  return line;
}

function button(id, style, text, detail, onclick) {
  const made = Object.assign(element("button", `button ${style}`), { id, type: "button", onclick });
  made.append(element("span", "", text));
  if (detail) made.append(" ", element("small", "", detail));
  return made;
}

function element(tag, className, textContent = "") {
  return Object.assign(document.createElement(tag), { className, textContent });
}
