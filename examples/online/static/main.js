// Picks the screen, and hands each frame from the server to it.

import { $, hideToast, toast } from "./dom.js";
import { setUpHome } from "./home.js";
import "./keyboard.js";
import { openSide } from "./log.js";
import * as memory from "./memory.js";
import { showHint } from "./moves.js";
import { confirmFirst, setUpSharing, showRules } from "./sheets.js";
import { connect, hangUp, send } from "./socket.js";
import { drawTable } from "./table.js";
import { drawWaiting } from "./waiting.js";

let lastSeat = null;
let askingForSeat = false;

function show(screen) {
  if (document.body.dataset.screen === screen) return;
  document.body.dataset.screen = screen;
  for (const node of document.querySelectorAll("[data-screens]")) {
    node.hidden = !node.dataset.screens.split(" ").includes(screen);
  }
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  openSide(false);
}

function disconnect() {
  hangUp();
  askingForSeat = false;
}

function goHome() {
  disconnect();
  memory.setTabSeat(null);
  document.title = "unoengine";
  document.body.dataset.mode = "";
  const seat = lastSeat ?? memory.pastSeats()[0];
  $("go-back").hidden = !seat;
  $("go-back").onclick = () => enter({ type: "resume", ...seat });
  show("home");
}

// Nobody is asked for a name until the server says that the room can take them.
async function invite(room) {
  const { message } = await fetch(`room.json?${new URLSearchParams({ room })}`)
    .then((response) => response.json())
    .catch(() => ({ message: "The server can't be reached. Reload the page." }));
  $("invited-title").textContent = message ?? "You're invited";
  $("guest").hidden = Boolean(message);
  $("own-game").hidden = !message;
  show("invited");
}

function lose({ room, token }, { code, message }) {
  if (code !== "replaced") memory.forgetSeat(token);
  lastSeat = null;
  goHome();
  if (code !== "bad_token") return toast(message);
  // The others went on without this seat, but the room may have another.
  history.replaceState(null, "", `?room=${room}`);
  invite(room);
}

function receive(frame, greeting) {
  if (frame.type === "seated") {
    askingForSeat = false;
    lastSeat = { room: frame.room, token: frame.token };
    memory.setTabSeat(lastSeat);
    hideToast();
  } else if (frame.type === "closed" || frame.code === "no_room" || frame.code === "bad_token") {
    lose(greeting, frame);
  } else if (frame.type === "error") {
    toast(frame.message);
    if (askingForSeat) disconnect();
  } else if (frame.type === "accepted") {
    hideToast();
  } else if (frame.type === "hint") {
    showHint(frame);
  } else {
    document.body.dataset.mode = frame.mode;
    if (frame.sheet) showRules(frame);
    show(frame.type);
    (frame.type === "table" ? drawTable : drawWaiting)(frame);
  }
}

// However slow the line, a second request would take a second seat.
function enter(greeting) {
  if (askingForSeat) return;
  askingForSeat = greeting.type !== "resume";
  connect(greeting, receive);
}

// The language belongs to the socket, so a new one says everything again.
function changeLanguage() {
  if (["table", "waiting"].includes(document.body.dataset.screen)) enter({ type: "resume", ...lastSeat });
}

$("to-menu").onclick = $("own-game").onclick = goHome;
$("open-leave").onclick = () => confirmFirst("Leave for good?", "You give up your seat and your score.", "Leave", () => send({ type: "leave" }));
setUpSharing();
setUpHome(enter, changeLanguage);

const room = memory.roomInAddress();
const seat = room ? [memory.tabSeat(), ...memory.pastSeats()].find((past) => past?.room === room) : memory.tabSeat();
if (seat) enter({ type: "resume", ...seat });
else if (room) invite(room);
else goHome();
