from collections.abc import Sequence

import attrs

from unoengine import Card, Message, Phase, Play, Rule, Ruleset, State, Table, option
from unoengine.house._wording import for_deck

CANCELLED = "cancelled"  # The memory key for whether the top card cancelled the one under it.
_OPEN_PHASES = (Phase.PLAY, Phase.PENALTY)
_CLASHES = {
    "seven_zero": Message("with cancels, a twin would have to undo the moves of seven_zero after the hands were seen."),
    "deflect": Message("with cancels, a twin Skip or Reverse would both undo the last card and deflect the penalty."),
    "discard_all": Message("with cancels, a twin would have to take back the cards that discard_all has shown."),
}


@attrs.frozen
class JumpIn(Rule):
    """Anyone who holds the twin of a colored top card may play it out of turn, and play goes on from there.

    A twin has the same color and the same number or symbol. Even the seat that just played may jump in, but nobody
    may while a seat decides on a drawn card or answers a prompt. The twin has its effect afresh: a pending penalty
    grows and moves to the seat after the jumper.
    """

    name = "jump_in"
    title = "Jump-in"
    only_verbs = ("reverse", "set_penalty", "announce", "remember")

    cancels: bool = option(False, "The twin, of a Wild Draw Four too, undoes the first card and does nothing itself.")

    @property
    def idle_hooks(self) -> tuple[str, ...]:
        return () if self.cancels else ("holds_penalty", "effect", "after_play")

    def describe(self, rules: Ruleset) -> str:
        cancelling = (
            "Anyone who holds the twin of a colored top card, or of a pending Wild Draw Four, may play it out of turn "
            "or against its penalty. The two cards cancel out, and play goes on from there."
        )
        return for_deck(cancelling if self.cancels else super().describe(rules), rules)

    def refuse(self, rules: Ruleset, players: int | None) -> str | None:
        if self.cancels and (clash := next(filter(rules.find_house, _CLASHES), None)):
            return _CLASHES[clash]
        if self.cancels and len(rules.deck.sides) > 1:
            return Message("with cancels, a twin would have to undo a card that a Flip has only uncovered.")
        return None

    def offer(self, state: State, seat: int) -> Sequence[Card]:
        if self.cancels:
            return [card for card in state.hands[seat] if self._may_cancel(state, seat, card)]
        top = state.discard_pile[0]
        if seat != state.turn and top in state.hands[seat] and not top.is_wild and state.phase in _OPEN_PHASES:
            return [top]
        return ()

    def _may_cancel(self, state: State, seat: int, card: Card) -> bool:
        top, pending = state.top, state.phase is Phase.PENALTY
        if card.symbol != top.symbol or card.color is not top.color:
            return False
        if state.phase not in _OPEN_PHASES or self.recall(state, CANCELLED):
            return False
        return (pending or seat != state.turn) and (not top.is_wild or (pending and top.kind.draws > 0))

    def holds_penalty(self, state: State) -> bool:
        return state.penalty_card is not None

    def effect(self, table: Table, play: Play) -> bool:
        before, kind = table.before, play.card.kind
        if play.card.number is not None or not self._may_cancel(before, play.seat, play.card):
            return False
        if kind.reverses:
            table.reverse()
        if kind.draws:
            table.set_penalty(max(before.pending_draw - kind.draws, 0))
        table.announce("{seat} cancelled the card.", seat=play.seat)
        table.remember(CANCELLED, True, shown_to="all")
        return True

    def after_play(self, table: Table, play: Play) -> None:
        if self.recall(table.before, CANCELLED):
            table.remember(CANCELLED, None)
