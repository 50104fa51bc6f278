// The line to the server. Once it has a seat, it finds its way back to it after any break.

import { $, toast } from "./dom.js";

let socket = null;
let retry;

export function connect(greeting, receive, tries = 0) {
  hangUp();
  const address = new URL("socket", location.href);
  address.protocol = address.protocol.replace("http", "ws");
  socket = new WebSocket(address);
  $("offline").hidden = tries === 0;
  socket.onopen = () => socket.send(JSON.stringify(greeting));
  socket.onmessage = ({ data }) => {
    const frame = JSON.parse(data);
    if (frame.type === "seated") {
      greeting = { type: "resume", room: frame.room, token: frame.token };
      tries = 0;
      $("offline").hidden = true;
    }
    receive(frame, greeting);
  };
  socket.onclose = () => {
    if (greeting.type !== "resume") return toast("The server can't be reached. Try again.");
    $("offline").hidden = false;
    const wait = Math.min(250 * 2 ** tries, 3000) * (0.5 + Math.random() / 2);
    retry = setTimeout(() => connect(greeting, receive, tries + 1), wait);
  };
}

export function hangUp() {
  clearTimeout(retry);
  $("offline").hidden = true;
  if (!socket) return;
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
  socket = null;
}

export function send(message) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
  else toast("Not connected yet. Try again in a moment.");
}
