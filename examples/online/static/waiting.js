// The room before the deal.

import { $, countDown, el } from "./dom.js";
import { avatar, removal } from "./seats.js";
import { gameLink } from "./sheets.js";
import { send } from "./socket.js";

export function drawWaiting(frame) {
  const { people, bots, own, maker } = frame;
  const quick = frame.mode === "quick";
  const isMaker = own.includes(maker);
  const free = frame.max_seats - people.length - bots;

  $("waiting-title").textContent = quick ? "Looking for players" : "Your private room";
  $("invitation").hidden = quick;
  $("waiting-link").value = gameLink();
  $("chairs").replaceChildren(
    ...people.map((person, seat) => {
      const note = own.includes(seat) ? "you" : person.away ? "away" : "";
      return el("li", {}, avatar(person, seat), el("bdi", {}, person.name), removal(frame, seat) ?? el("small", {}, note));
    }),
    ...Array.from({ length: bots }, (_, bot) => el("li", {}, avatar({ name: "Bot", bot: true }, people.length + bot), "Bot")),
    ...Array.from({ length: free }, () => el("li", { className: "free" }, "Free seat")),
  );

  $("bot-buttons").hidden = quick || !isMaker;
  $("fewer-bots").disabled = bots === 0;
  $("more-bots").disabled = free === 0;
  $("fewer-bots").onclick = () => send({ type: "bots", count: bots - 1 });
  $("more-bots").onclick = () => send({ type: "bots", count: bots + 1 });
  $("start").hidden = !isMaker;
  $("start").textContent = quick ? "Start now" : "Deal";
  $("start").onclick = () => send({ type: "start" });

  countDown($("waiting-note"), frame.seconds, (left) => `Starting in ${left} s, with bots if the table is short.`);
  if (!quick && !isMaker) $("waiting-note").textContent = `Waiting for ${people[maker].name} to deal.`;
}
