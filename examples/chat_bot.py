"""A chat bot that hosts UNO in one channel, here on standard input and output. It works under any house rules.

Run `python examples/chat_bot.py [--language es] [--save room.json]`, and type lines such as these:

    ann: /join Ann
    ann: /bot
    ann: /start
    ann: blue wild

The other commands are /leave, /name NAME, /away (a bot plays on for you until you /join), /skip (what a timer would
do to an idle player) and /hand. A line of output that starts with @ is a private message.
"""

import argparse
import sys
from pathlib import Path

import unoengine as uno


def host(room, user, text, language):
    """The room after one message, and after the bots have answered it."""
    command, _, rest = text.partition(" ")
    commands = {
        "/join": lambda: room.join(user, rest or user),
        "/leave": lambda: room.leave(user),
        "/name": lambda: room.rename(user, rest),
        "/bot": lambda: room.add_bot(rest or "easy"),
        "/away": lambda: room.hand_to_bot(user),
        "/start": room.start,
        "/skip": lambda: room.time_out(room.state.decision) if room.state else room,
        "/hand": lambda: room,
    }
    after = commands[command]() if command in commands else room.act(user, text, language=language)
    while moved := after.move_bot():
        after = moved
    return after


def report(room, since, speaker, language):
    """Tell the channel what happened after step `since`, and each player what is theirs alone to know."""
    if room.state is None or room.state.is_over:
        print("Here:", ", ".join(member.name for member in room.members))
    if room.state is None:
        return
    public = room.view(None, since=since)
    for event in public.events:
        print(uno.say(event, public, language))
    if public.events and not public.is_round_live:
        for line in uno.standings(public):
            print(f"{line.place}. {public.players[line.seat]}: {line.score}")
    for user in (member.user for member in room.members if member.bot is None):
        view = room.view(user, since=since)
        secrets = [event for event, seen in zip(view.events, public.events, strict=True) if event != seen]
        lines = [[event] for event in secrets]
        if user == speaker or (view.events and view.legal_actions):
            lines += [uno.sorted_cards(view.hand), [view.prompt] * bool(view.prompt), view.legal_actions]
        for things in filter(None, lines):
            print(f"@{user}", " | ".join(uno.say(thing, view, language) for thing in things))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--language", default="en", help="the language of the game's sentences, such as es or de")
    parser.add_argument("--save", type=Path, help="a file that keeps the room from one run to the next")
    options = parser.parse_args()
    file, language = options.save, options.language
    room = uno.from_json(file.read_bytes(), expected=uno.Room) if file and file.exists() else uno.Room(uno.PARTY)
    for line in filter(str.strip, sys.stdin):
        user, _, text = (part.strip() for part in line.partition(":"))
        since = room.state.step if room.state else None
        try:
            room = host(room, user, text, language)
        except uno.UnoError as error:
            print(f"@{user}", uno.say(error, room.state, language))
        else:
            if file:
                draft = file.with_name(f"{file.name}.tmp")
                draft.write_text(uno.to_json(room))
                draft.replace(file)
            report(room, since, user, language)


if __name__ == "__main__":
    main()
