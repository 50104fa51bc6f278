"""The four parts of a rule sheet: the quick reference, the cards, the script to read aloud, and the tips."""

from collections import Counter
from collections.abc import Iterator

import attrs

from unoengine import Card, CardKind, Color, Message
from unoengine.display.sheets import wording
from unoengine.display.sheets.contents import Contents, has_face_value, plural, rank_of
from unoengine.display.sheets.wording import phrase, ranges, sentence, spans, with_phrases
from unoengine.model.cards import rank_name
from unoengine.model.messages import Name, capitalized, card_count, every
from unoengine.model.rule import rule_title

Row = tuple[str, ...]

# Ninety seconds at a clear 160 words a minute.
_SCRIPT_WORDS = 240
_POINTER_WORDS = 12
# The share of the words left for cards and house rules that is kept for the house rules.
_HOUSE_SHARE = 0.42
# How the script refers to the cards and house rules that it has no time for: by their names, or by their number.
_TO_CARDS = Message("The sheet explains {names}."), Message("The sheet explains {count} more.")
_TO_RULES = Message("The quick reference explains {names}."), Message("The quick reference explains {count} more.")


@attrs.frozen
class Section:
    """A heading over a table, paragraphs or both."""

    title: str
    header: Row = ()
    rows: tuple[Row, ...] = ()
    paragraphs: tuple[str, ...] = ()
    samples: tuple[Card, ...] = ()  # A card to draw beside each row, or none.
    sample_names: tuple[Row, ...] = ()  # For each of those, its name and its kind's in the sheet's language.
    units: Row = ()  # For each column, how a number in it is shown away from the header, such as "{number} pts".


def quick_reference(deck: Contents) -> Section:
    tell, words = deck.tell, deck.words
    house = [(words.say(rule_title(rule)), wording.rule_entry(rule, words)) for rule in deck.rules.house]
    rows = (*_base_game_rows(deck), *house)
    return Section(tell("Quick reference"), (tell("Topic"), tell("Rule")), rows, _one_pack_note(deck))


def _base_game_rows(deck: Contents) -> Iterator[Row]:
    tell, rules = deck.tell, deck.rules
    yield tell("Players"), f"{deck.words.say(spans(deck.packs))}."
    yield tell("Deck"), _deck(deck)
    deal = Message(
        "{cards} each. The rest are the draw pile: turn one up to start the discards. "
        "Play goes clockwise, from the player after the dealer."
    )
    yield tell("Deal"), tell(deal, cards=card_count(rules.hand_size))
    yield tell("First card"), sentence(wording.first_flip(deck, wording.IT))

    yield tell("Your turn"), _turn(deck)
    yield tell("Drawing"), " ".join(_drawing(deck))
    if deck.actions:
        yield tell("Action cards"), " ".join(_actions(deck))
    if len(deck.sides) > 1:
        yield tell("Sides"), " ".join(_sides(deck))
    if deck.governed:
        topic = deck.words.say(Name(deck.governed[0].label)) if len(deck.governed) == 1 else tell("Drawing wilds")
        yield topic, _draw_four(deck)
    if rules.uno_penalty:
        calling = Message("Call it as you go down to one card. Caught before the next move, you draw {cards}.")
        yield rules.call, tell(calling, cards=card_count(rules.uno_penalty))
    yield tell("Empty pile"), tell("Shuffle all discards but the top one into a new draw pile.")

    scoring = sentence(tell(wording.SCORING[rules.scoring_in_force]))
    yield tell("Scoring"), tell("Play your last card to win the round.") + " " + scoring
    if deck.scored:
        yield tell("Card values"), sentence(deck.values())
    if rules.scoring_in_force == "lowest_wins":
        cap = tell("Or agree on a time cap: then the lowest score wins, not counting an unfinished round.")
    else:
        cap = tell("Or agree on a time cap: then the highest score wins, not counting an unfinished round.")
    yield tell("Match"), f"{sentence(deck.words.say(wording.match_end(rules)))} {cap}"


def _deck(deck: Contents) -> str:
    rules, say = deck.rules, deck.words.say
    tables: dict[int, list[int]] = {}
    for players, packs in deck.packs.items():
        tables.setdefault(packs, []).append(players)
    if rules.deck.packs or (not deck.suited and list(tables) == [1]):
        needs = [card_count(deck.count(deck.cards))]
    else:
        needs = [_packs_for(spans(players), packs, len(rules.cards(players[0]))) for packs, players in tables.items()]
    name = sentence(f"{say(wording.deck_name(rules.deck))}: {'; '.join(map(say, needs))}")
    return " ".join([name, *map(say, wording.making_up(rules.deck))])


def _packs_for(players: object, packs: int, size: int) -> Message:
    in_packs = Message.counted("{count} pack", "{count} packs", packs)
    return Message("{packs} ({size} cards) for {players} players", packs=in_packs, size=size, players=players)


def _turn(deck: Contents) -> str:
    suits = " ".join(color.suit for color in Color)
    matching = Message("suit ({suits}) or rank", suits=suits) if deck.suited else deck.matching
    if not deck.colored:
        return deck.tell("Play any card: they are all wild. Or draw.")
    if not deck.wilds:
        return deck.tell("Play a card that matches the top card's {matching}. Or draw.", matching=matching)
    return deck.tell(
        "Play a card that matches the top card's {matching}, or a wild, which goes on anything and names the color "
        "to match next. Or draw.",
        matching=matching,
    )


def _drawing(deck: Contents) -> Iterator[str]:
    words, until = deck.words, wording.draw_until(deck)
    when, may = phrase(deck.rules, "draw_when"), phrase(deck.rules, "drawn_card")
    if until:
        yield with_phrases(words, Message("You may draw {when}."), when=when)
        yield with_phrases(words, Message("Go on {until}; you {may} play it at once."), until=until, may=may)
    else:
        yield with_phrases(words, Message("You may draw one card, {when}."), when=when)
        yield with_phrases(words, Message("If it fits, you {may} play it at once."), may=may)
    if not deck.rules.auto_pass:
        yield deck.tell("To end your turn with it, pass, whether it fits or not.")
    elif not (until and may == "must"):
        yield deck.tell("Otherwise your turn ends.")


def _actions(deck: Contents) -> Iterator[str]:
    if deck.rules._hooks.holds_penalty:
        yield deck.tell("Each takes effect once, as soon as it is played, unless a house rule lets it be answered.")
    else:
        yield deck.tell("Each takes effect once, as soon as it is played.")
    if deck.scored and any(kind.draws for kind in deck.kinds):
        yield deck.tell("A penalty from the round's last card is still drawn.")
    reversing = [kind for kind in deck.actions if wording.skips_with_two(kind)]
    if reversing and 2 in deck.packs:
        card = deck.any_of(reversing)
        if deck.suited and reversing == [CardKind.REVERSE]:
            card = Message("{card} (Reverse)", card=card)
        yield deck.tell("With two players, {card} skips the other, so you go again.", card=card)


def _sides(deck: Contents) -> Iterator[str]:
    yield deck.tell("Each round starts light. Hold your cards so that only the others see their backs.")
    if flips := [kind for kind in deck.kinds if kind.flips]:
        flipping = Message(
            "On {card}, turn over the discards, the draw pile and every hand, and play on that side. "
            "The new top card has no effect; if it is a wild, whoever flipped names the color."
        )
        yield deck.tell(flipping, card=deck.any_of(flips))
    if deck.scored:
        yield deck.tell("Hands count on the side that the round ends on.")


def _draw_four(deck: Contents) -> str:
    card = deck.any_of(deck.governed) if deck.suited or len(deck.governed) > 1 else wording.IT
    challenge = Message(
        "{card} is a bluff if you hold the color in force. Its victim may challenge and see your hand: "
        "if you bluffed, you draw the penalty; if not, they draw it and 2 more."
    )
    return sentence(deck.tell({**wording.DRAW_FOUR, "challenge": challenge}[deck.rules.draw_four], card=card))


def _one_pack_note(deck: Contents) -> tuple[str, ...]:
    if not deck.suited or len(set(deck.cards)) < len(deck.cards):
        return ()
    if len(deck.kinds.get(CardKind.WILD_DRAW_FOUR, ())) == 1:
        lack = deck.tell("One pack has no twin cards and only one Wild Draw Four, so nobody can jump in or stack a +4.")
    elif deck.governed or deck.rules.offers_off_turn:
        lack = deck.tell("One pack has no twin cards, so nobody can jump in.")
    else:
        return ()
    return (lack + " " + deck.tell("For that, use two packs."),)


def card_mapping(deck: Contents) -> Section:
    tell, scored = deck.tell, deck.scored
    groups: dict[tuple[CardKind, str], list[Card]] = {}
    for kind, cards in deck.kinds.items():
        for card in cards:
            groups.setdefault((kind, _points(deck, card) if scored else ""), []).append(card)
    rows, samples = [], []
    for index, ((kind, points), cards) in enumerate(groups.items()):
        if kind is not CardKind.NUMBER:
            name = deck.label(kind)
        elif deck.rules.deck.plays_as is None:
            name = tell("Number {numbers}", numbers=ranges({card.number or 0 for card in cards}))
        else:
            name = tell("Plain card")
        lead = (_faces(deck, cards), name) if deck.suited else (name, str(deck.count(cards)))
        rows.append((*lead, *[points] * scored, wording.does(deck, kind)))
        samples.append(cards[len(cards) * (index % 4) // 4 + len(cards) // 8])
    second, unit = (tell("Plays as"), "") if deck.suited else (tell("Count"), "×{number}")
    header = (tell("Card"), second, *[tell("Points")] * scored, tell("What it does"))
    units = ("", unit, *[tell("{number} pts")] * scored, "")
    note = " ".join(_suits_notes(deck) if deck.suited else _count_notes(deck))
    title = tell("Card mapping") if deck.suited else tell("The cards")
    names = tuple((deck.words.say(card), deck.words.say(Name(card.kind.label))) for card in samples)
    return Section(title, header, tuple(rows), (note,) if note else (), tuple(samples), names, units)


def _points(deck: Contents, card: Card) -> str:
    is_ace = card.number == card.points == 1
    is_face_value = card.kind is CardKind.NUMBER and (has_face_value(card) or is_ace)
    return deck.tell("Face value") if is_face_value else str(card.points)


def _faces(deck: Contents, cards: list[Card]) -> str:
    ranks, singles, _ = deck.grouped_by_face(cards)
    if cards[0].is_wild:
        names = [every([*map(plural, ranks), *singles])] if ranks or singles else []
    else:
        pips = ranges(int(rank) for rank in ranks if rank.isdigit())
        names = [*(rank_name(rank) for rank in ranks if not rank.isdigit()), *filter(None, [pips]), *singles]
    if extra := sum(not card.is_regular for card in cards):
        names.append(Message.counted("{count} extra card", "{count} extra cards", extra))
    return capitalized(deck.words.say(tuple(names)))


def _count_notes(deck: Contents) -> Iterator[str]:
    if len(deck.sides) > 1:
        yield deck.tell(
            "The light side is red, yellow, green and blue; the dark side is pink ●, teal ▲, orange ■ and purple ✚. "
            "Counts are for one side."
        )
    if len(set(deck.packs.values())) > 1:
        yield deck.tell("Counts are for the smallest table.")
    copies = Counter(card.number for card in deck.cards if card.color is Color.RED and card.number is not None)
    if copies and any(map(str.isdigit, deck.rules.deck.counts)):
        by_count = {n: ranges(x for x in copies if copies[x] == n) for n in sorted(set(copies.values()))}
        each = [
            deck.tell(Message.counted("{count} copy of {numbers}", "{count} copies of {numbers}", n, numbers=numbers))
            for n, numbers in by_count.items()
        ]
        yield deck.tell("Each color has {copies}.", copies="; ".join(each))


def _suits_notes(deck: Contents) -> Iterator[str]:
    if not deck.colored:
        return
    if deck.rules.deck.plays_as is None:
        yield deck.tell("Diamonds are red, hearts are yellow, clubs are green and spades are blue.")
    yield deck.tell("Match the symbols {suits}, not the ink.", suits=" ".join(color.suit for color in Color))
    if any(card.is_wild and rank_of(card) for card in deck.cards):
        yield deck.tell("A card that plays as a wild loses its suit and rank.")
    roles = {(rank_of(card), card.symbol) for card in deck.cards if rank_of(card) and not card.is_wild}
    if any(len(set(column)) < len(roles) for column in zip(*roles, strict=True)):
        yield deck.tell("An action card matches by its suit or by what it plays as, and not by its rank.")


def teach_script(deck: Contents) -> Section:
    """The turn and the end are always told. Cards, then house rules, are told while there is time."""
    rules, words = deck.rules, deck.words
    opening, ending = _script_opening(deck), _script_ending(deck)
    room = _SCRIPT_WORDS - _word_count(opening, ending)
    # First the rules that answer a penalty, and last those that the script has touched on.
    hooks, touched = rules._hooks, (*rules._hooks.sheet_wording, *rules._hooks.deck)
    ordered = sorted(rules.house, key=lambda rule: (rule in touched, rule not in hooks.holds_penalty))
    house = [(title := rule_title(rule), f"{words.say(title)}: {wording.rule_entry(rule, words)}") for rule in ordered]
    kept_back = min(_word_count(*(said for _, said in house)) + 3, int(_HOUSE_SHARE * room)) if house else 0
    cards_told = _as_time_allows(deck, list(_card_sentences(deck)), room - kept_back, _TO_CARDS)
    lead = deck.tell(Message.counted("Our house rule.", "Our house rules.", len(house)))
    house_told = _as_time_allows(deck, house, room - _word_count(cards_told, lead), _TO_RULES)
    paragraphs = [opening, cards_told, house_told and f"{lead} {house_told}", ending]
    return Section(deck.tell("Teach it in 90 seconds"), paragraphs=tuple(filter(None, paragraphs)))


def _word_count(*texts: str) -> int:
    return sum(len(text.split()) for text in texts)


def _as_time_allows(deck: Contents, entries: list[tuple[Message, str]], room: int, pointers: tuple[str, str]) -> str:
    """As many of the named sentences as fit in that many words, and a pointer to the rest."""
    if _word_count(*(said for _, said in entries)) > room:
        room -= _POINTER_WORDS
    told: list[str] = []
    rest: list[Message] = []
    for name, said in entries:
        if _word_count(*told, said) <= room:
            told.append(said)
        else:
            rest.append(name)
    if rest:
        named = deck.words.say(every(rest))
        told.append(deck.tell(pointers[_word_count(named) > 8], names=named, count=len(rest)))
    return " ".join(told)


def _script_opening(deck: Contents) -> str:
    goal = deck.tell("Be the first to get rid of your {cards}.", cards=card_count(deck.rules.hand_size))
    if not deck.colored:
        return goal + " " + deck.tell("On your turn, play any one of them.")
    turn = deck.tell("On your turn, play one that matches the top card's {matching}.", matching=deck.matching)
    until, may = wording.draw_until(deck), phrase(deck.rules, "drawn_card")
    if until:
        draw = with_phrases(deck.words, Message("If you can't, draw {until}; you {may} play it."), until=until, may=may)
    else:
        draw = with_phrases(deck.words, Message("If you can't, draw one; if it fits, you {may} play it."), may=may)
    return f"{goal} {turn} {draw}"


def _card_sentences(deck: Contents) -> Iterator[tuple[Message, str]]:
    """The name and the sentence of each kind of card that does something."""
    tell = deck.tell
    plain = [k for k in deck.kinds if not (k.skips or k.reverses or k.again or k.flips or k.until_color or k.text)]
    pluses = [kind for kind in plain if kind.symbol == f"+{kind.draws}" and kind.names_color]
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
            effect = wording.does(deck, kind)
        else:
            key = Message("{card} goes on anything: {effect}") if is_wild else Message("after {card}, {effect}")
            effect = wording.effect(deck, kind)
        if effect and kind not in told:
            yield Name(kind.label), sentence(tell(key, card=deck.any_of([kind]), effect=effect))
    card = deck.any_of(deck.governed)
    if deck.governed and deck.rules.draw_four == "restricted":
        yield Message("when to play one"), tell("Play {card} only when you can't match the color.", card=card)
    elif deck.governed and deck.rules.draw_four == "challenge":
        key = Message("{card} may be challenged: if you held the color, you draw instead; if not, they draw 2 extra")
        yield Message("challenges"), sentence(tell(key, card=card))


def _script_ending(deck: Contents) -> str:
    rules, scoring = deck.rules, deck.rules.scoring_in_force
    call = Message('Down to one card? Say "{call}!" If you\'re caught silent, draw {count}.')
    told = [deck.tell(call, call=rules.call, count=rules.uno_penalty)] * bool(rules.uno_penalty)
    values = deck.values(short=True)
    values = f": {values}" if deck.scored and _word_count(values) <= 50 else ""
    ends = (deck.tell(wording.SCORING[scoring]) + values, deck.words.say(wording.match_end(rules)))
    return " ".join([*told, *map(sentence, ends)])


def tips(deck: Contents) -> Section:
    return Section(deck.tell("Tips"), (deck.tell("Tip"), deck.tell("How")), tuple(_tips(deck)))


def _tips(deck: Contents) -> Iterator[Row]:
    tell = deck.tell
    yield tell("Agree on the rules"), tell("Settle on one ruleset before shuffling.")
    if deck.suited:
        yield tell("Announce the mapping"), tell("Before the deal, tell everyone what each card plays as.")
    if deck.colored and deck.wilds:
        if deck.suited:
            yield tell("Say the suit aloud"), tell("A wild doesn't show the suit that you name.")
        yield tell("Hold your wilds"), tell("They go on anything, so keep them for when you are stuck.")
    if deck.colored:
        how = Message(
            "When you can change the color, pick the one you hold most of. "
            "Change it above all when an opponent is close to {call}."
        )
        yield tell("Go to your long color"), tell(how, call=deck.rules.call)
    if stoppers := [kind for kind in deck.actions if kind.skips or kind.draws]:
        yield tell("Save an attack"), tell("Keep {card} for whoever is about to go out.", card=deck.any_of(stoppers))
    if deck.scored and len({card.points for card in deck.cards}) > 1:
        yield tell("Shed high cards early"), tell("What you still hold when someone goes out counts against you.")
