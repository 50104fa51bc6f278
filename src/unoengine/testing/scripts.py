"""A game as its opening and its actions, and the seeded deals that bring rare positions about."""

import random
from collections import Counter
from collections.abc import Iterable
from typing import Any, Literal

import attrs

from unoengine import Action, Card, Color, RuleError, Ruleset, SetupError, State, new_game, position
from unoengine.model import arguments
from unoengine.model.cards import Side
from unoengine.model.errors import brief
from unoengine.testing.trail import UNREPEATABLE, Fault, Trail, crashes_as_faults, differences

Cards = tuple[Card, ...]

_USUAL_KINDS = frozenset(card.kind for card in Ruleset().cards(2))


@attrs.frozen
class Deal:
    """The arguments of `new_game`, and the actions that follow."""

    rules: Ruleset
    players: int
    seed: int
    rigged: Cards = ()
    actions: tuple[Action, ...] = ()

    def start(self) -> State:
        return new_game(self.players, self.rules, seed=self.seed, rigged=self.rigged)


@attrs.frozen
class Position:
    """The arguments of `position`, and the actions that follow."""

    rules: Ruleset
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
    actions: tuple[Action, ...] = ()

    def start(self) -> State:
        return position(**attrs.asdict(self, recurse=False, filter=attrs.filters.exclude("actions")))


Script = Deal | Position


def checked_opening(game: Script, repeats: int = 0) -> Trail:
    """The game's first state, which must be the same each time that its ruleset is built and dealt."""
    with crashes_as_faults([]):
        state = game.start()
        for _ in range(repeats):
            again = attrs.evolve(game, rules=game.rules.replace()).start()
            if again != state:
                problem = f"two deals from one seed differ in {differences(state, again)}."
                advice = "Return the deck in a fixed order, and use table.pick for chance."
                raise Fault(UNREPEATABLE, f"{problem} {advice}", [], "deal")
    return Trail([state])


def as_list(given: Any) -> list[Any]:
    """An argument that may be one value or several."""
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]


def table_sizes(rules: Ruleset, players: int | Iterable[int] | None = None) -> list[int]:
    """The sizes of table, among `players` if that is given, that the rules can be played at. There is at least one."""
    if not isinstance(rules, Ruleset):
        raise SetupError(f"rules must be a Ruleset, not {brief(rules)}. For one rule, use OFFICIAL.with_house(rule).")
    wanted = range(2, rules.max_players + 1) if players is None else as_list(players)
    if not wanted:
        raise SetupError("players is empty: name at least one size of table, or leave it out.")
    sizes = sorted({arguments.whole_number("The number of players", size, 2, rules.max_players) for size in wanted})
    refusals = {}
    for size in sizes:
        try:
            _deck(rules, size)
        except SetupError as refusal:
            refusals[size] = refusal
    if len(refusals) == len(sizes):
        raise refusals[sizes[0]]
    return [size for size in sizes if size not in refusals]


def _deck(rules: Ruleset, players: int) -> Cards:
    try:
        return rules.cards(players)
    except RuleError:  # The deal will raise it again, where it can be shown with its game.
        return ()


def rare_card(deck: Cards, rng: random.Random, among: Cards = ()) -> Card:
    """A card of the deck, or from `among`: the likelier, the fewer in the deck share its symbol."""
    copies, cards = Counter((card.kind, card.number) for card in deck), among or deck
    return rng.choices(cards, [copies[card.kind, card.number] ** -2 for card in cards])[0]


def random_deal(rules: Ruleset, players: int, rng: random.Random) -> Deal:
    """A fair deal, or one stacked so that rare cards, twins or one color meet.

    Never a `position`: a rule may count on having seen the round start.
    """
    seed, theme = rng.randrange(10_000), rng.choice(("fair", "rare", "actions", "twins", "color"))
    if theme == "fair" or not (deck := _deck(rules, players)):
        return Deal(rules, players, seed)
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
    return Deal(rules, players, seed, tuple(dealt))
