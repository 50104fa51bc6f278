"""Seeded games, boiled down to one digest for each aspect.

English is left out, since it may be corrected, and so are kinds of event and columns that the release didn't have.
"""

import hashlib
import json
import random
from collections import defaultdict

import attrs

import unoengine as uno
from unoengine import rl
from unoengine.bots import BOTS

from compat.plugins import PLUGINS

PRESETS = ("official", "regular_deck", "classic", "party", "kids", "mattel_2001", "mattel_2008", "mattel_2015")
HOUSE = {
    "stacking": [{"mixed": "never"}, {"mixed": "upward"}, {"mixed": "any"}],
    "jump_in": [{"cancels": False}, {"cancels": True}],
    "draw_to_play": [{"limit": None}, {"limit": 2}],
    "must_play": [{}],
    "play_drawn": [{}],
    "seven_zero": [{}],
    "deflect": [{}],
    "multi_play": [{}],
    "no_finish_on": [{"cards": "wild"}, {"cards": "action"}],
    "false_catch": [{}],
    "hand_limit": [{"limit": 25}, {"limit": 9}],
    "play_for_places": [{}],
    "partners": [{}],
    "elimination": [{}],
    "swap_hands": [{}],
    "shuffle_hands": [{}],
}
MIXES = {
    "numbers_only": {"first_flip": "numbers_only", "auto_pass": False, "hand_size": 3, "scoring": "lowest_wins"},
    "apply_all": {"first_flip": "apply_all", "uno_penalty": 0, "hand_size": 2, "max_players": 4},
    "answers": {"base": "party", "house": ["deflect", "multi_play", "seven_zero", "must_play", "false_catch"]},
    "endings": {"base": "classic", "house": {"play_for_places": {}, "elimination": {}, "hand_limit": {"limit": 10}}},
    "plug_ins": {"house": ["gifts", "diary", "rowdy"]},
    "busybody": {"house": ["busybody"]},
}
EVENTS = {
    *("Announced", "CalledUno", "Caught", "Challenged", "Chose", "ColorChanged", "Dealt", "Discarded"),
    *("Drew", "Escaped", "Exposed", "Flipped", "Gave", "HandReplaced", "HandShown", "Joined"),
    *("Left", "MatchEnded", "Passed", "Played", "Reshuffled", "Retired", "Reversed", "RoundEnded"),
    *("RoundStarted", "Skipped", "TurnChanged", "WentOut"),
}

_WORDING = {"sentence", "question"}
_COLUMNS = {"game", "seed", "round", "rounds", "turns", "points", "cards_drawn", "blocked", "stalled"}
_COLUMNS |= {"winner", "winners", "winning_bot", "winning_bots"}
_MEANS = ("turns", "points", "cards_drawn", "rounds_per_match", "blocked", "stalled")
_SAMPLE_EVERY = 25


def rulesets():
    """Each case's ruleset, by the case's name."""
    on_uno = {name: {"base": name} for name in PRESETS} | MIXES
    for name, variants in HOUSE.items():
        for options in variants:
            on_uno["-".join([name, *map(str, options.values())])] = {"base": "classic", "house": {name: options}}
    found = {}
    for name, data in on_uno.items():
        found[name] = uno.Ruleset.from_dict(data, plugins=PLUGINS)
        deck = {"jokers": False, "packs": 2} if name == "regular_deck" else {}
        found[f"{name}/regular"] = found[name].on_regular_deck(**deck)
    return found


class Stalled(Exception):
    """A game didn't end by itself, so a later release is free to play it otherwise."""


def digests(rules, seed, sizes):
    """Play a case, at one table size each for the random bot, the smart bot, and a player of any legal move."""
    notes = defaultdict(list)
    for player, players in zip(("random", "smart", "any"), sizes, strict=True):
        start = uno.new_game(players, rules, seed=seed)
        record = _any_moves(start, seed) if player == "any" else _round(start, player, seed)
        notes[f"{player} actions"] = [*map(str, record.actions)]
        _watch(record, notes)
    notes["reports"] = _reports(rules, seed, min(sizes))
    if not rules.find_house("gifts"):  # Its questions have no numbers in the environment.
        notes["environment"] = _episode(rules, seed, min(sizes))
    return {aspect: hashlib.sha256(json.dumps(data).encode()).hexdigest()[:8] for aspect, data in notes.items()}


def _round(start, bot, seed):
    record = uno.play_out(start, bot, seed=seed, until="round", max_steps=300)
    if record.state.phase not in ("round_over", "match_over"):
        raise Stalled
    return record


def _any_moves(start, seed):
    """Mostly plays, so that rounds end, but any seat's any move, and the host's, until the host ends the match."""
    rng, record = random.Random(seed), uno.Record(start)
    while not (state := record.state).is_over:
        seats = range(len(state.players))
        moves = [move for seat in seats for move in uno.legal_actions(state, seat)]
        plays = [move for move in moves if not isinstance(move, uno.Draw | uno.Pass)]
        pool = plays if plays and rng.random() < 0.9 else moves
        host = {20: uno.Join("Newcomer"), 70: uno.Leave(seed % len(seats)), 100: uno.EndMatch()}.get(state.step)
        record = record.then(host if host and not uno.why_not(state, host) else pool[int(rng.random() * len(pool))])
    return record


def _watch(record, notes):
    phases = set()
    for state in record.states():
        seats = range(len(state.players))
        notes["listings"].append([[*map(str, uno.legal_actions(state, seat))] for seat in seats])
        notes["events"] += [_event(event) for event in state.events if type(event).__name__ in EVENTS]
        notes["rules used"].append(state.rules_used)
        if state.step % _SAMPLE_EVERY == 0 or state.phase not in phases:
            phases.add(state.phase)
            _sample(_with_released_events(state), notes)


def _event(event):
    data = json.loads(uno.to_json(event), object_hook=_without_wording)
    return data | {"audience": event.audience}


def _with_released_events(value):
    events = tuple(event for event in value.events if type(event).__name__ in EVENTS)
    return value if events == value.events else attrs.evolve(value, events=events)


def _without_wording(data):
    dropped = _WORDING | {"text"} if data.get("type") == "Announced" else _WORDING
    return {key: item for key, item in data.items() if key not in dropped}


def _document(value):
    """All of the JSON, keys in order: a game that uses nothing new is written as it was."""
    if isinstance(value, uno.State):  # The releases wrongly forgot what a leaver's hand was worth under lowest_wins.
        value = attrs.evolve(value, owed=())
    return json.loads(uno.to_json(value), object_hook=_without_wording)


def _sample(state, notes):
    other = (state.turn + 1) % len(state.players)
    view = uno.view(state, (state.turn, other, None)[state.step % 3])
    notes["states"].append(_document(state))
    notes["views"].append(_document(view))
    for seat in (state.turn, other):
        notes["refusals"] += [(refusal := uno.why_not(state, move)) and refusal.code for move in _tries(state, seat)]
        banned = {str(move): refusal.code for move, refusal in uno.banned_actions(state, seat).items()}
        notes["helpers"].append([[*map(str, uno.playable_cards(state, seat))], banned])
    notes["helpers"].append([list(uno.out_of_turn_seats(state)), state.is_over or str(uno.default_action(state))])
    if state.step % 2 == 0 and not state.is_over:
        notes["resample"].append(_document(_with_released_events(uno.resample(view, seed=state.step))))


def _tries(state, seat):
    for card in (*state.hands[seat][:2], state.top):
        yield from (uno.Play(seat, card), uno.Play(seat, card, uno.Color.RED), uno.Play(seat, card, uno=True))
    yield from (move(seat) for move in (uno.Draw, uno.Pass, uno.Accept, uno.Challenge, uno.CallUno, uno.NextRound))
    yield from (uno.Catch(seat, 0), uno.Choose(seat, 99), uno.Do(seat, "nothing"), uno.Draw(99))
    yield uno.Join(state.players[seat])


def _reports(rules, seed, players):
    bots = ["smart", "random"] * (players // 2) + ["random"] * (players % 2)
    short = rules.replace(target=min(rules.target, 2 if rules.scoring == "rounds_won" else 40))
    options = {"players": players, "seed": seed, "max_steps": 300, "progress": False}
    rounds = uno.simulate(rules, rounds=2, **options)
    matches = uno.simulate(short, matches=2, bots=bots, rotate=True, **options)
    if rounds.stalled.mean or matches.stalled.mean:
        raise Stalled
    columns = _COLUMNS | {f"rule_uses[{rule.name}]" for rule in rules.house}
    rows = [*rounds.rows, *matches.rows, *matches.match_rows]
    estimates = [getattr(matches, name) for name in _MEANS] + [*matches.wins, *matches.bot_wins.values()]
    estimates += [*matches.rule_uses.values(), *matches.rule_rounds.values()]
    means = [round(estimate.mean, 9) for estimate in estimates]
    return [[{key: row[key] for key in sorted(columns & row.keys())} for row in rows], means]


def _episode(rules, seed, players):
    env, rng = rl.env(rules, players, max_steps=400, extra_actions=[]), random.Random(seed)
    env.reset(seed=seed)
    steps = [[*map(str, env.encoding.actions)]]
    for agent in env.agent_iter():
        seen, reward, terminated, truncated, _ = env.last()
        if truncated:
            raise Stalled
        steps.append([agent, seen["observation"].tobytes().hex(), seen["action_mask"].tobytes().hex(), reward])
        view = env.view(agent)
        env.step(None if terminated else env.encoding.number(view, BOTS["random"](view, rng)))
    return steps
