"""The teach script: the game in 90 seconds, to read aloud."""

from __future__ import annotations

from collections.abc import Iterator

from unoengine import CardKind, Message
from unoengine.display import clauses, wording
from unoengine.display.contents import Contents
from unoengine.display.sections import Section
from unoengine.display.wording import phrase, sentence, with_phrases
from unoengine.model.messages import Name, card_count, every
from unoengine.model.rule import rule_title

# Ninety seconds at a clear 160 words a minute.
_WORDS = 240
_POINTER_WORDS = 12
# Of the time that is left for the cards and the house rules, what the rules can count on.
_HOUSE_SHARE = 0.42
# What points to the cards and to the house rules that there is no time for: by name, or by number.
_TO_CARDS = Message("The sheet explains {names}."), Message("The sheet explains {count} more.")
_TO_RULES = Message("The quick reference explains {names}."), Message("The quick reference explains {count} more.")


def teach_script(deck: Contents) -> Section:
    """The turn and the end are always told. Cards, then house rules, are told while there is time."""
    rules, words = deck.rules, deck.words
    opening, ending = _opening(deck), _ending(deck)
    room = _WORDS - _words(opening, ending)
    # First the rules that answer a penalty, and last those that the script has touched on.
    hooks, touched = rules._hooks, (*rules._hooks.sheet_wording, *rules._hooks.deck)
    house = [
        (title := rule_title(rule), f"{words.say(title)}: {wording.rule_entry(rule, words)}")
        for rule in sorted(rules.house, key=lambda rule: (rule in touched, rule not in hooks.holds_penalty))
    ]
    kept_back = min(_words(*(said for _, said in house)) + 3, int(_HOUSE_SHARE * room)) if house else 0
    cards_told = _as_time_allows(deck, list(_cards(deck)), room - kept_back, _TO_CARDS)
    lead = deck.tell(Message.counted("Our house rule.", "Our house rules.", len(house)))
    house_told = _as_time_allows(deck, house, room - _words(cards_told, lead), _TO_RULES)
    paragraphs = [opening, cards_told, house_told and f"{lead} {house_told}", ending]
    return Section(deck.tell("Teach it in 90 seconds"), paragraphs=tuple(filter(None, paragraphs)))


def _words(*texts: str) -> int:
    return sum(len(text.split()) for text in texts)


def _as_time_allows(deck: Contents, entries: list[tuple[Message, str]], room: int, pointers: tuple[str, str]) -> str:
    """As many of the named sentences as fit in that many words, and a pointer to the rest."""
    if _words(*(said for _, said in entries)) > room:
        room -= _POINTER_WORDS
    told: list[str] = []
    rest: list[Message] = []
    for name, said in entries:
        if _words(*told, said) <= room:
            told.append(said)
        else:
            rest.append(name)
    if rest:
        named = deck.words.say(every(rest))
        told.append(deck.tell(pointers[_words(named) > 8], names=named, count=len(rest)))
    return " ".join(told)


def _opening(deck: Contents) -> str:
    goal = deck.tell("Be the first to get rid of your {cards}.", cards=card_count(deck.rules.hand_size))
    if not deck.colored:
        return goal + " " + deck.tell("On your turn, play any one of them.")
    turn = deck.tell("On your turn, play one that matches the top card's {matching}.", matching=deck.matching)
    until, may = clauses.draw_until(deck), phrase(deck.rules, "drawn_card")
    if until:
        draw = with_phrases(deck.words, Message("If you can't, draw {until}; you {may} play it."), until=until, may=may)
    else:
        draw = with_phrases(deck.words, Message("If you can't, draw one; if it fits, you {may} play it."), may=may)
    return f"{goal} {turn} {draw}"


def _cards(deck: Contents) -> Iterator[tuple[Message, str]]:
    """The name and the sentence of each kind of card that does something."""
    tell = deck.tell
    pluses = [kind for kind in deck.kinds if kind.symbol == f"+{kind.draws}" and _only_draws(kind)]
    told: list[CardKind] = []
    if len(pluses) > 2 and not deck.suited:
        told += pluses
        said = tell("After a card with a plus, the next player draws that many and loses a turn.")
        yield Message("the plus cards"), said
        if deck.colored and any(kind.wild for kind in pluses):
            told += [kind for kind in deck.wilds if kind is CardKind.WILD]
            if all(kind.names_color for kind in deck.wilds):
                yield Message("the wilds"), tell("Any wild goes on anything: name the color.")
            else:
                yield Message("the wilds"), tell("Any wild goes on anything: with most, name the color.")
    for kind in sorted(deck.kinds, key=lambda kind: not kind.flips):
        is_wild = kind.wild and deck.colored
        if kind.text.strip():
            key = Message("{card} is wild: {effect}") if is_wild else Message("{card}: {effect}")
            effect = clauses.does(deck, kind)
        else:
            key = Message("{card} goes on anything: {effect}") if is_wild else Message("after {card}, {effect}")
            effect = clauses.effect(deck, kind)
        if effect and kind not in told:
            yield Name(kind.label), sentence(tell(key, card=deck.any_of([kind]), effect=effect))
    card = deck.any_of(deck.governed)
    if deck.governed and deck.rules.draw_four == "restricted":
        yield Message("when to play one"), tell("Play {card} only when you can't match the color.", card=card)
    elif deck.governed and deck.rules.draw_four == "challenge":
        key = Message("{card} may be challenged: if you held the color, you draw instead; if not, they draw 2 extra")
        yield Message("challenges"), sentence(tell(key, card=card))


def _only_draws(kind: CardKind) -> bool:
    others = (kind.skips, kind.reverses, kind.again, kind.flips, kind.until_color, kind.text, not kind.names_color)
    return not any(others)


def _ending(deck: Contents) -> str:
    rules, scoring = deck.rules, deck.rules.scoring_in_force
    call = Message('Down to one card? Say "{call}!" If you\'re caught silent, draw {count}.')
    told = [deck.tell(call, call=rules.call, count=rules.uno_penalty)] * bool(rules.uno_penalty)
    values = deck.values(short=True)
    values = f": {values}" if scoring != "rounds_won" and _words(values) <= 50 else ""
    ends = (deck.tell(wording.SCORING[scoring]) + values, deck.words.say(wording.match_end(rules)))
    return " ".join([*told, *map(sentence, ends)])
