"""A ruleset: a deck, the options of the base game, and house rules."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, Literal, Self, get_args

import attrs

from unoengine.model import arguments
from unoengine.model.cards import COLORS, MAX_DECK_SIZE, NUMBER, SIDE_COLORS, Card, Color, Side
from unoengine.model.decks import Deck, one_pack, written_alike
from unoengine.model.drawable import Printable
from unoengine.model.errors import RuleError, SetupError, brief, listing
from unoengine.model.hooks import Hooks, call, check_definition, collect
from unoengine.model.messages import Message, every
from unoengine.model.playing_cards import Faces
from unoengine.model.rule import Rule, Scoring, objection

DrawFour = Literal["restricted", "challenge", "free", "plain_wild"]
FirstFlip = Literal["official", "apply_all", "numbers_only", "mattel_2001"]
RuleLike = Rule | type[Rule] | str

USUAL_SEATS, MAX_SEATS = 10, 30
MAX_HOUSE_RULES = 200
MAX_CALL_LENGTH = 20

_RANGES = {
    "hand_size": (1, MAX_DECK_SIZE // 2 - 1),
    "max_players": (2, MAX_SEATS),
    "uno_penalty": (0, MAX_DECK_SIZE),
    "target": (1, arguments.MAX_SCORE),
}
_CHOICES = {"draw_four": get_args(DrawFour), "first_flip": get_args(FirstFlip), "scoring": get_args(Scoring)}
_TOO_FEW_CARDS = Message(
    "{cards} cards are too few for {players} hands of {hand_size}, a first flip and a card to draw: "
    "lower hand_size or seat fewer players."
)
_USE_PACKS = Message(
    "{cards} cards are too few for {players} hands of {hand_size}, a first flip and a card to draw: "
    "use packs={packs}, lower hand_size or seat fewer players."
)


def _as_deck(deck: Deck) -> Deck:
    if not isinstance(deck, Deck):
        raise SetupError(f"deck must be a Deck, not {brief(deck)}. Use Deck('uno'), or rules.on_regular_deck().")
    return deck


def _as_call(word: str) -> str:
    text = word.strip() if isinstance(word, str) else ""
    if len(text) > MAX_CALL_LENGTH or not text.isprintable() or not any(map(str.isalpha, text)):
        key = Message("call must be a word or two of at most {most} characters, such as 'Mau', not {value}.")
        raise SetupError(Message(key, most=MAX_CALL_LENGTH, value=brief(word)))
    return " ".join(text.split())


def _as_rule(rule: object) -> Rule:
    if isinstance(rule, str):
        from unoengine.formats.mapping import find_rule

        rule = find_rule(rule)
    if isinstance(rule, type) and issubclass(rule, Rule):
        if needed := [f.alias for f in attrs.fields(rule) if f.init and f.default is attrs.NOTHING]:
            raise SetupError(f"{rule.name} needs a value for {needed[0]}: pass {rule.__name__}({needed[0]}=...).")
        rule = rule()
    if not isinstance(rule, Rule):
        raise SetupError(f"{brief(rule)} isn't a house rule: use one from unoengine.house, or a subclass of Rule.")
    check_definition(rule)
    return rule


def _origin(rule: Rule) -> str:
    # Not the class itself: running a notebook's cell again makes a new class for the same rule.
    return f"{type(rule).__module__}.{type(rule).__qualname__}"


def _as_house(rules: Iterable[RuleLike]) -> tuple[Rule, ...]:
    if isinstance(rules, Mapping):
        raise SetupError("house must be a list of rules. For a mapping of names to options, use Ruleset.from_dict.")
    by_name: dict[str, Rule] = {}
    several = isinstance(rules, Iterable) and not isinstance(rules, str)
    for rule in map(_as_rule, arguments.at_most("house", rules if several else [rules], MAX_HOUSE_RULES)):
        earlier = by_name.get(rule.name, rule)
        if _origin(earlier) != _origin(rule):
            problem = f"Two different house rules are named {rule.name!r}: {_origin(earlier)} and {_origin(rule)}."
            raise SetupError(f"{problem} Rename one, or take the first out with without_house.")
        by_name[rule.name] = rule
    return tuple(by_name[name] for name in sorted(by_name))


@attrs.frozen(kw_only=True, repr=False, cache_hash=True)
class Ruleset(Printable):
    """Everything that decides how a match is played. `Ruleset()` is the official game.

    Attributes:
        deck: The cards.
        hand_size: How many cards each seat is dealt.
        max_players: The most seats at the table. It can be raised to 30, and the deck then has the packs it needs.
        draw_four: `"restricted"`, `"challenge"`, `"free"` or `"plain_wild"`.
        first_flip: `"official"`, `"apply_all"`, `"numbers_only"` or `"mattel_2001"`.
        uno_penalty: The cards that a caught seat draws; 0 removes calling.
        auto_pass: Whether an unplayable drawn card ends the turn at once.
        scoring: `"winner_takes"`, `"lowest_wins"` or `"rounds_won"`.
        target: The score that ends the match.
        house: The house rules, in the order of their names.
        call: The word that a player calls at one card, as it is typed, logged and put on the rule sheet.
    """

    deck: Deck = attrs.field(default=Deck(), converter=_as_deck)
    hand_size: int = 7
    max_players: int = USUAL_SEATS
    draw_four: DrawFour = "restricted"
    first_flip: FirstFlip = "official"
    uno_penalty: int = 2
    auto_pass: bool = True
    scoring: Scoring = "winner_takes"
    target: int = 500
    house: tuple[Rule, ...] = attrs.field(default=(), converter=_as_house)
    call: str = attrs.field(default="UNO", converter=_as_call)

    _hooks: Hooks = attrs.field(init=False, eq=False)
    _decks: dict[tuple[int, Side], tuple[Card, ...]] = attrs.field(init=False, eq=False, factory=dict)
    _packs: dict[int, int] = attrs.field(init=False, eq=False, factory=dict)

    def __new__(cls, **fields: object) -> Self:
        for name in sorted(fields.keys() - FIELDS):
            from unoengine.formats.mapping import rule_classes

            if name in rule_classes():
                method = "without_house" if fields[name] is False else "with_house"
                raise SetupError(f"{name} is a house rule, not a field: use rules.{method}({name!r}).")
        arguments.known_options(Message("A ruleset"), fields, FIELDS)
        return super().__new__(cls)

    def __attrs_post_init__(self) -> None:
        for name, bounds in _RANGES.items():
            object.__setattr__(self, name, arguments.whole_number(name, getattr(self, name), *bounds))
        for name, choices in _CHOICES.items():
            object.__setattr__(self, name, arguments.one_of(name, getattr(self, name), choices))
        arguments.flag("auto_pass", self.auto_pass)
        object.__setattr__(self, "_hooks", Hooks.of(self.house))
        imposing = [rule for rule in self.house if rule.scoring]
        if len({rule.scoring for rule in imposing}) > 1:
            names = every(rule.name for rule in imposing)
            raise SetupError(Message("{rules} each need a different scoring: drop one.", rules=names))
        if reason := self._objection(None):
            raise SetupError(reason)
        self._deck(self.deck.packs or 1)
        if self.deck.counts or self.deck.plays_as:
            self._check_playable()

    @property
    def scoring_in_force(self) -> Scoring:
        """`scoring`, unless a house rule imposes its own."""
        for rule in self.house:
            if rule.scoring:
                return rule.scoring
        return self.scoring

    @property
    def colors(self) -> tuple[Color, ...]:
        """The deck's colors, of both sides if it has two. `state.colors` has those of the side in force."""
        return tuple(color for side in self.deck.sides for color in SIDE_COLORS[side])

    @property
    def faces(self) -> tuple[Card, ...]:
        """Each different card of the deck once, of both sides if it has two."""
        return tuple(dict.fromkeys(card for side in self.deck.sides for card in self._deck(self.deck.packs or 1, side)))

    @property
    def offers_off_turn(self) -> bool:
        """Whether a house rule may let a seat act out of turn, beyond the usual call and catch."""
        return bool(self._hooks.offer_off_turn)

    def replace(self, **fields: Any) -> Ruleset:
        """A copy with those fields changed."""
        return Ruleset(**{name: getattr(self, name) for name in FIELDS} | fields)

    def with_house(self, *rules: RuleLike) -> Ruleset:
        """A copy with those house rules too. A rule that is already in force takes the new options.

        Each is a rule, a rule's class, or a name from the catalogue.
        """
        return self.replace(house=(*self.house, *rules))

    def without_house(self, *rules: RuleLike) -> Ruleset:
        """A copy without those house rules, whatever their options."""
        names = {rule if isinstance(rule, str) and self.find_house(rule) else _rule_name(rule) for rule in rules}
        return self.replace(house=[rule for rule in self.house if rule.name not in names])

    def find_house(self, rule: RuleLike) -> Rule | None:
        """The house rule of that name or class, with its options, if it is in force."""
        name = rule if isinstance(rule, str) else _rule_name(rule)
        return next((found for found in self.house if found.name == name), None)

    def on_regular_deck(
        self,
        *,
        jokers: bool = True,
        packs: int | None = None,
        wild: Faces | None = None,
        wild_draw_four: Faces | None = None,
        **unknown: object,
    ) -> Ruleset:
        """The same game with ordinary playing cards, and `first_flip="apply_all"`.

        Args:
            jokers: Whether the jokers are in. They are always wilds.
            packs: How many packs; by default the fewest that the table needs.
            wild: The cards that play as Wilds: a rank (`"8"`) or cards (`"2H 2D"`). Without jokers the
                default is the 5s.
            wild_draw_four: The same for Wild Draw Fours. Without jokers the default is the Ace of Spades.
        """
        arguments.known_options("on_regular_deck", unknown, ("jokers", "packs", "wild", "wild_draw_four"))
        deck = Deck("regular", jokers=jokers, packs=packs, wild=wild, wild_draw_four=wild_draw_four)
        return self.replace(deck=deck, first_flip="apply_all")

    def cards(self, players: int, side: Side = "light") -> tuple[Card, ...]:
        """The whole deck, unshuffled, for a match that starts with that many players.

        The two sides of a two-faced deck come in the same order, so they pair up.
        """
        arguments.one_of("side", side, self.deck.sides)
        return self._deck(self._packs_for(players), side)

    def to_dict(self) -> dict[str, Any]:
        """The ruleset written out in full, as JSON values, for `from_dict`."""
        from unoengine.formats.mapping import rules_to_mapping

        return rules_to_mapping(self)

    @classmethod
    def from_dict(cls, data: Mapping[str, Any], *, plugins: Iterable[Rule | type[Rule]] = ()) -> Ruleset:
        """Build a ruleset from a mapping, as in a rule file. `plugins` supplies rules outside the catalogue."""
        from unoengine.formats.mapping import rules_from_mapping

        return rules_from_mapping(data, plugins)

    def __repr__(self) -> str:
        changed = [f for f in attrs.fields(Ruleset) if f.init and getattr(self, f.name) != f.default]
        return f"Ruleset({', '.join(f'{f.name}={getattr(self, f.name)!r}' for f in changed)})"

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuild, ({name: getattr(self, name) for name in FIELDS},)

    def _objection(self, players: int | None) -> str | None:
        """Why a house rule can't be played with that many players, or with any for `None`."""
        for rule in self._hooks.refuse:
            if reason := call(rule, "refuse", self, players):
                return objection(rule, reason)
        return None

    def _cards_needed(self, players: int) -> int:
        return players * self.hand_size + 2

    def _packs_for(self, players: int) -> int:
        """How many packs a table of that size plays with, or the reason why it can't play."""
        players = arguments.plain_int(players)
        if type(players) is int and self.max_players < players <= MAX_SEATS:
            key = Message(
                "The number of players must be a whole number from 2 to {most}, not {value}. "
                "For more, raise max_players, which can be up to {limit}."
            )
            raise SetupError(Message(key, most=self.max_players, value=brief(players), limit=MAX_SEATS))
        arguments.whole_number(Message("The number of players"), players, 2, self.max_players)
        if players in self._packs:
            return self._packs[players]
        if reason := self._objection(players):
            raise SetupError(reason)
        packs, needed = self.deck.packs or 1, self._cards_needed(players)
        size = len(self._deck(packs))
        if size < needed:
            pack_size = len(one_pack(self.deck))
            packs += -((size - needed) // pack_size)
            possible = packs * pack_size <= MAX_DECK_SIZE
            grows = not self.deck.packs and (self.deck.has_suits or self.max_players > USUAL_SEATS)
            if not possible or not grows or len(self._deck(packs)) < needed:
                if self._hooks.deck and size < pack_size:
                    names = listing((rule.name for rule in self._hooks.deck), "and")
                    problem = f"left {size} cards in the deck, too few for {players} hands of {self.hand_size}"
                    raise SetupError(f"{names} {problem}: a deck hook returns the whole deck.")
                key = _USE_PACKS if possible else _TOO_FEW_CARDS
                raise SetupError(Message(key, cards=size, players=players, hand_size=self.hand_size, packs=packs))
        self._packs[players] = packs
        return packs

    def _deck(self, packs: int, side: Side = "light") -> tuple[Card, ...]:
        if (packs, side) not in self._decks:
            cards = one_pack(self.deck, side, plain_wild=self.draw_four == "plain_wild") * packs
            for rule in self._hooks.deck:
                before, cards = cards, collect(rule, "deck", cards)
                if len(self.deck.sides) > 1 and cards != before:
                    reason = Message("it changes the deck, and a two-faced deck's cards come in fixed pairs.")
                    raise SetupError(objection(rule, reason))
                _check_deck(rule, cards, self.deck)
            self._decks[packs, side] = cards
        return self._decks[packs, side]

    def _check_playable(self) -> None:
        """Refuse at once a deck made as data that no table could start with."""
        table, cards = "counts" if self.deck.counts else "plays_as", self._deck(self.deck.packs or 1)
        if not any(may_open(self, card) for card in cards):
            key = Message("{table} leaves no card that may be flipped under first_flip={value}.")
            raise SetupError(Message(key, table=table, value=brief(self.first_flip)))
        if self.deck.counts and len(cards) < self._cards_needed(2):
            key = Message(
                "counts leaves {cards} cards, too few for two hands of {hand_size}, a first flip and a card to draw: "
                "add cards or packs, or lower hand_size."
            )
            raise SetupError(Message(key, cards=len(cards), hand_size=self.hand_size))


FIELDS = tuple(field.name for field in attrs.fields(Ruleset) if field.init)


def _rebuild(fields: dict[str, Any]) -> Ruleset:
    return Ruleset(**fields)


def may_open(rules: Ruleset, card: Card) -> bool:
    """Whether a flipped card stays to start the discards."""
    if rules.first_flip == "official":
        return not (card.is_wild and card.kind.draws)
    if rules.first_flip == "mattel_2001":
        return not card.is_wild
    return rules.first_flip == "apply_all" or card.kind is NUMBER


def _rule_name(rule: RuleLike) -> str:
    return rule.name if isinstance(rule, type) and issubclass(rule, Rule) else _as_rule(rule).name


def _check_deck(rule: Rule, cards: tuple[Card, ...], deck: Deck) -> None:
    if not cards or not all(isinstance(card, Card) for card in cards):
        raise RuleError(rule.name, f"must return the whole deck as Cards from its deck hook, not {brief(cards)}.")
    if len(cards) > MAX_DECK_SIZE:
        key = Message("{rule} makes a deck of {cards:,} cards; the limit is {limit:,}.")
        raise SetupError(Message(key, rule=rule.name, cards=len(cards), limit=MAX_DECK_SIZE))
    if alike := written_alike(cards):
        one, other = (card.label for card in alike)
        raise SetupError(f"With {rule.name}, {one} and {other} are written alike: give one another symbol.")
    for card in cards if len(deck.sides) == 1 else ():
        if card.kind.flips or card.color not in (None, *COLORS):
            raise SetupError(f"{rule.name} adds {card.label}, which needs a two-faced deck.")
