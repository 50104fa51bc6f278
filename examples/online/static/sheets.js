// The dialogs: the rules, a spread of cards, a question, and the link and snippet that share the game.

import { cardFace } from "./cards.js";
import { $, el, toast } from "./dom.js";
import { t } from "./words.js";

const homeLink = () => location.origin + location.pathname;

export const gameLink = () => (document.body.dataset.mode === "private" ? location.href : homeLink());

export function showRules({ sheet, guide }) {
  const tableRow = (tag, cells) => el("tr", {}, ...cells.map((text) => el(tag, {}, text)));
  const entry = ([topic, text]) => [el("dt", {}, topic), el("dd", {}, text)];
  $("script").replaceChildren(...guide.script.map((text) => el("p", {}, text)));
  $("topics").replaceChildren(...sheet.flatMap(entry));
  $("card-table").replaceChildren(tableRow("th", guide.header), ...guide.cards.map((cells) => tableRow("td", cells)));
  $("card-notes").textContent = guide.notes.join(" ");
  $("tips").replaceChildren(...guide.tips.flatMap(entry));
}

export function showCards(title, cards) {
  $("cards-title").textContent = title;
  $("cards").replaceChildren(...cards.map((card) => cardFace(card)));
  $("cards-dialog").showModal();
}

export function confirmFirst(question, consequence, verb, action) {
  $("question").textContent = question;
  $("consequence").textContent = consequence;
  Object.assign($("confirm"), { textContent: verb, onclick: action });
  $("confirm-dialog").showModal();
}

async function copy(field) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    toast(t("Copied."));
  } catch {
    // There is no clipboard over plain HTTP, or in a frame that wasn't allowed one.
    toast(t("It is selected: copy it with your keyboard or a long press."));
  }
}

export function setUpSharing() {
  $("open-rules").onclick = () => $("rules-dialog").showModal();
  $("open-share").onclick = () => {
    $("share-link").value = gameLink();
    $("snippet").value =
      `<iframe src="${homeLink()}" title="${t("Card game")}" width="100%" height="680" ` +
      `style="border: 0" allow="clipboard-write"></iframe>`;
    $("share-dialog").showModal();
  };
  for (const button of document.querySelectorAll("[data-copy]")) button.onclick = () => copy($(button.dataset.copy));
}
