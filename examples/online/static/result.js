// The score screen, after a round and after the match.

import { cardFace } from "./cards.js";
import { changeRules } from "./choices.js";
import { $, countDown, el, setText } from "./dom.js";
import { lastLine } from "./log.js";
import { avatar, nameOf, whereabouts } from "./seats.js";
import { send } from "./socket.js";
import { listed, t } from "./words.js";

const namesOf = (people) => listed(people.map(({ name }) => name));

function headline({ phase, winners, round_winner: winner, people, round }) {
  if (phase === "match_over") return t("{names} win the match", { names: namesOf(winners.map((seat) => people[seat])), count: winners.length });
  return winner === null ? t("Nobody wins round {round}", { round }) : t("{name} wins round {round}", { name: people[winner].name, round });
}

function howItEnded({ people, result }) {
  const end = lastLine("MatchEnded") ?? lastLine("RoundEnded");
  const cause = (kind) => lastLine(kind, ({ step }) => step === end?.step);
  if (cause("Left")) return t("It ended because {name} left the table.", { name: people[cause("Left").seat].name });
  if (!result.scored) return t("Time is up. The unfinished round doesn't count.");
  return lastLine("Played")?.text ?? "";
}

function row(frame, { seat, score, place }) {
  const cards = frame.shown_hands[seat];
  const { count, points, notes } = frame.result.rows[seat];
  const winners = frame.phase === "match_over" ? frame.winners : [frame.round_winner];
  const where = whereabouts(frame.people[seat]);
  return el(
    "li",
    { className: winners.includes(seat) ? "winner" : "" },
    el("span", { className: "place" }, place),
    avatar(frame.people[seat], seat),
    el("span", { className: "who" }, nameOf(frame, seat), where && el("small", {}, where)),
    el("span", { className: "worth" }, count ?? "–"),
    el("span", { className: "won" }, points ? `${points > 0 ? "+" : ""}${points}` : "–"),
    el("b", {}, score),
    cards.length > 0 && el("span", { className: "spread small" }, ...cards.map((card) => cardFace(card))),
    notes.length > 0 && el("span", { className: "note" }, notes.join(" ")),
  );
}

// Who comes and goes with the next match, and whether it has other rules.
function outlook({ people, status, new_rules }, leftOut) {
  const newcomers = people.slice(status.length).filter((person) => !leftOut.includes(person));
  return [
    newcomers.length && t("{names} will play in the next match.", { names: namesOf(newcomers), count: newcomers.length }),
    leftOut.length && t("{names} are away, and will be left out unless they come back.", { names: namesOf(leftOut), count: leftOut.length }),
    new_rules && t("The next match has other rules: see Rules."),
  ];
}

export function drawResult(frame) {
  $("result").hidden = !frame.result;
  if (!frame.result) return;
  const over = frame.phase === "match_over";
  const leftOut = frame.people.filter(({ absent }) => over && absent);
  setText($("result-title"), headline(frame));
  $("last-play").textContent = howItEnded(frame);
  $("result-rows").replaceChildren(...frame.standings.map((standing) => row(frame, standing)));
  $("goal").textContent = [frame.result.sums, frame.result.goal].filter(Boolean).join(" ");

  const waits = frame.people[frame.own[0]].ready;
  const next = (count) => (over ? t("The next match starts in {count} s.", { count }) : t("The next round is dealt in {count} s.", { count }));
  $("result-note").textContent = [waits && t("Waiting for the others…"), ...outlook(frame, leftOut)].filter(Boolean).join(" ");
  countDown($("next-deal"), frame.seconds, next);
  $("go-on").hidden = waits;
  const again = leftOut.length ? t("Play again without {names}", { names: namesOf(leftOut) }) : t("Play again");
  setText($("go-on"), over ? again : t("Next round"));
  $("go-on").onclick = () => send({ type: over ? "start" : "ready" });
  $("other-rules").hidden = !over || !frame.own.includes(frame.maker);
}

$("other-rules").onclick = changeRules;
