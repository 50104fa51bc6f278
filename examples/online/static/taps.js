// A second tap never acts on what the first one put there. After a press of any button, the same spot (or the same
// key) is dead until the server's answer has been on the screen for a moment. Every other spot stays live.

const SETTLE_MS = 500;

const root = document.documentElement;
let timer;
let awaitingAnswer = false;
let lastKey = null;
let deadKey = null;

function settle() {
  clearTimeout(timer);
  timer = setTimeout(() => awaitingAnswer || root.classList.remove("settling"), SETTLE_MS);
}

export function asked() {
  awaitingAnswer = true;
}

export function answered() {
  if (awaitingAnswer) settle();
  awaitingAnswer = false;
}

function noteKey({ key }) {
  lastKey = key;
  if (key !== deadKey) deadKey = null;
}

function notePress(event) {
  if (!event.target.closest("button:not([data-repeats])")) return;
  const byKey = event.detail === 0;
  if (byKey && deadKey && root.classList.contains("settling")) {
    event.preventDefault();
    return event.stopPropagation();
  }
  deadKey = byKey ? lastKey : null;
  // base.css lays a shield over this spot.
  root.style.setProperty("--tapped", byKey ? "-100px -100px" : `${event.clientX}px ${event.clientY}px`);
  root.classList.add("settling");
  settle();
}

addEventListener("keydown", noteKey, { capture: true });
addEventListener("click", notePress, { capture: true });
