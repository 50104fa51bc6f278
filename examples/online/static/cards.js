// The cards' art. Each color has its own suit shape, so nothing is told by color alone.

import { el, icon } from "./dom.js";
import { t } from "./words.js";

const LIGHT = ["red", "yellow", "green", "blue"];
const DARK = ["pink", "teal", "orange", "purple"];
const SUIT_LETTERS = { D: "red", H: "yellow", C: "green", S: "blue" };
const PICTURED = ["skip", "reverse", "skip_everyone", "flip"];

export const suit = (color, className) => icon(`suit-${color}`, className);

// A kind of card that has no picture here, such as a house rule's, shows its symbol.
function mark({ kind, symbol }) {
  if (PICTURED.includes(kind)) return icon(`kind-${kind}`);
  const className = symbol.length > 3 ? "word" : symbol.length > 2 ? "triple" : symbol.length > 1 ? "pair" : /[69]/.test(symbol) ? "lined" : "";
  return el("span", { className }, symbol);
}

const allSuits = ({ dark }) => el("span", { className: "suits" }, ...(dark ? DARK : LIGHT).map((color) => suit(color, color)));

function unoFace(card) {
  return [
    el("span", { className: "corner" }, card.symbol === "" ? "W" : mark(card), card.color && suit(card.color)),
    el("span", { className: "center" }, card.color ? suit(card.color, "emblem") : allSuits(card), card.symbol !== "" && mark(card)),
  ];
}

function regularFace(card) {
  const joker = card.face.startsWith("JK");
  const printed = !joker && SUIT_LETTERS[card.face.at(-1)];
  const role = { number: "", skip: t("skip"), reverse: t("reverse") }[card.kind] ?? (card.symbol || t("wild"));
  return [
    el("span", { className: "corner" }, joker ? "JK" : card.face.slice(0, -1), printed && suit(printed)),
    el("span", { className: "center" }, card.color ? suit(card.color, "emblem") : allSuits(card)),
    role && el("span", { className: "role" }, PICTURED.includes(card.kind) && mark(card), el("span", {}, role)),
  ];
}

// All that a card's art depends on. Under other rules, the same face may play as another kind.
export const lookOf = ({ plays, ...card }) => JSON.stringify(card);

export function cardFace(card, tag = "span") {
  const className = `card ${card.color ?? "wild"}${card.regular ? " regular" : ""}${card.dark ? " dark" : ""}`;
  const node = el(tag, { className }, ...(card.regular ? regularFace : unoFace)(card));
  if (card.label) {
    node.title = card.label;
    node.setAttribute("aria-label", card.label);
    if (tag === "span") node.setAttribute("role", "img");
  }
  return node;
}
