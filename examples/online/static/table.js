// Draws a `table` frame: the piles, whose turn it is, the cover screen and the log.

import { cardFace, suit } from "./cards.js";
import { $, el, setText, sync } from "./dom.js";
import { restoreFocus } from "./keyboard.js";
import { animate } from "./motion.js";
import { drawMoves } from "./moves.js";
import { drawResult, drawSeats } from "./seats.js";
import { send } from "./socket.js";

const MOST_LOG_LINES = 200;

$("open-log").onclick = () => {
  $("open-log").ariaExpanded = $("table").classList.toggle("side-open");
  $("log").scrollTop = $("log").scrollHeight;
};

function status(frame) {
  const name = frame.people[frame.turn].name;
  if (frame.shown_hands.length) return "";
  if (frame.seat === null && frame.own.includes(frame.turn)) return `Pass the device to ${name}`;
  if (frame.status[frame.seat] === "waiting") return `${name}'s turn. You're in the next round`;
  if (frame.turn !== frame.seat) {
    return frame.hand.some((card) => card.plays.length) ? `${name}'s turn, but you can jump in!` : `${name}'s turn`;
  }
  const tasks = { drawn: "You drew a card", penalty: `${frame.pending_draw} cards are coming your way` };
  return frame.question ?? tasks[frame.phase] ?? "Your turn";
}

// The card before stays underneath, for the new one to land on.
function drawDiscards({ top, log, afresh }) {
  const cleared = afresh || log.some(({ kind }) => kind === "RoundStarted");
  if (!cleared && !log.some(({ kind }) => kind === "Played")) return;
  const under = cleared ? [] : [Object.assign($("top").lastChild, { ariaHidden: "true" })];
  $("top").replaceChildren(...under, cardFace(top));
}

function drawMiddle(frame) {
  drawDiscards(frame);
  $("middle").className = frame.color ?? "wild";
  $("color").replaceChildren(...(frame.color ? [suit(frame.color), frame.color] : ["No color yet"]));
  const [arrow, way] = frame.direction === 1 ? ["↻", "Clockwise"] : ["↺", "Counterclockwise"];
  $("direction").replaceChildren(el("b", { role: "img", ariaLabel: way, title: way }, arrow), el("bdi", {}, `Next: ${frame.people[frame.next].name}`));
  $("draw-size").textContent = `${frame.draw_size} left`;
  $("penalty").textContent = frame.pending_draw ? `+${frame.pending_draw}` : "";
}

// On a shared device the server sends no hand until it is asked for one.
function drawCover({ mode, seat, turn, own, people, status }) {
  const show = (whose) => () => send({ type: "show", seat: whose });
  $("cover").hidden = seat !== null;
  $("hand").hidden = seat === null;
  $("uncover").hidden = !own.includes(turn);
  setText($("uncover"), `I'm ${people[turn].name}: show my cards`);
  $("uncover").onclick = show(turn);
  // Everyone may look at any time, so being offered a look doesn't give away who could jump in.
  const others = own.filter((other) => other !== turn && status[other] === "playing");
  const label = (other) => `${people[other].name}'s cards`;
  sync($("peeks"), others, (other) => other + label(other), (other) => el("button", { className: "quiet", onclick: show(other) }, label(other)));
  $("cover-up").hidden = mode !== "shared" || seat === null;
  $("cover-up").className = seat === turn ? "" : "primary";
  setText($("cover-up"), seat === turn ? "Hide" : "Hide my cards");
  $("cover-up").onclick = show(null);
}

function drawLog(frame) {
  const log = $("log");
  const atEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
  if (frame.afresh) log.replaceChildren();
  log.append(...frame.log.map(({ kind, text }) => el("p", { className: kind }, text)));
  while (log.children.length > MOST_LOG_LINES) log.firstChild.remove();
  if (atEnd || frame.afresh) log.scrollTop = log.scrollHeight;
  $("last-play").textContent = [...log.querySelectorAll(".Played")].at(-1)?.textContent ?? "";
  if (frame.afresh || frame.log.length) {
    const news = frame.log.filter(({ kind }) => kind !== "Dealt").slice(frame.afresh ? -1 : -3);
    $("latest").textContent = news.map(({ text }) => text).join(" ");
  }
}

export function drawTable(frame) {
  const myTurn = frame.turn === frame.seat && !frame.shown_hands.length;
  Object.assign($("table").dataset, { step: frame.step, phase: frame.phase });
  $("table").classList.toggle("my-turn", myTurn);
  $("table").classList.toggle("covered", frame.seat === null);
  $("table").classList.toggle("ended", frame.shown_hands.length > 0);
  document.title = myTurn ? "Your turn · unoengine" : "unoengine";
  setText($("status"), status(frame));
  drawSeats(frame);
  drawMiddle(frame);
  drawMoves(frame);
  drawCover(frame);
  drawResult(frame);
  drawLog(frame);
  if (!frame.afresh) animate(frame.log);
  restoreFocus();
}
