"""The ready-made rulesets."""

from collections.abc import Mapping
from types import MappingProxyType

from unoengine import CardKind, Deck, Ruleset, house
from unoengine.house.color_roulette import WILD_COLOR_ROULETTE
from unoengine.house.discard_all import DISCARD_ALL

OFFICIAL = Ruleset()
"""The official game: a Wild Draw Four is refused while its player holds the color in force."""

REGULAR_DECK = OFFICIAL.replace(draw_four="free").on_regular_deck()
"""The game with an ordinary pack of cards and its two jokers."""

CLASSIC = OFFICIAL.replace(draw_four="challenge")
"""The official game with bluffing: a Wild Draw Four is always accepted, and can be challenged."""

PARTY = OFFICIAL.replace(draw_four="free").with_house(house.Stacking(), house.JumpIn(), house.DrawToPlay())
"""Stacking, jumping in, and drawing until a card fits."""

KIDS = OFFICIAL.replace(draw_four="plain_wild", scoring="rounds_won", target=3)
"""No Wild Draw Four and no sums: the first to win three rounds wins."""

MATTEL_2001 = CLASSIC.replace(uno_penalty=4, first_flip="mattel_2001")
"""The sheet of 2001: a missed UNO costs four cards, and the first flip differs."""

MATTEL_2008 = CLASSIC
"""The sheet of 2008, which plays as `CLASSIC`."""

MATTEL_2015 = CLASSIC.with_house(house.SwapHands())
"""The sheet of 2015, with one Wild Swap Hands."""

_NO_MERCY_KINDS = (
    CardKind("draw_four", symbol="+4", points=20, draws=4),
    CardKind("skip_everyone", symbol="SE", points=20, again=True),
    CardKind("wild_reverse_draw_four", symbol="R+4", points=50, wild=True, draws=4, reverses=True),
    CardKind("wild_draw_six", symbol="+6", points=50, wild=True, draws=6),
    CardKind("wild_draw_ten", symbol="+10", points=50, wild=True, draws=10),
    DISCARD_ALL,
    WILD_COLOR_ROULETTE,
)

NO_MERCY = Ruleset(
    deck=Deck(
        kinds={kind.name: kind for kind in _NO_MERCY_KINDS},
        counts={"0": 2, "wild": 0, "wild_draw_four": 0}
        | dict.fromkeys(("skip", "reverse", "draw_two", DISCARD_ALL.name), 3)
        | dict.fromkeys(("wild_reverse_draw_four", WILD_COLOR_ROULETTE.name), 8),
    ),
    max_players=6,
    draw_four="free",
    first_flip="numbers_only",
    target=1_000,
    house=(
        house.MustPlay(),
        house.DrawToPlay(),
        house.PlayDrawn(),
        house.Stacking(mixed="equal_or_higher"),
        house.SevenZero(),
        house.KnockOut(),
        house.DiscardAll(),
        house.ColorRoulette(),
        house.Rebound(),
    ),
)
"""UNO Show 'Em No Mercy: 168 cards, with bigger penalties that stack, and out at 25 cards."""

FLIP = CLASSIC.replace(deck=Deck("flip"))
"""UNO Flip: 112 cards with a light and a dark face, and a card that turns them all over."""

PRESETS: Mapping[str, Ruleset] = MappingProxyType(
    {name.lower(): rules for name, rules in globals().items() if isinstance(rules, Ruleset)}
)
"""Every preset by its lower-case name."""
