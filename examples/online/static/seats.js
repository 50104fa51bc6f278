// The players: their places around the table, and their scores.

import { cardFace } from "./cards.js";
import { $, countDown, el, setText, sync } from "./dom.js";
import { confirmFirst, showCards } from "./sheets.js";
import { send } from "./socket.js";
import { t } from "./words.js";

const MOST_BACKS = 7;

export function avatar({ name, bot }, seat) {
  const node = el("span", { className: `avatar${bot ? " bot" : ""}`, ariaHidden: "true" }, [...name][0].toUpperCase());
  node.style.setProperty("--hue", 30 + 67 * seat);
  return node;
}

export const nameOf = (frame, seat) => el("bdi", {}, frame.people[seat].name);

export const whereabouts = ({ left, stand_in, away }) => (left ? t("has left") : stand_in ? t("bot plays") : away ? t("away") : "");

// For the maker, a button beside anyone who is away.
export function removal({ people, own, maker }, seat) {
  const { name, away } = people[seat];
  if (!away || !own.includes(maker) || own.includes(seat)) return null;
  const onclick = () => confirmFirst(t("Remove {name}?", { name }), t("They lose their seat."), t("Remove"), () => send({ type: "remove", seat }));
  return el("button", { className: "quiet remove", ariaLabel: t("Remove {name}", { name }), onclick }, t("Remove"));
}

// What can be seen of a hand: its cards if it lies open, or else their other sides in a deck that has two.
function inSight({ open_hands: open, backs, people }, seat) {
  const { name } = people[seat];
  return open[seat]?.length ? [t("{name}'s cards", { name }), open[seat]] : [t("The backs of {name}'s cards", { name }), backs[seat] ?? []];
}

function heldCards(frame, seat) {
  const [title, cards] = inSight(frame, seat);
  if (!cards.length) {
    const length = Math.min(frame.hand_sizes[seat], MOST_BACKS);
    return el("span", { className: "backs" }, ...Array.from({ length }, () => el("i", { className: "back" })));
  }
  const onclick = () => showCards(title, cards);
  return el("button", { className: "faces", ariaLabel: title, onclick }, ...cards.map((card) => cardFace(card)));
}

function clock(seconds, whole) {
  const [bar, digits] = [el("i"), el("span")];
  bar.animate({ scale: [`${Math.min(1, seconds / whole)} 1`, "0 1"] }, { duration: 1000 * seconds, fill: "forwards" });
  countDown(digits, seconds, (count) => t("{count} s", { count }));
  return el("span", { className: "clock" }, bar, digits);
}

function fillSeat(node, frame, seat) {
  const person = frame.people[seat];
  const size = frame.hand_sizes[seat];
  const onTurn = seat === frame.turn && !frame.shown_hands.length;
  const tag = person.away ? "away" : frame.partners.includes(seat) ? "partner" : person.bot ? "bot" : "";
  const count = { waiting: t("sits out"), out: t("out") }[frame.status[seat]] ?? t("{count} cards", { count: size });
  node.classList.toggle("on-turn", onTurn);
  node.classList.toggle("last-card", size === 1);
  node.classList.toggle("absent", person.away || frame.status[seat] !== "playing");
  node.ariaCurrent = onTurn ? "true" : null;
  node.firstChild.replaceChildren(
    avatar(person, seat),
    el("b", {}, nameOf(frame, seat)),
    heldCards(frame, seat),
    el("span", { className: "count" }, count),
    el("small", { className: tag }, { away: whereabouts(person), partner: t("partner"), bot: t("bot") }[tag]),
    onTurn && frame.seconds !== null ? clock(frame.seconds, person.away ? frame.away_seconds : frame.turn_seconds) : "",
  );
}

export function drawSeats(frame) {
  // Counting up from the viewer runs left to right, which is clockwise.
  const seats = [...frame.status.keys()].filter((seat) => frame.status[seat] !== "left");
  const others = [...seats.filter((seat) => seat > (frame.seat ?? -1)), ...seats.filter((seat) => seat < (frame.seat ?? -1))];
  const make = (seat) => el("li", { className: "seat", id: `seat-${seat}` }, el("div"));
  const update = (node, seat) => fillSeat(node, frame, seat);
  sync($("others"), others, String, make, update);
  sync($("me"), frame.seat === null ? [] : [frame.seat], String, make, update);
  $("others").dataset.direction = frame.direction;

  setText($("round"), frame.target === 1 ? t("One round") : t("Round {round} · playing to {target}", frame));
  const newcomers = [...frame.people.keys()].slice(frame.status.length).map((seat) => ({ seat, score: t("next match") }));
  const row = ({ seat, score }) => el("li", {}, avatar(frame.people[seat], seat), nameOf(frame, seat), removal(frame, seat), el("b", {}, score));
  const keyOf = ({ seat, score }) => JSON.stringify([seat, score, frame.people[seat], frame.maker, frame.own]);
  sync($("scores"), [...frame.standings, ...newcomers], keyOf, row);
}
