"""Bots, and `play_out`, which lets them play.

A bot is any callable `(view, rng) -> Action | None`. It gets its seat's `View`, with every event since it was
last asked, and a `random.Random` of its own. `None` declines a chance to act out of turn.
"""

from unoengine.bots.expert_player import Expert
from unoengine.bots.lineup import BOTS, Bot
from unoengine.bots.playout import BotError, play_out
from unoengine.bots.smart_player import Smart

__all__ = ["BOTS", "Bot", "BotError", "Expert", "Smart", "play_out"]
