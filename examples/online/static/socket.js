// The line to the server. Once it has a seat, it finds its way back to it after any break.
// A line can die without closing, and a page can't see the protocol's own pings, so it sends its own.

import { $, toast } from "./dom.js";
import { languages } from "./memory.js";
import { answered, asked } from "./taps.js";
import { t } from "./words.js";

const QUIET_MS = 2000;
const PONG_MS = 4000;
const GREETING_MS = 10_000;
const PROBE_MS = 1000;

let socket = null;
let timer;
let probing = null;

const address = (path, query = {}) => `${path}?${new URLSearchParams([...Object.entries(query), ...languages().map((tag) => ["language", tag])])}`;

export const ask = (path, query) => fetch(address(path, query)).then((response) => response.json());

function after(ms, action) {
  clearTimeout(timer);
  timer = setTimeout(action, ms);
}

function showOffline(offline) {
  $("offline").hidden = !offline;
  document.body.classList.toggle("offline", offline);
  document.title = offline ? t("Reconnecting…") : "unoengine";
  if (offline) $("status").textContent = t("Reconnecting…");
}

// A socket opened on a dead line hangs for many seconds, and holds up any other. Plain requests can overlap, so one
// goes out every second, and the first to be answered shows that the line is back.
function whenReachable(action) {
  const round = (probing = {});
  const probe = () => {
    after(PROBE_MS, probe);
    // Without credentials, a browser opens a new connection, and doesn't try each dead one that loaded the page.
    const answer = fetch("icon.svg", { method: "HEAD", cache: "no-store", credentials: "omit", signal: AbortSignal.timeout(PONG_MS) });
    answer.then(({ status }) => status < 500 && probing === round && action(), () => {});
  };
  probe();
}

export function connect(greeting, receive, tries = 0) {
  hangUp();
  asked();
  showOffline(tries > 0);
  socket = new WebSocket(new URL(address("socket"), location.href).href.replace("http", "ws"));

  function lost() {
    hangUp();
    if (greeting.type !== "resume") return receive({ type: "error", message: t("The server can't be reached. Try again.") }, greeting);
    showOffline(true);
    const retry = () => whenReachable(() => connect(greeting, receive, tries + 1));
    after(Math.min(250 * 2 ** tries, 3000) * (0.5 + Math.random() / 2), retry);
  }

  function ping() {
    socket.send(JSON.stringify({ type: "ping" }));
    after(PONG_MS, lost);
  }

  after(GREETING_MS, lost);
  socket.onclose = lost;
  socket.onopen = () => socket.send(JSON.stringify(greeting));
  socket.onmessage = ({ data }) => {
    const frame = JSON.parse(data);
    after(QUIET_MS, ping);
    if (frame.type === "pong") return;
    if (frame.type === "seated") {
      greeting = { type: "resume", room: frame.room, token: frame.token };
      tries = 0;
      showOffline(false);
    } else if (frame.type !== "accepted") {
      answered();
    }
    receive(frame, greeting);
  };
}

export function hangUp() {
  clearTimeout(timer);
  probing = null;
  showOffline(false);
  answered();
  if (!socket) return;
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
  socket = null;
}

export function send(message) {
  if (socket?.readyState !== WebSocket.OPEN) return toast(t("Not connected yet. Try again in a moment."));
  socket.send(JSON.stringify(message));
  asked();
}
