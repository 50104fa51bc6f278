"""Where bots think, and how long they hold back so that people can get a word in."""

import asyncio
import random
from concurrent.futures import ThreadPoolExecutor

import unoengine as uno
from unoengine.bots import BOTS

from .game import Game
from .settings import Settings

# A thread for each level, so that a search holds up neither the sockets nor the quicker bots.
_THREADS = {level: ThreadPoolExecutor(1) for level in BOTS}


def pause(state: uno.State, people: int, settings: Settings) -> float:
    """The seconds to wait after an action before any bot may act."""
    # A pause that came only when someone could jump in would tell other people what that player holds.
    chance = uno.out_of_turn_seats(state) or (people > 1 and state.rules.offers_off_turn)
    return max(settings.grace_seconds if chance else 0, settings.bot_seconds)


async def move(game: Game) -> uno.Room | None:
    return await asyncio.wrap_future(_THREADS[game.level].submit(game.room.move_bot))


async def hint(view: uno.View) -> uno.Action | None:
    return await asyncio.wrap_future(_THREADS["expert"].submit(BOTS["expert"], view, random.Random()))
