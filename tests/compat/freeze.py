"""Made the files in frozen/, from a checkout of the release. It never replaces one: see README.md."""

import contextlib
import itertools
import json
import sqlite3
import sys
import tempfile
from pathlib import Path

import unoengine as uno

from compat import api, command, games, web
from compat.files import CLONE, FROZEN
from compat.plugins import PLUGINS

SIZES = [(2, 3, 4), (4, 2, 3), (3, 6, 2), (7, 2, 5), (2, 4, 10)]
RULE_FILES = {
    "friday.toml": b'base = "party"\ntarget = 300\ndeck = { kind = "regular", jokers = false, packs = 2 }\n\n'
    b'[house]\njump_in = false\nseven_zero = true\nstacking = { mixed = "upward" }\n',
    "every_key.toml": b'hand_size = 5\nmax_players = 6\ndraw_four = "challenge"\nfirst_flip = "numbers_only"\n'
    b'uno_penalty = 4\nauto_pass = false\nscoring = "lowest_wins"\ntarget = 200\nhouse = ["deflect", "must_play"]\n'
    b'[deck]\nkind = "regular"\njokers = false\npacks = 3\nwild = "8"\nwild_draw_four = "2H 2D"\n',
    "only_scoring.toml": b'scoring = "rounds_won"\n',
    "forgiven.toml": '```toml\r\nbase = "Mattel 2015"\r\ntarget =\xa0"1,000"\r\nscoring = "Lowest wins"\r\n'
    'auto_pass = "off"\r\nhand_size = 6.0\r\n[house]\r\nJump-In = { cancels = "yes" }\r\nMultiPlay = 1\r\n'
    '"draw to play" = { limit = "none" }\r\n```\r\n'.encode("utf-8-sig"),
    "latin_1.toml": '# Règles\rdeck = "regular"\rbase = "kids"\r'.encode("latin-1"),
    "utf_16.toml": 'base = "classic"\n[house]\nhand_limit = { limit = "20" }\n'.encode("utf-16"),
    "utf_32.json": '{"deck": {"kind": "uno", "packs": 2}, "house": ["partners"]}'.encode("utf-32-be"),
    "comments.json": b'{\n  // Ours\n  "base": "Party", /* and */ "deck": {"kind": "regular", "packs": "auto"},\n'
    b'  "house": {"jump_in": false, "no_finish_on": {"cards": "action"},},\n}\n',
    "json.txt": b'{"base": "regular_deck", "house": ["swap_hands", "shuffle_hands", "elimination"]}',
    "saved.json": uno.to_json(uno.PARTY.on_regular_deck(), indent=2).encode(),
    "plug_ins.toml": b'[house]\ngifts = true\ndiary = { cost = "3" }\n',
}
TERMINAL_GAMES = {
    "against_bots": "--name Ann --bots 2 --rules party --seed 4 --forget 0.5",
    "pass_and_play": "--name Ann --name Zoë --humans 3 --bots 1 --bot random --rules classic+seven_zero --seed 5 "
    "--minutes 600",
    "plug_in": "--bots 1 --rules regular_deck+busybody --seed 6",
}
RESULTS = (
    "simulate party --players 2 --bot smart --bot random --rotate --matches 1 --seed 1 --jobs 1 --json",
    "compare official official+stacking --rounds 6 --seed 2 --json",
)


def write(name, entries):
    """One entry a line."""
    lines = [f"{json.dumps(key)}: {json.dumps(entry)}" for key, entry in entries.items()]
    (FROZEN / name).write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="ascii")


def freeze_api():
    names = api.public_names()
    write("api.json", {name: api.describe(name, names) for name in names})


def freeze_games():
    cases = {}
    for number, (name, rules) in enumerate(games.rulesets().items()):
        sizes = (4, 6, 4) if rules.find_house("partners") else SIZES[number % len(SIZES)]
        sizes = [min(size, rules.max_players) for size in sizes]
        for seed in itertools.count(100 * number):
            try:
                cases[name] = {"seed": seed, "sizes": sizes, "digests": games.digests(rules, seed, sizes)}
                break
            except games.Stalled:
                continue
    write("games.json", cases)


def freeze_rule_files():
    (FROZEN / "rules").mkdir()
    for name, content in RULE_FILES.items():
        (FROZEN / "rules" / name).write_bytes(content)
    read = {name: uno.load_rules(FROZEN / "rules" / name, plugins=PLUGINS) for name in RULE_FILES}
    write("rules.json", {name: uno.to_json(rules) for name, rules in read.items()})


def freeze_flags():
    write("flags.json", {name: command.flags(name) for name in command.HELP})


def freeze_results():
    def without_intervals(data):
        return {key: item for key, item in data.items() if key not in ("low", "high", "is_real")}

    printed = {line: command.python_m("unoengine", *line.split()) for line in RESULTS}
    write("results.json", {line: json.loads(text, object_hook=without_intervals) for line, text in printed.items()})


def freeze_terminal_games():
    (FROZEN / "terminal").mkdir()
    write("terminal.json", {name: terminal_game(name, line.split()) for name, line in TERMINAL_GAMES.items()})


def terminal_game(name, flags):
    """Answer 1 until, after the first round, a person has a plain move that hands the turn to a bot."""
    file = FROZEN / "terminal" / f"{name}.json"
    for answers in itertools.count(30, 7):
        file.unlink(missing_ok=True)
        command.python_m("unoengine", "play", *flags, *command.PLUGIN, "--save", file, keys=["1"] * answers + ["quit"])
        bots, state = json.loads(file.read_bytes())["bots"], command.record_in(file).state
        if state.round_number < 2 or state.phase != "play" or bots[state.turn] or uno.out_of_turn_seats(state):
            continue
        for move in uno.legal_actions(state):
            after = uno.apply(state, move)
            to_a_bot = after.phase == "play" and bots[after.turn] and not uno.out_of_turn_seats(after)
            if isinstance(move, uno.Play) and to_a_bot:
                cover = [""] if bots.count(None) > 1 else []
                return {"flags": flags, "keys": [*cover, str(move).partition(" ")[2]], "move": str(move)}


def freeze_rooms():
    with tempfile.TemporaryDirectory() as folder:
        database = Path(folder) / "rooms.sqlite3"
        with web.serve(database) as server:
            rooms = make_rooms(server)
            menu = json.loads(server.get("/menu.json"))
        with contextlib.closing(sqlite3.connect(database)) as made:
            (FROZEN / "rooms.sql").write_text("\n".join(made.iterdump()) + "\n", encoding="utf-8")
        with web.serve(database) as server:
            write("rooms.json", {name: as_shown(server, clients) for name, clients in rooms.items()})
    names = {part: [entry["name"] for entry in menu[part]] for part in ("rulesets", "house")}
    write("menu.json", names | {"keys": sorted(web.keys(menu))})


def make_rooms(server):
    def create(mode, *names, **fields):
        return [server.enter("create", mode=mode, names=names or ["Ann"], **fields)]

    def join(clients, *names):
        return [*clients, *(server.enter("join", room=clients[0].room, name=name) for name in names)]

    def play(clients, until):
        while not until(web.wait_for_a_person(clients)):
            web.move(clients)
        return clients

    def under_way(step, round_number=1):
        return lambda table: table["step"] > step and table["round"] >= round_number and table["phase"] == "play"

    private = join(create("private", bots=1, rules="classic", house=["stacking"]), "Zoë", "Cy")
    private[0].send("start")
    play(private, under_way(5))
    private.pop().ask("leave", "closed")
    private[0].table_where(lambda table: "left" in table["status"])
    private = join(private, "Di")
    private[0].table_where(lambda table: len(table["people"]) == 5)
    return {
        "waiting": join(create("private", bots=1, rules="regular_deck", one_round=True), "Bo"),
        "private": play(private, under_way(0, round_number=2)),
        "quick": play(create("quick"), under_way(8)),
        "solo": play(create("solo", bots=2, rules="regular_deck"), under_way(8)),
        "shared": play(create("shared", "Ann", "Bo", bots=1, house=["seven_zero"]), under_way(8)),
        "between_rounds": play(create("solo", bots=1, rules="kids"), lambda table: table["phase"] == "round_over"),
        "finished": play(create("solo", bots=1, one_round=True), lambda table: table["phase"] == "match_over"),
    }


def as_shown(server, clients):
    tokens = {}
    for client in clients:
        frames = web.frames(server.enter("resume", room=client.room, token=client.token))
        tokens[client.token] = {"facts": [*map(web.facts, frames)], "keys": sorted(web.keys(frames))}
    return {"id": clients[0].room, "step": frames[0].get("step"), "tokens": tokens}


MAKERS = {
    "api.json": freeze_api,
    "games.json": freeze_games,
    "rules.json": freeze_rule_files,
    "flags.json": freeze_flags,
    "results.json": freeze_results,
    "terminal.json": freeze_terminal_games,
    "rooms.json": freeze_rooms,
}

if __name__ == "__main__":
    release = Path(sys.argv[1]).resolve()
    if not (Path(uno.__file__).is_relative_to(release) and CLONE.samefile(release)):
        sys.exit(f"Run a copy of this folder inside {release}, with its src on PYTHONPATH.")
    for name, make in MAKERS.items():
        if not (FROZEN / name).exists():
            make()
