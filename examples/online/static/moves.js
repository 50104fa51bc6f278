// The hand and the buttons. Each sends back an action that the server listed; nothing here knows a rule.

import { cardFace, lookOf, suit } from "./cards.js";
import { $, el, hideToast, setText, sync, toast } from "./dom.js";
import { arrangeHand } from "./hand.js";
import { send } from "./socket.js";
import { percent, t } from "./words.js";

const KEYS = { Draw: "D", Accept: "D", Pass: "P", Catch: "C", CallUno: "U" };

let frame = null;
let calling = false; // Whether UNO was pressed ahead of the play.

const act = (action) => send({ type: "act", action, decision: frame.decision });
const buttonOf = (...kinds) => frame.buttons.find(({ kind, by }) => kinds.includes(kind) && by === undefined);
const mayCallAhead = () => frame.hand.some((card) => card.plays.some((play) => play.uno));

// On a regular deck a color goes by its suit's name.
function colorButton(color, onclick) {
  return el("button", { className: `swatch ${color}`, onclick }, suit(color), frame.colors[color]);
}

function playCard(face) {
  const { plays } = frame.hand.find((card) => card.face === face);
  // A card that can't be played is sent all the same: the refusal says why.
  if (!plays.length) return act(`play ${face}`);
  const wanted = plays.filter((play) => play.uno === calling);
  const ways = wanted.length ? wanted : plays;
  if (ways.length === 1) return act(ways[0].action);
  $("colors").replaceChildren(
    ...ways.map(({ color, action }) =>
      colorButton(color, () => {
        $("color-dialog").close();
        act(action);
      }),
    ),
  );
  $("color-title").textContent = frame.top.regular ? t("Name a suit") : t("Name a color");
  $("color-dialog").showModal();
}

function makeButton({ action, kind, label, color, card, name, by }) {
  const onclick = () => act(action);
  if (color) return colorButton(color, onclick);
  if (card) return Object.assign(cardFace(card, "button"), { onclick });
  if (name) return el("button", { className: "person", ariaLabel: label, onclick }, el("bdi", {}, name));
  const node = el("button", { className: kind, onclick }, by === undefined ? label : `${frame.people[by].name}: ${label}`);
  if (KEYS[kind]) node.setAttribute("aria-keyshortcuts", KEYS[kind]);
  return node;
}

function drawUno() {
  const late = buttonOf("CallUno");
  calling &&= mayCallAhead();
  setText($("uno"), t("{call}!", { call: frame.call }));
  $("uno").hidden = frame.seat === null;
  $("uno").ariaDisabled = !late && !mayCallAhead();
  $("uno").ariaPressed = calling;
  $("uno").classList.toggle("urgent", Boolean(late));
}

$("uno").onclick = () => {
  if (buttonOf("CallUno")) return act(buttonOf("CallUno").action);
  if (!mayCallAhead()) return toast(t("Press {call} as you play your next-to-last card.", { call: frame.call }));
  calling = !calling;
  drawUno();
};

$("draw-pile").onclick = () => frame.seat !== null && act(buttonOf("Draw", "Accept")?.action ?? "draw");

$("hint").onclick = () => {
  toast(t("Thinking…"));
  send({ type: "hint" });
};

export function showHint({ seat, decision, label, action, chance, next }) {
  if (seat !== frame.seat || decision !== frame.decision) return hideToast();
  const best = t("Hint: {move} wins this round {chance} of the time.", { move: label, chance: percent(chance) });
  toast(next ? `${best} ${t("Next best: {move}, {chance}.", { move: next.label, chance: percent(next.chance) })}` : best, { stays: true });
  $("hand").children[frame.hand.findIndex(({ plays }) => plays.some((play) => play.action === action))]?.classList.add("hinted");
}

export function drawMoves(next) {
  if (next.decision !== frame?.decision || next.seat !== frame.seat) {
    $("color-dialog").close();
    $("hand").querySelector(".hinted")?.classList.remove("hinted");
    if ($("toast").matches(".stays")) hideToast();
  }
  // A hint or a refusal tells of a hand, so it goes when the hand does.
  if (next.seat !== frame?.seat) hideToast();
  if (next.seat !== frame?.seat) calling = false;
  frame = next;

  const make = (card) => Object.assign(cardFace(card, "button"), { onclick: () => playCard(card.face) });
  sync($("hand"), frame.hand, lookOf, make, (node, card) => {
    node.classList.toggle("playable", card.plays.length > 0);
    node.setAttribute("aria-label", card.plays.length ? t("{card}, playable", { card: card.label }) : card.label);
  });
  arrangeHand();

  const buttons = frame.buttons.filter((button) => button.kind !== "NextRound" && button !== buttonOf("CallUno"));
  // A catch has a place of its own, so that it never appears under a finger on its way to another button.
  const isCatch = (button) => button.kind === "Catch" && button.by === undefined;
  sync($("buttons"), buttons.filter((button) => !isCatch(button)), JSON.stringify, makeButton);
  sync($("catches"), buttons.filter(isCatch), JSON.stringify, makeButton);
  $("controls").classList.toggle("wide", $("buttons").matches(":has(.swatch, .person, > :nth-child(3))"));
  $("draw-pile").classList.toggle("playable", Boolean(buttonOf("Draw", "Accept")));
  $("hint").hidden = frame.turn !== frame.seat;
  drawUno();
}
