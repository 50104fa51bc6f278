// Draws a `table` frame: the piles, whose turn it is, and the cover screen.

import { cardFace, suit } from "./cards.js";
import { $, countDown, el, setText, sync } from "./dom.js";
import { restoreFocus } from "./keyboard.js";
import { drawLog } from "./log.js";
import { animate } from "./motion.js";
import { drawMoves } from "./moves.js";
import { drawResult } from "./result.js";
import { drawSeats } from "./seats.js";
import { send } from "./socket.js";
import { listed, t } from "./words.js";

const isCovered = ({ mode, seat }) => mode === "shared" && seat === null;

// On a shared device, the headline over an open hand speaks to its holder, whoever's turn it is.
function offTurn({ mode, seat, turn, own, people, hand }) {
  const { name } = people[turn];
  const mayJumpIn = hand.some((card) => card.plays.length);
  if (mode !== "shared") return mayJumpIn ? t("{name}'s turn, but you can jump in!", { name }) : t("{name}'s turn", { name });
  if (seat === null) return own.includes(turn) ? t("Pass the device to {name}", { name }) : t("{name}'s turn", { name });
  return mayJumpIn ? t("{name}, you can jump in!", people[seat]) : t("{name}, look and then hide your cards", people[seat]);
}

function status(frame) {
  if (frame.result) return "";
  if (frame.paused) return t("The game waits for someone to come back");
  if (frame.turn !== frame.seat) return offTurn(frame);
  const count = frame.pending_draw;
  const penalty = count > 1 ? t("{count} cards are coming your way", { count }) : t("A penalty is coming your way");
  const tasks = { drawn: t("You drew a card"), penalty };
  return frame.question ?? (frame.turn_kept ? t("You may add a card, or pass") : (tasks[frame.phase] ?? t("Your turn")));
}

// The player's part in the match, where it isn't plain to see.
function part(frame) {
  if (isCovered(frame)) return "";
  const status = frame.status[frame.seat];
  if (status === "playing") {
    const holder = frame.mode === "shared" && t("These are {name}'s cards.", frame.people[frame.seat]);
    const partners = frame.partners.map((seat) => frame.people[seat].name);
    return [holder, partners.length && t("Your partner is {name}.", { name: listed(partners) })].filter(Boolean).join(" ");
  }
  if (status === "out") return t("You're out of this match. You can watch until the next.");
  if (status !== "waiting" || frame.target === 1) return t("You're waiting for the next match.");
  return t("You're out of this round. You'll be dealt into the next.");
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
  $("color").replaceChildren(...(frame.color ? [suit(frame.color), frame.colors[frame.color]] : [frame.top.regular ? t("No suit yet") : t("No color yet")]));
  const [arrow, way] = frame.direction === 1 ? ["↻", t("Clockwise")] : ["↺", t("Counterclockwise")];
  $("direction").replaceChildren(el("b", { role: "img", ariaLabel: way, title: way }, arrow), el("bdi", {}, t("Next: {name}", frame.people[frame.next])));
  const count = frame.draw_size;
  $("draw-back").replaceChildren(frame.draw_back ? cardFace(frame.draw_back) : "");
  $("draw-size").textContent = frame.draw_back ? t("Draw: {count} left", { count }) : t("{count} left", { count });
  $("penalty").textContent = frame.pending_draw ? `+${frame.until_color ? "?" : frame.pending_draw}` : "";
  countDown($("time-left"), frame.match_seconds, (left) => `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`);
}

// On a shared device the server sends no hand until it is asked for one.
function drawCover(frame) {
  const { mode, seat, turn, own, people, status } = frame;
  const show = (whose) => () => send({ type: "show", seat: whose });
  $("cover").hidden = !isCovered(frame);
  $("hand").hidden = isCovered(frame);
  $("uncover").hidden = !own.includes(turn);
  setText($("uncover"), t("I'm {name}: show my cards", people[turn]));
  $("uncover").onclick = show(turn);
  // Where the rules let anyone jump in, everyone is offered a look, so the offer doesn't give away who could.
  const others = own.filter((other) => frame.off_turn && other !== turn && status[other] === "playing");
  const label = (other) => t("{name}'s cards", people[other]);
  sync($("peeks"), others, (other) => other + label(other), (other) => el("button", { className: "quiet", onclick: show(other) }, label(other)));
  $("cover-up").hidden = mode !== "shared" || seat === null;
  $("cover-up").className = seat === turn ? "" : "primary";
  setText($("cover-up"), seat === turn ? t("Hide") : t("Hide my cards"));
  $("cover-up").onclick = show(null);
}

export function drawTable(frame) {
  const myTurn = frame.turn === frame.seat && !frame.shown_hands.length;
  Object.assign($("table").dataset, { step: frame.step, phase: frame.phase, side: frame.side });
  $("table").classList.toggle("my-turn", myTurn);
  $("table").classList.toggle("covered", isCovered(frame));
  $("table").classList.toggle("ended", frame.shown_hands.length > 0);
  document.title = myTurn ? `${t("Your turn")} · unoengine` : "unoengine";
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
