"""Made the files in format_2/, from a checkout of the second release. It never replaces one: see README.md."""

import contextlib
import itertools
import json
import random
import shutil
import sqlite3
import sys
import tempfile
from pathlib import Path

import unoengine as uno

from compat import command, freeze, games, games_2, web
from compat.files import CLONE, FORMAT_2
from compat.plugins import PLUGINS

freeze.FROZEN = FORMAT_2

RULE_FILES = {
    "kinds.toml": b'[deck]\ncounts = { 0 = 2, skip = 3 }\n[deck.kinds.draw_three]\nsymbol = "+3"\npoints = 30\n'
    b"draws = 3\n",
    "mercy.toml": b'base = "No Mercy"\n[house]\nknock_out = { limit = 20 }\nrebound = false\n',
    "flip.json": b'{"base": "flip", "max_players": 12, "house": {"deflect": {"any_color": true}}}',
}
SAVED_MATCHES = {
    "no_mercy": {"base": "no_mercy"},
    "flip": {"base": "flip"},
    "lowest_wins": {"scoring": "lowest_wins", "house": ["deal_in", "open_hands"]},
    "elimination": {"base": "classic", "target": 900, "house": ["elimination", "play_for_places"]},
    "plug_ins": {"base": "classic", "house": ["rowdy", "knock_out"]},
}
TERMINAL_GAMES = {
    "flip": "--name Ann --bots 2 --bot easy --rules flip --seed 4 --forget 0.5",
    "no_mercy": "--name Ann --name Zoë --humans 2 --bots 1 --rules no_mercy --seed 5 --minutes 600",
}
RESULTS = (
    "simulate flip --players 2 --bot smart --bot easy --rotate --rounds 6 --seed 1 --json",
    "compare official no_mercy --rounds 3 --seed 2 --json",
)


def freeze_rule_files():
    (FORMAT_2 / "rules").mkdir()
    for name in games_2.RULE_FILES:
        shutil.copy(CLONE / "examples" / "rules" / name, FORMAT_2 / "rules")
    for name, content in RULE_FILES.items():
        (FORMAT_2 / "rules" / name).write_bytes(content)
    read = {path.name: uno.load_rules(path) for path in sorted((FORMAT_2 / "rules").iterdir())}
    freeze.write("rules.json", {name: uno.to_json(rules) for name, rules in read.items()})


def freeze_games():
    cases = {}
    for number, (name, rules) in enumerate(games_2.rulesets().items()):
        sizes = [2, 12, 3] if name == "crowd" else [(2, 3, 4), (4, 2, 3), (3, 4, 2)][number % 3]
        for seed in itertools.count(100 * number):
            with contextlib.suppress(games.Stalled):
                cases[name] = {"seed": seed, "sizes": sizes, "digests": games_2.digests(rules, seed, sizes)}
                break
    freeze.write("games.json", cases)


def saved_match(rules, seed):
    """Into a third round, with a seat that leaves and comes back in the first, and one that joins."""
    rng, record = random.Random(seed), uno.Record(uno.new_game(["Ann", "Zoë", "Cy", "Di"], rules, seed=seed))
    host = {8: uno.Leave(1), 12: uno.Rejoin(1), 16: uno.Join("Ed"), 20: uno.Rename(0, "Anna")}
    while (state := record.state).round_number < 3 or state.turn_count < 6:
        if state.is_over:
            return saved_match(rules, seed + 1)
        moves = uno.legal_actions(state)
        plays = [move for move in moves if isinstance(move, uno.Play)]
        record = record.then(host.get(state.step) or rng.choice(plays or moves))
    return record


def freeze_saves():
    (FORMAT_2 / "saves").mkdir()
    values = {}
    for seed, (name, data) in enumerate(SAVED_MATCHES.items()):
        record = saved_match(uno.Ruleset.from_dict(data, plugins=PLUGINS), 10 * seed)
        files = {"record.json": uno.to_json(record), "state.json": uno.to_json(record.state)}
        for suffix, text in (files | {"sheet.txt": record.to_text()}).items():
            (FORMAT_2 / "saves" / f"{name}.{suffix}").write_text(text, encoding="utf-8")
        for state in record.states():
            values |= {(type(event), name == "flip"): event for event in state.events}
            if len(state.hands[state.turn]) > 2:
                values |= {(name, state.phase): uno.view(state, state.turn), (name, state.phase, "state"): state}
        values |= {type(action): action for action in record.actions}
    texts = [uno.to_json(value) for value in values.values()]
    loadable = [text for text in texts if _loads(text)]
    (FORMAT_2 / "values.jsonl").write_text("\n".join(loadable) + "\n", encoding="utf-8")


def _loads(text):
    with contextlib.suppress(uno.LoadError):
        return uno.to_json(uno.from_json(text, plugins=PLUGINS)) == text


def freeze_room_saves():
    waiting = uno.Room(uno.FLIP, forget=0.25).join("ann", "Ann").add_bot("easy").join("zoe", "Zoë").add_bot("random")
    playing = games_2.play_room(waiting.start(seed=1), 25).leave("zoe").join("cy", "Cy").hand_to_bot("ann")
    full = uno.Room(uno.KIDS.replace(max_players=2, target=1), history=100).join("a", "A").join("b", "B").join("c", "C")
    finished = games_2.play_room(full.start(seed=2), 1_000)
    rooms = {"waiting": waiting, "playing": playing, "finished": finished}
    rooms["rematch"] = games_2.play_room(finished.start(seed=3), 9)
    saves = {name: {"json": uno.to_json(room), "then": games_2.room_future(room)} for name, room in rooms.items()}
    freeze.write("room_saves.json", saves)


def freeze_results():
    freeze.RESULTS = RESULTS
    freeze.freeze_results()


def freeze_terminal_games():
    (FORMAT_2 / "terminal").mkdir()
    for name, line in TERMINAL_GAMES.items():
        file = FORMAT_2 / "terminal" / f"{name}.json"
        command.python_m("unoengine", "play", *line.split(), "--save", file, keys=["1"] * 40 + ["quit"])


def freeze_rooms():
    with tempfile.TemporaryDirectory() as folder:
        database = Path(folder) / "rooms.sqlite3"
        with web.serve(database) as server:
            rooms = freeze.make_rooms(server)
            for edition in ("flip", "no_mercy"):
                rooms[edition] = [
                    server.enter("create", mode="solo", names=["Ann"], bots=2, rules=edition, level="easy")
                ]
                while web.wait_for_a_person(rooms[edition])["step"] < 12:
                    web.move(rooms[edition])
            menu = json.loads(server.get("/menu.json"))
        with contextlib.closing(sqlite3.connect(database)) as made:
            version = made.execute("PRAGMA user_version").fetchone()[0]
            dump = [*made.iterdump(), f"PRAGMA user_version = {version};"]
        (FORMAT_2 / "rooms.sql").write_text("\n".join(dump) + "\n", encoding="utf-8")
        with web.serve(database) as server:
            freeze.write("rooms.json", {name: freeze.as_shown(server, clients) for name, clients in rooms.items()})
    names = {part: [entry["name"] for entry in menu[part]] for part in ("rulesets", "house")}
    freeze.write("menu.json", names | {"keys": sorted(web.keys(menu))})


MAKERS = {
    "api.json": freeze.freeze_api,
    "rules.json": freeze_rule_files,
    "games.json": freeze_games,
    "values.jsonl": freeze_saves,
    "room_saves.json": freeze_room_saves,
    "flags.json": freeze.freeze_flags,
    "results.json": freeze_results,
    "terminal": freeze_terminal_games,
    "rooms.json": freeze_rooms,
}

if __name__ == "__main__":
    release = Path(sys.argv[1]).resolve()
    if not (Path(uno.__file__).is_relative_to(release) and CLONE.samefile(release)):
        sys.exit(f"Run a copy of this folder inside {release}, with its src on PYTHONPATH.")
    FORMAT_2.mkdir(exist_ok=True)
    for name, make in MAKERS.items():
        if not (FORMAT_2 / name).exists():
            make()
