// What a room's maker picks: the rules, the length and the bots' level. The same fields serve the menu and the
// dialog that changes the rules between matches.

import { $, el, offer } from "./dom.js";
import { send } from "./socket.js";
import { t } from "./words.js";

const TARGETS = [300, 200];
const MINUTES = [5, 10, 15, 20, 30, 45, 60];

let menu;
let current; // The room's choice, for the dialog to start from.
// The house rules that the player ticked, whatever a preset has since done to their boxes.
let ticked = new Set();

export const ruleset = () => menu.rulesets.find(({ name }) => name === $("ruleset").value);

function refresh() {
  const { counts_points, takes_pack, searched, differences, house } = ruleset();
  const targets = counts_points ? TARGETS.map((count) => [count, t("To {count} points", { count })]) : [];
  offer($("length"), [["match", t("Full match")], ...targets, ["round", t("One round")]]);
  $("pack").parentNode.hidden = !takes_pack;
  $("no-search").hidden = searched || $("level").value !== "expert";
  $("differences").replaceChildren(...differences.map((text) => el("li", {}, text)));
  for (const box of $("house").querySelectorAll("input")) {
    box.disabled = house.includes(box.value);
    box.checked = box.disabled || ticked.has(box.value);
  }
}

function houseRule({ name, label, text }) {
  const box = el("input", { type: "checkbox", value: name });
  box.onchange = () => (box.checked ? ticked.add(name) : ticked.delete(name));
  return el("label", {}, box, el("span", {}, el("b", {}, label), " ", text));
}

export function fillChoices(next) {
  menu = next;
  const named = ({ name, label }) => [name, label];
  offer($("level"), menu.levels.map(named), "smart");
  offer($("ruleset"), menu.rulesets.map(named));
  offer($("minutes"), [["", t("None")], ...MINUTES.map((count) => [count, t("{count} minutes", { count })])]);
  offer($("pace"), Object.entries(menu.paces).map(([name, count]) => [name, t("{count} seconds", { count })]), "usual");
  $("house").replaceChildren(...menu.house.map(houseRule));
  refresh();
}

export function chosen() {
  return {
    level: $("level").value,
    rules: $("ruleset").value,
    house: [...$("house").querySelectorAll(":checked:enabled")].map((box) => box.value),
    one_round: $("length").value === "round",
    target: Number($("length").value) || null,
    pack: (ruleset().takes_pack && $("pack").value) || null,
    minutes: Number($("minutes").value) || null,
    pace: $("pace").value,
  };
}

// The server sends the room's choice again when it has changed, and that is the dialog's answer.
export function noteChoice(choice) {
  if (JSON.stringify(choice) !== JSON.stringify(current)) $("change-dialog").close();
  current = choice;
}

function pick(id, value) {
  if ([...$(id).options].some((option) => option.value === String(value))) $(id).value = value;
}

export function changeRules() {
  ticked = new Set(current.house);
  pick("ruleset", current.rules);
  for (const id of ["level", "pack", "minutes", "pace"]) pick(id, current[id] ?? "");
  refresh();
  pick("length", current.one_round ? "round" : (current.target ?? "match"));
  $("change-title").after($("choices"));
  $("change-dialog").showModal();
}

$("choices").onchange = ({ target }) => target.matches("select") && refresh();
$("change-dialog").onclose = () => $("play").before($("choices"));
$("change").onclick = () => {
  const choice = chosen();
  if (Object.keys(choice).every((key) => String(choice[key]) === String(current[key]))) $("change-dialog").close();
  else send({ type: "rules", ...choice });
};
