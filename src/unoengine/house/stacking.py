from typing import Literal

import attrs

from unoengine import Card, CardKind, Message, Phase, Play, Rule, Ruleset, State, Table, View, option
from unoengine.house._wording import for_deck, sentences

HEIGHT = "height"  # The memory key for how many cards the stack has.
_USUAL = {CardKind.DRAW_TWO, CardKind.WILD_DRAW_FOUR}


@attrs.frozen
class Stacking(Rule):
    """Answer a Draw Two with any Draw Two, or a Wild Draw Four with another, and the sum moves on.

    A seat adds one card, and never has to. The ruleset's `draw_four` applies to a stacked Wild Draw Four as to any
    other: only the latest can be challenged, and the loser draws the whole sum. On other decks, `draw_two` stands
    for every colored card that draws and `draw_four` for every wild that does. A card that draws until a color
    comes is never stacked. A penalty that the options let no card answer is drawn at once.
    """

    name = "stacking"
    only_verbs = ("remember",)
    on_turn_only = True

    mixed: Literal["never", "upward", "any", "equal_or_higher"] = option(
        "never",
        "`upward` lets a Wild Draw Four answer a Draw Two; `any` also the reverse, in the named color; "
        "`equal_or_higher` lets any card answer, of any color, that draws at least as many as the last.",
        choices=("never", "upward", "any", "equal_or_higher"),
    )
    cards: Literal["all", "draw_two", "draw_four"] = option(
        "all", "The cards that may be stacked.", choices=("all", "draw_two", "draw_four")
    )
    limit: int | None = option(None, "The most cards that are played in one stack, the first too.", between=(1, 1_000))

    @property
    def idle_hooks(self) -> tuple[str, ...]:
        return () if self.limit else ("after_play",)

    def describe(self, rules: Ruleset) -> str:
        ending = Message("A stack ends at {limit} cards.", limit=self.limit) if self.limit else ""
        return sentences(*self._describe_answers(rules), ending)

    def _describe_answers(self, rules: Ruleset) -> list[str]:
        kinds = {card.kind: card for card in rules.faces if _stacks(card)}
        allowed = {kind: Message(kind.label) for kind, card in kinds.items() if self._may_stack(card)}
        if not allowed:
            return [Message("This deck has no card that may be stacked.")]
        if self.cards == "all" and self.mixed != "equal_or_higher" and kinds.keys() >= _USUAL:
            extra = {
                "upward": "A Wild Draw Four also goes on a Draw Two.",
                "any": "A Wild Draw Four also goes on a Draw Two, and a Draw Two of the named color on that.",
            }
            return [for_deck(super().describe(rules), rules), for_deck(extra.get(self.mixed, ""), rules)]
        if len(allowed) == 1 and (len(kinds) == 1 or self.mixed == "never"):
            [(kind, label)] = allowed.items()
            ranks = tuple(rank for rank, name in (rules.deck.plays_as or {}).items() if name == kind.name)
            if ranks:
                key = Message("Answer a {kind} ({ranks}) with any {kind}, and the sum moves on.")
                return [Message(key, kind=label, ranks=ranks)]
            return [Message("Answer a {kind} with any {kind}, and the sum moves on.", kind=label)]
        answer = {
            "never": "another of the same kind",
            "upward": "the same kind, or a playable one that draws at least as many",
            "any": "the same kind, or any playable card that draws",
            "equal_or_higher": "any card that draws at least as many",
        }
        only = "" if self.cards == "all" else Message("Only these may answer: {kinds}.", kinds=(*allowed.values(),))
        return [f"Answer a card that makes you draw with {answer[self.mixed]}, and the sum moves on.", only]

    def after_play(self, table: Table, play: Play) -> None:
        if play.card.kind.draws:
            under = self.recall(table.state, HEIGHT, 0) if table.before.pending_draw else 0
            table.remember(HEIGHT, under + 1, shown_to="all")

    def check_loaded(self, state: State | View) -> str | None:
        return None if type(self.recall(state, HEIGHT, 0)) is int else "the height of its stack is no number."

    def holds_penalty(self, state: State) -> bool:
        pending = self._open_stack(state)
        # The deck decides and not the hand, or the pause would show that the hand has an answer.
        return pending is not None and (self.cards == "all" or bool(self._answers(state, pending, state.deck)))

    def offer(self, state: State, seat: int) -> list[Card]:
        pending = self._open_stack(state) if state.pending_draw and state.phase is Phase.PENALTY else None
        return self._answers(state, pending, state.hands[seat]) if pending else []

    def _open_stack(self, state: State) -> Card | None:
        """The last card of the stack, if another may go on it."""
        card = state.penalty_card
        is_full = self.limit and self.recall(state, HEIGHT, 0) >= self.limit
        return card if card and _stacks(card) and not is_full else None

    def _answers(self, state: State, pending: Card, cards: tuple[Card, ...]) -> list[Card]:
        return [card for card in cards if self._may_stack(card) and self._goes_on(card, pending, state)]

    def _may_stack(self, card: Card) -> bool:
        return _stacks(card) and self.cards != ("draw_two" if card.is_wild else "draw_four")

    def _goes_on(self, card: Card, pending: Card, state: State) -> bool:
        if card.kind is pending.kind:
            return True
        if self.mixed == "never" or (self.mixed != "any" and card.kind.draws < pending.kind.draws):
            return False
        return self.mixed == "equal_or_higher" or card.is_wild or card.color is state.color


def _stacks(card: Card) -> bool:
    return card.kind.draws > 0 and not card.kind.until_color
