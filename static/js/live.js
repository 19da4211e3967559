// A socket that heals itself. It is only a short cut: `catchUp` fetches whatever it missed.

const PING_MS = 10_000;
const POLL_MS = 30_000;
const POLL_WITHOUT_SOCKET_MS = 3_000;
const LONGEST_WAIT_MS = 4_000;

/**
 * Each message is also a "live:KIND" event on the document, for the page's other modules.
 * `onState` hears whether the socket is up.
 */
export function goLive(path, { catchUp, onState = () => {} }) {
  let socket, retry, failures = 0, answered = true, lastCatchUp = 0;

  function refresh() {
    lastCatchUp = Date.now();
    catchUp();
  }

  function connect() {
    clearTimeout(retry);
    const url = new URL(path, location.href);
    url.protocol = url.protocol.replace("http", "ws");
    url.searchParams.set("language", document.documentElement.lang);
    socket = new WebSocket(url);
    answered = true;
    socket.onopen = () => {
      failures = 0;
      answered = true;
      onState(true);
      refresh();
    };
    socket.onmessage = ({ data }) => {
      answered = true;
      const message = JSON.parse(data);
      document.dispatchEvent(new CustomEvent(`live:${message.kind}`, { detail: message }));
    };
    socket.onclose = lost;
  }

  function lost() {
    if (socket) {
      // A dead socket can take minutes to finish closing, so it is not waited for.
      socket.onopen = socket.onmessage = socket.onclose = null;
      socket.close();
    }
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

  function ping() {
    if (!socket) return;
    if (!answered) return lost();
    answered = false;
    send("ping");
  }

  function wake() {
    if (document.hidden) return;
    refresh();
    if (!socket) connect();
    else if (answered) ping();
  }

  setInterval(ping, PING_MS);
  setInterval(() => {
    const up = socket?.readyState === WebSocket.OPEN;
    if (!up || Date.now() - lastCatchUp >= POLL_MS) refresh();
  }, POLL_WITHOUT_SOCKET_MS);
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("pageshow", ({ persisted }) => persisted && wake());
  connect();
  return { send };
}

export function onLive(kind, listener) {
  document.addEventListener(`live:${kind}`, ({ detail }) => listener(detail));
}
