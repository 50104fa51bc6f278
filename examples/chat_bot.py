"""A chat bot that hosts UNO in any number of channels, under any rules. Here it chats on standard input and output.

Run `python examples/chat_bot.py [--language es] [--save room.json]`, type lines such as these, and end with Ctrl-D:

    ann: /join Ann
    ann: /bot
    ann: /set seven-zero on
    ann: /start
    ann: blue wild
    #other bo: /join Bo

A line of output with @ is a private message. For Discord or Telegram, replace `chat` and keep the rest.
"""

import argparse
import asyncio
import sys
from pathlib import Path
from urllib.parse import quote

import unoengine as uno

HELP = """\
/join [NAME], /leave, /name NAME, /away (a bot plays for you until you /join), /bot [easy|smart], /start, /hand,
/score, /rules. Whoever has been here longest may also /set OPTION VALUE and /kick NAME. To move, type such as: red 5"""
COMMANDS = {word.strip(",.") for word in HELP.split() if word.startswith("/")} | {"/help"}
MAX_TIMEOUTS = 3


class UnoBot:
    """The transport passes each message to `hear`, and sends what comes out of `outbox`.

    Nothing here awaits, so changes happen one at a time with no lock, and a slow network holds up no game.
    """

    def __init__(self, *, language="en", save=None, turn_seconds=60, pause=1):
        self.language, self.save, self.turn_seconds, self.pause = language, save, turn_seconds, pause
        self.outbox = asyncio.Queue()  # (channel, user or None for everyone, plain text)
        self.channels = {}

    def hear(self, name, user, text):
        """Take a message. The channel's name and the user's id are text. A saved game wakes at its first message."""
        channel = self.channels.get(name) or Channel(self, name)
        try:
            channel.load()
            channel.hear(user, text.strip())
        except uno.UnoError as error:
            if getattr(error, "code", None) != "not_a_move":
                channel.tell(user, uno.say(error, channel.room.state, self.language))


class Channel:
    """One channel's room and timers. It is in `bot.channels` while somebody is in the room."""

    def __init__(self, bot, name):
        self.bot, self.name, self.room, self.timers = bot, name, uno.Room(uno.PARTY), {}
        self.file = bot.save and bot.save.with_stem(bot.save.stem + (name and "@" + quote(name, safe="")))

    def load(self):
        if self.name not in self.bot.channels and self.file and self.file.exists():
            self.room = uno.from_json(self.file.read_bytes(), expected=uno.Room)
            self.bot.channels[self.name] = self
            self.set_timers(before=None)

    def hear(self, user, text):
        room, member, language = self.room, self.room.member(user), self.bot.language
        match text.split():
            case ["/help"]:
                self.tell(user, HELP)
            case ["/rules"]:
                self.tell(
                    user, str(uno.rule_sheet(room.state.rules if is_live(room) else room.rules, language=language))
                )
            case ["/join", *name]:
                self.change(room.join(user, " ".join(name) or user, replace_bot=is_live(room)))
                if is_live(room) and self.room.state == room.state:  # There was no event to report.
                    self.hear(user, "/hand")
            case [command, *_] if command in COMMANDS and not member:
                self.tell(user, "Type /join first.")
            case ["/set" | "/kick", *_] if member not in people(room)[:1]:
                self.tell(user, "Only the player who has been here longest may do that.")
            case ["/set", *option, value] if option:
                rules = uno.load_rules({" ".join(option): value}, base=room.rules)
                self.change(room.with_rules(rules))
                changes = uno.rule_differences(room.rules, rules, language=language)
                self.tell(None, *["From the next match:", *changes] if changes else ["That changes nothing."])
            case ["/kick", first, *rest]:
                name = " ".join([first, *rest]).removeprefix("@")
                found = [each.user for each in room.members if each.name.casefold() == name.casefold()]
                self.change(room.leave(found[0]) if any(found) else room.remove_bot(name))
            case ["/leave"]:
                self.change(room.leave(user))
            case ["/name", first, *rest]:
                self.change(room.rename(user, " ".join([first, *rest])))
            case ["/away"]:
                self.change(self.take_over(room, member))
            case ["/bot"]:
                self.change(room.add_bot("easy"))
            case ["/bot", "easy" | "smart" | "random" as level]:  # The expert would hold up every channel.
                self.change(room.add_bot(level))
            case ["/start"]:
                self.change(room.start(shuffle=room.state is not None))
            case ["/hand"] if is_live(room):
                view = room.view(user, since=room.state.step)
                self.tell(user, *self.choices(view) if view.seat is not None else ["You are waiting for a seat."])
            case ["/score"] if room.state:
                self.tell(None, *self.standings())
            case [command, *_] if command in COMMANDS:
                self.tell(user, HELP)
            case _ if is_live(room) and member in people(room) and member.seat is not None:
                self.change(room.act(user, text, language=language))

    def change(self, room):
        """Go on to this room, let the bots answer, save it, and only then tell everyone."""
        while people(room) and not (self.bot.pause and should_pause(room)) and (moved := automatic_move(room)):
            room = moved
        if not people(room):
            return self.close()
        before, self.room = self.room, room
        self.bot.channels[self.name] = self
        if self.file:
            draft = self.file.with_name(f"{self.file.name}.tmp")
            draft.write_text(uno.to_json(room))
            draft.replace(self.file)
        self.set_timers(before.state)
        if not is_live(room) and names(room) != names(before):
            self.tell(None, "Here: " + ", ".join(names(room)))
        if room.state != before.state:
            self.report(since=before.state.step if before.state else None)

    def close(self):
        for timer in self.timers.values():
            timer.cancel()
        if self.file:
            self.file.unlink(missing_ok=True)
        del self.bot.channels[self.name]
        self.tell(None, "Nobody is left, so the game is over. Type /join for a new one.")

    def set_timers(self, before):
        """The bots' pause starts again at each change, and the turn's clock only at a new decision."""
        if state := self.room.state:
            self.set_timer(self.bot.pause, self.move_bots)
            if before is None or before.decision != state.decision:
                self.set_timer(self.bot.turn_seconds, self.time_out)

    def set_timer(self, seconds, callback):
        if callback in self.timers:
            self.timers[callback].cancel()
        self.timers[callback] = asyncio.get_running_loop().call_later(seconds, callback)

    def move_bots(self):
        if moved := automatic_move(self.room):
            self.change(moved)

    def time_out(self):
        room = self.room.time_out(self.room.state.decision)
        for member in people(room):
            if member.timeouts >= MAX_TIMEOUTS:
                room = self.take_over(room, member)
        self.change(room)

    def take_over(self, room, member):
        self.tell(None, f"A bot plays for {member.name}, who can /join to take over again.")
        return room.hand_to_bot(member.user)

    def report(self, since):
        """Tell the channel what happened after step `since`, and each player what is theirs alone to know."""
        language, public = self.bot.language, self.room.view(None, since=since)
        ended = any(isinstance(event, uno.RoundEnded | uno.MatchEnded) for event in public.events)
        self.tell(None, *(uno.say(event, public, language) for event in public.events), *self.standings() * ended)
        for member in people(self.room):
            view = self.room.view(member.user, since=since)
            secrets = [event for event, seen in zip(view.events, public.events, strict=True) if event != seen]
            choices = self.choices(view) if view.legal_actions and view.is_round_live else []
            self.tell(member.user, *(uno.say(event, view, language) for event in secrets), *choices)

    def choices(self, view):
        """The hand, any question, and the moves, whose labels can be typed back."""
        lines = [[uno.sorted_cards(view.hand)], [view.prompt] if view.prompt else [], view.legal_actions]
        return [" | ".join(uno.say(thing, view, self.bot.language) for thing in line) for line in lines if line]

    def standings(self):
        return [uno.say(line, self.room.state, self.bot.language) for _, line in self.room.standings()]

    def tell(self, user, *lines):
        if lines:
            self.bot.outbox.put_nowait((self.name, user, "\n".join(lines)))


def people(room):
    """The members who play for themselves, in order of arrival."""
    return [member for member in room.members if member.bot is None]


def names(room):
    return [member.name for member in room.members]


def is_live(room):
    return room.state is not None and not room.state.is_over


def should_pause(room):
    """Whether a person might want to catch, jump in or read the scores before the bots go on."""
    state = room.state
    return state and (state.exposed is not None or state.rules.offers_off_turn or not state.is_round_live)


def automatic_move(room):
    """The room after the next deal or a bot's move; `None` if it waits for a person."""
    if is_live(room) and not room.state.is_round_live:
        return room.then(uno.default_action(room.state))
    return room.move_bot()


async def chat(bot):
    """The transport. A real one escapes the text, since it has players' names, and splits a long message."""

    async def send():
        while True:
            channel, user, text = await bot.outbox.get()
            for line in text.splitlines():
                print(*filter(None, [channel, user and f"@{user}", line]), flush=True)
            bot.outbox.task_done()

    sender = asyncio.create_task(send())
    while line := await asyncio.to_thread(sys.stdin.readline):
        speaker, _, text = line.partition(":")
        channel, _, user = speaker.strip().rpartition(" ")
        bot.hear(channel, user, text)
    await bot.outbox.join()
    sender.cancel()


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--language", default="en", help="the language of the game's sentences, such as es or de")
    parser.add_argument("--save", type=Path, help="a file that keeps the room; each #channel gets one beside it")
    parser.add_argument("--turn-seconds", type=float, default=60, help="how long a player has for each decision")
    parser.add_argument("--pause", type=float, default=float(sys.stdin.isatty()), help="seconds that bots hold back")
    options = parser.parse_args()
    try:
        uno.rule_sheet(uno.PARTY, language=options.language)
    except uno.UnoError as error:
        parser.error(str(error))
    asyncio.run(chat(UnoBot(**vars(options))))


if __name__ == "__main__":
    main()
