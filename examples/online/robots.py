"""Where bots think, how long they hold back so that people can get a word in, and what they advise."""

import asyncio
import functools
import logging
import random
import threading
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor

import unoengine as uno
from unoengine.bots import BOTS, Expert

from .browser import Browser
from .game import Game
from .settings import Settings

# A thread for each level, so that a search holds up neither the sockets nor the quicker bots.
_THREADS = {name: ThreadPoolExecutor(1) for name in (*BOTS, "hints")}

log = logging.getLogger(__name__)


def pause(state: uno.State, people: int, settings: Settings) -> float:
    """The seconds to wait after an action before any bot may act."""
    # A pause that came only when someone could jump in would tell other people what that player holds.
    chance = uno.out_of_turn_seats(state) or (people > 1 and state.rules.offers_off_turn)
    return max(settings.grace_seconds if chance else 0, settings.bot_seconds)


async def move(game: Game, waiting: Iterable[Browser] = ()) -> uno.Room | None:
    if game.level == "expert":
        await _compiled(game.room.rules, waiting)
    return await asyncio.wrap_future(_THREADS[game.level].submit(game.room.move_bot))


async def hint(view: uno.View, waiting: Browser) -> dict[uno.Action, float]:
    """The moves worth advising, best first, each with its chance to win the round. A view always gets the same."""
    await _compiled(view.rules, [waiting])
    odds = await asyncio.wrap_future(_THREADS["hints"].submit(uno.odds, view, seed=0))
    sound = [action for action in odds if not _is_unsound(action, view)]
    return {action: odds[action].mean for action in sound or odds}


def _is_unsound(action: uno.Action, view: uno.View) -> bool:
    """Leaving out the call, or naming a color that the hand lacks, comes first only by the luck of the deals."""
    if not isinstance(action, uno.Play):
        return False
    held = {card.color for card in view.hand} - {None}
    with_call = uno.Play(action.seat, action.card, action.color, uno=True)
    names_absent_color = bool(action.color and held and action.color not in held)
    return names_absent_color or (not action.uno and with_call in view.legal_actions)


@functools.lru_cache(maxsize=256)
def searches(rules: uno.Ruleset) -> bool:
    """Whether the compiled kernel plays these rules. If not, the hard bot plays as the medium one."""
    return Expert.cannot_search(rules) is None


@functools.cache
def compile_kernel() -> Future[None]:
    """Start compiling the search and the odds, or loading them once they have been compiled."""

    def run() -> None:
        try:
            if searches(uno.OFFICIAL):
                view = uno.view(uno.position(hands=["R1 R2 G3", "B4 B6"], top="R5"), 0)
                Expert(work=100)(view, random.Random())
                uno.odds(view, deals=1)
        except Exception:
            log.exception("The kernel couldn't be compiled ahead of its first use.")
        done.set_result(None)

    done: Future[None] = Future()
    done.set_running_or_notify_cancel()  # So that no waiter can cancel it for the others.
    # A pool's thread would keep the server from stopping until the compile was over.
    threading.Thread(target=run, daemon=True).start()
    return done


async def _compiled(rules: uno.Ruleset, waiting: Iterable[Browser]) -> None:
    if searches(rules) and not compile_kernel().done():
        for browser in waiting:
            browser.send({"type": "compiling"})
        await asyncio.wrap_future(compile_kernel())
