"""The web game from outside: its command, its routes and its socket."""

import contextlib
import json
import re
import subprocess
import sys
import urllib.request

from websockets.sync.client import connect

from compat.files import CLONE

PATIENCE = 60
# Bots move at once and always call, and nobody's time runs out.
FLAGS = ("--host=127.0.0.1", "--port=0", "--bot-seconds=0", "--grace-seconds=0", "--forgetfulness=0")
FLAGS += ("--turn-seconds=100000", "--away-seconds=100000", "--quick-seconds=0", "--max-messages-per-second=10000")

_OVER = ("round_over", "match_over")
_FACTS = ("type", "room", "mode", "own", "bots", "seat", "step", "decision", "phase", "round", "turn", "next")
_FACTS += ("direction", "color", "draw_size", "pending_draw", "exposed", "status", "hand_sizes", "scores", "target")
_FACTS += ("round_winner", "winners")


@contextlib.contextmanager
def serve(database, *flags):
    command = [sys.executable, "-m", "examples.online", *FLAGS, f"--database={database}", *flags]
    with subprocess.Popen(command, cwd=CLONE, stdout=subprocess.PIPE, text=True) as process:
        try:
            address = next(filter(None, (re.search(r"127\.0\.0\.1:\d+", line) for line in process.stdout)), None)
            assert address, "The server didn't start."
            with contextlib.ExitStack() as sockets:
                yield Server(address[0], sockets)
        finally:
            process.kill()


class Server:
    def __init__(self, address, sockets):
        self._address, self._sockets = address, sockets

    def get(self, path):
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(f"http://{self._address}{path}", timeout=PATIENCE) as response:
            return response.read()

    def client(self):
        socket = connect(f"ws://{self._address}/socket", proxy=None, open_timeout=PATIENCE, max_queue=None)
        return Client(self._sockets.enter_context(socket))

    def enter(self, type, **fields):
        """A client with a seat and its first frame."""
        client = self.client()
        seated = client.ask(type, "seated", **fields)
        client.room, client.token = seated["room"], seated["token"]
        client.frame_where(lambda frame: True)
        return client


class Client:
    """`frame` is the latest `waiting` or `table`. Messages of a type that nobody waits for are passed over."""

    def __init__(self, socket):
        self._socket = socket
        self.frame = self.room = self.token = None

    def send(self, type, **fields):
        self._socket.send(json.dumps({"type": type, **fields}))

    def ask(self, type, answer, **fields):
        self.send(type, **fields)
        while (message := self._receive(answer))["type"] != answer:
            pass
        return message

    def frame_where(self, holds):
        while not (self.frame and holds(self.frame)):
            self._receive()
        return self.frame

    def table_where(self, holds=lambda table: True):
        return self.frame_where(lambda frame: frame["type"] == "table" and holds(frame))

    def show(self, seat):
        self.send("show", seat=seat)
        return self.table_where(lambda table: table["seat"] == seat)

    def _receive(self, expected=None):
        message = json.loads(self._socket.recv(PATIENCE))
        assert message["type"] != "error" or expected == "error", message
        if message["type"] in ("waiting", "table"):
            self.frame = message
        return message


def wait_for_a_person(clients, step=0):
    """The first client's table, once it has reached `step` and no bot is on turn."""

    def waits(table):
        return table["step"] >= step and (table["phase"] in _OVER or not table["people"][table["turn"]]["bot"])

    return clients[0].table_where(waits)


def move(clients):
    """The person on turn plays a card if one fits, or all ask for the next round. Returns the step that it made."""
    table = wait_for_a_person(clients)
    step, turn = table["step"], table["turn"]
    if table["phase"] == "round_over":
        for client in clients:
            client.send("ready")
        made = step + 1
    else:
        client = next(client for client in clients if turn in client.frame["own"])
        seen = client.table_where(lambda table: table["step"] >= step)
        seen = seen if seen["seat"] == turn else client.show(turn)
        plays = sorted((play for card in seen["hand"] for play in card["plays"]), key=lambda play: not play["uno"])
        action = (plays or seen["buttons"])[0]["action"]
        accepted = client.ask("act", "accepted", action=action, decision=seen["decision"])
        assert accepted["action"] == action
        made = accepted["step"]
    wait_for_a_person(clients, made)
    return made


def frames(client):
    """What a token is shown: on a shared device, the cover and then each hand."""
    first = client.frame
    return [first, *map(client.show, first["own"])] if first["mode"] == "shared" else [first]


def facts(frame):
    """What a frame says of the game, without its wording or its order of cards."""
    found = {key: frame[key] for key in _FACTS if key in frame}
    found["people"] = [[person["name"], person["bot"]] for person in frame["people"]]
    if frame["type"] == "table":
        found["top"] = frame["top"]["face"]
        found["hands"] = [sorted(card["face"] for card in hand) for hand in (frame["hand"], *frame["shown_hands"])]
        plays = [play for card in frame["hand"] for play in card["plays"]]
        found["actions"] = sorted({choice["action"] for choice in (*plays, *frame["buttons"])})
    return found


def keys(data, place=""):
    """The path of every key in a message, such as `hand.plays.action`."""
    if isinstance(data, list):
        return {path for item in data for path in keys(item, place)}
    if isinstance(data, dict):
        return {path for key, item in data.items() for path in (place + key, *keys(item, f"{place}{key}."))}
    return set()
