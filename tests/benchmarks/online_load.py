"""Finishes a round in each of many rooms at once, on a server of its own, and checks that no action was lost.

    python tests/benchmarks/online_load.py [--rooms 100] [--players 4] [--think 0]

Every seat is a socket that plays a random legal move when it is on turn, after `--think` seconds on average. At the
end the server is killed, and each room's acknowledged actions must be exactly those in the database.
"""

import argparse
import asyncio
import contextlib
import json
import os
import platform
import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

from websockets.asyncio.client import connect

sys.path[:0] = map(str, Path(__file__).resolve().parents[1:3])

from helpers.online.harness import Server  # noqa: E402


class Room:
    def __init__(self):
        self.id = None
        self.sockets = []
        self.accepted = {}
        self.sent_at = {}
        self.acknowledged = []
        self.seen = []


async def send(socket, type, **message):
    await socket.send(json.dumps({"type": type, **message}))


async def gather_players(port, players, stack):
    room = Room()
    for seat in range(players):
        socket = await stack.enter_async_context(
            connect(f"ws://127.0.0.1:{port}/socket", proxy=None, open_timeout=None)
        )
        if seat == 0:
            await send(socket, "create", mode="private", names=["Player"])
        else:
            await send(socket, "join", room=room.id, name="Player")
        room.id = json.loads(await socket.recv())["room"]
        room.sockets.append(socket)
    return room


async def play_seat(room, socket, think, rng):
    answered = None
    async for text in socket:
        now, frame = time.perf_counter(), json.loads(text)
        if frame["type"] == "error":
            raise RuntimeError(f"The server refused a move: {frame['message']}")
        if frame["type"] == "accepted":
            room.accepted[frame["step"]] = frame["action"]
            room.acknowledged.append(now - room.sent_at[frame["step"]])
        if frame["type"] != "table":
            continue
        if frame["step"] in room.sent_at:
            room.seen.append(now - room.sent_at[frame["step"]])
        if frame["shown_hands"]:
            return
        if frame["turn"] == frame["seat"] and answered != frame["decision"]:
            answered = frame["decision"]
            moves = [play for card in frame["hand"] for play in card["plays"]]
            moves = moves or [button for button in frame["buttons"] if button["kind"] not in ("Catch", "CallUno")]
            await asyncio.sleep(rng.uniform(0, 2 * think))
            room.sent_at[frame["step"] + 1] = time.perf_counter()
            await send(socket, "act", action=rng.choice(moves)["action"], decision=answered)
    raise RuntimeError("The server hung up in the middle of a round.")


async def run(server, options):
    rng = random.Random(0)
    async with asyncio.timeout(options.limit), contextlib.AsyncExitStack() as stack:
        rooms = [await gather_players(server.port, options.players, stack) for _ in range(options.rooms)]
        began = time.perf_counter()
        async with asyncio.TaskGroup() as tasks:
            for room in rooms:
                for socket in room.sockets:
                    tasks.create_task(play_seat(room, socket, options.think, rng))
            for room in rooms:
                await send(room.sockets[0], "start")
        seconds = time.perf_counter() - began
        server.kill()
    return rooms, seconds


def spread(seconds):
    cuts = statistics.quantiles(seconds, n=100, method="inclusive")
    figures = {"median": cuts[49], "95%": cuts[94], "99%": cuts[98], "worst": max(seconds)}
    return ", ".join(f"{name} {value * 1000:.1f} ms" for name, value in figures.items())


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rooms", type=int, default=100, choices=range(1, 201), metavar="1-200")
    parser.add_argument("--players", type=int, default=4, choices=range(2, 7))
    parser.add_argument("--think", type=float, default=0, help="mean seconds before each move (0: flat out)")
    parser.add_argument("--limit", type=float, default=600, help="seconds until the run gives up")
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder), max_rooms_per_address=options.rooms)
        try:
            rooms, seconds = asyncio.run(run(server, options))
        except TimeoutError:
            sys.exit(f"The rounds weren't over in {options.limit:g} s.")
        finally:
            server.kill()
        records = [server.record(room.id) for room in rooms]
        errors = server.errors.read_text()

    stored = [dict(enumerate(map(str, record.actions), 1)) for record in records]
    pairs = list(zip(rooms, stored, strict=True))
    lost = sum(len(room.accepted.items() - kept.items()) for room, kept in pairs)
    extra = sum(len(kept.items() - room.accepted.items()) for room, kept in pairs)
    finished = sum(record.state.phase in ("round_over", "match_over") for record in records)
    total = sum(len(room.accepted) for room in rooms)

    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores for server and clients")
    print(f"{finished} of {len(rooms)} rooms of {options.players} finished a round in {seconds:.1f} s")
    print(f"{total:,} actions accepted ({total / seconds:,.0f} a second): {lost} lost, {extra} stored unacknowledged")
    print("Click to acknowledgment:", spread([each for room in rooms for each in room.acknowledged]))
    print("Click to each seat's new table:", spread([each for room in rooms for each in room.seen]))
    if lost or extra or errors or finished < len(rooms):
        sys.exit(f"The run failed.\n{errors}")


if __name__ == "__main__":
    main()
