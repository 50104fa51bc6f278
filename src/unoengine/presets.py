"""The ready-made rulesets."""

from collections.abc import Mapping
from types import MappingProxyType

from unoengine.house import DrawToPlay, JumpIn, Stacking, SwapHands
from unoengine.model.ruleset import Ruleset

OFFICIAL = Ruleset()
"""The official game: a Wild Draw Four is refused while its player holds the color in force."""

REGULAR_DECK = OFFICIAL.replace(draw_four="free").on_regular_deck()
"""The game with an ordinary pack of cards and its two jokers."""

CLASSIC = OFFICIAL.replace(draw_four="challenge")
"""The official game with bluffing: a Wild Draw Four is always accepted, and can be challenged."""

PARTY = OFFICIAL.replace(draw_four="free").with_house(Stacking(), JumpIn(), DrawToPlay())
"""Stacking, jumping in, and drawing until a card fits."""

KIDS = OFFICIAL.replace(draw_four="plain_wild", scoring="rounds_won", target=3)
"""No Wild Draw Four and no sums: the first to win three rounds wins."""

MATTEL_2001 = CLASSIC.replace(uno_penalty=4, first_flip="mattel_2001")
"""The sheet of 2001: a missed UNO costs four cards, and the first flip differs."""

MATTEL_2008 = CLASSIC
"""The sheet of 2008, which plays as `CLASSIC`."""

MATTEL_2015 = CLASSIC.with_house(SwapHands())
"""The sheet of 2015, with one Wild Swap Hands."""

PRESETS: Mapping[str, Ruleset] = MappingProxyType(
    {
        "official": OFFICIAL,
        "regular_deck": REGULAR_DECK,
        "classic": CLASSIC,
        "party": PARTY,
        "kids": KIDS,
        "mattel_2001": MATTEL_2001,
        "mattel_2008": MATTEL_2008,
        "mattel_2015": MATTEL_2015,
    }
)
"""Every preset by its lower-case name."""
