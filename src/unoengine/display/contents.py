"""What a ruleset's deck holds, and what a sheet calls its cards."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from unoengine import Card, CardKind, Color, Deck, Ruleset, SetupError
from unoengine.display.wording import spans
from unoengine.model.cards import JOKER_NAMES, RANK_NAMES, RANKS, SUITED_FACES, Side
from unoengine.model.decks import one_pack
from unoengine.model.errors import listing


class Contents:
    """The cards that a sheet may speak of. A sentence about a kind of card asks here whether the deck has it.

    Attributes:
        sides: The faces of each side of the deck, at the smallest table.
        packs: How many packs each size of table plays with.
        kinds: The faces of all sides by kind: numbers, then actions, then wilds.
        governed: The wilds that the ruleset's `draw_four` applies to.
        color: The word for what cards match on: "color" or "suit".
    """

    def __init__(self, rules: Ruleset, sides: Mapping[Side, tuple[Card, ...]], packs: Mapping[int, int]) -> None:
        self.rules, self.sides, self.packs = rules, sides, packs
        self.cards = [card for cards in sides.values() for card in cards]
        self.suited = any(card.is_regular for card in self.cards)
        self.color = "suit" if self.suited else "color"
        self.kinds: dict[CardKind, list[Card]] = {}
        for card in sorted(self.cards, key=lambda c: (c.is_wild, c.number is None, c.kind.until_color, c.kind.draws)):
            self.kinds.setdefault(card.kind, []).append(card)
        self.actions = [kind for kind in self.kinds if not kind.wild and kind is not CardKind.NUMBER]
        self.wilds = [kind for kind in self.kinds if kind.wild]
        self.governed = [kind for kind in self.wilds if kind.challengeable]

    @classmethod
    def for_tables(cls, rules: Ruleset, players: int | None = None) -> Contents:
        """For each size of table that can play, or for the one size given.

        Raises:
            SetupError: If none can.
        """
        packs, problems = {}, []
        for size in range(2, rules.max_players + 1) if players is None else [players]:
            try:
                packs[int(size)] = rules._packs_for(size)
            except SetupError as problem:
                problems.append(problem)
        if not packs:
            raise problems[0]
        return cls(rules, {side: rules.cards(min(packs), side) for side in rules.deck.sides}, packs)

    @classmethod
    def of_pack(cls, rules: Ruleset, deck: Deck, *, plain_wild: bool = False) -> Contents:
        """One pack, before house rules add to it."""
        return cls(rules, {side: one_pack(deck, side, plain_wild=plain_wild) for side in deck.sides}, {})

    @property
    def matching(self) -> str:
        return "suit or rank" if self.suited else "color, number or symbol" if self.actions else "color or number"

    def count(self, cards: Iterable[Card]) -> int:
        """How many such cards there are, on the side that has the most."""
        wanted = set(cards)
        return max(sum(card in wanted for card in side) for side in self.sides.values())

    def label(self, kind: CardKind) -> str:
        """The kind's name, with its side if it is on only one of two."""
        on = [side for side, cards in self.sides.items() if any(card.kind is kind for card in cards)]
        return kind.label if len(on) == len(self.sides) else f"{kind.label} ({on[0]})"

    def any_of(self, kinds: Iterable[CardKind]) -> str:
        """One card of those kinds, as its holder knows it: "a Skip or a Draw Two", "a 5 or the Ace of Spades"."""
        ranks, singles, labels = printed([card for kind in kinds for card in self.kinds[kind]])
        several = [*(RANK_NAMES.get(rank, rank) for rank in ranks), *labels]
        return listing([*map(with_article, several), *(f"the {name}" for name in singles)])

    def values(self, *, short: bool = False) -> str:
        """What the cards count. If `short`, all the wilds, or all the action cards, go by one name where they can."""
        worths: dict[int, list[Card]] = {}
        for card in self.cards:
            worths.setdefault(-1 if has_face_value(card) else card.points, []).append(card)
        parts = ["face value for numbers"] * bool(worths.pop(-1, None))
        for points, cards in sorted(worths.items()):
            names: list[str] = []
            for name, kinds in (("action cards", self.actions), ("wilds", self.wilds)) if short else ():
                if len(kinds) > 1 and all(card.points == points for kind in kinds for card in self.kinds[kind]):
                    names, cards = [*names, name], [card for card in cards if card.kind not in kinds]
            parts.append(f"{points:,} for {listing(names + plural_names(cards), 'and')}")
        return "; ".join(parts)


def with_article(name: str) -> str:
    return f"{'an' if name[0] in 'AEIO8' or name in ('11', '18') else 'a'} {name}"


def has_face_value(card: Card) -> bool:
    """Whether the card counts the number that is printed on it."""
    return str(card.points) == (SUITED_FACES[card.face][0] if card.face in SUITED_FACES else card.symbol)


def printed(cards: Sequence[Card]) -> tuple[list[str], list[str], list[str]]:
    """The cards by what is printed on them: ranks, single playing cards, and the numbers or kinds of all others."""
    cards = list(dict.fromkeys(cards))
    suited = [(SUITED_FACES[card.face][0], card) for card in cards if card.face in SUITED_FACES]
    # A rank that lost a card to the wilds is still named as a rank; a rank of wilds must be whole.
    copies = Counter(rank for rank, _ in suited)
    whole = {rank for rank, card in suited if not card.is_wild or copies[rank] == len(Color)}
    singles = [card.label for rank, card in suited if rank not in whole]
    jokers = [card.label for card in cards if card.face in JOKER_NAMES]
    labels = [card.kind.label if card.number is None else card.symbol for card in cards if not card.is_regular]
    return [rank for rank in RANKS if rank in whole], singles + jokers, list(dict.fromkeys(labels))


def plural_names(cards: Sequence[Card]) -> list[str]:
    """All of those cards: "Jacks", "the Ace of Spades", "Skip"."""
    ranks, singles, labels = printed(cards)
    if singles[-2:] == list(JOKER_NAMES.values()):
        singles[-2:] = ["jokers"]
    names = [f"{RANK_NAMES.get(rank, rank)}s" for rank in ranks] + [f"the {name}" for name in singles]
    return names + [f"{label}s" if label.isdigit() else label for label in labels]


def ranges(numbers: Iterable[int]) -> str:
    return spans(numbers).replace(" to ", "-").replace(" or ", ", ")
