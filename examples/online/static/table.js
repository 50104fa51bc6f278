// Draws a `table` frame: the piles, whose turn it is, and the cover screen.

import { cardFace, suit } from "./cards.js";
import { $, el, listed, setText, sync } from "./dom.js";
import { restoreFocus } from "./keyboard.js";
import { drawLog } from "./log.js";
import { animate } from "./motion.js";
import { drawMoves } from "./moves.js";
import { drawResult } from "./result.js";
import { drawSeats } from "./seats.js";
import { send } from "./socket.js";

const isCovered = ({ mode, seat }) => mode === "shared" && seat === null;

function status(frame) {
  const name = frame.people[frame.turn].name;
  if (frame.shown_hands.length) return "";
  if (frame.seat === null && frame.own.includes(frame.turn)) return `Pass the device to ${name}`;
  if (frame.turn !== frame.seat) {
    return frame.hand.some((card) => card.plays.length) ? `${name}'s turn, but you can jump in!` : `${name}'s turn`;
  }
  const penalty = frame.pending_draw > 1 ? `${frame.pending_draw} cards are coming your way` : "A penalty is coming your way";
  const tasks = { drawn: "You drew a card", penalty };
  return frame.question ?? (frame.turn_kept ? "You may add a card, or pass" : (tasks[frame.phase] ?? "Your turn"));
}

// The player's part in the match, where it isn't plain to see.
function part(frame) {
  if (isCovered(frame)) return "";
  const status = frame.status[frame.seat];
  if (status === "playing") {
    const holder = frame.mode === "shared" ? [`These are ${frame.people[frame.seat].name}'s cards.`] : [];
    const partners = frame.partners.map((seat) => frame.people[seat].name);
    return [...holder, ...(partners.length ? [`Your partner is ${listed(partners)}.`] : [])].join(" ");
  }
  if (status === "out") return "You're out of this match. You can watch until the next.";
  if (status !== "waiting" || frame.target === 1) return "You're waiting for the next match.";
  return "You're out of this round. You'll be dealt into the next.";
}

// The card before stays underneath, for the new one to land on.
function drawDiscards({ top, log, afresh }) {
  const cleared = afresh || log.some(({ kind }) => kind === "RoundStarted" || kind === "TurnedOver");
  if (!cleared && !log.some(({ kind }) => kind === "Played")) return;
  const under = cleared ? [] : [Object.assign($("top").lastChild, { ariaHidden: "true" })];
  $("top").replaceChildren(...under, cardFace(top));
}

function drawMiddle(frame) {
  drawDiscards(frame);
  $("middle").className = frame.color ?? "wild";
  $("color").replaceChildren(...(frame.color ? [suit(frame.color), frame.colors[frame.color]] : [`No ${frame.top.regular ? "suit" : "color"} yet`]));
  const [arrow, way] = frame.direction === 1 ? ["↻", "Clockwise"] : ["↺", "Counterclockwise"];
  $("direction").replaceChildren(el("b", { role: "img", ariaLabel: way, title: way }, arrow), el("bdi", {}, `Next: ${frame.people[frame.next].name}`));
  $("draw-back").replaceChildren(frame.draw_back ? cardFace(frame.draw_back) : "");
  $("draw-size").textContent = `${frame.draw_back ? "Draw: " : ""}${frame.draw_size} left`;
  $("penalty").textContent = frame.pending_draw ? `+${frame.until_color ? "?" : frame.pending_draw}` : "";
}

// On a shared device the server sends no hand until it is asked for one.
function drawCover(frame) {
  const { mode, seat, turn, own, people, status } = frame;
  const show = (whose) => () => send({ type: "show", seat: whose });
  $("cover").hidden = !isCovered(frame);
  $("hand").hidden = isCovered(frame);
  $("uncover").hidden = !own.includes(turn);
  setText($("uncover"), `I'm ${people[turn].name}: show my cards`);
  $("uncover").onclick = show(turn);
  // Where the rules let anyone jump in, everyone is offered a look, so the offer doesn't give away who could.
  const others = own.filter((other) => frame.off_turn && other !== turn && status[other] === "playing");
  const label = (other) => `${people[other].name}'s cards`;
  sync($("peeks"), others, (other) => other + label(other), (other) => el("button", { className: "quiet", onclick: show(other) }, label(other)));
  $("cover-up").hidden = mode !== "shared" || seat === null;
  $("cover-up").className = seat === turn ? "" : "primary";
  setText($("cover-up"), seat === turn ? "Hide" : "Hide my cards");
  $("cover-up").onclick = show(null);
}

export function drawTable(frame) {
  const myTurn = frame.turn === frame.seat && !frame.shown_hands.length;
  Object.assign($("table").dataset, { step: frame.step, phase: frame.phase, side: frame.side });
  $("table").classList.toggle("my-turn", myTurn);
  $("table").classList.toggle("covered", isCovered(frame));
  $("table").classList.toggle("ended", frame.shown_hands.length > 0);
  document.title = myTurn ? "Your turn · unoengine" : "unoengine";
  setText($("status"), status(frame));
  setText($("part"), part(frame));
  drawSeats(frame);
  drawMiddle(frame);
  drawMoves(frame);
  drawCover(frame);
  drawLog(frame);
  drawResult(frame);
  if (!frame.afresh) animate(frame.log);
  restoreFocus();
}
