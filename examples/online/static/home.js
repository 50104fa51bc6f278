// The forms that start a game and that answer an invitation.

import { cardFace } from "./cards.js";
import { chosen, fillChoices, ruleset } from "./choices.js";
import { $, el, offer } from "./dom.js";
import { roomInAddress, savedName, saveName } from "./memory.js";
import { t } from "./words.js";

const FAN = [
  { color: "red", kind: "number", symbol: "7" },
  { color: "yellow", kind: "skip" },
  { color: null, kind: "wild", symbol: "" },
  { color: "green", kind: "reverse" },
  { color: "blue", kind: "draw_two", symbol: "+2" },
];

const mode = () => $("home").elements.mode.value;

function offerNumbers(select, low, high, preferred = Number(select.value)) {
  select.replaceChildren(...Array.from({ length: high - low + 1 }, (_, step) => new Option(low + step)));
  select.value = Math.max(low, Math.min(high, preferred));
}

function nameIn(input) {
  saveName(input.value);
  return input.value.trim() || input.placeholder;
}

// Shows only the fields that apply in a mode.
export function showFieldsOf(mode) {
  for (const node of document.querySelectorAll("[data-modes]")) node.hidden = !node.dataset.modes.split(" ").includes(mode);
}

export function refreshHome(modeChanged = false) {
  const shared = mode() === "shared";
  offerNumbers($("player-count"), 2, ruleset().max_seats);
  const players = shared ? Number($("player-count").value) : 1;
  showFieldsOf(mode());
  [...$("names").children].forEach((label, place) => (label.hidden = place >= players));
  const usual = modeChanged || !$("bots").value ? (shared ? 0 : 3) : undefined;
  offerNumbers($("bots"), shared ? 0 : 1, ruleset().max_seats - players, usual);
  $("play").textContent = { private: t("Make the room"), quick: t("Find a table") }[mode()] ?? t("Play");
}

function request() {
  const typed = [...$("names").querySelectorAll("label:not([hidden]) input")];
  return {
    type: "create",
    mode: mode(),
    names: mode() === "shared" ? typed.map((input) => input.value.trim() || input.placeholder) : [nameIn($("name"))],
    bots: $("bots").parentNode.hidden ? 0 : Number($("bots").value),
    ...chosen(),
  };
}

// It is called again for another language, and keeps what has been typed and picked.
export function fillHome(menu) {
  for (const select of document.querySelectorAll(".language")) {
    offer(select, Object.entries(menu.languages));
    select.value = menu.language;
  }
  const typed = [...$("names").querySelectorAll("input")].map((input) => input.value);
  const nameField = (_, place) => {
    const input = el("input", { placeholder: t("Player {number}", { number: place + 1 }), value: typed[place] ?? "" });
    return el("label", {}, t("Name {number}", { number: place + 1 }), input);
  };
  $("names").replaceChildren(...Array.from({ length: menu.max_seats }, nameField));
  for (const input of document.querySelectorAll("#name, #guest-name, #names input")) input.maxLength = menu.max_name_length;
  fillChoices(menu);
  refreshHome();
}

export function setUpHome(enter) {
  $("fan").append(...FAN.map((card) => cardFace(card)));
  $("name").value = $("guest-name").value = savedName();
  $("home").onchange = ({ target }) => target.matches("select, [type=radio]") && refreshHome(target.name === "mode");
  $("home").onsubmit = (event) => {
    event.preventDefault();
    enter(request());
  };
  $("invited").onsubmit = (event) => {
    event.preventDefault();
    enter({ type: "join", room: roomInAddress(), name: nameIn($("guest-name")) });
  };
}
