"""The base game in a player's words, true of the deck at hand."""

from __future__ import annotations

from unoengine import CardKind
from unoengine.display.contents import Contents
from unoengine.display.wording import phrase, rule_title, sentence
from unoengine.engine.deal import may_open
from unoengine.model.errors import listing

_DRAW_FOUR = {
    "restricted": "may be played only by a player who holds no card of the {color} in force",
    "challenge": "may be played as a bluff, and its victim may challenge it",
    "free": "may be played on any turn and can't be challenged",
    "plain_wild": "counts as a plain Wild",
}


def draw_four(deck: Contents) -> str:
    """When a drawing wild may be played, to follow its name."""
    return _DRAW_FOUR[deck.rules.draw_four].format(color=deck.color)


def first_flip(deck: Contents) -> str:
    """What becomes of the first card, to follow "it"."""
    option = deck.rules.first_flip
    if option == "numbers_only":
        return f"is shuffled back until it is {'an ordinary card' if deck.suited else 'a number'}"
    kept = [kind for kind, cards in deck.kinds.items() if may_open(deck.rules, cards[0])]
    returned = [kind for kind in deck.kinds if kind not in kept]
    if returned:
        told = f"takes effect, but {'any wild' if option == 'mattel_2001' else deck.any_of(returned)} is shuffled back"
    else:
        told = "takes effect, whatever it is"
    if reversing := [kind for kind in kept if kind.reverses and not kind.wild]:
        starter = "the player before the dealer" if option == "mattel_2001" else "the dealer"
        told += f". On {deck.any_of(reversing)} {starter} starts, and play goes the other way"
    if plain := [kind for kind in kept if kind.wild and not kind.draws]:
        told += f". On {deck.any_of(plain)} the first player names the {deck.color}, then plays"
    for kind in kept:
        if kind.wild and kind.draws:
            told += f". {sentence(deck.any_of([kind]))[:-1]} counts as the first player's play: {effect(deck, kind)}"
    return told


def draw_until(deck: Contents) -> str:
    """When a draw stops, or nothing if it takes one card."""
    rules = deck.rules
    # A rule that can make a draw go on may not have said how far.
    titles = [rule_title(rule) for rule in rules._hooks.keep_drawing]
    return phrase(rules, "draw_until", f"until a card fits or {listing(titles)} has you stop" if titles else "")


def effect(deck: Contents, kind: CardKind) -> str:
    """What the kind's own fields make it do. Anything more is its house rule's to tell."""
    deeds = [f"name the {deck.color}"] * kind.wild + ["play changes direction"] * kind.reverses
    if kind.skips:
        deeds.append("the next player loses a turn" if kind.skips == 1 else f"the next {kind.skips} lose a turn")
    if kind.draws:
        deeds.append(f"the {'one after' if kind.skips else 'next player'} draws {kind.draws} and loses a turn")
    return "; ".join(deeds)
