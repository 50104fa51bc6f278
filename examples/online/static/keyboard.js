// Shortcuts. Everything is a real button, so Tab and Enter work without this file.

import { $ } from "./dom.js";

const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

let usingKeys = false;

const visible = (selector) => [...document.querySelectorAll(selector)].filter((node) => node.offsetParent);

// A played card takes the focus with it; put it on the likeliest next move.
export function restoreFocus() {
  const focused = document.activeElement;
  if (!usingKeys || (focused !== document.body && focused.offsetParent !== null) || focused.closest("dialog[open]")) return;
  const likeliest = ["#go-on", "#uncover", "#hand .playable", "#buttons button", "#notices button", "#cover-up.primary"];
  likeliest.flatMap(visible)[0]?.focus();
}

addEventListener("pointerdown", () => (usingKeys = false));

addEventListener("keydown", (event) => {
  usingKeys = true;
  // The focus moves on after a play, so a held Enter would play card after card.
  if (event.repeat && event.key === "Enter") return event.preventDefault();
  if ($("table").hidden || event.ctrlKey || event.metaKey || event.altKey || event.target === $("log")) return;
  const dialog = document.querySelector("dialog[open]");
  if (dialog && dialog !== $("color-dialog")) return;
  if (event.key in STEPS) {
    const buttons = visible(dialog ? "#colors button" : "#hand button, #buttons button, #cover button");
    const place = buttons.indexOf(document.activeElement);
    const first = buttons.find((button) => button.matches(".playable")) ?? buttons[0];
    (place < 0 ? first : buttons.at((place + STEPS[event.key]) % buttons.length))?.focus();
    event.preventDefault();
  } else if (!dialog && !event.repeat && /^[a-z]$/i.test(event.key)) {
    visible(`[aria-keyshortcuts=${event.key.toUpperCase()}]`)[0]?.click();
  }
});
