// The line to the server. Once it has a seat, it finds its way back to it after any break.
// A line can die without closing, and a page can't see the protocol's own pings, so it sends its own.

import { $, toast } from "./dom.js";
import { savedLanguage } from "./memory.js";
import { answered, asked } from "./taps.js";

const QUIET_MS = 2000;
const PONG_MS = 4000;
const GREETING_MS = 10_000;

let socket = null;
let timer;

function after(ms, action) {
  clearTimeout(timer);
  timer = setTimeout(action, ms);
}

function showOffline(offline) {
  $("offline").hidden = !offline;
  document.body.classList.toggle("offline", offline);
  if (offline) $("status").textContent = document.title = "Reconnecting…";
}

export function connect(greeting, receive, tries = 0) {
  hangUp();
  asked();
  showOffline(tries > 0);
  const address = new URL(`socket?${new URLSearchParams({ language: savedLanguage() })}`, location.href);
  address.protocol = address.protocol.replace("http", "ws");
  socket = new WebSocket(address);

  function lost() {
    hangUp();
    if (greeting.type !== "resume") return receive({ type: "error", message: "The server can't be reached. Try again." }, greeting);
    showOffline(true);
    after(Math.min(250 * 2 ** tries, 3000) * (0.5 + Math.random() / 2), () => connect(greeting, receive, tries + 1));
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
  showOffline(false);
  answered();
  if (!socket) return;
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
  socket = null;
}

export function send(message) {
  if (socket?.readyState !== WebSocket.OPEN) return toast("Not connected yet. Try again in a moment.");
  socket.send(JSON.stringify(message));
  asked();
}
