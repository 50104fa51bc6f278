"""The first state of a match: freshly dealt, or laid out by hand."""

import itertools
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from numbers import Number
from typing import Any, Literal, cast

from unoengine.engine.cards.piles import lay_out
from unoengine.engine.cards.shuffle import shuffle
from unoengine.engine.legal.plugins import Progress
from unoengine.engine.play.deal import check_can_open, deal
from unoengine.engine.play.turn import announce_turn, settle
from unoengine.language.card_text import parse_card, parse_cards, read_color
from unoengine.model import arguments
from unoengine.model.cards import MAX_DECK_SIZE, SIDE_COLORS, Card, Color, Side
from unoengine.model.errors import NotationError, SetupError, brief, listing
from unoengine.model.names import SavedNames, name_key, name_problem
from unoengine.model.phases import PLAYING
from unoengine.model.ruleset import Ruleset
from unoengine.model.state import Draft, State, freeze

Cards = str | Card | Iterable[str | Card]

# A face of the side in force, and its back if that was named too.
_Named = tuple[Card, Card | None]

_OFFICIAL = Ruleset()


class UnreadableCards(SetupError, NotationError):
    """A table can't be set up because text in it names no card."""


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
    top_cards = [] if rigged is None else _find_cards(t, {"rigged": rigged})["rigged"]
    if rules._hooks.use_table:
        t._progress = Progress(None)
    deal(t, top_cards)
    settle(t)
    announce_turn(t)
    return freeze(t)


def position(
    rules: Ruleset = _OFFICIAL,
    *,
    hands: Sequence[Cards | int],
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
    side: Side = "light",
) -> State:
    """Lay out any table, in phase `play` with the last seat as dealer. Cards are text or `Card`s.

    Args:
        rules: By default, `OFFICIAL`.
        hands: Each seat's cards, such as `["R5 W", "G+2"]`. A number is that many of the cards not named.
        top: The top discard. It has no effect.
        color: The color in force; needed if `top` is a wild.
        draw: The top of the draw pile, top card first.
        discard: The cards under `top`.
        turn: The seat on turn.
        direction: 1 or -1.
        scores: Each seat's score; by default 0.
        rest: Where the remaining cards go, shuffled: under the `"draw"` pile, under the `"discard"` pile, or
            into the hand of that seat.
        seed: Decides that shuffle and every later one.
        players: The seats' names.
        side: The side in force of a two-faced deck. Name its cards as `light/dark`, or by the face in force.
    """
    listed = _ordered("hands", hands, "['R5 W', 'G+2']")
    t = _empty_table(len(listed) if players is None else players, rules, seed)
    last = len(t.players) - 1
    if len(listed) != last + 1:
        raise SetupError(f"There are {last + 1} players but {len(listed)} hands: give one hand for each.")
    t.side = cast("Side", arguments.one_of("side", side, rules.deck.sides))
    sizes = {seat: hand for seat, hand in enumerate(listed) if isinstance(hand, Number)}
    groups = {f"hands[{seat}]": "" if seat in sizes else hand for seat, hand in enumerate(listed)}
    *held, discards, pile, under = _find_cards(t, groups | {"top": top, "draw": draw, "discard": discard}).values()
    if len(discards) != 1:
        raise SetupError(f"top must be one card, not {brief(top)}. The cards under it go in discard.")
    discards += under

    others = shuffle(t, sorted(set(range(len(t.deck))).difference(*held, discards, pile)))
    for seat, given_size in sizes.items():
        size = arguments.whole_number(f"hands[{seat}], as a count of the cards left,", given_size, 0, len(others))
        held[seat], others = [*others[:size]], others[size:]
    if not isinstance(rest, str):
        held[arguments.whole_number("rest, as a seat,", rest, 0, last)] += others
    elif arguments.one_of("rest", rest, ("draw", "discard")) == "draw":
        pile += others
    else:
        discards += others
    if [] in held:
        raise SetupError(f"The hand of seat {held.index([])} is empty, so the round would be over: give it a card.")
    lay_out(t, held, pile, discards)

    t.color = _color_in_force(t, color)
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
        advice = "Use a preset such as PARTY, load_rules or Ruleset.from_dict."
        raise SetupError(f"rules must be a Ruleset, not {brief(rules)}. {advice}")
    if type(arguments.plain_int(players)) is int or isinstance(players, bool | float):
        packs = rules._packs_for(players)  # type: ignore[arg-type]
        names = tuple([f"Seat {seat}" for seat in range(arguments.plain_int(players))])
    else:
        listed = _ordered("players", players, "['Ann', 'Bo'], or a count")
        packs = rules._packs_for(len(listed))
        names = check_names(players if isinstance(players, SavedNames) else listed)
    check_can_open(rules, rules._deck(packs))
    count, seed = len(names), arguments.checked_seed(seed)
    status, scores, hands = (PLAYING,) * count, (0,) * count, ((),) * count
    return Draft(
        rules=rules, players=names, status=status, scores=scores, hands=hands, dealer=count - 1, seed=seed, packs=packs
    )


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
            problem = f"Two players are named {brief(name)}, case and spacing aside"
            raise SetupError(f"{problem}: give each a different name.")
        seen[key] = str(name)
    return tuple(seen.values())


def _color_in_force(t: Draft, color: object) -> Color:
    top = t.top
    if color is None:
        if top.color is None:
            raise SetupError(f"{top.label} is on top, so say which color is in force, such as color='red'.")
        return top.color
    named = read_color(color, t.rules) if isinstance(color, str) else None
    named = Color(arguments.one_of("color", named.value if named else color, [each.value for each in t.colors]))
    if top.color not in (None, named):
        raise SetupError(f"{top.label} is on top, so the color can't be {named}: leave color out.")
    return named


def _ordered(what: str, items: object, example: str) -> list[Any]:
    if isinstance(items, str | bytes | Set | Mapping) or not isinstance(items, Iterable):
        raise SetupError(f"{what} must be a list such as {example}, not {brief(items)}.")
    return arguments.at_most(what, items, MAX_DECK_SIZE)


def _find_cards(t: Draft, groups: Mapping[str, Cards]) -> dict[str, list[int]]:
    """For each argument, its cards as places in the unshuffled deck. Each name takes the first copy not yet taken."""
    named = {what: _read(t, what, cards) for what, cards in groups.items()}
    deck = t.deck
    backs = t.rules._deck(t._packs, t._other_side) if len(t.rules.deck.sides) > 1 else deck
    _check_supply(deck, [face for cards in named.values() for face, _ in cards])
    free: dict[Card, list[int]] = {}
    for place, card in enumerate(deck):
        free.setdefault(card, []).append(place)
    places = {what: [0] * len(cards) for what, cards in named.items()}
    wanted = [(what, index, *card) for what, cards in named.items() for index, card in enumerate(cards)]
    # Cards named by both faces go first, or one named by a single face might take their only copy.
    for what, index, face, back in sorted(wanted, key=lambda item: item[-1] is None):
        found = next((place for place in free[face] if back in (None, backs[place])), None)
        if found is None:
            others = listing(dict.fromkeys(backs[place] for place in free[face]))
            raise SetupError(f"In {what}: No {face} with {back} on its other side is left in the deck, only {others}.")
        free[face].remove(found)
        places[what][index] = found
    return places


def _read(t: Draft, what: str, cards: Cards) -> list[_Named]:
    try:
        if not isinstance(cards, str):
            items = [cards] if isinstance(cards, Card) else _ordered(what, cards, "['R5', 'W'], or text")
            return [(item, None) if isinstance(item, Card) else _read_one(t, item) for item in items]
        if len(cards) > 30 * MAX_DECK_SIZE:
            raise SetupError(f"{what} is too long: a deck holds {MAX_DECK_SIZE:,} cards at most.")
        found: list[_Named] = []
        for is_pair, words in itertools.groupby(re.findall(r",|[^\s,]+", cards), key=lambda word: "/" in word):
            if is_pair:
                found += [_read_one(t, word) for word in words]
            else:
                found += [(card, None) for card in parse_cards(" ".join(words), t.rules)]
        return found
    except NotationError as error:
        raise UnreadableCards(f"In {what}: {error}") from None


def _read_one(t: Draft, text: str) -> _Named:
    if len(t.rules.deck.sides) == 1 or not isinstance(text, str) or "/" not in text:
        return parse_card(text, t.rules), None
    light, dark = (parse_card(face, t.rules) for face in text.split("/", 1))
    if light.color in SIDE_COLORS["dark"] or dark.color in SIDE_COLORS["light"]:
        raise NotationError(f"{brief(text)} must be a light face and then a dark one, as in 'R1/P3'.")
    return (light, dark) if t.side == "light" else (dark, light)


def _check_supply(deck: tuple[Card, ...], named: list[Card]) -> None:
    supply = Counter(deck)
    for card, count in Counter(named).items():
        if not supply[card]:
            remedy = "read it with parse_card(text, rules)"
            if card.color and not any(other.color is card.color for other in deck):
                remedy = "name faces of the side in force"
            raise SetupError(f"{card.label} isn't in this deck as given: {remedy}.")
        if count > supply[card]:
            problem = f"{card.label} ({card}) is named {count} times, but the deck has {supply[card]}"
            raise SetupError(f"{problem}: name fewer, or play with more packs.")
