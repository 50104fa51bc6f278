"""Counting how often each house rule comes into play."""

from __future__ import annotations

from collections import Counter

from unoengine import Card, Played, RoundStarted, Ruleset, State
from unoengine.engine.legal.legality import bans
from unoengine.model.hooks import has_hook


class RuleUse:
    """Counts, for each rule, the actions at which it came into play.

    It did if it allowed or changed the action, if it barred some seat's choice just before, or if a card that it
    adds to the deck was played. A rule that changes the deck with no card of its own counts once a deal.
    """

    def __init__(self, rules: Ruleset) -> None:
        self._counts: Counter[str] = Counter()
        self._hooks = rules._hooks
        self._barring: list[str] = []
        self.card_owners: dict[Card, str] = {}
        self.deck_changers: list[str] = []
        cards = Ruleset(deck=rules.deck, draw_four=rules.draw_four, hand_size=1).cards(2)
        for rule in rules.house:
            if has_hook(type(rule), "deck"):
                before, cards = cards, tuple(rule.deck(cards))
                if added := set(cards) - set(before):
                    self.card_owners |= dict.fromkeys(added, rule.name)
                elif cards != before:
                    self.deck_changers.append(rule.name)

    def opening(self, state: State) -> None:
        """Count the first deal, which no action leads to."""
        self._counts.update({*state.rules_used, *self.deck_changers})
        self._note_bans(state)

    def watch(self, after: State) -> None:
        """Count the action that led to this state."""
        used = {*after.rules_used, *self._barring}
        if self.card_owners or self.deck_changers:
            for event in after.events:
                if type(event) is Played and event.card in self.card_owners:
                    used.add(self.card_owners[event.card])
                elif type(event) is RoundStarted:
                    used.update(self.deck_changers)
        for name in used:
            self._counts[name] += 1
        self._note_bans(after)

    def _note_bans(self, state: State) -> None:
        """Note the rules that bar a choice here. The engine keeps the listing, so the next bot gets it for nothing."""
        if self._hooks.forbid:
            self._barring = []
            anyone = self._hooks.offer_off_turn or state.exposed is not None
            for seat in state.in_play if anyone else (state.turn,):
                for refusal in bans(state, seat).values():
                    self._barring.append(refusal.details["rule"])

    def take(self) -> Counter[str]:
        """The counts since they were last taken."""
        counts, self._counts = self._counts, Counter()
        return counts
