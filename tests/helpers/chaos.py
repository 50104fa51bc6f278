"""A sound rule that uses every verb at random, to reach what the catalogue doesn't."""

import attrs

import unoengine as uno


@attrs.frozen
class Chaos(uno.Rule):
    def offer(self, state, seat):
        return [uno.Do(seat, "poke")] if (state.step + seat) % 11 == 0 else []

    def perform(self, table, action):
        self.meddle(table)

    def after_play(self, table, play):
        for _ in range(table.pick([0, 0, 1, 2])):
            self.meddle(table)

    def before_turn(self, table):
        if not table.pick(range(12)):
            self.meddle(table)

    def after_event(self, table, event):
        if isinstance(event, uno.Drew | uno.Flipped | uno.Caught | uno.Left) and not table.pick(range(8)):
            self.meddle(table)

    def answer(self, table, prompt, choice):
        hand = table.state.hands[prompt.seat]
        if prompt.kind == "color":
            if choice in table.state.colors:
                table.set_color(choice)
        elif prompt.kind == "seat":
            table.give_turn(choice)
        elif choice in hand:
            table.discard(prompt.seat, [choice])

    def meddle(self, table):
        state = table.state
        if len(state.in_play) < 2:
            return
        seat = table.pick(state.in_play)
        other = state.next_seat(seat)
        hand = state.hands[seat]
        verbs = [
            table.end_turn,
            table.skip,
            table.reverse,
            table.keep_turn,
            table.excuse,
            lambda: table.give_turn(seat),
            lambda: table.set_penalty(table.pick(range(3))),
            lambda: table.set_color(table.pick(state.colors)),
            lambda: table.draw(seat),
            lambda: table.draw(seat, until=lambda card: card.color is state.color, face_up=True),
            lambda: table.expose(seat),
            lambda: table.lay_open(seat, table.pick([True, False])),
            lambda: table.bring_in(table.pick(state.in_match)),
            lambda: table.give(seat, other, hand[-1:]),
            lambda: table.discard(seat, hand[-2:]),
            lambda: table.move_hands({seat: other, other: seat}),
            lambda: table.redeal(seat),
            lambda: table.show_hand(seat, to=table.pick([other, None])),
            lambda: table.ask(seat, "Which color?", state.colors, before_end=table.pick([False, True])),
            lambda: table.ask(seat, "Drop which card?", hand),
            lambda: table.ask_seat(seat, "Who is next?"),
            lambda: table.remember("step", state.step, shown_to=table.pick([None, "all", seat])),
            lambda: table.announce("{seat} sneezed.", seat=seat, to=table.pick([other, None])),
        ]
        endings = [
            lambda: table.retire(seat),
            lambda: table.retire(seat, until="match"),
            lambda: table.retire(seat, worth=5, to_discards=True),
            lambda: table.end_round(table.pick([seat, None])),
            lambda: table.end_match([seat]),
        ]
        table.pick(verbs * 4 + endings)()
