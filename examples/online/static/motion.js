// Shows what just happened: a played card flies to the discards, and words pop up over the seats.

import { $, el } from "./dom.js";

const calm = matchMedia("(prefers-reduced-motion: reduce)");

function fly(card, from) {
  const [start, end] = [from, card].map((node) => node.getBoundingClientRect());
  const across = start.x + start.width / 2 - end.x - end.width / 2;
  const down = start.y + start.height / 2 - end.y - end.height / 2;
  card.animate(
    { transform: [`translate(${across}px, ${down}px) rotate(-25deg) scale(.4)`, "none"] },
    { duration: 320, easing: "ease-out" },
  );
}

function pop(seat, words) {
  seat.querySelector(".shout")?.remove();
  const bubble = el("span", { className: "shout", ariaHidden: "true" }, words.join(" "));
  seat.append(bubble);
  setTimeout(() => bubble.remove(), 1700);
}

export function animate(lines) {
  for (const [place, line] of lines.entries()) {
    const seat = $(`seat-${line.seat}`);
    if (!seat) continue;
    if (line.kind === "Played" && !calm.matches) fly($("top").lastChild, seat);
    const words = lines.slice(0, place + 1).filter((other) => other.seat === line.seat && other.shout);
    if (line.shout) pop(seat, words.map(({ shout }) => shout));
  }
}
