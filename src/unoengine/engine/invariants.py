"""Whether a loaded state or view is one that the engine could go on from.

Every check here holds for any state that play can reach, whatever its house rules do. A check that some verb
could break is made only if every rule's `only_verbs` leaves that verb out.
"""

import contextlib
import itertools
import operator
from collections import Counter
from collections.abc import Iterable, Sequence

import attrs

from unoengine.engine.legal.legality import legal_actions
from unoengine.engine.legal.plugins import is_plain_label
from unoengine.engine.play.deal import check_can_open
from unoengine.model.actions import HOST_ACTIONS, Catch, Prompt, SeatAction
from unoengine.model.cards import Card, Color
from unoengine.model.errors import BadData, SetupError, at, brief, listing
from unoengine.model.events import Event, HandsCounted, Reversed, RoundEnded
from unoengine.model.hooks import call
from unoengine.model.names import name_key, name_problem
from unoengine.model.phases import CHOOSE, DRAWN, LEFT, MATCH_OVER, PENALTY, PLAY, PLAYING, ROUND_OVER
from unoengine.model.rule import Rule
from unoengine.model.state import Shared, State, View, saved_name

# Each skip is carried out one at a time, so a huge count would hang the next action.
MAX_SKIPS = 10_000

_SEAT_FIELDS = {"seat", "target", "to", "source", "dealer", "winner", "first_out"}
_SEAT_FIELDS |= {"seats", "winners", "places", "knocked_out"}
_CLEARED_AFTER_A_ROUND = operator.attrgetter(
    *("pending_draw", "penalty_from", "penalty_card", "challenge_color", "exposed", "drawn_card", "turn_kept"),
    *("_retired", "_found_no_card", "_prompts", "_resume", "_ending", "_next", "_skips"),
)(attrs.fields(Shared))


def check_state(state: State) -> None:
    _check_shared(state, [len(hand) for hand in state.hands], "hands")
    _check_cards(state, [*state.draw_pile, *itertools.chain(*state.hands)], hidden=0)
    _check_piles(state, len(state.draw_pile))
    _need(state._shuffles >= 0, "shuffles", "It can't be negative.")
    for name in state.rules_used:
        _in_force(state, name, "rules_used")
    _check_own_cards(state, dict(enumerate(state.hands)))
    if state._hand_at_play:
        _need(state.challenge_color, "hand_at_draw_four", "It must be empty, since nothing can be challenged.")
        _in_deck(state, state._hand_at_play, "hand_at_draw_four")
    worths = state._points_at_first_out
    played_on = bool(state.is_round_live and state.places)
    _need((worths is not None) == played_on, "points_at_first_out", "It is set only while others play for places.")
    if worths is not None:
        _one_each(state, worths, "points_at_first_out")
        _need(min(worths) >= 0, "points_at_first_out", "A hand's worth can't be negative.")
    _seats(state, dict(state._owed), "owed")
    for seat, points in state._owed:
        _need(state.status[seat] is LEFT and points >= 0, "owed", "Only a seat that left can owe, and no less than 0.")
    _check_backs(state)
    _ask_rules(state)
    if _never(state) and not state.is_over:
        for seat in state.in_play:
            at("memory", legal_actions, state, seat)
        _need(legal_actions(state), "turn", f"Seat {state.turn} would have no legal action.")


def check_view(view: View) -> None:
    _check_shared(view, view.hand_sizes, "hand_sizes")
    _seats(view, [view.seat], "seat")
    _need(view.draw_size >= 0, "draw_size", "It can't be negative.")
    size = 0 if view.seat is None else view.hand_sizes[view.seat]
    _need(len(view.hand) == size, "hand", f"It has {len(view.hand)} cards, but hand_sizes makes it {size}.")
    own = {} if view.seat is None else {view.seat: view.hand}
    shown = dict(enumerate(view.shown_hands))
    if view.is_round_live:
        may_show = view._open or view.rules._hooks.lies_open
        _need(may_show or not shown, "shown_hands", "Hands aren't shown until the round is over.")
        _one_each(view, view.shown_hands or view.players, "shown_hands")
        shown = {seat: hand for seat, hand in shown.items() if hand}
        sizes_agree = all(len(hand) == view.hand_sizes[seat] for seat, hand in shown.items())
    else:
        sizes_agree = tuple(map(len, view.shown_hands)) == view.hand_sizes
    hands_agree = all(shown.get(seat, hand) == hand for seat, hand in own.items())
    _need(sizes_agree and hands_agree, "shown_hands", "They don't agree with hand and hand_sizes.")
    cards = [card for hand in (own | shown).values() for card in hand]
    _check_cards(view, cards, hidden=view.draw_size + sum(view.hand_sizes) - len(cards))
    _check_piles(view, view.draw_size)
    _check_own_cards(view, own)
    for index, action in enumerate(view.legal_actions):
        is_own = isinstance(action, SeatAction) and action.seat == view.seat and not isinstance(action, HOST_ACTIONS)
        _need(is_own, f"legal_actions[{index}]", f"'{action}' isn't a move of the view's seat.")
        _seats(view, [action.target] if isinstance(action, Catch) else [], f"legal_actions[{index}]")
        card = getattr(action, "card", None)
        _need(card is None or card in view.hand, f"legal_actions[{index}]", f"{card} isn't in the hand.")
    for index, memo in enumerate(view.memory):
        _need(memo._is_shown_to(view.seat), f"memory[{index}]", "It isn't shown to the view's seat.")
    for index, event in enumerate(view.events):
        _need(event.seen_by(view.seat) == event, f"events[{index}]", "It holds what the view's seat may not see.")
    _check_backs_seen(view)
    _ask_rules(view)


def check_event(event: Event, seats: int | None = None) -> None:
    """`seats` is the size of the table, where that is known."""
    if isinstance(event, RoundEnded):
        count = len(event.points)
        _need(len(event.scores) == len(event.hands) == count, "points", "It must be as long as scores and hands.")
        _need(seats is None or count <= seats, "points", "It has more entries than there are seats.")
        seats = count
    if isinstance(event, HandsCounted):
        _need(seats is None or len(event.counts) <= seats, "counts", "It has more entries than there are seats.")
    _need(not isinstance(event, Reversed) or event.direction in (1, -1), "direction", "It must be 1 or -1.")
    for name, value in attrs.asdict(event, recurse=False).items():
        if name in _SEAT_FIELDS or (name == "option" and type(value) is int and getattr(event, "kind", "") == "seat"):
            for seat in value if isinstance(value, tuple) else [value]:
                known = seat is None or (seat >= 0 and (seats is None or seat < seats))
                _need(known, name, f"There is no seat {brief(seat)}.")
        elif name == "count":
            cards = getattr(event, "cards", None)
            _need(value >= 0 and (cards is None or len(cards) == value), name, "It isn't the number of cards.")


def _need(holds: object, where: str, problem: str) -> None:
    if not holds:
        raise BadData(problem, f".{where}")


def _never(s: Shared, *verbs: str) -> bool:
    """Whether every rule in force says which verbs it uses, and none uses one of these."""
    return all(rule.only_verbs is not None and set(verbs).isdisjoint(rule.only_verbs) for rule in s.rules.house)


def _ask_rules(s: State | View) -> None:
    for rule in s.rules._hooks.check_loaded:
        if problem := at("memory", call, rule, "check_loaded", s):
            raise BadData(f"The house rule {rule.name} can't go on from this: {problem}")


def _seats(s: Shared, seats: Iterable[int | None], where: str) -> None:
    count = len(s.players)
    for seat in seats:
        _need(seat is None or 0 <= seat < count, where, f"There is no seat {seat}: seats run from 0 to {count - 1}.")


def _playing(s: Shared, seats: Iterable[int | None], where: str) -> None:
    for seat in seats:
        _seats(s, [seat], where)
        _need(seat is None or s.status[seat] is PLAYING, where, f"Seat {seat} isn't playing in this round.")


def _one_each(s: Shared, items: Sequence[object], where: str) -> None:
    _need(len(items) == len(s.players), where, f"It has {len(items)} entries for {len(s.players)} players.")


def _in_force(s: Shared, name: str, where: str) -> Rule:
    rule = s.rules.find_house(name)
    if rule is None:
        raise BadData(f"The house rule {brief(name)} isn't in force.", f".{where}")
    return rule


def _in_deck(s: Shared, cards: Iterable[Card | None], where: str) -> None:
    for card in cards:
        _need(card is None or card in s.deck or card in s.rules.faces, where, f"{card} isn't in this deck.")


def _check_shared(s: Shared, sizes: Sequence[int], sizes_field: str) -> None:
    _need(s.side in s.rules.deck.sides, "side", "This deck has no such side.")
    _check_seating(s)
    _need(s.color is None or s.color in s.colors, "color", f"It must be {listing(s.colors)}.")
    _one_each(s, sizes, sizes_field)
    _need(s.discard_pile, "discard_pile", "It can't be empty.")
    _need(s.direction in (1, -1), "direction", f"It must be 1 or -1, not {s.direction}.")
    _need(s.round_number >= 1, "round_number", "Rounds count from 1.")
    for where in ("step", "turn_count", "pending_draw"):
        _need(getattr(s, where) >= 0, where, "It can't be negative.")
    _need(0 <= s.decision <= s.step, "decision", "It must be from 0 to step.")
    _need(0 <= s._skips <= MAX_SKIPS, "pending_skips", f"It must be from 0 to {MAX_SKIPS:,}.")
    for where in ("turn", "dealer", "round_winner", "penalty_from"):
        _seats(s, [getattr(s, where)], where)
    lists = {"places": s.places, "winners": s.winners, "found_no_card": s._found_no_card, "barred": s._barred}
    for where, seats in (lists | {"laid_open": s._open, "retired": [n for n, _ in s._retired]}).items():
        _seats(s, seats, where)
        _need(len(set(seats)) == len(seats), where, "It names a seat twice.")

    live = s.is_round_live
    for seat, (size, status) in enumerate(zip(sizes, s.status, strict=True)):
        where = f"{sizes_field}[{seat}]"
        _need(size >= 0, where, "It can't be negative.")
        if status is LEFT or (live and status is not PLAYING):
            _need(not size, where, f"Seat {seat} holds cards, though its status is '{status}'.")
        elif live and not any(prompt.before_end for prompt in s._prompts):
            _need(size, where, f"Seat {seat} is playing with no cards, so the phase can't be '{s.phase}'.")
    problem = f"A match has winners just when it is over; the phase is '{s.phase}'."
    _need(bool(s.winners) == s.is_over, "winners", problem)
    if live:
        _check_round(s, sizes)
    else:
        _check_ending(s)
    _check_memory(s)
    for index, event in enumerate(s.events):
        at("events", at, index, check_event, event, len(s.players))


def _check_seating(s: Shared) -> None:
    _need(len(s.players) >= 2, "players", "A match has at least two.")
    _one_each(s, s.status, "status")
    _one_each(s, s.scores, "scores")
    if _never(s) and not s.rules._hooks.score:
        _need(min(s.scores) >= 0, "scores", "Under these rules a score can't be negative.")
    seated: set[str] = set()
    for seat, name in enumerate(s.players):
        if problem := name_problem(name, saved=True):
            raise BadData(problem, f".players[{seat}]")
        if s.status[seat] is not LEFT:
            _need(name_key(name) not in seated, f"players[{seat}]", f"Two players are named {name!r}.")
            seated.add(name_key(name))
    _need(len(seated) <= s.rules.max_players, "players", f"The rules seat {s.rules.max_players} at most.")

    # The size of the table at the start isn't kept, so any that these seats could have grown from will do.
    for count in range(min(len(s.players), s.rules.max_players), 1, -1):
        with contextlib.suppress(SetupError):
            if s.rules._packs_for(count) == s._packs:
                break
    else:
        at("players", s.rules._packs_for, min(len(s.players), s.rules.max_players))
        raise BadData(f"These rules don't give this table {s._packs} packs.", ".packs")
    at("rules", check_can_open, s.rules, s.deck)
    enough = s.rules._cards_needed(len(s.in_match)) <= len(s.deck)
    _need(enough, "players", f"The deck's {len(s.deck)} cards are too few to deal to them.")


def _check_cards(s: Shared, others: list[Card], hidden: int) -> None:
    """Every card of the deck is somewhere, once. `hidden` is how many a view doesn't name."""
    found, deck = Counter([*s.discard_pile, *others]), Counter(s.deck)
    extra, missing = found - deck, deck - found
    if not extra and missing.total() == hidden:
        return
    for card in extra:
        if card not in deck and any(card.face == other.face for other in deck):
            raise BadData(f"{card} isn't the card that these rules make of it: has a plug-in or the legend changed?")
    problems = [f"{_few(extra)} {'is' if extra.total() == 1 else 'are'} extra"] if extra else []
    if missing and not hidden:
        problems.append(f"{_few(missing)} {'is' if missing.total() == 1 else 'are'} missing")
    why = listing(problems, "and") if problems else f"they come to {found.total() + hidden}"
    raise BadData(f"The hands, draw pile and discard pile must hold the deck's {len(s.deck)} cards, but {why}.")


def _few(cards: Counter[Card]) -> str:
    faces = [str(card) for card in cards.elements()]
    return listing(faces if len(faces) < 7 else [*faces[:5], f"{len(faces) - 5} more"], "and")


def _check_piles(s: Shared, draw_size: int) -> None:
    no_cards = not draw_size and len(s.discard_pile) == 1
    _need(no_cards or not s._found_no_card, "found_no_card", "It must be empty while there are cards to draw.")
    if s.phase is ROUND_OVER and s.round_winner is None and _never(s, "end_round"):
        blocked = no_cards or (len(s.discard_pile) == 1 and LEFT in s.status)
        _need(blocked, "phase", "It can't be 'round_over': the round has no winner, and there are cards to draw.")


def _check_ending(s: Shared) -> None:
    for field in _CLEARED_AFTER_A_ROUND:
        if getattr(s, field.name) != field.default:
            raise BadData(f"It can't be '{s.phase}' while {saved_name(field)} is set.", ".phase")
    staying = s.in_match
    if s.round_winner is not None:
        _need(s.places[:1] == (s.round_winner,), "places", "It must start with round_winner.")
    if s.phase is MATCH_OVER:
        _need(set(s.winners) <= set(staying), "winners", "Only a seat still in the match can win it.")
        return
    # Under lowest_wins, a seat that has just come back or joined may be at the target until the next round ends.
    counted = s.in_play if s.rules.scoring_in_force == "lowest_wins" else staying
    decided = len(staying) < 2 or any(s.scores[seat] >= s.rules.target for seat in counted)
    _need(not decided, "phase", "It can't be 'round_over': the match is decided.")
    _need(s.turn in staying, "turn", f"Seat {s.turn} is out of the match, so it can't deal.")


def _check_round(s: Shared, sizes: Sequence[int]) -> None:
    _need(len(s.in_play) >= 2, "status", f"Fewer than two seats are playing, so the phase can't be '{s.phase}'.")
    _need(s.round_winner is None, "round_winner", f"The round can't have a winner in phase '{s.phase}'.")
    _playing(s, [s.turn], "turn")
    _playing(s, [s._next], "next_turn")
    _playing(s, [s.exposed], "exposed")
    if s.exposed is not None:
        _need(sizes[s.exposed] == 1 and s.rules.uno_penalty, "exposed", f"Seat {s.exposed} has no UNO call to make.")
    _need(not set(s.places) & set(s.in_play), "places", "A seat that has gone out can't still be playing.")
    for seat, points in s._retired:
        _need(s.status[seat] is not PLAYING and points >= 0, "retired", f"Seat {seat} can't be retired this way.")

    choosing = s.phase is CHOOSE
    _need(bool(s._prompts) == choosing, "phase", f"It is '{s.phase}', but a prompt is open just in phase 'choose'.")
    _need(bool(s._resume) == choosing, "interrupted", "It is set just in phase 'choose'.")
    _need(choosing or not s._ending, "turn_ending", "It can be true only in phase 'choose'.")
    mover, phase = s._move
    _need(phase in (PLAY, DRAWN, PENALTY), "interrupted", f"A prompt can't interrupt phase '{phase}'.")
    (_seats if s._ending else _playing)(s, [mover], "interrupted")
    for index, prompt in enumerate(s._prompts):
        _check_prompt(s, prompt, f"prompts[{index}]")
    if choosing:
        _need(s.turn == s._prompts[0].seat, "turn", "It must be the seat of the first prompt.")
    opening = any(prompt.rule is None for prompt in s._prompts)
    _need(s.color or opening, "color", "It can be null only while the color of an opening wild is being chosen.")
    _check_penalty(s, waiting=phase is PENALTY)
    if _never(s, "set_color"):
        _need(s.top.color in (None, s.color), "color", f"It can't be {s.color} with {s.top.label} on top.")
        _need(not (s.color and opening), "color", "It must be null until the opening color is chosen.")
    if _never(s, "skip", "give_turn", "ask") and not opening:
        _need(not s._skips and s._next is None, "pending_skips", "Under these rules no skip or next_turn waits.")
    if _never(s):
        may_keep = phase is PLAY and not _never(s, "keep_turn")
        _need(may_keep or not s.turn_kept, "turn_kept", "No rule in force could have kept this turn.")


def _check_penalty(s: Shared, *, waiting: bool) -> None:
    _in_deck(s, [s.penalty_card], "penalty_card")
    if not s.pending_draw:
        _need(not waiting, "phase", "It can't be 'penalty' with a pending_draw of 0.")
        for where in ("penalty_from", "penalty_card", "challenge_color"):
            _need(getattr(s, where) is None, where, "It must be null with a pending_draw of 0.")
        return
    _need(waiting or s._ending, "phase", f"It must be 'penalty' with a pending_draw of {s.pending_draw}.")
    _need(s.penalty_from is not None, "penalty_from", "A pending penalty comes from a seat.")
    if s.challenge_color:
        _need(s.rules.draw_four == "challenge", "challenge_color", "These rules have no challenges.")
        _playing(s, [s.penalty_from], "penalty_from")


def _check_prompt(s: Shared, prompt: Prompt, where: str) -> None:
    _playing(s, [prompt.seat], where)
    options = prompt.options
    if prompt.rule is None:
        _need(prompt.kind == "color" and options == s.colors, where, "Without a rule, it must ask for the four colors.")
        return
    rule = _in_force(s, prompt.rule, where)
    if rule.only_verbs is not None:
        asks = ("ask_seat" if prompt.kind == "seat" else "ask") in rule.only_verbs
        _need(asks, where, f"The house rule {rule.name} asks no such question.")
    if isinstance(s, View) and prompt.kind == "card" and prompt.seat != s.seat:
        _need(not options, where, "Another seat's options must be hidden if they are cards.")
        return
    _need(options and len(set(map(str, options))) == len(options), where, "It must have options, all different.")
    allowed = {"color": (Color,), "seat": (int,), "card": (Card,), "other": (int, str, Color)}[prompt.kind]
    for option in options:
        fits = type(option) in allowed and (type(option) is not str or is_plain_label(option))
        _need(fits, where, f"{brief(option)} can't be an option of the kind '{prompt.kind}'.")
        if prompt.kind == "seat" and isinstance(option, int):
            _playing(s, [option], where)


def _check_own_cards(s: Shared, hands: dict[int, tuple[Card, ...]]) -> None:
    """The drawn card and the cards that prompts offer, against all of a state's hands, or a view's own."""
    mover, phase = s._move
    if phase is DRAWN and mover in hands:
        _need(s.drawn_card in hands[mover], "drawn_card", f"In phase 'drawn' it must be a card of seat {mover}.")
    else:
        _need(s.drawn_card is None, "drawn_card", "It is set only in phase 'drawn', for the seat that drew.")
    for index, prompt in enumerate(s._prompts):
        held = prompt.kind != "card" or set(prompt.options) <= set(hands.get(prompt.seat, ()))
        _need(held, f"prompts[{index}]", f"It offers a card that seat {prompt.seat} doesn't hold.")


def _check_memory(s: Shared) -> None:
    seen = set()
    for index, memo in enumerate(s.memory):
        where = f"memory[{index}]"
        _in_force(s, memo.rule, where)
        _seats(s, [memo.shown_to if isinstance(memo.shown_to, int) else None], where)
        _need(memo.value is not None, where, "Its value can't be null.")
        _need((memo.rule, memo.key) not in seen, where, f"{memo.rule} remembers {brief(memo.key)} twice.")
        seen.add((memo.rule, memo.key))


def _check_backs(s: State) -> None:
    backs = s._backs
    _need((backs is None) == (len(s.rules.deck.sides) == 1), "backs", "They are set just for a two-faced deck.")
    if backs is not None:
        piles, behind = ((*p.hands, p.draw_pile, p.discard_pile) for p in (s, backs))
        _need([*map(len, piles)] == [*map(len, behind)], "backs", "There must be one for each card.")
        found = Counter(zip(itertools.chain(*piles), itertools.chain(*behind), strict=True))
        pairs = Counter(zip(s.deck, s.rules._deck(s._packs, s._other_side), strict=True))
        _need(found == pairs, "backs", "They don't pair with the cards as the deck's do.")


def _check_backs_seen(v: View) -> None:
    if len(v.rules.deck.sides) == 1:
        _need(not v.backs and not v.draw_back, "backs", "They are set just for a two-faced deck.")
        return
    sizes = [0 if v.seat in (None, seat) else size for seat, size in enumerate(v.hand_sizes)]
    _need([*map(len, v.backs)] == sizes, "backs", "There must be one for each card of each other seat.")
    _need(bool(v.draw_back) == bool(v.draw_size), "draw_back", "It is set just while there is a draw pile.")
    seen = Counter(filter(None, itertools.chain(*v.backs, [v.draw_back])))
    _need(seen <= Counter(v.rules._deck(v._packs, v._other_side)), "backs", "The deck's other side lacks some of them.")
