// The forms that start a game and that answer an invitation.

import { cardFace } from "./cards.js";
import { $, el, toast } from "./dom.js";
import { roomInAddress, savedLanguage, savedName, saveLanguage, saveName } from "./memory.js";

const GO = { solo: "Play", shared: "Play", private: "Make the room", quick: "Find a table" };
const FAN = [
  { color: "red", kind: "number", symbol: "7" },
  { color: "yellow", kind: "skip" },
  { color: null, kind: "wild", symbol: "" },
  { color: "green", kind: "reverse" },
  { color: "blue", kind: "draw_two", symbol: "+2" },
];

// The house rules that the player ticked, whatever a preset has since done to their boxes.
const ticked = new Set();

const mode = () => $("home").elements.mode.value;

function offerNumbers(select, low, high, preferred = Number(select.value)) {
  select.replaceChildren(...Array.from({ length: high - low + 1 }, (_, step) => new Option(low + step)));
  select.value = Math.max(low, Math.min(high, preferred));
}

function nameIn(input) {
  saveName(input.value);
  return input.value.trim() || input.placeholder;
}

function refresh(menu, changed) {
  const shared = mode() === "shared";
  const ruleset = menu.rulesets.find(({ name }) => name === $("ruleset").value);
  offerNumbers($("player-count"), 2, ruleset.max_seats);
  const players = shared ? Number($("player-count").value) : 1;
  for (const node of document.querySelectorAll("[data-modes]")) {
    node.hidden = !node.dataset.modes.split(" ").includes(mode());
  }
  [...$("names").children].forEach((label, place) => (label.hidden = place >= players));
  const usual = !changed || changed.name === "mode" ? (shared ? 0 : 3) : undefined;
  offerNumbers($("bots"), shared ? 0 : 1, ruleset.max_seats - players, usual);
  $("play").textContent = GO[mode()];

  $("differences").replaceChildren(...ruleset.differences.map((text) => el("li", {}, text)));
  for (const box of $("house").querySelectorAll("input")) {
    box.disabled = ruleset.house.includes(box.value);
    box.checked = box.disabled || ticked.has(box.value);
  }
}

function request() {
  const typed = [...$("names").querySelectorAll("label:not([hidden]) input")];
  return {
    type: "create",
    mode: mode(),
    names: mode() === "shared" ? typed.map((input) => input.value.trim() || input.placeholder) : [nameIn($("name"))],
    bots: $("bots").parentNode.hidden ? 0 : Number($("bots").value),
    level: $("level").value,
    rules: $("ruleset").value,
    house: [...$("house").querySelectorAll(":checked:enabled")].map((box) => box.value),
    one_round: $("length").value === "round",
  };
}

function offerLanguages(languages, changeLanguage) {
  const selects = document.querySelectorAll(".language");
  const pick = (tag) => {
    saveLanguage(tag);
    for (const select of selects) select.value = tag;
    for (const id of ["log", "latest", "buttons"]) $(id).lang = tag;
  };
  for (const select of selects) {
    select.append(...Object.entries(languages).map(([tag, name]) => new Option(name, tag)));
    select.onchange = () => {
      pick(select.value);
      changeLanguage();
    };
  }
  pick(savedLanguage() in languages ? savedLanguage() : "en");
}

function fillIn(menu, changeLanguage) {
  offerLanguages(menu.languages, changeLanguage);
  $("level").append(...menu.levels.map(({ name, label }) => new Option(label, name, false, name === "smart")));
  for (let number = 1; number <= menu.max_seats; number++) {
    $("names").append(el("label", {}, `Name ${number}`, el("input", { placeholder: `Player ${number}` })));
  }
  for (const input of document.querySelectorAll("#name, #guest-name, #names input")) input.maxLength = menu.max_name_length;
  $("ruleset").append(...menu.rulesets.map(({ name, label }) => new Option(label, name)));
  for (const { name, label, text } of menu.house) {
    const box = el("input", { type: "checkbox", value: name });
    box.onchange = () => (box.checked ? ticked.add(name) : ticked.delete(name));
    $("house").append(el("label", {}, box, el("span", {}, el("b", {}, label), " ", text)));
  }
  refresh(menu);
  $("home").onchange = ({ target }) => target.matches("select, [type=radio]") && refresh(menu, target);
  $("play").disabled = false;
}

export function setUpHome(enter, changeLanguage) {
  $("fan").append(...FAN.map((card) => cardFace(card)));
  $("name").value = $("guest-name").value = savedName();
  $("play").disabled = true;
  $("home").onsubmit = (event) => {
    event.preventDefault();
    enter(request());
  };
  $("invited").onsubmit = (event) => {
    event.preventDefault();
    enter({ type: "join", room: roomInAddress(), name: nameIn($("guest-name")) });
  };
  fetch("menu.json")
    .then((response) => response.json())
    .then((menu) => fillIn(menu, changeLanguage), () => toast("The server can't be reached. Reload the page."));
}
