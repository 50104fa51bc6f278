"""Checks that typed text still means what an older version read: `python tests/tools/typing_check.py OLD_SRC [N]`.

The version whose `src` folder is OLD_SRC reads N made-up texts, built from its own words and labels. Each that it
takes for a legal move must be the same move here. `--keep` also writes a sample of them for `test_typing.py`.
"""

import argparse
import difflib
import json
import os
import subprocess
import sys
from pathlib import Path
from random import Random

import unoengine as uno

SAMPLE = Path(__file__).parents[1] / "language" / "released_typing.jsonl"
EIGHTS = uno.REGULAR_DECK.on_regular_deck(jokers=False, wild="8")
STACKED = uno.FLIP.with_house("stacking")
# Rules, the first two hands, the top card, and the moves so far.
TABLES = {
    "plain": (uno.CLASSIC, "RS R+2 G5 B5 R1 RR W W+4", "Y1", "R5"),
    "few": (uno.CLASSIC, "R2 W", "Y1", "R5"),
    "reverse": (uno.CLASSIC, "BR W", "Y1", "RR"),
    "last": (uno.CLASSIC, "W+4", "Y1", "R5"),
    "drawn": (uno.CLASSIC, "G1 G2", "Y1", "R5", "0 draw"),
    "exposed": (uno.PARTY, "R1 G2", "R1 Y1", "R5", "0 play R1"),
    "four": (uno.CLASSIC, "W+4 G2 G3", "Y1", "R5", "0 play W+4 blue"),
    "two": (uno.PARTY, "R+2 G2 G3", "Y1", "R5", "0 play R+2"),
    "stack": (uno.PARTY, "R+2 G2 G3", "B+2 G+2", "R5", "0 play R+2", "1 play B+2"),
    "seven": (uno.OFFICIAL.with_house("seven_zero"), "R7 G2 G3", "Y1", "R5", "0 play R7"),
    "over": (uno.CLASSIC, "R1", "Y1", "R5", "0 play R1"),
    "swap": (uno.MATTEL_2015, "WSWAP W R4", "Y1", "R5"),
    "mercy": (uno.NO_MERCY, "R+4 RALL RSE RS WR+4 W+6 W+10 WROUL R4", "Y1", "R5"),
    "mercy_wild": (uno.NO_MERCY, "WR+4 RALL", "Y1", "R5"),
    "roulette": (uno.NO_MERCY, "WROUL G2 G3", "Y1", "R5", "0 play WROUL"),
    "light": (uno.FLIP, "R+1 RF R1 R2 W W+2", "Y1", "R5"),
    "one": (STACKED, "R+1 G2 G3", "B+1 Y1", "R5", "0 play R+1"),
    "dark": (uno.FLIP, "P+5 PSE PR V5 T5 O5 W WCOLOR", "T1", "P5"),
    "until": (uno.FLIP, "WCOLOR T2 T3", "T1", "P5", "0 play WCOLOR teal"),
    "regular": (uno.REGULAR_DECK, "JK1 JK2 QD AD 2D 5C JD", "2H", "5D"),
    "eights": (EIGHTS, "8H AS 4D", "2H", "5D"),
}


def table(name):
    rules, first, second, top, *moves = TABLES[name]
    side, third = ("dark", "O2 O3") if top == "P5" else ("light", "3H 4H" if top == "5D" else "Y+2 Y3")
    third = third.replace("+2", "+1") if len(rules.deck.sides) > 1 else third
    draw = "R9" if name == "drawn" else ()
    state = uno.position(
        rules, hands=[first, second, third], top=top, side=side, players=["Ann", "Bo", "Cy"], draw=draw
    )
    for move in moves:
        state = uno.apply(state, uno.parse_action(state, move))
    return state


def _texts(state, language, random):
    """Labels, canonical forms and loose words, put together and then roughened."""
    from unoengine.language import words
    from unoengine.language.catalogs import catalog

    legal = [move for seat in range(3) for move in uno.legal_actions(state, seat)]
    own = catalog(language, state.rules)
    verbs, filler = [word for key in words.VERB_WORDS.values() for word in own.typed(key)], own.typed(words.FILLER)
    vocabulary = words.vocabulary(own)
    names = {
        card: [w for w, parts in vocabulary.items() if any(card in v for v in parts.values())]
        for card in state.hands[0]
    }
    known = [word for word, parts in vocabulary.items() if "card" not in parts or random.random() < 0.1]
    while True:
        move = random.choice(legal)
        parts = random.choice([uno.say(move, state, language), uno.say(move, state), str(move), ""]).split()
        if isinstance(move, uno.Play) and move.card in names and random.random() < 0.6:
            parts = [random.choice(names[move.card])]
            if color := move.color or move.card.color:
                parts.append(random.choice([uno.say(color, state, language), color.letter]))
        for _ in range(random.randrange(4)):
            at = random.randrange(len(parts) + 1)
            pool = random.choice([verbs, filler, known, ["uno", "0", "1", "2", "4", *state.players]])
            parts[at : at + random.randrange(2)] = random.choice([[], [random.choice(pool)], [random.choice(pool)]])
        if random.random() < 0.2:
            random.shuffle(parts)
        text = "".join(part + random.choice([" "] * 12 + ["", ", ", "-"]) for part in parts).strip()
        yield random.choice([str, str, str.lower, str.upper])(text) + random.choice(["", "", "", "!", "?", "."])


def read(state, text, seat, language):
    """The legal move that the text means, in canonical form, or else `None`."""
    try:
        move = uno.parse_action(state, text, *([] if seat is None else [seat]), language=language)
    except uno.NotationError:
        return None
    return None if uno.why_not(state, move) else str(move)


def print_readings(count):
    difflib.get_close_matches = lambda *_, **__: []  # Suggestions would take most of the time.
    random = Random(count)
    for name in TABLES:
        state = table(name)
        for language in uno.LANGUAGES:
            texts = _texts(state, language, random)
            labels = [uno.say(move, state, language) for move in uno.legal_actions(state)]
            for text in dict.fromkeys([*labels, *(next(texts) for _ in range(count // (3 * len(TABLES))))]):
                seat = random.choice(
                    [None, state.turn, state.turn, random.randrange(3)] if text not in labels else [state.turn]
                )
                if move := read(state, text, seat, language):
                    print(json.dumps([name, text, seat, language, move], ensure_ascii=False))


def changed(lines):
    """Those of the older version's readings that this one doesn't share, each with this one's."""
    states = {name: table(name) for name in TABLES}
    now = ((name, *case, read(states[name], *case[:-1])) for name, *case in map(json.loads, lines))
    return [case for case in now if case[-1] != case[-2]]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("old_src")
    parser.add_argument("count", nargs="?", type=int, default=100_000)
    parser.add_argument("--keep", action="store_true")
    options = parser.parse_args()
    command = [sys.executable, "-Xutf8", "-c", f"import typing_check; typing_check.print_readings({options.count})"]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([options.old_src, str(Path(__file__).parent)])}
    lines = subprocess.check_output(command, env=environment, encoding="utf-8").splitlines()
    if options.keep:
        SAMPLE.write_text("".join(f"{line}\n" for line in lines[:: len(lines) // 600]), encoding="utf-8")
    found = changed(lines)
    print(*found, f"{len(lines):,} texts were legal moves, and {len(found)} have changed.", sep="\n")
    sys.exit(bool(found))


if __name__ == "__main__":
    main()
