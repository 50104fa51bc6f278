import attrs

from unoengine import Card, CardKind, Phase, Play, Rule, State, Table

_DEFLECTORS = (CardKind.SKIP, CardKind.REVERSE)


@attrs.frozen
class Deflect(Rule):
    """Answer a penalty with a Skip of the color in force to pass it on, or with such a Reverse to send it back.

    The card has no other effect, though a Reverse does turn the direction of play. A deflected Wild Draw Four can't
    be challenged.
    """

    name = "deflect"
    only_verbs = ("reverse",)
    on_turn_only = True

    def holds_penalty(self, state: State) -> bool:
        return True

    def offer(self, state: State, seat: int) -> list[Card]:
        if state.phase is not Phase.PENALTY:
            return []
        return [card for card in state.hands[seat] if card.kind in _DEFLECTORS and card.color is state.color]

    def effect(self, table: Table, play: Play) -> bool:
        if not table.before.pending_draw or play.card.kind not in _DEFLECTORS:
            return False
        if play.card.kind is CardKind.REVERSE:
            table.reverse()
        return True
