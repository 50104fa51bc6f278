"""Each part of a ruleset in a player's words, true of the deck at hand."""

from collections import Counter
from collections.abc import Iterable, Mapping

from unoengine import CardKind, Deck, Message, Rule, RuleError, Ruleset
from unoengine.display.sheets.contents import Contents
from unoengine.language.catalogs import Catalog
from unoengine.model.arguments import arguments_of
from unoengine.model.cards import JOKER_NAMES, RANKS, SUITED_FACES, card_name, rank_name
from unoengine.model.decks import one_pack
from unoengine.model.errors import brief
from unoengine.model.hooks import call
from unoengine.model.messages import PLACEHOLDER, as_message, capitalized, either, every
from unoengine.model.rule import rule_title
from unoengine.model.ruleset import may_open

SCORING = {
    "winner_takes": Message("the round's winner scores the cards left in all other hands"),
    "lowest_wins": Message("everyone scores the cards left in their own hand"),
    "rounds_won": Message("the round's winner scores 1"),
}
_USUAL_PHRASES = {"draw_when": Message("even if you could play"), "drawn_card": Message("may")}

IT = Message("it")
DRAW_FOUR = {
    "restricted": Message("{card} may be played only by a player who holds no card of the color in force"),
    "challenge": Message("{card} may be played as a bluff, and its victim may challenge it"),
    "free": Message("{card} may be played on any turn and can't be challenged"),
    "plain_wild": Message("{card} counts as a plain Wild"),
}
# The next player's draw, and that of the one after a skip.
_DRAWS = (
    Message("the next player draws {count:,} and loses a turn"),
    Message("the one after draws {count:,} and loses a turn"),
)
_DRAWS_UNTIL = (
    Message("the next player draws until that color comes, and loses a turn"),
    Message("the one after draws until that color comes, and loses a turn"),
)
_DRAWS_THEN_UNTIL = (
    Message("the next player draws {count:,}, then until that color comes, and loses a turn"),
    Message("the one after draws {count:,}, then until that color comes, and loses a turn"),
)


def sentence(clause: str) -> str:
    return capitalized(clause) + ("" if clause.endswith((".", "!", "?")) else ".")


def spans(numbers: Iterable[int]) -> object:
    """Numbers with their runs joined: "2 to 7", "4, 6 or 8"."""
    return either(_runs(numbers, Message("{first} to {last}")))


def ranges(numbers: Iterable[int]) -> str:
    """Numbers with their runs joined, for a table's cell: "2-4, 6"."""
    return ", ".join(map(str, _runs(numbers, "{first}-{last}")))


def _runs(numbers: Iterable[int], key: str) -> list[object]:
    runs: list[list[int]] = []
    for number in sorted(numbers):
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    return [part for run in runs for part in ([Message(key, first=run[0], last=run[-1])] if len(run) > 2 else run)]


def phrase(rules: Ruleset, key: str) -> Message:
    """A phrase of the sheet, as the house rules in force would have it. It is empty if the base game has none."""
    for rule in rules._hooks.sheet_wording:
        phrases = call(rule, "sheet_wording", rules)
        if not isinstance(phrases, Mapping) or not all(isinstance(text, str) for text in phrases.values()):
            raise RuleError(rule.name, f"must return a mapping to text from sheet_wording, not {brief(phrases)}.")
        if key in phrases:
            return as_message(phrases[key])
    return _USUAL_PHRASES.get(key, Message(""))


def with_phrases(words: Catalog, key: str, **phrases: Message) -> str:
    """A sentence with phrases of `sheet_wording` in it, which is looked up whole, phrases and all.

    If the language lacks it, it is made from the translations of its phrases, and if it lacks those, it is English.
    """
    whole = PLACEHOLDER.sub(lambda found: phrases[found[1]].key, key)
    if words.gettext(whole) != whole:
        return words.say(Message(whole, **{name: it for each in phrases.values() for name, it in each.details.items()}))
    message = Message(key, **phrases)
    return words.say(message) if all(words.say(each) != each for each in phrases.values()) else str(message)


def rule_text(rule: Rule, words: Catalog) -> str:
    """What the rule says of itself."""
    text = call(rule, "describe", words.rules)
    if not isinstance(text, str):
        raise RuleError(rule.name, f"must return text from describe, not {brief(text)}.")
    return " ".join(words.say(as_message(text)).split()) or words.say(Message("This house rule is in force."))


def rule_entry(rule: Rule, words: Catalog) -> str:
    """The rule's text, with its options if it has only its docstring, which can't know them."""
    options = arguments_of(rule) if type(rule).describe is Rule.describe else {}
    settings = "; ".join(f"{words.say(option_name(name))}: {value}" for name, value in options.items())
    return rule_text(rule, words) + (f" ({sentence(settings)})" if settings else "")


def option_name(name: str) -> Message:
    return Message(name.replace("_", " "))


def match_end(rules: Ruleset) -> Message:
    scoring, target = rules.scoring_in_force, rules.target
    if own := phrase(rules, "match_end"):
        return own
    if scoring == "rounds_won":
        rounds = Message.counted("{count:,} round", "{count:,} rounds", target)
        return Message("the first to win {rounds} wins the match", rounds=rounds)
    if target == 1:
        return Message("one round is the whole match, unless nobody scores")
    if scoring == "lowest_wins":
        return Message("when someone reaches {target:,} points, the lowest score wins", target=target)
    return Message("the first to {target:,} points wins the match", target=target)


def deck_name(deck: Deck) -> Message:
    packs = deck.packs or 1
    if deck.has_suits:
        name = Message("ordinary playing cards with jokers")
        name = name if deck.jokers else Message("ordinary playing cards without jokers")
        in_packs = Message.counted("{count} pack of {cards}", "{count} packs of {cards}", packs, cards=name)
        return in_packs if deck.packs else name
    if len(deck.sides) > 1:
        return Message.counted("the two-faced deck", "{count} two-faced decks", packs)
    if deck.counts or deck.kinds:
        return Message.counted("a special deck", "{count} special decks", packs)
    return Message.counted("the UNO deck", "{count} UNO decks", packs)


def making_up(deck: Deck) -> list[Message]:
    """What to take out of each ordinary pack, or add to it; nothing if it is played whole."""
    if not deck.has_suits:
        return []
    copies = Counter(card.face for card in one_pack(deck))
    names: dict[int, list[Message]] = {}
    for rank in (*RANKS, *(JOKER_NAMES if deck.jokers else ())):
        faces = [face for face in SUITED_FACES if face[:-1] == rank] or [rank]
        if rank in RANKS and len({copies[face] for face in faces}) == 1:
            names.setdefault(copies[faces[0]], []).append(rank_name(rank))
        else:
            for face in faces:
                names.setdefault(copies[face], []).append(card_name(face))
    keys = Message("Take out every {cards}."), Message("Make up a pack with {count} of each {cards}.")
    return [Message(keys[n > 0], count=n, cards=every(cards)) for n, cards in sorted(names.items()) if n != 1]


def first_flip(deck: Contents, card: Message) -> str:
    """What becomes of the first card, which is called `card`. It lacks its capital and its last period."""
    option = deck.rules.first_flip
    stays = {face.kind: may_open(deck.rules, face) for face in deck.sides["light"]}
    kept, returned = ([kind for kind in deck.kinds if stays.get(kind) is way] for way in (True, False))
    if not returned:
        key = Message("{card} takes effect, whatever it is")
    elif option == "numbers_only" and deck.suited:
        key = Message("{card} is shuffled back if it is {kinds}")
    elif option == "numbers_only":
        key = Message("{card} is shuffled back until it is a number")
    elif option == "mattel_2001":
        key = Message("{card} takes effect, but any wild is shuffled back")
    else:
        key = Message("{card} takes effect, but {kinds} is shuffled back")
    outcomes: dict[tuple[str, object], list[CardKind]] = {}
    for kind in kept:
        if outcome := _as_first_card(deck, kind):
            hits = every(_effects_on_turns(deck, kind)) if "{hits}" in outcome else ""
            outcomes.setdefault((outcome, hits), []).append(kind)
    told = [deck.tell(outcome, kinds=deck.any_of(kinds), hits=hits) for (outcome, hits), kinds in outcomes.items()]
    return ". ".join([deck.tell(key, card=card, kinds=deck.any_of(returned)), *told])


def _as_first_card(deck: Contents, kind: CardKind) -> str:
    """What a first card does, where that isn't plain from its effect."""
    option = deck.rules.first_flip
    if kind.flips:
        return Message("On {kinds} the round starts on the dark side")
    if kind.wild and option == "apply_all" and (kind.draws or kind.skips or kind.reverses):
        if not deck.colored:
            return Message("On {kinds} it is as if the first player had played it, so {hits}")
        return Message("On {kinds} the first player names the color as if playing it, so {hits}")
    if kind.wild:
        return Message("On {kinds} the first player names the color, then plays") if deck.colored else ""
    if kind.reverses and option == "mattel_2001" and not kind.again:
        return Message("On {kinds} the player before the dealer starts, and play goes the other way")
    if kind.reverses:
        return Message("On {kinds} the dealer starts, and play goes the other way")
    return Message("On {kinds} the dealer starts") if kind.again else ""


def draw_until(deck: Contents) -> Message:
    """When a draw stops, or nothing if it takes one card."""
    until, titles = phrase(deck.rules, "draw_until"), [*map(rule_title, deck.rules._hooks.keep_drawing)]
    if titles and not until:  # A rule that can make a draw go on may not have said how far.
        return Message("until a card fits or {rules} has you stop", rules=either(titles))
    return until


def effect(deck: Contents, kind: CardKind) -> str:
    """What the kind's own fields make it do, in a clause for each."""
    deeds = []
    if kind.wild and deck.colored:
        deeds.append(deck.tell("name the color") if kind.names_color else deck.tell("the color stays"))
    if kind.flips:
        deeds.append(deck.tell("turn both piles and all hands over, and play on that side"))
    return "; ".join([*deeds, *_effects_on_turns(deck, kind), *[deck.tell("you go again")] * kind.again])


def _effects_on_turns(deck: Contents, kind: CardKind) -> list[str]:
    deeds = [deck.tell("play changes direction")] * kind.reverses
    if kind.skips:
        skipped = Message.counted("the next player loses a turn", "the next {count} lose a turn", kind.skips)
        deeds.append(deck.tell(skipped))
    if kind.draws:
        keys = _DRAWS if not kind.until_color else _DRAWS_THEN_UNTIL if kind.draws > 1 else _DRAWS_UNTIL
        deeds.append(deck.tell(keys[kind.skips > 0], count=kind.draws))
    return deeds


def skips_with_two(kind: CardKind) -> bool:
    return kind.reverses and not (kind.skips or kind.draws or kind.again)


def does(deck: Contents, kind: CardKind) -> str:
    """What a card does, in a sentence: the kind's own, if it has one."""
    if kind.text.strip():
        return sentence(" ".join(deck.words.say(Message(kind.text)).split()))
    if kind is CardKind.NUMBER:
        return deck.tell("Matches by suit or rank.") if deck.suited else deck.tell("Matches by color or number.")
    deeds = [effect(deck, kind)]
    if skips_with_two(kind) and 2 in deck.packs:
        deeds.append(deck.tell("with two players it skips"))
    if kind not in deck.rules.deck._all_kinds.values():
        deeds.append(deck.tell("see the house rules"))
    return sentence("; ".join(filter(None, deeds)) or deck.tell("it has no effect of its own"))
