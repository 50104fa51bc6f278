"""How often seats win, against the chance that `odds` gave them: `python tests/tools/calibrate_odds.py`.

Smart bots play rounds, and now and then one seat is asked for its odds, with all that it has seen of the round.
"""

import argparse
import random
import statistics

import unoengine as uno

# Each position is taken by a chance of its own. Picking one from each finished round would favor the short rounds.
SHARE_TAKEN = 1 / 25
DEALS = 200


def positions(rules, players, count):
    """For each position: the chance given, whether the seat won, and whether the next seat's last turn was a draw."""
    rng, found = random.Random(0), []
    while len(found) < count:
        seed = rng.getrandbits(48)
        played = uno.play_out(uno.new_game(players, rules, seed=seed), "smart", seed=seed, until="round")
        events, drew = [], {}
        for state, action in zip(played.states(), played.actions, strict=False):
            events += state.events
            if rng.random() < SHARE_TAKEN:
                seat = rng.choice(state.in_play)
                chance = uno.odds(uno.view(state, seat, events=events), deals=DEALS, seed=seed + state.step).now.mean
                found.append((chance, played.state.round_winner == seat, drew.get(state.next_seat(seat), False)))
            if isinstance(action, uno.Draw | uno.Play):
                drew[action.seat] = isinstance(action, uno.Draw)
    return found[:count]


def cells(found):
    if not found:
        return "0 | | "
    given, won, _ = map(statistics.fmean, zip(*found, strict=True))
    return f"{len(found):,} | {given:.1%} | {won:.1%}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--preset", default="official", choices=uno.PRESETS)
    parser.add_argument("--players", type=int, nargs="+", default=[2, 4])
    parser.add_argument("--positions", type=int, default=3_000, help="for each number of players")
    options = parser.parse_args()
    tables = {size: positions(uno.PRESETS[options.preset], size, options.positions) for size in options.players}
    every = [each for found in tables.values() for each in found]
    print("| Given | Positions | Mean given | Won |\n|---|--:|--:|--:|")
    for tenth in range(10):
        chosen = [each for each in every if min(int(each[0] * 10), 9) == tenth]
        print(f"| {tenth * 10}-{tenth * 10 + 10}% | {cells(chosen)} |")
    for size, found in tables.items():
        print(f"| {size} players, the next seat last drew | {cells([each for each in found if each[2]])} |")
        print(f"| {size} players, the next seat last played | {cells([each for each in found if not each[2]])} |")
