"""Asking a room's bots. Each gets a new `rng`, made from the seed, the step and the seat, so none is ever saved."""

import hashlib
from collections.abc import Container
from random import Random

from unoengine import Action, NextRound, Record, State, View, out_of_turn_seats
from unoengine.bots import Bot, BotError, Expert, Smart
from unoengine.bots.lineup import find_bot
from unoengine.bots.random_player import forgetful
from unoengine.model.errors import brief, raised


def seats_to_ask(state: State, bots: Container[int]) -> list[int]:
    """The bots that may act now: those out of turn, in a fair order, and then the one on turn."""
    seats = [seat for seat in out_of_turn_seats(state) if seat in bots]
    if len(seats) > 1:
        Random(_rng_seed(state, None)).shuffle(seats)
    return seats + [state.turn] * (state.turn in bots and not state.is_over)


def news_since(bot: str | Bot, record: Record, asked: int | None) -> int | None:
    """The step after which a bot is shown the events. One that `reads_whole_round` gets them from the deal."""
    if not getattr(find_bot(bot), "reads_whole_round", False):
        return asked
    deals = (back for back, action in enumerate(reversed(record.actions), 1) if type(action) is NextRound)
    return record.state.step - next(deals, record.state.step + 1)


def ask(bot: str | Bot, view: View, seat: int, record: Record, forget: float) -> Action | None:
    """The bot's move, which is legal; or `None`, out of turn."""
    secret = _rng_seed(record.state, seat)
    if isinstance(bot, str) or type(bot) in (Smart, Expert):
        rng = Random(secret)
        return forgetful(find_bot(bot)(view, rng), view, rng, forget)

    # A generator gives its seed away to code that looks inside it, so the host's own bot gets only a digest.
    seed = int.from_bytes(hashlib.blake2s(secret.encode(), digest_size=16).digest())
    rng, name = Random(seed), view.players[seat]
    try:
        action = bot(view, rng)
    except Exception as error:
        raise BotError(name, seat, seed, record, f"raised {raised(error)}.") from error
    if (action is None and seat != view.turn) or (isinstance(action, Action) and action in view.legal_actions):
        return forgetful(action, view, rng, forget)
    raise BotError(name, seat, seed, record, f"returned {brief(action)}: return one of view.legal_actions.")


def _rng_seed(state: State, seat: int | None) -> str:
    return f"{state.seed:x} {state.step} {seat}"
