"""The first state of a match: freshly dealt, or laid out by hand."""

from __future__ import annotations

import functools
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from typing import Any, Literal

from unoengine.engine.deal import check_can_open, deal, without
from unoengine.engine.plugins import Notes
from unoengine.engine.shuffle import shuffle
from unoengine.engine.turn import announce_turn, settle
from unoengine.model import arguments
from unoengine.model.arguments import checked_seed
from unoengine.model.card_text import parse_card, parse_cards, read_color
from unoengine.model.cards import Card, Color
from unoengine.model.decks import MAX_DECK_SIZE
from unoengine.model.draft import freeze
from unoengine.model.errors import NotationError, SetupError, brief
from unoengine.model.names import SavedNames, name_key, name_problem
from unoengine.model.phases import PLAYING
from unoengine.model.ruleset import Ruleset
from unoengine.model.state import Draft, State

Cards = str | Card | Iterable[str | Card]

_OFFICIAL = Ruleset()


def new_game(
    players: int | Iterable[str],
    rules: Ruleset = _OFFICIAL,
    *,
    seed: int | None = None,
    dealer: int | None = None,
    rigged: Cards | None = None,
) -> State:
    """Deal the first round of a match.

    Args:
        players: How many play, or their names.
        rules: By default, `OFFICIAL`.
        seed: Decides every shuffle of the match. Left out, it is 128 bits from `secrets`.
        dealer: Who deals first; by default the last seat, so that seat 0 starts.
        rigged: The top cards of the first shuffle, in dealing order.
    """
    t = _empty_table(players, rules, seed)
    if dealer is not None:
        t.dealer = arguments.whole_number("dealer", dealer, 0, len(t.players) - 1)
    top_cards: tuple[Card, ...] = ()
    if rigged is not None:
        top_cards = _cards("rigged", rigged, rules)
        _check_supply(t, top_cards)
    if rules._hooks.use_table:
        t._notes = Notes(None)
    deal(t, top_cards)
    settle(t)
    announce_turn(t)
    return freeze(t)


def position(
    rules: Ruleset = _OFFICIAL,
    *,
    hands: Sequence[Cards],
    top: str | Card,
    color: Color | str | None = None,
    draw: Cards = "",
    discard: Cards = "",
    turn: int = 0,
    direction: int = 1,
    scores: Sequence[int] | None = None,
    rest: Literal["draw", "discard"] | int = "draw",
    seed: int | None = 0,
    players: Iterable[str] | None = None,
) -> State:
    """Lay out any table, in phase `play` with the last seat as dealer. Cards are text or `Card`s.

    Args:
        rules: By default, `OFFICIAL`.
        hands: Each seat's cards, such as `["R5 W", "G+2"]`.
        top: The top discard. It has no effect.
        color: The color in force; needed if `top` is a wild.
        draw: The top of the draw pile, top card first.
        discard: The cards under `top`.
        turn: The seat on turn.
        direction: 1 or -1.
        scores: Each seat's score; by default 0.
        rest: Where the cards not named go, shuffled: under the `"draw"` pile, under the `"discard"` pile, or
            into the hand of that seat.
        seed: Decides that shuffle and every later one.
        players: The seats' names.
    """
    listed = _ordered("hands", hands, "['R5 W', 'G+2']")
    t = _empty_table(len(listed) if players is None else players, rules, seed)
    last = len(t.players) - 1
    if len(listed) != last + 1:
        raise SetupError(f"There are {last + 1} players but {len(listed)} hands: give one hand for each.")
    held = [_cards(f"hands[{seat}]", hand, rules) for seat, hand in enumerate(listed)]
    t.discard_pile = _cards("top", top, rules)
    if len(t.discard_pile) != 1:
        raise SetupError(f"top must be one card, not {brief(top)}. The cards under it go in discard.")
    t.discard_pile += _cards("discard", discard, rules)
    t.draw_pile = _cards("draw", draw, rules)
    named = (*(card for hand in held for card in hand), *t.discard_pile, *t.draw_pile)
    _check_supply(t, named)

    others = shuffle(t, without(t.deck, named))
    if not isinstance(rest, str):
        held[arguments.whole_number("rest, as a seat,", rest, 0, last)] += others
    elif arguments.one_of("rest", rest, ("draw", "discard")) == "draw":
        t.draw_pile += others
    else:
        t.discard_pile += others
    if () in held:
        raise SetupError(f"The hand of seat {held.index(())} is empty, so the round would be over: give it a card.")
    t.hands = tuple(held)
    t.color = _color_in_force(t.top, color)
    t.turn = arguments.whole_number("turn", turn, 0, last)
    t.direction = arguments.plain_int(direction)
    if type(t.direction) is not int or t.direction not in (1, -1):
        raise SetupError(f"direction must be 1 or -1, not {brief(direction)}.")
    if scores is not None:
        given = _ordered("scores", scores, "[120, 80]")
        t.scores = tuple(arguments.whole_number("A score", score, 0, arguments.MAX_SCORE) for score in given)
        if len(t.scores) != last + 1:
            raise SetupError(f"There are {last + 1} hands but {len(t.scores)} scores: give one score for each.")
    return freeze(t)


def _empty_table(players: object, rules: Ruleset, seed: int | None) -> Draft:
    if isinstance(players, Ruleset):
        raise SetupError("The players come first and the rules second, as in new_game(4, PARTY).")
    if not isinstance(rules, Ruleset):
        raise SetupError(
            f"rules must be a Ruleset, not {brief(rules)}. Use a preset such as PARTY, load_rules or Ruleset.from_dict."
        )
    if type(arguments.plain_int(players)) is int or isinstance(players, bool | float):
        packs = rules._packs_for(players)  # type: ignore[arg-type]
        names = _numbered_names(arguments.plain_int(players))
    else:
        listed = _ordered("players", players, "['Ann', 'Bo'], or a count")
        packs = rules._packs_for(len(listed))
        names = check_names(players if isinstance(players, SavedNames) else listed)
    check_can_open(rules, rules._deck(packs))
    count = len(names)
    return Draft(
        rules=rules,
        players=names,
        status=(PLAYING,) * count,
        scores=(0,) * count,
        hands=((),) * count,
        dealer=count - 1,
        seed=checked_seed(seed),
        packs=packs,
    )


@functools.cache
def _numbered_names(count: int) -> tuple[str, ...]:
    return tuple(f"Seat {seat}" for seat in range(count))


def check_names(names: Iterable[str]) -> tuple[str, ...]:
    """The names as a table would keep them. It takes any number, so a lobby can judge each as it arrives.

    Raises:
        SetupError: If one is empty, too long or unprintable, or two are alike.
    """
    seen: dict[str, str] = {}
    for given in _ordered("names", names, "['Ann', 'Bo']"):
        name = given.strip() if isinstance(given, str) else given
        if problem := name_problem(name, saved=isinstance(names, SavedNames)):
            raise SetupError(problem)
        key = name_key(name)
        if key in seen:
            raise SetupError(
                f"Two players are named {brief(name)}, case and spacing aside: give each a different name."
            )
        seen[key] = str(name)
    return tuple(seen.values())


def _ordered(what: str, items: object, example: str) -> list[Any]:
    if isinstance(items, str | bytes | Set | Mapping) or not isinstance(items, Iterable):
        raise SetupError(f"{what} must be a list such as {example}, not {brief(items)}.")
    return arguments.at_most(what, items, MAX_DECK_SIZE)


def _cards(what: str, cards: Cards, rules: Ruleset) -> tuple[Card, ...]:
    try:
        if isinstance(cards, str):
            if len(cards) > 30 * MAX_DECK_SIZE:
                raise SetupError(f"{what} is too long: a deck holds {MAX_DECK_SIZE:,} cards at most.")
            return parse_cards(cards, rules)
        items = [cards] if isinstance(cards, Card) else _ordered(what, cards, "['R5', 'W'], or text")
        return tuple(item if isinstance(item, Card) else parse_card(item, rules) for item in items)
    except NotationError as error:
        raise UnreadableCards(f"In {what}: {error}") from None


class UnreadableCards(SetupError, NotationError):
    """A table can't be set up because text in it names no card."""


def _check_supply(t: Draft, named: tuple[Card, ...]) -> None:
    supply = Counter(t.deck)
    for card, count in Counter(named).items():
        if not supply[card]:
            raise SetupError(f"{card.label} isn't in this deck as given: read it with parse_card(text, rules).")
        if count > supply[card]:
            raise SetupError(
                f"{card.label} ({card}) is named {count} times, but the deck has {supply[card]}: "
                "name fewer, or play with more packs."
            )


def _color_in_force(top: Card, color: object) -> Color:
    if color is None:
        if top.color is None:
            raise SetupError(f"{top.label} is on top, so say which color is in force, such as color='red'.")
        return top.color
    named = read_color(color) if isinstance(color, str) else None
    named = named or Color(arguments.one_of("color", color, [each.value for each in Color]))
    if top.color not in (None, named):
        raise SetupError(f"{top.label} is on top, so the color can't be {named}: leave color out.")
    return named
