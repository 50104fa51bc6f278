// The players: their places around the table, the scores, and the result of a round.

import { cardFace } from "./cards.js";
import { $, counted, el, listed, setText, sync } from "./dom.js";
import { send } from "./socket.js";

const ABSENT = { waiting: "sits out", out: "out" };
const MOST_BACKS = 7;

export function avatar({ name, bot }, seat) {
  const node = el("span", { className: `avatar${bot ? " bot" : ""}`, ariaHidden: "true" }, [...name][0].toUpperCase());
  node.style.setProperty("--hue", 30 + 67 * seat);
  return node;
}

const seatsOf = (frame) => [...frame.people.keys()].filter((seat) => frame.status[seat] !== "left");
const nameOf = (frame, seat) => el("bdi", {}, frame.people[seat].name);

function clock(seconds) {
  const bar = el("span", { className: "clock" });
  bar.animate({ scale: [`${Math.min(1, seconds / 30)} 1`, "0 1"] }, { duration: 1000 * seconds, fill: "forwards" });
  return bar;
}

function fillSeat(node, frame, seat) {
  const person = frame.people[seat];
  const size = frame.hand_sizes[seat];
  const onTurn = seat === frame.turn && !frame.shown_hands.length;
  const backs = Array.from({ length: Math.min(size, MOST_BACKS) }, () => el("i", { className: "back" }));
  node.classList.toggle("on-turn", onTurn);
  node.classList.toggle("last-card", size === 1);
  node.classList.toggle("absent", person.away || frame.status[seat] !== "playing");
  node.ariaCurrent = onTurn ? "true" : null;
  node.firstChild.replaceChildren(
    avatar(person, seat),
    el("b", {}, nameOf(frame, seat)),
    el("span", { className: "backs" }, ...backs),
    el("span", { className: "count" }, ABSENT[frame.status[seat]] ?? counted(size, "card")),
    el("small", { className: person.away ? "away" : "" }, person.away ? "away" : person.bot ? "bot" : ""),
    onTurn && frame.seconds !== null ? clock(frame.seconds) : "",
  );
}

export function drawSeats(frame) {
  // Counting up from the viewer runs left to right, which is clockwise.
  const seats = seatsOf(frame);
  const others = [...seats.filter((seat) => seat > (frame.seat ?? -1)), ...seats.filter((seat) => seat < (frame.seat ?? -1))];
  const make = (seat) => el("li", { className: "seat", id: `seat-${seat}` }, el("div"));
  const update = (node, seat) => fillSeat(node, frame, seat);
  sync($("others"), others, String, make, update);
  sync($("me"), frame.seat === null ? [] : [frame.seat], String, make, update);
  $("others").dataset.direction = frame.direction;

  setText($("round"), `Round ${frame.round} · playing to ${frame.target}`);
  $("scores").replaceChildren(
    ...seats.map((seat) => el("li", {}, avatar(frame.people[seat], seat), nameOf(frame, seat), el("b", {}, frame.scores[seat]))),
  );
}

function headline({ phase, winners, round_winner: winner, people, round }) {
  if (phase !== "match_over") return winner === null ? `Nobody wins round ${round}` : `${people[winner].name} wins round ${round}`;
  return `${listed(winners.map((seat) => people[seat].name))} ${winners.length === 1 ? "wins" : "win"} the match`;
}

export function drawResult(frame) {
  $("result").hidden = !frame.shown_hands.length;
  if ($("result").hidden) return;
  const over = frame.phase === "match_over";
  const winners = over ? frame.winners : [frame.round_winner];
  setText($("result-title"), headline(frame));
  $("result-rows").replaceChildren(
    ...seatsOf(frame).map((seat) => {
      const hand = el("span", { className: "shown" }, ...frame.shown_hands[seat].map((card) => cardFace(card)));
      const className = winners.includes(seat) ? "winner" : "";
      return el("li", { className }, avatar(frame.people[seat], seat), nameOf(frame, seat), hand, el("b", {}, frame.scores[seat]));
    }),
  );

  const waits = over ? !frame.own.includes(frame.maker) : frame.people[frame.own[0]].ready;
  const note = over ? `${frame.people[frame.maker].name} can start a rematch.` : "Waiting for the others…";
  $("result-note").textContent = waits ? note : "";
  $("go-on").hidden = waits;
  setText($("go-on"), over ? "Play again" : "Next round");
  $("go-on").onclick = () => send({ type: over ? "start" : "ready" });
}
