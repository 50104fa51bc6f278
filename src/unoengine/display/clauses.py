"""The base game in a player's words, true of the deck at hand."""

from __future__ import annotations

from unoengine import CardKind, Deck
from unoengine.display.contents import Contents
from unoengine.display.wording import counted, phrase, rule_title, sentence
from unoengine.model.cards import JOKER_NAMES, RANK_NAMES, RANKS
from unoengine.model.errors import listing
from unoengine.model.ruleset import may_open

_DRAW_FOUR = {
    "restricted": "may be played only by a player who holds no card of the {color} in force",
    "challenge": "may be played as a bluff, and its victim may challenge it",
    "free": "may be played on any turn and can't be challenged",
    "plain_wild": "counts as a plain Wild",
}


def deck_name(deck: Deck) -> str:
    if deck.has_suits:
        packs = f"{counted(deck.packs, 'pack')} of " if deck.packs else ""
        return f"{packs}ordinary playing cards {'with' if deck.jokers else 'without'} jokers"
    name = "two-faced" if len(deck.sides) > 1 else "special" if deck.counts or deck.kinds else "UNO"
    return f"{deck.packs} {name} decks" if deck.packs else f"{'a' if name == 'special' else 'the'} {name} deck"


def making_up(deck: Deck) -> str:
    """What to take out of each ordinary pack, or add to it; nothing if it is played whole."""
    names: dict[int, list[str]] = {}
    for name in (*RANKS, *JOKER_NAMES) if deck.has_suits else ():
        if (count := deck.counts.get(name, 1)) != 1 and (deck.jokers or name in RANKS):
            names.setdefault(count, []).append(JOKER_NAMES.get(name) or RANK_NAMES.get(name, name))
    return " ".join(
        f"Make up a pack with {count} of each {listing(ranks, 'and')}."
        if count
        else f"Take out every {listing(ranks, 'and')}."
        for count, ranks in sorted(names.items())
    )


def draw_four(deck: Contents) -> str:
    """When a drawing wild may be played, to follow its name."""
    return _DRAW_FOUR[deck.rules.draw_four].format(color=deck.color)


def first_flip(deck: Contents) -> str:
    """What becomes of the first card, to follow "it"."""
    option = deck.rules.first_flip
    stays = {card.kind: may_open(deck.rules, card) for card in deck.sides["light"]}
    kept, returned = ([kind for kind in deck.kinds if stays.get(kind) is way] for way in (True, False))
    if option == "numbers_only" and returned:
        return "is shuffled back " + (f"if it is {deck.any_of(returned)}" if deck.suited else "until it is a number")
    if returned:
        told = f"takes effect, but {'any wild' if option == 'mattel_2001' else deck.any_of(returned)} is shuffled back"
    else:
        told = "takes effect, whatever it is"
    outcomes: dict[str, list[CardKind]] = {}
    for kind in kept:
        outcomes.setdefault(_opening(deck, kind), []).append(kind)
    outcomes.pop("", None)
    return ". ".join([told, *(f"On {deck.any_of(kinds)} {outcome}" for outcome, kinds in outcomes.items())])


def _opening(deck: Contents, kind: CardKind) -> str:
    """What a first card does, where that isn't plain from its effect."""
    option = deck.rules.first_flip
    if kind.flips:
        return "the round starts on the dark side"
    if kind.wild and option == "apply_all" and (kind.draws or kind.skips or kind.reverses):
        return f"the first player names the {deck.color} as if playing it, so {' and '.join(_hits(deck, kind))}"
    if kind.wild:
        return f"the first player names the {deck.color}, then plays"
    if kind.reverses:
        starter = "the player before the dealer" if option == "mattel_2001" and not kind.again else "the dealer"
        return f"{starter} starts, and play goes the other way"
    return "the dealer starts" * kind.again


def draw_until(deck: Contents) -> str:
    """When a draw stops, or nothing if it takes one card."""
    rules = deck.rules
    # A rule that can make a draw go on may not have said how far.
    titles = [rule_title(rule) for rule in rules._hooks.keep_drawing]
    return phrase(rules, "draw_until", f"until a card fits or {listing(titles)} has you stop" if titles else "")


def effect(deck: Contents, kind: CardKind) -> str:
    """What the kind's own fields make it do."""
    naming = [f"name the {deck.color}" if kind.names_color else f"the {deck.color} stays"] * kind.wild
    turning = ["turn both piles and all hands over, and play on that side"] * kind.flips
    return "; ".join([*naming, *turning, *_hits(deck, kind), *["you go again"] * kind.again])


def _hits(deck: Contents, kind: CardKind) -> list[str]:
    deeds = ["play changes direction"] * kind.reverses
    if kind.skips:
        deeds.append("the next player loses a turn" if kind.skips == 1 else f"the next {kind.skips} lose a turn")
    if kind.draws:
        amount = f"{kind.draws:,}"
        if kind.until_color:
            amount = f"{amount}, then " * (kind.draws > 1) + f"until that {deck.color} comes,"
        deeds.append(f"the {'one after' if kind.skips else 'next player'} draws {amount} and loses a turn")
    return deeds


def skips_with_two(kind: CardKind) -> bool:
    return kind.reverses and not (kind.skips or kind.draws or kind.again)


def does(deck: Contents, kind: CardKind) -> str:
    """What a card does, in a sentence: the kind's own, if it has one."""
    if kind.text.strip():
        return sentence(" ".join(kind.text.split()))
    if kind is CardKind.NUMBER:
        return f"Matches by {'suit or rank' if deck.suited else 'color or number'}."
    deeds = [effect(deck, kind)]
    if skips_with_two(kind) and 2 in deck.packs:
        deeds.append("with two players it skips")
    if kind not in deck.rules.deck._all_kinds.values():
        deeds.append("see the house rules")
    return sentence("; ".join(filter(None, deeds)) or "it has no effect of its own")
