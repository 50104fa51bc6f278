"""The seeded games of the second release: its new editions, rules and options, and the bot "easy"."""

import hashlib
import json

import unoengine as uno

from compat import games
from compat.files import FORMAT_2

HOUSE = {
    "stacking": [{"mixed": "equal_or_higher"}, {"cards": "draw_two", "limit": 2}, {"cards": "draw_four"}],
    "deflect": [{"cards": "skip", "any_color": True}, {"cards": "reverse", "against": "draw_two"}],
    "seven_zero": [{"cards": "seven"}, {"cards": "zero"}],
    "no_finish_on": [{"cards": "draw"}],
    "no_wild_on_wild": [{}],
    "open_hands": [{"at_most": 3}],
    "deal_in": [{}],
    "knock_out": [{"limit": 10, "bonus": 100}],
    "discard_all": [{}],
    "color_roulette": [{}],
}
MIXES = {
    "party": {"base": "party"},
    "mattel_2015": {"base": "mattel_2015"},
    "no_mercy": {"base": "no_mercy"},
    "flip": {"base": "flip"},
    "flip_party": {"base": "flip", "house": ["stacking", "jump_in", "seven_zero", "multi_play"]},
    "crowd": {"max_players": 14, "hand_size": 3},
}
RULE_FILES = ("crazy_eights.toml", "mau_mau.toml")
_COLUMNS = ("seed", "turns", "points", "cards_drawn", "blocked", "winner")


def rulesets():
    """Each case's ruleset, by the case's name."""
    cases = dict(MIXES)
    for name, variants in HOUSE.items():
        for options in variants:
            cases["-".join([name, *map(str, options.values())])] = {"base": "classic", "house": {name: options}}
    found = {name: uno.Ruleset.from_dict(data) for name, data in cases.items()}
    return found | {name: uno.load_rules(FORMAT_2 / "rules" / name) for name in RULE_FILES}


def digests(rules, seed, sizes):
    """The first release's aspects, and the rows of a report among all three plain bots."""
    bots = ["easy", "smart", "random"]
    report = uno.simulate(rules, players=3, bots=bots, rounds=6, rotate=True, seed=seed, compiled=False, progress=False)
    if report.stalled.mean:
        raise games.Stalled
    columns = (*_COLUMNS, *(f"rule_uses[{rule.name}]" for rule in rules.house))
    rows = json.dumps([[row[column] for column in columns] for row in report.rows])
    return games.digests(rules, seed, sizes) | {"three bots": hashlib.sha256(rows.encode()).hexdigest()[:8]}


def play_room(room, steps):
    """Bots move when they can, and people make their first legal move."""
    for _ in range(steps):
        if room.state.is_over:
            break
        room = room.move_bot() or room.then(uno.legal_actions(room.state)[0])
    return room


def room_future(room):
    """Who is in a room, and the next 20 actions in it."""
    people = [[member.user, member.name, member.bot, member.seat] for member in (*room.members, *room.departed)]
    after = play_room(room.start(seed=9) if room.state is None or room.state.is_over else room, 20)
    return [people, [*map(str, after.record.actions[-20:])], after.state.decision]
