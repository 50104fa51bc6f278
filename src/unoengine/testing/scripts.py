"""A game as its opening and its actions, and the seeded deals that bring rare positions about."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Iterable
from typing import Literal

import attrs

from unoengine import Action, Card, Color, RuleError, Ruleset, SetupError, State, new_game, position
from unoengine.model import arguments
from unoengine.model.cards import Side
from unoengine.model.errors import brief

Cards = tuple[Card, ...]

_USUAL_KINDS = frozenset(card.kind for card in Ruleset().cards(2))


@attrs.frozen
class Deal:
    """The arguments of `new_game`."""

    players: int
    seed: int
    rigged: Cards = ()

    def start(self, rules: Ruleset) -> State:
        return new_game(self.players, rules, seed=self.seed, rigged=self.rigged)


@attrs.frozen
class Position:
    """The arguments of `position`."""

    hands: tuple[Cards, ...]
    top: Card
    color: Color | None = None
    draw: Cards = ()
    discard: Cards = ()
    turn: int = 0
    direction: int = 1
    scores: tuple[int, ...] | None = None
    rest: Literal["draw", "discard"] | int = "draw"
    seed: int = 0
    side: Side = "light"

    def start(self, rules: Ruleset) -> State:
        return position(rules, **attrs.asdict(self, recurse=False))


@attrs.frozen
class Script:
    rules: Ruleset
    opening: Deal | Position
    actions: tuple[Action, ...] = ()


def checked_rules(rules: object) -> Ruleset:
    if not isinstance(rules, Ruleset):
        raise SetupError(f"rules must be a Ruleset, not {brief(rules)}. For one rule, use OFFICIAL.with_house(rule).")
    return rules


def wanted_sizes(rules: Ruleset, players: int | Iterable[int] | None) -> list[int]:
    """The sizes of table that were asked for, or else all up to `max_players`."""
    if players is None:
        return list(range(2, rules.max_players + 1))
    given = list(players) if isinstance(players, Iterable) and not isinstance(players, str) else [players]
    if not given:
        raise SetupError("players is empty: name at least one size of table, or leave it out.")
    return sorted({arguments.whole_number("The number of players", size, 2, rules.max_players) for size in given})


def table_sizes(rules: Ruleset, players: int | Iterable[int] | None = None) -> list[int]:
    """Those of the wanted sizes that the ruleset can be played at. There is at least one."""
    sizes, refusals = [], []
    for size in wanted_sizes(rules, players):
        try:
            rules.cards(size)
        except SetupError as refusal:
            refusals.append(refusal)
            continue
        except RuleError:
            pass  # The deal will raise it again, where it can be shown with its game.
        sizes.append(size)
    if not sizes:
        raise refusals[0]
    return sizes


def rare_card(deck: Cards, rng: random.Random, among: Cards = ()) -> Card:
    """A card of the deck, or from `among`: the likelier, the fewer in the deck share its symbol."""
    copies, cards = Counter((card.kind, card.number) for card in deck), among or deck
    return rng.choices(cards, [copies[card.kind, card.number] ** -2 for card in cards])[0]


def random_deal(rules: Ruleset, players: int, rng: random.Random) -> Deal:
    """A fair deal, or one stacked so that rare cards, twins or one color meet.

    Never a `position`: a rule may count on having seen the round start.
    """
    seed, theme = rng.randrange(10_000), rng.choice(("fair", "rare", "actions", "twins", "color"))
    if theme == "fair":
        return Deal(players, seed)
    try:
        deck = rules.cards(players)
    except RuleError:  # As in table_sizes.
        return Deal(players, seed)
    pile = rng.sample(deck, len(deck))
    if theme == "rare":
        symbols = {rare_card(deck, rng).symbol for _ in range(4)}
        pile.sort(key=lambda card: card.symbol not in symbols)
    elif theme == "actions":
        pile.sort(key=lambda card: card.number is not None)
    elif theme == "twins":
        pile.sort(key=pile.copy().index)
    else:
        color = rng.choice(list(Color))
        pile.sort(key=lambda card: card.color not in (color, None))
    dealt = pile[: players * rules.hand_size + 1]
    # A card that a rule adds may be one in a hundred, and would seldom be dealt.
    added = [card for card in dict.fromkeys(pile) if card.kind not in _USUAL_KINDS and card not in dealt]
    dealt = (added[:players] + dealt)[: len(dealt)]
    rng.shuffle(dealt)
    if rng.random() < 0.5 and (flip := rare_card(deck, rng)) in dealt:
        dealt.remove(flip)
        dealt.append(flip)
    return Deal(players, seed, tuple(dealt))
