"""From a view back to a whole state, with the hidden cards dealt at random."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator, Sequence

import attrs

from unoengine.engine.cards.moving import Layout, lay_out, move
from unoengine.engine.cards.shuffle import shuffle, shuffled
from unoengine.engine.hidden import views
from unoengine.engine.hidden.evidence import Hands, drawn_since_playing, evidence_of
from unoengine.engine.hidden.pairing import paired_deal
from unoengine.engine.legal.legality import legal_actions, playable
from unoengine.engine.legal.plugins import Progress
from unoengine.engine.play.scoring import hand_counts
from unoengine.engine.play.table import Table
from unoengine.model.arguments import checked_seed
from unoengine.model.cards import Card
from unoengine.model.errors import UnoError, brief, listing
from unoengine.model.hooks import call
from unoengine.model.phases import DRAWN
from unoengine.model.state import Draft, Shared, State, View, copier, freeze, thaw

# How many random deals to try before building one that fits the view.
_TRIES = 200

_from_view = copier(
    Draft,
    attrs.fields_dict(Shared),
    **{
        f.name: repr(f.default)
        for f in attrs.fields(Draft)[len(attrs.fields(Shared)) :]
        if f.default is not attrs.NOTHING
    },
)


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
    for attempt, t in enumerate(_candidates(view, _seed_for(seed, "deal"))):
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
    move(t, _order_draw_pile, top + shuffle(t, [place for place in places if place not in top]))
    return freeze(t)


def _order_draw_pile(layout: Layout, order: Sequence[int]) -> None:
    layout.draw_pile = tuple([layout.draw_pile[place] for place in order])


def _gives_same_view(state: State, view: View) -> bool:
    if view.rules.house:
        again = views.view(state, view.seat)
        # The backs were dealt to fit, and a view may leave out those that nobody knows.
        return (attrs.evolve(again, backs=view.backs, draw_back=view.draw_back) if again.backs else again) == view
    return legal_actions(state, view.seat) == view.legal_actions  # All else is copied from the view.


def _candidates(v: View, seed: int) -> Iterator[Draft]:
    """Drafts with the view's open fields, and every card laid out."""
    if len(v.rules.deck.sides) == 1:
        for hands, pile in _deals(v, seed):
            t = _from_view(v)
            t.hands, t.draw_pile = tuple([hands[seat] for seat in range(len(hands))]), pile
            yield t
        return
    for count in range(_TRIES):
        if places := paired_deal(evidence_of(v), seed, count):
            t = _from_view(v)
            lay_out(t, *places)
            yield t


def _seed_for(seed: int, purpose: str) -> int:
    """A seed of its own, or a bot that used the match's seed would be dealt the match's real shuffles."""
    return int.from_bytes(hashlib.sha512(f"resample:{seed}:{purpose}".encode()).digest()[:16])


def _deals(v: View, seed: int) -> Iterator[tuple[Hands, tuple[Card, ...]]]:
    """Ways to lay out the unseen cards: every hand, and the draw pile."""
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


def _dealt(v: View, known: Hands, pile: tuple[Card, ...], first: int) -> tuple[Hands, tuple[Card, ...]]:
    hands, used = {}, 0
    for seat in (*range(first, len(v.players)), *range(first)):
        held = known.get(seat, ())
        start, used = used, used + v.hand_sizes[seat] - len(held)
        hands[seat] = held + pile[start:used]
    return hands, pile[used:]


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
    t._prompts = tuple(
        [
            prompt if prompt.options else attrs.evolve(prompt, options=tuple(dict.fromkeys(t.hands[prompt.seat])))
            for prompt in t._prompts
        ]
    )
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
