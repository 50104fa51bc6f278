"""People and bots round a table, across matches."""

from unoengine.room.members import Member
from unoengine.room.room import Room

__all__ = ["Member", "Room"]
