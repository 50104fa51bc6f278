// Picks the screen, and hands each frame from the server to it.

import { $, hideToast, toast } from "./dom.js";
import { setUpHome } from "./home.js";
import "./keyboard.js";
import * as memory from "./memory.js";
import { setUpSharing, showSheet } from "./sheets.js";
import { connect, hangUp, send } from "./socket.js";
import { drawTable } from "./table.js";
import { drawWaiting } from "./waiting.js";

let seated = false;
let lastSeat = null;

function show(screen) {
  if (document.body.dataset.screen === screen) return;
  document.body.dataset.screen = screen;
  for (const node of document.querySelectorAll("[data-screens]")) {
    node.hidden = !node.dataset.screens.split(" ").includes(screen);
  }
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

function offerSeat(button, seat) {
  button.hidden = !seat;
  button.onclick = () => enter({ type: "resume", ...seat });
}

function goHome() {
  hangUp();
  memory.setTabSeat(null);
  document.title = "unoengine";
  document.body.dataset.mode = "";
  offerSeat($("go-back"), lastSeat ?? memory.pastSeats()[0]);
  show("home");
}

function lose(greeting, frame) {
  if (frame.code !== "replaced") memory.forgetSeat(greeting.token);
  lastSeat = null;
  goHome();
  toast(frame.message);
}

function receive(frame, greeting) {
  if (frame.type === "seated") {
    seated = true;
    lastSeat = { room: frame.room, token: frame.token };
    memory.setTabSeat(lastSeat);
    hideToast();
  } else if (frame.type === "closed" || frame.code === "no_room" || frame.code === "bad_token") {
    lose(greeting, frame);
  } else if (frame.type === "error") {
    toast(frame.message);
    if (!seated && greeting.type !== "resume") hangUp();
  } else if (frame.type === "accepted") {
    hideToast();
  } else {
    document.body.dataset.mode = frame.mode;
    if (frame.sheet) showSheet(frame.sheet);
    show(frame.type);
    (frame.type === "table" ? drawTable : drawWaiting)(frame);
  }
}

function enter(greeting) {
  seated = false;
  connect(greeting, receive);
}

$("to-menu").onclick = goHome;
$("open-leave").onclick = () => $("leave-dialog").showModal();
$("leave").onclick = () => send({ type: "leave" });
setUpSharing();
setUpHome(enter);

const [room, seat] = [memory.roomInAddress(), memory.tabSeat()];
if (seat && (!room || room === seat.room)) {
  enter({ type: "resume", ...seat });
} else if (room) {
  offerSeat($("take-back"), memory.pastSeats().find((past) => past.room === room));
  show("invited");
} else {
  goHome();
}
