"""The command `odds`, for a hand at a real table."""

import json
import re
from typing import Annotated

import attrs
from typer import Argument, Option, Typer

import unoengine as uno
from unoengine import SetupError
from unoengine.cli.options import BOT_NAMES, RULES, Plugins, Seed, examples, find_rules, load_plugins
from unoengine.cli.terminal import echo
from unoengine.language.card_text import read_color
from unoengine.model.cards import SIDE_COLORS
from unoengine.model.errors import brief

app = Typer()
# How `position` speaks of its arguments in an error, and what they are here.
_OPTIONS = {
    r"hands\[0]": "your hand",
    r"hands\[\d+]": "--others",
    "color='red'": "--color red",
    "leave color": "leave --color",
}


@app.command(
    epilog=examples("odds R5 G7 W --top R7 --others 3,5", "odds QD 5C JK1 --top 5D --others 2 --rules regular_deck")
)
def odds(
    hand: Annotated[list[str], Argument(metavar="CARD...", help="Your hand. It is your turn.")],
    top: Annotated[str, Option(metavar="CARD", help="The top discard, whose effect is over.")],
    others: Annotated[str, Option(metavar="N,N", help="The size of each other hand, from the next player on.")],
    color: Annotated[str | None, Option("--color", metavar="COLOR", help="The color in force, on a wild.")] = None,
    discard: Annotated[str, Option(metavar="CARDS", help="Cards known to lie under the top one.")] = "",
    rules: Annotated[str, Option(metavar="NAME", help=RULES)] = "official",
    bot: Annotated[str, Option(metavar="KIND", help=f"Who plays on: {BOT_NAMES}.")] = "smart",
    deals: Annotated[int | None, Option(metavar="N", help="How many to try. [default: a second's worth]")] = None,
    seed: Seed = None,
    compiled: Annotated[bool | None, Option(help="Demand the kernel, or never use it. [default: if it can]")] = None,
    as_json: Annotated[bool, Option("--json", help="Print JSON instead of a table.")] = False,
    plugins: Plugins = None,
) -> None:
    """Give your chance of winning the round after each move."""
    ruleset = find_rules(rules, load_plugins(plugins))
    if not re.fullmatch(r"[1-9][0-9]{0,3}([, ]+[1-9][0-9]{0,3})*", others.strip(", ")):
        raise SetupError(f"--others takes the size of each other hand, from 1 up, as in 3,5,2, not {brief(others)}.")
    sizes = [int(size) for size in re.findall("[0-9]+", others)]
    in_force = uno.parse_card(top, ruleset).color or read_color(color or "", ruleset)
    try:
        state = uno.position(
            ruleset,
            hands=[" ".join(hand), *sizes],
            top=top,
            color=color,
            discard=discard,
            players=["you", *(f"Seat {seat}" for seat in range(1, len(sizes) + 1))],
            side="dark" if in_force in SIDE_COLORS["dark"] else "light",
        )
    except SetupError as error:
        reason = str(error)
        for pattern, option in _OPTIONS.items():
            reason = re.sub(pattern, option, reason)
        raise SetupError(reason) from None
    # `position` made up the other cards, so none of them may count as seen.
    seen = attrs.evolve(uno.view(state, 0), backs=(), draw_back=None)
    if any(seen.shown_hands[1:]):
        raise SetupError("These rules show you another hand, which --others can't name: use odds in Python.")
    found = uno.odds(seen, bots=bot, deals=deals, seed=seed, compiled=compiled)
    echo(json.dumps(found.to_dict(), indent=2) if as_json else found)
