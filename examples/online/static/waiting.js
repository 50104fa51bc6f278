// The room before the deal.

import { changeRules } from "./choices.js";
import { $, countDown, el } from "./dom.js";
import { avatar, removal } from "./seats.js";
import { gameLink } from "./sheets.js";
import { send } from "./socket.js";
import { t } from "./words.js";

export function drawWaiting(frame) {
  const { people, bots, own, maker } = frame;
  const quick = frame.mode === "quick";
  const isMaker = own.includes(maker);
  const free = frame.max_seats - people.length - bots;

  $("waiting-title").textContent = quick ? t("Looking for players") : t("Your private room");
  $("invitation").hidden = quick;
  $("waiting-link").value = gameLink();
  $("chairs").replaceChildren(
    ...people.map((person, seat) => {
      const note = own.includes(seat) ? t("you") : person.away ? t("away") : "";
      return el("li", {}, avatar(person, seat), el("bdi", {}, person.name), removal(frame, seat) ?? el("small", {}, note));
    }),
    ...Array.from({ length: bots }, (_, bot) => el("li", {}, avatar({ name: "Bot", bot: true }, people.length + bot), t("Bot"))),
    ...Array.from({ length: free }, () => el("li", { className: "free" }, t("Free seat"))),
  );

  $("bot-buttons").hidden = quick || !isMaker;
  $("fewer-bots").disabled = bots === 0;
  $("more-bots").disabled = free === 0;
  $("fewer-bots").onclick = () => send({ type: "bots", count: bots - 1 });
  $("more-bots").onclick = () => send({ type: "bots", count: bots + 1 });
  $("first-rules").hidden = quick || !isMaker;
  $("first-rules").onclick = changeRules;
  $("start").hidden = !isMaker;
  $("start").textContent = quick ? t("Start now") : t("Deal");
  $("start").onclick = () => send({ type: "start" });

  countDown($("waiting-note"), frame.seconds, (count) => t("Starting in {count} s, with bots if the table is short.", { count }));
  if (!quick && !isMaker) $("waiting-note").textContent = t("Waiting for {name} to deal.", people[maker]);
}
