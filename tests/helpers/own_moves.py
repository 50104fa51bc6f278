"""Rules with a `Do` move: one as an extra, and one in the place of drawing."""

import attrs

import unoengine as uno


@attrs.frozen
class MayPress(uno.Rule):
    """On your turn you may press the button, which gives you a card."""

    def offer(self, state, seat):
        return [uno.Do(seat, "press")] if seat == state.turn and state.phase is uno.Phase.PLAY else []

    def perform(self, table, action):
        table.draw(action.seat)
        table.end_turn()


@attrs.frozen
class MustPress(MayPress):
    """Press the button instead of drawing."""

    def forbid(self, state, action):
        return uno.Refusal("press", "Press instead.") if isinstance(action, uno.Draw) else None
