// The score screen, after a round and after the match.

import { cardFace } from "./cards.js";
import { $, countDown, el, listed, setText } from "./dom.js";
import { lastLine } from "./log.js";
import { avatar, nameOf } from "./seats.js";
import { goal } from "./sheets.js";
import { send } from "./socket.js";

function headline({ phase, winners, round_winner: winner, people, round }) {
  if (phase !== "match_over") return winner === null ? `Nobody wins round ${round}` : `${people[winner].name} wins round ${round}`;
  return `${listed(winners.map((seat) => people[seat].name))} ${winners.length === 1 ? "wins" : "win"} the match`;
}

function howItEnded(frame) {
  const end = lastLine("MatchEnded") ?? lastLine("RoundEnded");
  const cause = (kind) => lastLine(kind, ({ step }) => step === end?.step);
  if (cause("Left")) return `It ended because ${frame.people[cause("Left").seat].name} left the table.`;
  return (cause("Retired") ?? lastLine("Played"))?.text ?? "";
}

function row(frame, { seat, score, place }) {
  const cards = frame.shown_hands[seat];
  const won = lastLine("RoundEnded")?.points[seat];
  const winners = frame.phase === "match_over" ? frame.winners : [frame.round_winner];
  const worth = cards.reduce((sum, card) => sum + card.points, 0);
  return el(
    "li",
    { className: winners.includes(seat) ? "winner" : "" },
    el("span", { className: "place" }, place),
    avatar(frame.people[seat], seat),
    nameOf(frame, seat),
    el("span", { className: "worth" }, frame.status[seat] === "playing" || cards.length ? worth : "–"),
    el("span", { className: "won" }, won ? won.toLocaleString("en", { signDisplay: "always" }) : "–"),
    el("b", {}, score),
    cards.length > 0 && el("span", { className: "spread small" }, ...cards.map((card) => cardFace(card))),
  );
}

export function drawResult(frame) {
  $("result").hidden = !frame.shown_hands.length;
  if ($("result").hidden) return;
  const over = frame.phase === "match_over";
  const newcomers = frame.people.slice(frame.status.length).map(({ name }) => name);
  setText($("result-title"), headline(frame));
  $("last-play").textContent = howItEnded(frame);
  $("result-rows").replaceChildren(...frame.standings.map((standing) => row(frame, standing)));
  $("goal").textContent = goal() + (newcomers.length ? ` ${listed(newcomers)} will play in the next match.` : "");

  const waits = frame.people[frame.own[0]].ready;
  const next = (left) => `${over ? "The next match starts" : "The next round is dealt"} in ${left} s.`;
  $("result-note").textContent = waits ? "Waiting for the others…" : "";
  countDown($("next-deal"), frame.seconds, next);
  $("go-on").hidden = waits;
  setText($("go-on"), over ? "Play again" : "Next round");
  $("go-on").onclick = () => send({ type: over ? "start" : "ready" });
}
