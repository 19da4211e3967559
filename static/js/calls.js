// On every page of a player: keeps the call bar up to date, and acts on a change in their standing.

import { goLive, onLive, pageSocket } from "./live.js";
import { chime, showTurn } from "./turn.js";

const LOW_SECONDS = 15;
const KEEP_MS = 2_000;
const POLL_MS = { called: 2_500, idle: 10_000 };
const FETCH_PATIENCE_MS = 8_000;
const STRAY_TAP_MS = 500;

const byId = (id) => document.getElementById(id);
const frame = byId("calls"), bar = byId("call-bar");
const { url, here, standingUrl } = frame.dataset;
const currentCall = () => bar.querySelector(".call");

// A page with a socket of its own shows what its player may do, and so is loaded anew.
const reloads = Boolean(pageSocket);
const live = pageSocket ?? goLive("/ws/calls/", { urgent: currentCall, pollMs: 120_000 });

let state = JSON.parse(byId("call-state").textContent);
let toldAt = performance.getEntriesByType("navigation")[0]?.responseStart ?? 0;
let polledAt = -Infinity, changedAt = -Infinity, lapse, whenSeen;
const confirmed = new Set(), kept = new Set();

/** The matches that the player now has before their eyes, and that the site has yet to hear of. */
function newlySeen() {
  if (document.hidden) return [];
  const own = document.querySelector('#board[data-status="playing"]') && here.split("/").at(-2);
  return [currentCall()?.dataset.match, own].filter((code) => code && !confirmed.has(code));
}

function ask() {
  const seen = newlySeen();
  if (!live.send(["calls", here, ...seen].join(" "))) return poll();
  seen.forEach((code) => confirmed.add(code));
  if (document.hidden) live.send("hidden");
}

async function poll() {
  const askedAt = performance.now();
  if (askedAt - polledAt < POLL_MS[currentCall() ? "called" : "idle"]) return;
  polledAt = askedAt;
  const news = await fetchJson(`${url}?${new URLSearchParams({ here, seen: newlySeen()[0] ?? "" })}`);
  if (news && toldAt < askedAt) take(news);
}

async function fetchJson(address) {
  const options = { headers: { Accept: "application/json" }, signal: AbortSignal.timeout(FETCH_PATIENCE_MS) };
  try {
    const answer = await fetch(address, options);
    return answer.ok ? await answer.json() : null;
  } catch {
    return null; // It is asked again in a moment.
  }
}

/** A forgotten tab keeps no place that it never showed. */
function keepPlaces() {
  if (!document.hidden) state.keep.forEach((address) => kept.add(address));
  for (const address of kept) {
    // A place that has led to a match is asked for once more, which tells the site that we know.
    const over = !state.keep.includes(address);
    if (over) kept.delete(address);
    if (!over || currentCall()?.dataset.match) keep(address);
  }
}

async function keep(address) {
  if (!(await fetchJson(address))?.go) return;
  kept.delete(address);
  state.keep = state.keep.filter((other) => other !== address);
  ask();
}

function take(news) {
  const was = state;
  [state, toldAt] = [news, performance.now()];
  if (news.html !== was.html) holdingTheBoard(() => draw(news.html));
  frame.classList.toggle("another-match", news.anotherMatch);
  if (news.standing && news.standing !== was.standing) standingChanged();
  settle();
  if (newlySeen().length) ask();
}

/** No board moves under a finger: the page scrolls by the bar's height, or else keeps its room. */
function holdingTheBoard(change) {
  const table = byId("table"), top = table?.getBoundingClientRect().top;
  const canScrollBack = Math.ceil(scrollY) >= frame.offsetHeight;
  change();
  if (!table) return frame.classList.toggle("first", Boolean(currentCall()));
  frame.classList.toggle("lasting", Boolean(currentCall()) || !canScrollBack);
  const shift = table.getBoundingClientRect().top - top;
  if (shift) scrollBy({ top: shift, behavior: "instant" });
}

function draw(html) {
  const old = currentCall(), was = { href: old?.href, kind: old?.className };
  const parts = Object.assign(document.createElement("template"), { innerHTML: html }).content;
  const call = parts.querySelector(".call");
  if (call && call.getAttribute("href") === old?.getAttribute("href")) {
    old.className = call.className;
    old.dataset.match = call.dataset.match;
    old.replaceChildren(...call.childNodes);
    old.nextElementSibling?.remove();
    call.remove();
    bar.append(parts);
  } else {
    changedAt = performance.now();
    bar.replaceChildren(parts);
  }
  speak(was, currentCall());
}

function speak(was, call) {
  const sameTable = call?.href === was.href;
  if (sameTable && call?.className === was.kind) return;
  // That the turn has passed to an opponent is no news.
  const quiet = !call || (sameTable && was.kind.includes("call-turn"));
  byId("call-speech").textContent = quiet ? "" : call.querySelector(".call-words").textContent;
  if (!quiet && call.matches(".call-turn, .call-playing, .call-notice")) chime();
}

function settle() {
  showTurn("call", bar.querySelector(".call-turn"));
  tick();
  clearTimeout(lapse);
  // Nothing on the site announces that a sanction has run out.
  const catchUp = () => document.dispatchEvent(new CustomEvent("live:catch-up"));
  if (state.lapsesIn !== null) lapse = setTimeout(catchUp, state.lapsesIn * 1000 + 250);
}

function tick() {
  const clock = bar.querySelector(".call-clock");
  if (!clock || state.dueIn === null) return;
  const left = Math.floor(Math.max(0, state.dueIn - (performance.now() - toldAt) / 1000));
  const text = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  if (clock.textContent !== text) clock.textContent = text;
  clock.classList.toggle("low", left < LOW_SECONDS);
}

/** Loading a page marks a warning as read, so a tab that nobody looks at waits. */
function standingChanged() {
  if (state.standing === "banned") whenSeen = () => location.assign(standingUrl);
  else if (reloads) whenSeen = () => location.replace(location.href.split("#")[0]);
  actIfSeen();
}

function actIfSeen() {
  if (document.hidden || !whenSeen) return;
  whenSeen();
  whenSeen = null;
}

onLive("calls", take);
// The match has a tab of its own, and this one hears no more moves until it is seen.
onLive("calls-rest", () => showTurn("call", false));
onLive("reload", () => {
  standingChanged();
  // The socket closes next, and a banned player gets no other.
  polledAt = -Infinity;
  if (!reloads) poll();
});
document.addEventListener("live:catch-up", ask);
document.addEventListener("board:shown", () => newlySeen().length && ask());
document.addEventListener("visibilitychange", () => (document.hidden ? live.send("hidden") : actIfSeen()));

// A bar that has just appeared does not take a tap that was meant for the page.
bar.addEventListener("click", (event) => {
  if (event.detail && performance.now() - changedAt < STRAY_TAP_MS) event.preventDefault();
});

setInterval(tick, 250);
setInterval(keepPlaces, KEEP_MS);
keepPlaces();
settle();
