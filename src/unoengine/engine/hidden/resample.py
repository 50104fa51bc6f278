"""From a view back to a whole state, with the hidden cards dealt at random."""

import hashlib
from collections.abc import Iterable, Iterator
from random import Random
from typing import Any

import attrs

from unoengine.engine.cards.piles import cards_at, faces_and_backs, lay_out
from unoengine.engine.cards.shuffle import shuffle, shuffled
from unoengine.engine.hidden import views
from unoengine.engine.hidden.evidence import Hands, drawn_since_playing, evidence_of
from unoengine.engine.legal.legality import legal_actions, playable
from unoengine.engine.legal.plugins import Progress
from unoengine.engine.play.scoring import hand_counts
from unoengine.engine.play.table import Table
from unoengine.model.arguments import T, checked_seed
from unoengine.model.cards import Card
from unoengine.model.errors import UnoError, brief, listing
from unoengine.model.hooks import call
from unoengine.model.phases import DRAWN
from unoengine.model.state import Draft, Shared, State, View, copier, freeze, replaced, thaw

# What is known of the card at one spot on the table: its face and its back.
_Spot = tuple[Card | None, Card | None]

# How many random deals to try before building one that fits the view.
_TRIES = 200

_OWN_FIELDS = attrs.fields(Draft)[len(attrs.fields(Shared)) :]
_DEFAULTS = {field.name: repr(field.default) for field in _OWN_FIELDS if field.default is not attrs.NOTHING}
# Makes a draft with the fields that it shares with a view. Its own fields get their defaults, where they have one.
_from_view = copier(Draft, attrs.fields_dict(Shared), **_DEFAULTS)


def resample(view: View, seed: int | None = None) -> State:
    """A whole state that gives this view again, with the hidden cards dealt at random. For search bots.

    The deal agrees with what the table shows: a seat that is deciding on a drawn card drew one that it can play,
    a seat that kept its turn has a card to add, and cards that the view's `events` placed in another hand, by a
    challenge or a swap, are still there. It draws no conclusion from how anyone has played. A pending Wild Draw
    Four is guilty or not by the sampled hand, and house rules make up their hidden memory in `Rule.resample`.
    With a two-faced deck, every back that the view shows is where it shows it. Sampling one view again and again
    costs less, since what it tells is worked out once. The state's `events` are the view's, with their gaps.

    Args:
        view: What one seat, or a spectator, knows.
        seed: Decides the deal, and the state's own later shuffles. Left out, it is random.

    Raises:
        UnoError: If no deal gives the view again, as when a rule's hidden memory decides the seat's legal
            actions and its `resample` hook doesn't supply it.
    """
    if type(view) is not View:
        raise UnoError(f"Expected a View, from view(state, seat), not {brief(view)}.")
    state, fits = closest_sample(view, checked_seed(seed))
    if not fits:
        names = listing([rule.name for rule in view.rules.house])
        remedy = f" If {names} goes by hidden memory, it must make that up in its resample hook."
        raise UnoError(f"No deal of the hidden cards gives this view again.{remedy if view.rules.house else ''}")
    return state


def closest_sample(view: View, seed: int) -> tuple[State, bool]:
    """A sample, and whether it gives the view again."""
    fallback = state = None
    own = _seed_for(seed, "deal")
    two_faced = filter(None, (_paired(view, Random(f"{own}:{count}")) for count in range(_TRIES)))
    for attempt, t in enumerate(_one_faced_deals(view, own) if len(view.rules.deck.sides) == 1 else two_faced):
        state = _completed(view, t, _seed_for(seed, str(attempt)))
        fits = view.seat == view.turn or _mover_can_play(state)
        if (fits or fallback is None) and _gives_same_view(state, view):
            if fits:
                return state, True
            fallback = state
    if state is None:
        raise UnoError("The view's backs don't fit its cards: use one from view(state, seat), unchanged.")
    return fallback or state, fallback is not None


def with_draw_pile_shuffled(state: State, seed: int) -> State:
    """The state with a new seed and a new order for its draw pile. A two-faced pile keeps the back that it shows."""
    backs = state._backs.draw_pile if state._backs else ("",) * len(state.draw_pile)
    # Sorted first, so that the real order has no effect on the result.
    places = sorted(range(len(backs)), key=lambda place: f"{state.draw_pile[place]}/{backs[place]}")
    t = thaw(state)
    t.seed, t._shuffles = _seed_for(seed, "pile"), 0
    top = shuffle(t, [place for place in places if backs[place] == backs[0]])[:1]
    order = top + shuffle(t, [place for place in places if place not in top])
    for layout in faces_and_backs(t):
        layout.draw_pile = cards_at(layout.draw_pile, order)
    return freeze(t)


def _gives_same_view(state: State, view: View) -> bool:
    if view.rules.house:
        again = views.view(state, view.seat)
        # The backs were dealt to fit, and a view may leave out those that nobody knows.
        return (attrs.evolve(again, backs=view.backs, draw_back=view.draw_back) if again.backs else again) == view
    return legal_actions(state, view.seat) == view.legal_actions  # All else is copied from the view.


def _seed_for(seed: int, purpose: str) -> int:
    """A seed of its own, or a bot that used the match's seed would be dealt the match's real shuffles."""
    return int.from_bytes(hashlib.sha512(f"resample:{seed}:{purpose}".encode()).digest()[:16])


def _one_faced_deals(v: View, seed: int) -> Iterator[Draft]:
    """Drafts with the view's open fields, and every card laid out."""
    evidence = evidence_of(v)
    known, pool = evidence.known, evidence.pool
    for count in range(_TRIES):
        yield _dealt(v, known, shuffled(pool, seed, count), v.turn)
    # A fitting hand is rare by now. Give the mover each card in turn, among cards that can't bar a Wild Draw Four.
    mover = v.mover
    room = v.hand_sizes[mover] - len(known.get(mover, ()))
    if room:
        for count, card in enumerate(shuffled(dict.fromkeys(pool), seed, _TRIES), _TRIES + 1):
            rest = sorted(shuffled(pool, seed, count), key=lambda other: other.color is v.color)
            rest.remove(card)
            yield _dealt(v, known, (*rest[: room - 1], card, *shuffled(rest[room - 1 :], -seed, count)), mover)


def _dealt(v: View, known: Hands, pile: tuple[Card, ...], first: int) -> Draft:
    """Fill up the known hands from the pile, starting at seat `first`. What is left is the draw pile."""
    hands = [known.get(seat, ()) for seat in range(len(v.players))]
    used = 0
    for seat in (*range(first, len(v.players)), *range(first)):
        start, used = used, used + v.hand_sizes[seat] - len(hands[seat])
        hands[seat] += pile[start:used]
    t = _from_view(v)
    t.hands, t.draw_pile = tuple(hands), pile[used:]
    return t


def _paired(v: View, rng: Random) -> Draft | None:
    """A deal of a two-faced deck that shows every face and back that the view does. `None` if this try fails."""
    held = evidence_of(v).known
    deck = list(zip(v.deck, v.rules._deck(v._packs, v._other_side), strict=True))
    fitting: dict[_Spot, list[int]] = {}
    for place in _mixed(range(len(deck)), rng):
        face, back = deck[place]
        for spot in ((face, back), (face, None), (None, back)):
            fitting.setdefault(spot, []).append(place)

    piles: list[list[_Spot]] = []
    for seat, size in enumerate(v.hand_sizes):
        faces, backs = held.get(seat, ()), _mixed(v.backs[seat] if v.backs else (), rng) or [None] * size
        own_backs = _matching([[n for n, back in enumerate(backs) if (face, back) in fitting] for face in faces], rng)
        if own_backs is None:
            return None
        rest = [(None, back) for n, back in enumerate(backs) if n not in own_backs]
        piles.append([*((face, backs[n]) for face, n in zip(faces, own_backs, strict=True)), *rest])
    piles.append([(None, None if depth else v.draw_back) for depth in range(v.draw_size)])
    piles.append([(card, None) for card in v.discard_pile])

    matched = _matching([fitting.get(spot, []) for pile in piles for spot in pile if any(spot)], rng)
    if matched is None:
        return None
    known, free = iter(matched), iter(_mixed(sorted({*range(len(deck))} - {*matched}), rng))
    *hands, draw_pile, discards = [[next(known if any(spot) else free) for spot in pile] for pile in piles]
    t = _from_view(v)
    lay_out(t, hands, draw_pile, discards)
    return t


def _mixed(items: Iterable[T], rng: Random) -> list[T | Any]:
    # Of all Random's methods, only `random` is promised to give the same numbers on every Python.
    return sorted(items, key=lambda _: rng.random())


def _matching(choices: list[list[int]], rng: Random) -> list[int] | None:
    """A different choice for each entry, by augmenting paths, or `None` if there is no such thing."""
    owners: dict[int, int] = {}
    chosen: dict[int, int] = {}
    for start in _mixed(range(len(choices)), rng):
        reached_from: dict[int, int] = {}
        queue, found = [start], None
        for entry in queue:
            new = [choice for choice in choices[entry] if choice not in reached_from]
            reached_from |= dict.fromkeys(new, entry)
            if (found := next((choice for choice in new if choice not in owners), None)) is not None:
                break
            queue += [owners[choice] for choice in new]
        if found is None:
            return None
        while found is not None:
            entry = owners[found] = reached_from[found]
            chosen[entry], found = found, chosen.get(entry)
    return [chosen[entry] for entry in range(len(choices))]


def _completed(v: View, t: Draft, seed: int) -> State:
    """The draft with all else that the view hides: the drawn card, a bluff, prompts' options and rules' memory."""
    t.seed = seed
    mover, phase = t._move
    if phase is DRAWN and mover != v.seat:
        t.drawn_card = t.hands[mover][-1]
    if t.challenge_color and t.penalty_from is not None:
        hand = t.hands[t.penalty_from]
        t._hand_at_play = hand[: len(hand) - drawn_since_playing(v, t.penalty_from)]
    if t.places and t.is_round_live:
        t._points_at_first_out = hand_counts(t)
    for index, prompt in enumerate(t._prompts):
        if not prompt.options:
            options = tuple(dict.fromkeys(t.hands[prompt.seat]))
            t._prompts = replaced(t._prompts, index, attrs.evolve(prompt, options=options))
    if t.rules._hooks.resample:
        t._progress = Progress(None)
        for rule in t.rules._hooks.resample:
            call(rule, "resample", Table(t, rule))
        t.events, t.rules_used = v.events, ()
    return freeze(t)


def _mover_can_play(state: State) -> bool:
    """False if the game waits for the seat on turn only because it can play a card, yet this deal gives it none."""
    waits = (state.phase is DRAWN and state.rules.auto_pass) or (state.turn_kept and not state._resume)
    return not waits or bool(playable(state, state.turn))
