"""Counting how often each house rule comes into play."""

from __future__ import annotations

from collections import Counter

import unoengine as uno
from unoengine import Card, Played, RoundStarted, Ruleset, State
from unoengine.model.hooks import has_hook


class RuleUse:
    """Counts, for each rule, the actions at which it came into play.

    It did if it allowed or changed the action, if it barred some seat's choice just before, or if a card that it
    adds to the deck was played. A rule that changes the deck with no card of its own counts once a deal.
    """

    def __init__(self, rules: Ruleset) -> None:
        self._counts: Counter[str] = Counter()
        self._bans = any(has_hook(type(rule), "forbid") for rule in rules.house)
        self._offers = any(has_hook(type(rule), "offer") for rule in rules.house)
        self._card_owners: dict[Card, str] = {}
        self._deck_changers: list[str] = []
        cards = Ruleset(deck=rules.deck, draw_four=rules.draw_four, hand_size=1).cards(2)
        for rule in rules.house:
            if has_hook(type(rule), "deck"):
                before, cards = cards, tuple(rule.deck(cards))
                if added := set(cards) - set(before):
                    self._card_owners |= dict.fromkeys(added, rule.name)
                elif cards != before:
                    self._deck_changers.append(rule.name)

    def opening(self, state: State) -> None:
        """Count the first deal, which no action leads to."""
        self._counts.update({*state.rules_used, *self._deck_changers})

    def watch(self, before: State, after: State) -> None:
        used = after.rules_used
        if self._bans:
            anyone = self._offers or before.exposed is not None
            for seat in before.in_play if anyone else (before.turn,):
                used += tuple([refusal.details["rule"] for refusal in uno.banned_actions(before, seat).values()])
        if self._card_owners or self._deck_changers:
            for event in after.events:
                if isinstance(event, Played) and event.card in self._card_owners:
                    used += (self._card_owners[event.card],)
                elif isinstance(event, RoundStarted):
                    used += tuple(self._deck_changers)
        if used:
            self._counts.update(set(used))

    def take(self) -> Counter[str]:
        """The counts since they were last taken."""
        counts, self._counts = self._counts, Counter()
        return counts
