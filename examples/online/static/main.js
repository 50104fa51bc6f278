// Picks the screen, and hands each frame from the server to it.

import { noteChoice } from "./choices.js";
import { $, hideToast, toast } from "./dom.js";
import { fillHome, refreshHome, setUpHome, showFieldsOf } from "./home.js";
import "./keyboard.js";
import { openSide } from "./log.js";
import * as memory from "./memory.js";
import { showHint } from "./moves.js";
import { confirmFirst, setUpSharing, showRules } from "./sheets.js";
import { ask, connect, hangUp, send } from "./socket.js";
import { drawTable } from "./table.js";
import { drawWaiting } from "./waiting.js";
import { t, useCatalog } from "./words.js";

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
  hideToast();
}

function disconnect() {
  hangUp();
  askingForSeat = false;
}

function goHome() {
  disconnect();
  memory.setTabSeat(null);
  document.body.dataset.mode = "";
  const seat = lastSeat ?? memory.pastSeats()[0];
  $("go-back").hidden = !seat;
  $("go-back").onclick = () => enter({ type: "resume", ...seat });
  refreshHome();
  show("home");
}

// Nobody is asked for a name until the server says that the room can take them. `why` says how a seat there was lost.
async function invite(room, why) {
  const { code, message } = await ask("room.json", { room }).catch(() => ({ message: t("The server can't be reached. Reload the page.") }));
  $("invited-title").textContent = why ?? message ?? t("You're invited");
  $("invited-note").textContent = !why || code === "not_open" ? "" : (message ?? t("You can sit down again."));
  $("guest").hidden = Boolean(message);
  $("own-game").hidden = !message;
  show("invited");
}

function lose({ room, token }, { code, message }) {
  if (code !== "replaced") memory.forgetSeat(token);
  lastSeat = null;
  goHome();
  if (code !== "bad_token" && code !== "removed") return toast(message);
  // The others went on without this seat, but the room may have another.
  memory.setInvitation(room);
  invite(room, message);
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
    // A press of Next round that the clock has just beaten is no mistake.
    if (frame.code !== "round_not_over") toast(frame.message);
    if (askingForSeat) disconnect();
  } else if (frame.type === "accepted") {
    hideToast();
  } else if (frame.type === "hint") {
    showHint(frame);
  } else if (frame.type === "compiling") {
    toast(t("The server is still preparing hints and hard bots. That can take a minute."), { stays: true });
  } else {
    document.body.dataset.mode = frame.mode;
    if (frame.sheet) showRules(frame);
    if (frame.choice) noteChoice(frame.choice);
    showFieldsOf(frame.mode);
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

async function loadMenu() {
  const menu = await ask("menu.json");
  useCatalog(menu);
  fillHome(menu);
}

// Goes where the address and the history entry lead.
function route() {
  disconnect();
  const room = memory.roomInAddress();
  const seat = room && [memory.tabSeat(), ...memory.pastSeats()].find((past) => past?.room === room);
  if (seat) enter({ type: "resume", ...seat });
  else if (room) invite(room);
  else goHome();
}

// The language belongs to the socket, so a new one says everything again.
async function changeLanguage({ target }) {
  memory.saveLanguage(target.value);
  await loadMenu();
  route();
}

const sayUnreachable = () => toast(t("The server can't be reached. Reload the page."), { stays: true });

$("to-menu").onclick = $("own-game").onclick = goHome;
$("open-leave").onclick = () => confirmFirst(t("Leave the table?"), t("You give up your seat."), t("Leave"), () => send({ type: "leave" }));
for (const select of document.querySelectorAll(".language")) select.onchange = (event) => changeLanguage(event).catch(sayUnreachable);
setUpSharing();
setUpHome(enter);

loadMenu().then(() => {
  addEventListener("popstate", route);
  const seat = !memory.roomInAddress() && memory.tabSeat();
  if (seat) enter({ type: "resume", ...seat });
  else route();
}, sayUnreachable);
