// A socket that heals itself. It is only a short cut: `catchUp` fetches whatever it missed.

const TICK_MS = 1_000;
const PING_MS = 10_000;
const URGENT_PING_MS = 3_000;
const PATIENCE_MS = 4_000;
const POLL_MS = 30_000;
const POLL_WITHOUT_SOCKET_MS = 3_000;
const LONGEST_WAIT_MS = 4_000;
const AWAY_MS = 15 * 60_000;

/** What `goLive` returned, once the page has called it. A page has one socket. */
export let pageSocket = null;

/**
 * Each message is also a "live:KIND" event on the document, for the page's other modules.
 * They hear "live:open" as it opens, and "live:catch-up" when they should fetch what they missed.
 * `catchUp` is told whether the page was `cutOff`, and `onState` whether the socket is up.
 * While `urgent()` holds, a dead socket is noticed sooner.
 */
export function goLive(path, { catchUp = () => {}, onState = () => {}, urgent = () => false, pollMs = POLL_MS }) {
  let socket, retry, failures = 0, heardAt = 0, askedAt = null, caughtUpAt = Date.now();
  let seenAt = Date.now(), saidAway = false, behind = false;

  function refresh(cutOff) {
    behind = false;
    caughtUpAt = Date.now();
    catchUp({ cutOff });
    document.dispatchEvent(new CustomEvent("live:catch-up"));
  }

  function heard() {
    heardAt = Date.now();
    askedAt = null;
  }

  function connect() {
    clearTimeout(retry);
    const url = new URL(path, location.href);
    url.protocol = url.protocol.replace("http", "ws");
    url.searchParams.set("language", document.documentElement.lang);
    socket = new WebSocket(url);
    askedAt = Date.now() + PATIENCE_MS; // Opening takes several round trips.
    socket.onopen = () => {
      heard();
      saidAway = false;
      onState(true);
      document.dispatchEvent(new CustomEvent("live:open"));
      refresh(failures > 0);
      failures = 0;
    };
    socket.onmessage = ({ data }) => {
      heard();
      const message = JSON.parse(data);
      document.dispatchEvent(new CustomEvent(`live:${message.kind}`, { detail: message }));
    };
    socket.onclose = lost;
  }

  function lost() {
    // A dead socket can take minutes to finish closing, so it is not waited for.
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    socket = null;
    if (failures > 0) onState(false);
    const wait = Math.min(250 * 2 ** failures++, LONGEST_WAIT_MS);
    retry = setTimeout(connect, wait * (1 + Math.random() / 2));
  }

  function send(text) {
    if (socket?.readyState !== WebSocket.OPEN) return false;
    socket.send(text);
    return true;
  }

  /** For what is always answered, so that silence gives a dead socket away. */
  function ask(text) {
    const sent = send(text);
    if (sent) askedAt ??= Date.now();
    return sent;
  }

  function ping() {
    if (askedAt === null) ask("ping");
  }

  // A forgotten tab must not hold back its player's notices and mail.
  function sayWhetherAway(now) {
    if (!document.hidden) seenAt = now;
    const away = now - seenAt > AWAY_MS;
    if (away !== saidAway && send(away ? "away" : "back")) saidAway = away;
  }

  function tick() {
    const now = Date.now();
    sayWhetherAway(now);
    if (socket && askedAt !== null && now - askedAt > PATIENCE_MS) lost();
    if (now - heardAt >= (urgent() ? URGENT_PING_MS : PING_MS)) ping();
    const up = socket?.readyState === WebSocket.OPEN;
    if (up && document.hidden) return; // It catches up when it is seen again.
    const cutOff = !up || behind;
    if (now - caughtUpAt >= (cutOff ? POLL_WITHOUT_SOCKET_MS : pollMs)) refresh(cutOff);
  }

  function wake() {
    if (document.hidden) return;
    refresh(true);
    if (socket) ping();
    else connect();
  }

  setInterval(tick, TICK_MS);
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  // The socket will not repeat what a failed fetch was to bring.
  document.addEventListener("htmx:afterRequest", ({ detail: { xhr, requestConfig } }) => {
    behind ||= requestConfig?.verb === "get" && [0, 408, 502, 503, 504].includes(xhr.status);
  });
  addEventListener("pageshow", ({ persisted }) => persisted && wake());
  // Only then does htmx listen for the events that `hx-trigger` names.
  addEventListener("DOMContentLoaded", () => socket || connect());
  return (pageSocket = { send, ask });
}

export function onLive(kind, listener) {
  document.addEventListener(`live:${kind}`, ({ detail }) => listener(detail));
}
