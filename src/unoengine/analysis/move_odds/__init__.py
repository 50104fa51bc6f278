"""The odds of every move: `odds` plays each one out on the same deals, and `Odds` holds what it found."""

from unoengine.analysis.move_odds.playouts import odds
from unoengine.analysis.move_odds.result import Odds

__all__ = ["Odds", "odds"]
