// What has happened: the whole log, the moves since the player's own, and the notices that stay until dismissed.

import { cardFace } from "./cards.js";
import { $, el, sync } from "./dom.js";
import { send } from "./socket.js";
import { t } from "./words.js";

const MOST_LINES = 200;

let lines = [];
let noticesFrom = 0;
const dismissed = new Set();

export function openSide(open) {
  $("open-log").ariaExpanded = $("table").classList.toggle("side-open", open);
  $("log").scrollTop = $("log").scrollHeight;
}

$("open-log").onclick = () => openSide();
$("close-log").onclick = () => openSide(false);
addEventListener("keydown", ({ key }) => key === "Escape" && openSide(false));

const thisRound = () => lines.slice(Math.max(0, lines.findLastIndex(({ kind }) => kind === "RoundStarted")));
const ofStep = (step) => lines.filter((line) => line.step === step);

// This round's last line of a kind.
export const lastLine = (kind, holds = () => true) => thisRound().findLast((line) => line.kind === kind && holds(line));

// Each notice is a title and the lines that explain it. A newer one takes the place of an older one of its kind.
function notices(frame) {
  const own = (line) => line.seat === frame.seat;
  const challenge = lastLine("Challenged");
  const shown = lastLine("HandShown", (line) => line.cards.length && !own(line) && line.step !== challenge?.step);
  const swap = lastLine("HandReplaced", own);
  const out = lastLine("Retired");
  const found = [
    challenge && { title: t("Challenge"), told: [challenge, ...ofStep(challenge.step).filter((line) => line !== challenge)] },
    shown && { title: t("A hand was shown"), told: [shown] },
    swap && { title: t("Your hand changed"), told: [lastLine("Played", ({ step }) => step <= swap.step), swap].filter(Boolean) },
    out && { title: t("A player is out"), told: [lastLine("DrawStopped", ({ step }) => step === out.step), out].filter(Boolean) },
  ];
  // On a shared device, news that is the same for everyone is dismissed once.
  const keyed = found.filter(Boolean).map((notice) => ({ ...notice, key: JSON.stringify(notice.told) }));
  return keyed.filter(({ key, told }) => told.at(-1).step >= noticesFrom && !dismissed.has(key));
}

// It stays for as long as the server takes the player to be away, and its OK says otherwise.
function lateNotice({ people, own, seat, away_seconds: count }) {
  const { away, stand_in } = people[own[0]];
  if (!away) return [];
  const late = lastLine("TimedOut", (line) => line.seat === seat);
  const text = stand_in ? t("A bot plays for you until you press OK.") : t("Until you press OK, you have {count} seconds for a move.", { count });
  const told = [...(late && !stand_in ? ofStep(late.step) : []), { text }];
  // Its key doesn't change with the moves, so that they can't take the button from under a finger.
  return [{ title: t("Your time ran out"), told, key: "late", onDismiss: () => send({ type: "back" }) }];
}

function makeNotice({ title, key, onDismiss }) {
  const dismiss = () => {
    dismissed.add(key);
    node.remove();
  };
  const node = el("div", { className: "notice" }, el("h3", {}, title), el("div"), el("button", { onclick: onDismiss ?? dismiss }, t("OK")));
  return node;
}

function fillNotice(node, { told }) {
  const tell = ({ kind, text, brief, cards }) => [
    el("p", {}, brief ?? text),
    kind === "HandShown" && el("div", { className: "spread small" }, ...cards.map((card) => cardFace(card))),
  ];
  if (node.dataset.told === JSON.stringify(told)) return;
  node.dataset.told = JSON.stringify(told);
  node.children[1].replaceChildren(...told.flatMap(tell).filter(Boolean));
}

export function drawLog(frame) {
  const log = $("log");
  const atEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
  const paragraph = ({ kind, text }) => el("p", { className: kind }, text);
  if (frame.step < lines.at(-1)?.step) dismissed.clear(); // Another room.
  if (frame.afresh) log.replaceChildren();
  lines = [...(frame.afresh ? [] : lines), ...frame.log].slice(-MOST_LINES);
  log.append(...frame.log.map(paragraph));
  while (log.children.length > MOST_LINES) log.firstChild.remove();
  if (atEnd || frame.afresh) log.scrollTop = log.scrollHeight;

  const lastPlay = lastLine("Played", (line) => line.seat === frame.seat)?.step ?? 0;
  if (frame.afresh) noticesFrom = frame.seat === null ? frame.step : lastPlay;
  $("latest").replaceChildren(el("div", {}, ...thisRound().filter(({ kind, step }) => kind !== "Dealt" && step >= lastPlay).map(paragraph)));
  sync($("notices"), [...lateNotice(frame), ...(frame.result ? [] : notices(frame))], ({ key }) => key, makeNotice, fillNotice);
}
