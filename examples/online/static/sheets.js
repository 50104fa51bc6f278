// The dialogs that only inform: the rules, the link, and the snippet that embeds the game.

import { $, el, toast } from "./dom.js";

const homeLink = () => location.origin + location.pathname;

export const gameLink = () => (document.body.dataset.mode === "private" ? location.href : homeLink());

export function showSheet(rows) {
  $("sheet").replaceChildren(...rows.flatMap(([topic, text]) => [el("dt", {}, topic), el("dd", {}, text)]));
}

async function copy(field) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    toast("Copied.");
  } catch {
    // There is no clipboard over plain HTTP, or in a frame that wasn't allowed one.
    toast("It is selected: copy it with your keyboard or a long press.");
  }
}

export function setUpSharing() {
  $("open-rules").onclick = () => $("rules-dialog").showModal();
  $("open-share").onclick = () => {
    $("share-link").value = gameLink();
    $("snippet").value =
      `<iframe src="${homeLink()}" title="Card game" width="100%" height="680" ` +
      `style="border: 0" allow="clipboard-write"></iframe>`;
    $("share-dialog").showModal();
  };
  for (const button of document.querySelectorAll("[data-copy]")) button.onclick = () => copy($(button.dataset.copy));
}
