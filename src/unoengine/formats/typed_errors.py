"""Text that names no move: whether it was meant as one, and what to tell whoever typed it."""

import re

from unoengine.language.card_text import no_such_card, without_slips
from unoengine.language.catalogs import Catalog
from unoengine.language.phrases import cards_meant
from unoengine.language.seat_text import NUMBER, nobody_called, seat_named
from unoengine.language.words import VERB_WORDS, Meanings, is_slip, parts_of, plain, tokens, vocabulary, without_call
from unoengine.model.actions import VERBS, Do
from unoengine.model.cards import SUITED_FACES
from unoengine.model.errors import NotationError, brief, nearest, suggestion
from unoengine.model.messages import Message
from unoengine.model.state import Shared

_LIKE_A_MOVE = re.compile(rf"(\d+ )?do (?!it|you)[a-z]+|[A-Za-z]\+?\d+|\+\d+|{'|'.join(SUITED_FACES)}")


def is_chatter(text: str, table: Shared, language: Catalog) -> bool:
    """Whether it is only talk. A move gone wrong has a word of the game, and at most one that is foreign to it."""
    if _LIKE_A_MOVE.fullmatch(text.strip()):
        return False
    if "?" in text:
        return True
    moves = [move.name for rule in table.rules.house for move in rule.own_actions or () if isinstance(move, Do)]
    verbs = [*VERBS.values(), *tokens(" ".join([*moves, *(language.say(Message(move)) for move in moves)]))]
    known: dict[str, Meanings] = {verb: {"verb": {verb}} for verb in verbs}
    known = {word: parts for word, parts in (known | vocabulary(language)).items() if parts.get("verb") != {"do"}}
    telling = {word for word, parts in known.items() if parts.keys() - {"filler", "change", "also"}}
    names = tokens(" ".join(table.players))
    words = [word for word in tokens(text) if word.isdigit() or (word.isalpha() and len(word) > 1)]
    clues = [word for word in words if word in telling]
    foreign = [word for word in words if word not in known and word not in names and word.isalpha()]
    # "Nice" is a slip for "nine" only beside a color.
    has_color = any("color" in known[word] for word in clues)
    targets = [word for word in telling if word.isalpha() and (has_color or "rank" not in known[word])]
    if all(any(is_slip(word, target) for target in targets) for word in foreign):
        return not (clues or foreign)
    first = known.get(words[0], {})
    opens_a_move = (
        first.get("verb", set()) & {"play", "catch", "choose", "join", "leave", "rejoin"}
        or "color" in first
        or any(card.is_wild for card in first.get("kind", ()))
        or (clues and nearest(words[0], table.players, cutoff=0.75) and words[0] in foreign)
    )
    return len(foreign) > 1 or not (opens_a_move or len(clues) > 1)


def why_unread(words: list[str], table: Shared, language: Catalog) -> NotationError:
    """The error that helps most."""
    text, first, rest = " ".join(words), words[0], words[1:]
    card = " ".join(rest) if plain(first) == "play" else text
    wild, _, last = without_call(card)[0].rpartition(" ")
    if "color" not in parts_of(last, language) and any(each.is_wild for each in cards_meant(wild, language)):
        advice = suggestion(last, [language.say(color) for color in table.colors])
        return NotationError(Message("{text} isn't a color. {advice}", text=brief(last), advice=advice))
    if card != text:
        return NotationError(no_such_card(card, language))

    is_named, is_unknown = seat_named(table, first) is not None, not parts_of(first, language)
    usual = [[*language.typed(listed), verb][0] for verb, listed in VERB_WORDS.items() if verb != "do"]
    close = nearest(first, usual, cutoff=0.7)
    if not close and "color" in parts_of(mended := without_slips(first, language), language):
        close = mended if any(each.is_wild for each in cards_meant(" ".join(rest), language)) else None
    if is_unknown and close:
        advice = Message("Did you mean {text}?", text=brief(" ".join([close, *rest])))
        return NotationError(Message("{text} isn't an action. {advice}", text=brief(text), advice=advice))
    if rest and (plain(rest[0]) in VERBS.values() or len(cards_meant(" ".join(rest), language, in_a_play=True)) == 1):
        if is_named or NUMBER.fullmatch(first):
            return NotationError(Message("Name the seat only once, without {text}.", text=brief(first)))
        if is_unknown and (first.istitle() or nearest(first, table.players)):
            return nobody_called(table, first)
    if is_named and not rest:
        return NotationError(Message("Say what {name} does, as in '{name} draw'.", name=first))
    others = Message("Other actions: draw, pass, accept, challenge, choose, uno, catch or next.")
    return NotationError(Message("{problem} {advice}", problem=no_such_card(text, language), advice=others))
