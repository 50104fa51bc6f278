"""Watch four computer players play a match of UNO to 500. It needs only the core install."""

import argparse
import os
import random
import re
import sys
import time

import unoengine as uno

NAMES = ["Ann", "Bo", "Cy", "Di"]
INKS = {"red": 31, "yellow": 33, "green": 32, "blue": 94, "wild": 35}
CARD_OR_COLOR = re.compile(r"\b(red|yellow|green|blue|wild)( (\d|Skip|Reverse|Draw Two|Draw Four))?\b", re.IGNORECASE)
UNSPOKEN = (uno.Dealt, uno.TurnChanged, uno.Escaped, uno.ColorChanged, uno.HandShown)


def decide(view, rng):
    """A simple player. It gets a view, so it can't see the other hands."""
    catches = [action for action in view.legal_actions if isinstance(action, uno.Catch)]
    plays = [action for action in view.legal_actions if isinstance(action, uno.Play)]
    if catches and rng.random() < 0.5:
        return catches[0]
    if not plays:
        # The seat on turn has to do something; the others may let their chance go.
        return view.legal_actions[0] if view.seat == view.turn else None
    colors = [card.color for card in view.hand]
    remembers_uno = rng.random() < 0.85
    # Keep the wilds for last, and steer toward the color that the hand has most of.
    return max(
        plays,
        key=lambda play: (
            not play.card.is_wild,
            colors.count(play.color or play.card.color),
            play.uno == remembers_uno,
        ),
    )


def match(rules, seed):
    """Every state of a match, from the first deal to the end."""
    rng = random.Random(seed)
    state = uno.new_game(NAMES, rules, seed=seed)
    yield state
    while not state.is_over:
        for seat in (*uno.out_of_turn_seats(state), state.turn):
            if action := decide(uno.view(state, seat), rng):
                state = uno.apply(state, action)
                break
        yield state


def scoreboard(view):
    for name, score in zip(view.players, view.scores, strict=True):
        filled = min(25, 25 * score // view.rules.target)
        yield f"    {name:<4}{'#' * filled:.<25} {score:>3}"


def commentary(view):
    """The lines for what the last action did."""
    said = [event.describe(view.players) for event in view.events if not isinstance(event, UNSPOKEN)]
    if isinstance(view.events[0], uno.RoundStarted):
        yield f"\n--- Round {view.round_number} ---"
    if view.is_round_live:
        sizes = " ".join(f"{name} {size:<2}" for name, size in zip(view.players, view.hand_sizes, strict=True))
        yield from (f"{sizes if index == 0 else ' ' * len(sizes)} | {line}" for index, line in enumerate(said))
        return
    verdict = [said.pop()] if view.is_over else []
    yield from [*said, "", *scoreboard(view)]
    yield from (f"\n{line}" for line in verdict)


def in_color(line):
    return CARD_OR_COLOR.sub(lambda found: f"\x1b[1;{INKS[found[1].lower()]}m{found[0]}\x1b[0m", line)


def main():
    watched = sys.stdout.isatty()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", choices=uno.PRESETS, default="official", help="a preset (default: official)")
    parser.add_argument("--seed", type=int, default=random.randrange(100_000), help="replay the match of that seed")
    parser.add_argument("--fast", action="store_true", help="don't pause between moves")
    options = parser.parse_args()
    paint = in_color if watched and not os.environ.get("NO_COLOR") else str

    rules = uno.PRESETS[options.rules]
    print(f"A match to {rules.target} under the {options.rules} rules, seed {options.seed}.")
    for state in match(rules, options.seed):
        for line in commentary(uno.view(state, None)):
            print(paint(line), flush=True)
        if watched and not options.fast:
            time.sleep(1.2 if state.phase is uno.Phase.ROUND_OVER else 0.06)


if __name__ == "__main__":
    try:
        main()
    except uno.UnoError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        # Piped into `head`: keep Python's last flush from complaining too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
