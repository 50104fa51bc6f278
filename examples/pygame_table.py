"""UNO inside another game: the card table of a tavern, where a round won is worth ten coins. It needs pygame.

Run `python examples/pygame_table.py [--rules flip] [--save tavern.json]`. The first round is a lesson.
"""

import argparse
import functools
import io
import json
import textwrap
from pathlib import Path

import pygame
from pygame import Rect, Vector2

import unoengine as uno
from unoengine.bots import Smart

YOU, CARD, FLIGHT, PAUSE = "you", Vector2(90, 132), 0.3, 0.7
SEATS = [Vector2(500, 560), Vector2(150, 290), Vector2(500, 130), Vector2(850, 290)]
DRAW_PILE, DISCARDS = Vector2(440, 310), Vector2(560, 310)
REGULARS = {"Pip": Smart(forget=0.5, hold_wilds=False), "Rex": Smart(bluff=0.8), "Ivy": Smart(challenge=0.9)}
# The lesson's hints, by the number on top of the discards. The opponents' hands leave them one play each time.
LESSON = ["R3 B6 B9", "R4 B2 Y8 Y9", "R8 B5 G1 G9", "R6 B1 G3 G4"]
HINTS = {5: "Click a card of the same color.", 6: "The same number will do too. Call UNO!", 1: "Now go out."}


def lesson(rules):
    """The position, in the cards of any deck."""
    cards = {f"{card.color.letter}{card.number}": card for card in rules.cards(4) if card.number}
    return uno.position(rules, hands=[[cards[name] for name in hand.split()] for hand in LESSON], top=cards["R5"])


@functools.cache
def art(card, side):
    """The library's picture of a card, or of its back, drawn at the size of `CARD`."""
    svg = uno.display.to_svg(card, side=side) if card else uno.display.card_back_svg()
    svg = svg.replace('width="60" height="88"', f'width="{CARD.x}" height="{CARD.y}"', 1)
    return pygame.image.load(io.BytesIO(svg.encode()), "card.svg")


def flight(event):
    """The card that an event moves, or `None` for one face down, with its start and its end."""
    match event:
        case uno.Played(seat, card) | uno.Discarded(seat, (card, *_)):
            return card, SEATS[seat], DISCARDS
        case uno.Dealt(seat, count, cards) | uno.Drew(seat, count, cards) if count:
            return cards and cards[-1], DRAW_PILE, SEATS[seat]
        case uno.HandReplaced(seat=to, source=int(seat)) | uno.Gave(seat, to=to):
            return None, SEATS[seat], SEATS[to]


class Tavern:
    def __init__(self, screen, rules, file):
        self.screen, self.file, self.font = screen, file, pygame.font.Font(None, 26)
        if file.exists():
            saved = json.loads(file.read_bytes())
            self.coins, self.visits = saved["coins"], saved["visits"]
            room = uno.from_json(saved["uno"], expected=uno.Room).with_rules(rules)
        else:
            self.coins, self.visits, room = 0, 0, uno.Room(rules).join(YOU, "Sam")
            for name, bot in REGULARS.items():
                room = room.add_bot(bot, name=name)
            room = room.start(at=lesson(rules))
        self.go_to(room, animate=False)

    def go_to(self, room, animate=True):
        """Save the game, and queue the moments that lead to this room."""
        draft = self.file.with_name(f"{self.file.name}.tmp")
        draft.write_text(json.dumps({"coins": self.coins, "visits": self.visits, "uno": uno.to_json(room)}))
        draft.replace(self.file)
        view = room.view(YOU, since=self.view.step if animate else room.state.step)
        self.moments = list(uno.display.moments(self.view, view)) if animate else []
        self.shown, self.log = (self.view, self.log) if animate else (view, [])
        self.room, self.view, self.clock, self.picked = room, view, 0, None

    def update(self, seconds):
        self.clock += seconds
        while self.moments and (self.clock > FLIGHT or not flight(self.moments[0].event)):
            self.shown, self.clock = self.moments.pop(0), 0
            if not isinstance(self.shown.event, uno.TurnChanged):
                self.log = [*self.log[-1:], uno.say(self.shown.event, self.view)]
        if self.clock > PAUSE * (3 if self.view.legal_actions else 1):  # Leave time to catch or to jump in.
            self.clock = 0
            if moved := self.room.move_bot():
                self.go_to(moved)

    def act(self, action):
        self.go_to(self.room.act(YOU, action))

    def pick(self, card):
        """Play the card, or offer its plays if it can name a color or come with the call."""
        plays = [each for each in self.view.legal_actions if isinstance(each, uno.Play) and each.card == card]
        self.picked = plays
        if len(plays) == 1:
            self.act(plays[0])

    def play_again(self):
        self.coins, self.visits = self.coins + 10 * (self.view.seat in self.view.winners), self.visits + 1
        self.go_to(self.room.start())

    def buttons(self):
        actions = self.picked or [each for each in self.view.legal_actions if not isinstance(each, uno.Play)]
        found = {uno.say(action, self.view): functools.partial(self.act, action) for action in actions}
        if self.view.is_over:
            found["Play again"] = self.play_again
        movers = [getattr(action, "seat", None) for action in reversed(self.room.record.actions)]
        if self.view.seat in movers and not self.picked:  # Take back your last move, and the bots' answers to it.
            found["Undo"] = lambda: self.go_to(self.room.undo(movers.index(self.view.seat) + 1), animate=False)
        return found

    def draw(self):
        """Draw the latest moment, and return what can be clicked, as (area, what it does), topmost last."""
        shown, view, targets = self.shown, self.view, []
        self.screen.fill("#17472f")
        self.text(f"{self.coins} coins", (60, 24), "gold")
        self.card(view.draw_back, DRAW_PILE)
        if shown.top:
            self.card(shown.top, DISCARDS)
        way = "clockwise" if shown.direction == 1 else "counterclockwise"
        self.text(f"{uno.say(shown.color or 'No color', view)}, {way}", (500, 225))
        for seat, (name, spot, count) in enumerate(zip(view.players, SEATS, shown.hand_sizes, strict=True)):
            ink = "gold" if seat == shown.turn else "white"
            self.text(f"{name}: {count}", spot - (0, 100 if seat == view.seat else 85), ink)
            backs = [*(view.backs and view.backs[seat]), *[None] * count][:count]  # In Flip, backs are faces too.
            cards = uno.sorted_cards(shown.hand) if seat == view.seat else backs
            step = min(70, 860 / max(count, 1)) if seat == view.seat else min(22, 180 / max(count, 1))
            playable = uno.playable_cards(view) if seat == view.seat and not self.moments else ()
            for place, card in enumerate(cards):
                area = self.card(card, spot + ((place - (count - 1) / 2) * step, -18 * (card in playable)))
                targets.append((area, functools.partial(self.pick, card if playable else None)))
        for row, line in enumerate(self.log):
            self.text(textwrap.shorten(line, 100), (500, 392 + 22 * row))
        if self.moments:
            if moving := flight(self.moments[0].event):
                self.card(moving[0], moving[1].lerp(moving[2], min(1, self.clock / FLIGHT)))
            return []
        if view.turn == view.seat and view.is_round_live:
            hint = "" if self.visits else HINTS.get(view.top.number, "")
            self.text(uno.say(view.prompt or hint, view), (500, 436), "gold")
        area = Rect(10, 640, 0, 32)
        for label, click in self.buttons().items():
            area = Rect(area.right + 10, area.y, self.font.size(label)[0] + 20, 32)
            if area.right > 990:
                area.topleft = 20, area.y + 38
            pygame.draw.rect(self.screen, "#6b4423", area, border_radius=8)
            self.text(label, area.center)
            targets.append((area, click))
        return targets

    def card(self, card, center):
        return self.screen.blit(art(card, self.view.side), center - CARD / 2)

    def text(self, words, center, color="white"):
        image = self.font.render(words, True, color)
        self.screen.blit(image, image.get_rect(center=center))

    def frame(self, seconds, events):
        self.update(seconds)
        targets = self.draw()
        for event in events:
            if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
                return next((click() for area, click in reversed(targets) if area.collidepoint(event.pos)), None)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", choices=uno.PRESETS, default="official")
    parser.add_argument("--save", type=Path, default=Path("tavern.json"), help="the game's own save file")
    options = parser.parse_args()
    pygame.init()
    one_round = uno.PRESETS[options.rules].replace(target=1)
    screen = pygame.display.set_mode((1000, 800), pygame.SCALED | pygame.RESIZABLE)
    tavern, clock = Tavern(screen, one_round, options.save), pygame.time.Clock()
    while not pygame.event.get(pygame.QUIT):
        tavern.frame(clock.tick(60) / 1000, pygame.event.get(exclude=pygame.QUIT))
        pygame.display.flip()


if __name__ == "__main__":
    main()
