"""A real server in its own process, and a client for its socket."""

import contextlib
import json
import subprocess
import sys
import time
import urllib.parse
import urllib.request
from pathlib import Path

from websockets.sync.client import connect

import unoengine as uno

from examples.online.game import Game, key_of
from examples.online.settings import Settings
from examples.online.store import Store
from helpers.online.odd_rules import TOLL

ROOT = Path(__file__).parents[3]
PATIENCE = 60
"""Seconds until a wait fails. Nothing waits this long when all is well."""
NEVER = 10**6


class Server:
    """Bots move at once, nobody's time runs out and nothing is compiled, unless the options say otherwise."""

    def __init__(self, folder, open_files=None, **options):
        self.open_files = open_files
        self.database = str(folder / "rooms.sqlite3")
        self.errors = folder / "stderr.txt"
        self.port = 0
        usual = {"bot_seconds": 0, "grace_seconds": 0, "turn_seconds": NEVER, "max_messages_per_second": 10_000}
        self.options = usual | {"reload_seconds": 0, "compile_seconds": NEVER} | options
        self.sockets = contextlib.ExitStack()
        self.start()

    def start(self):
        options = self.options | {"port": self.port, "database": self.database}
        command = [sys.executable, "-m", "examples.online"]
        if options.pop("odd_rules", False):
            command = [sys.executable, "-m", "tests.helpers.online.odd_rules"]
        command += [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]
        if files := self.open_files:
            command = ["sh", "-c", f'ulimit {files} && exec "$@"', "sh", *command]
        with self.errors.open("a") as errors:
            self.process = subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=errors, text=True)
        line = self.process.stdout.readline()
        assert line.startswith("Play at http://127.0.0.1:"), self.errors.read_text()
        self.url = line.split()[-1]
        self.port = int(self.url.rstrip("/").rpartition(":")[2])

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()
        self.sockets.close()

    def get(self, path, **query):
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(f"{self.url}{path}?{urllib.parse.urlencode(query)}", timeout=PATIENCE) as response:
            return json.load(response)

    def client(self, language="en", port=None):
        address = f"ws://127.0.0.1:{port or self.port}/socket?language={language}"
        return Client(self.sockets.enter_context(connect(address, proxy=None, open_timeout=PATIENCE, max_queue=None)))

    def enter(self, type, client=None, **message):
        """A client that has a seat and its first frame."""
        client = client or self.client()
        client.send(type, **message)
        seated = client.expect("seated")
        client.room, client.token = seated["room"], seated["token"]
        client.expect("table", "waiting")
        return client

    def store(self):
        return contextlib.closing(Store(Settings(database=self.database, rulesets={"toll": TOLL})))

    def record(self, room):
        with self.store() as store:
            return store.load(room).room.record

    def lay(self, state, *, mode="private", bots=(), level="smart", **more):
        """Store a room that is at this state. Returns its id and each seat's token."""
        room = f"laid{time.time_ns()}"
        tokens = [f"{room}-{0 if mode == 'shared' else seat}" for seat in range(len(state.players))]
        members = [
            uno.Member(None, name, level, seat)
            if seat in bots
            else uno.Member(f"{key_of(token)}.{seat}", name, seat=seat)
            for seat, (name, token) in enumerate(zip(state.players, tokens, strict=True))
        ]
        with self.store() as store:
            store.save(Game(room, mode, uno.Room(members=members, record=uno.Record(state)), len(bots), level, **more))
        return room, tokens

    def sit_at(self, state, *, bots=(), **options):
        """A client for each person at this state."""
        room, tokens = self.lay(state, bots=bots, **options)
        people = dict.fromkeys(token for seat, token in enumerate(tokens) if seat not in bots)
        return [self.enter("resume", room=room, token=token) for token in people]


class Client:
    def __init__(self, socket):
        self.socket = socket
        self.frames = []
        self.table = None

    def send(self, type, **message):
        self.socket.send(json.dumps({"type": type, **message}))

    def expect(self, *types, where=lambda frame: True):
        """The next such frame. An error that wasn't asked for fails the test."""
        while True:
            frame = json.loads(self.socket.recv(PATIENCE))
            self.frames.append(frame)
            if frame["type"] == "table":
                self.table = frame
            if frame["type"] in types and where(frame):
                return frame
            assert frame["type"] != "error", frame

    def until(self, condition):
        """The table once it meets the condition."""
        return self.table if self.table and condition(self.table) else self.expect("table", where=condition)

    def act(self, action):
        self.send("act", action=action, decision=self.table["decision"])
        step = self.expect("accepted")["step"]
        return self.until(lambda table: table["step"] >= step)

    def show(self, seat):
        self.send("show", seat=seat)
        return self.expect("table", where=lambda table: table["seat"] == seat)

    def refusal(self, type, **message):
        self.send(type, **message)
        return self.expect("error")["code"]


def table(rules=uno.OFFICIAL, hands=("R1 R2 G3", "R4 B5 B6", "Y7 Y8 R9"), top="R5", **options):
    return uno.position(rules, hands=hands, top=top, players=["Ann", "Bo", "Cy", "Di"][: len(hands)], **options)


def names(frame):
    return [person["name"] for person in frame["people"]]


def first_move(frame):
    """The first action that a table frame offers."""
    plays = [play["action"] for card in frame["hand"] for play in card["plays"]]
    return (plays + [button["action"] for button in frame["buttons"]])[0]
