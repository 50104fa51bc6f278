// Lays the hand out in even rows. Cards shrink and never overlap, so a tap always lands on the card that it shows.

import { $ } from "./dom.js";

// In pixels: the smallest card that a finger can hit, and the smallest on which the full face can be read.
const [LEAST_WIDTH, LEAST_HEIGHT] = [40, 46];
const FULL_FACE_WIDTH = 65;
const SHAPE = 7 / 5;
// Another row is harder to scan, so it has to make the cards this much larger.
const WORTH_A_ROW = 1.15;

function bestFit(count, room, em, gap) {
  const fit = (rows) => {
    const columns = Math.ceil(count / rows);
    const widest = Math.min(5 * em, (room + gap) / columns - gap);
    const height = Math.max(LEAST_HEIGHT, Math.min(widest * SHAPE, (9 * em + gap) / rows - gap));
    return { rows, columns, height, width: Math.min(widest, Math.max(height / SHAPE, LEAST_HEIGHT)) };
  };
  let best = fit(1);
  while (best.rows < count) {
    const next = fit(best.rows + 1);
    if (best.width >= LEAST_WIDTH && next.width < best.width * WORTH_A_ROW) break;
    best = next;
  }
  return best;
}

export function arrangeHand() {
  const hand = $("hand");
  const cards = [...hand.children];
  const room = $("mine").clientWidth;
  $("felt").classList.remove("crowded");
  if (!cards.length || !room) return;
  const { fontSize, columnGap } = getComputedStyle(hand);
  const { rows, columns, width, height } = bestFit(cards.length, room, parseFloat(fontSize), parseFloat(columnGap));
  hand.style.setProperty("--half-columns", 2 * columns);
  hand.style.setProperty("--width", `${width}px`);
  hand.style.setProperty("--height", `${height}px`);
  hand.classList.toggle("one-row", rows === 1);
  hand.classList.toggle("small", width < FULL_FACE_WIDTH);
  hand.classList.toggle("squat", height < 60);
  $("felt").classList.toggle("crowded", rows > 2);
  // A card spans two grid columns, so that a row which is one card short can be centered.
  for (let row = 0; row < rows; row++) {
    const inRow = cards.splice(0, Math.ceil(cards.length / (rows - row)));
    for (const [place, card] of inRow.entries()) {
      card.style.gridArea = `${row + 1} / ${columns - inRow.length + 2 * place + 1} / auto / span 2`;
    }
  }
}

new ResizeObserver(arrangeHand).observe($("table"));
