"""A whole front end: you against two bots, in a terminal. It works under any house rules.

Run `python examples/minimal_front_end.py [SEED]`.
"""

import random
import sys

import unoengine as uno
from unoengine.bots import BOTS

YOU = 0


def ask(view):
    """Show the table, and read an action. The view is all that a front end needs."""
    print(f"\nTop: {view.top.label}. Color: {uno.say(view.color or 'none yet', view)}. Cards held: {view.hand_sizes}.")
    print("Your hand:", *view.hand)
    if view.prompt:
        print(uno.say(view.prompt, view))
    print("You may:", ", ".join(str(action).partition(" ")[2] for action in view.legal_actions))
    text = input("> " if view.turn == YOU else "Out of turn (Enter to let it go) > ")
    return uno.parse_action(view, text, YOU) if text.strip() or view.turn == YOU else None


def step(state, rng):
    """The next state. Seats that may catch or jump in get their chance before the one on turn."""
    for seat in (*uno.out_of_turn_seats(state), state.turn):
        view = uno.view(state, seat)
        action = ask(view) if seat == YOU else BOTS["smart"](view, rng)
        if action is not None:
            break
    return uno.apply(state, action)


def main(seed=None):
    state = uno.new_game(["Ann", "Bo", "Cy"], uno.PARTY.replace(target=100), seed=seed)
    rng, shown = random.Random(seed), None
    print("You are Ann.")
    while True:
        if state.step != shown:
            shown = state.step
            for event in uno.view(state, YOU).events:
                print(uno.say(event, state))
        if state.is_over:
            return
        try:
            state = step(state, rng)
        except (uno.NotationError, uno.IllegalAction) as error:
            print(error)
        except (EOFError, KeyboardInterrupt):
            state = uno.apply(state, uno.EndMatch())


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else None)
