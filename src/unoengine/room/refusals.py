"""What a room says when it won't do something."""

from __future__ import annotations

from unoengine import IllegalAction, Message, Refusal, SetupError

_SENTENCES = {
    "not_in_room": Message("You aren't in this room: join first."),
    "room_full": Message("This room is full."),
    "no_seat_for_bot": Message("The table is full, so there is no seat for a bot."),
    "too_few_players": Message("It takes two to play: add a bot or another player."),
    "wrong_table_size": Message("These rules can't be played by {count} players: add a bot or another player."),
    "position_size": Message("This position has {seats} seats, but {count} would play."),
    "bot_refuses": Message("{name} can't play at this table. {reason}"),
    "no_such_bot": Message("There is no bot named {name} here."),
    "nothing_to_undo": Message("There aren't that many moves to take back."),
    "seats_changed": Message("That can't be taken back: somebody has joined, left or changed their name since."),
    "already_started": Message("The match has already started."),
    "not_started": Message("The cards haven't been dealt yet."),
    "not_seated": Message("You have no seat in this match."),
    "bot_has_seat": Message("A bot is playing for you: join again to take your seat back."),
    "not_your_move": Message("You can only make your own moves."),
    "stale": Message("Too late: the table has moved on."),
}


class UnplayableTable(IllegalAction, SetupError):
    """A match can't start with those who are here."""


def refused(code: str, kind: type[IllegalAction] = IllegalAction, **details: int | str) -> IllegalAction:
    return kind(Refusal(code, Message(_SENTENCES[code], **details), details))
