"""The phases of a round, and a seat's part in the match."""

from enum import StrEnum


class Phase(StrEnum):
    """What the seat on turn is deciding."""

    PLAY = "play"
    """Play a card or draw."""
    DRAWN = "drawn"
    """Play the card just drawn, or pass."""
    PENALTY = "penalty"
    """Answer a penalty, or accept it."""
    CHOOSE = "choose"
    """Answer the prompt."""
    ROUND_OVER = "round_over"
    """Deal the next round."""
    MATCH_OVER = "match_over"
    """Nothing: the match has its winners."""

    def __repr__(self) -> str:
        return f"Phase.{self.name}"


class Status(StrEnum):
    """A seat's part in the match."""

    PLAYING = "playing"
    """In this round."""
    WAITING = "waiting"
    """Not in this round, or no longer, but dealt in from the next."""
    OUT = "out"
    """Knocked out of the match."""
    LEFT = "left"
    """Gone from the table."""

    def __repr__(self) -> str:
        return f"Status.{self.name}"


# Looking a member up on its enum is slow enough to show in a profile.
PLAY, DRAWN, PENALTY, CHOOSE, ROUND_OVER, MATCH_OVER = Phase
PLAYING, WAITING, OUT, LEFT = Status
