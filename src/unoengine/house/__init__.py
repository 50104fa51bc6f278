"""The catalogue of house rules. Each is written with the public plug-in API alone."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING

from unoengine import Rule
from unoengine.house._saved import brief_repr
from unoengine.house.color_roulette import ColorRoulette as ColorRoulette
from unoengine.house.deal_in import DealIn as DealIn
from unoengine.house.deflect import Deflect as Deflect
from unoengine.house.discard_all import DiscardAll as DiscardAll
from unoengine.house.draw_to_play import DrawToPlay as DrawToPlay
from unoengine.house.elimination import Elimination as Elimination
from unoengine.house.false_catch import FalseCatch as FalseCatch
from unoengine.house.hand_limit import HandLimit as HandLimit
from unoengine.house.jump_in import JumpIn as JumpIn
from unoengine.house.knock_out import KnockOut as KnockOut
from unoengine.house.multi_play import MultiPlay as MultiPlay
from unoengine.house.must_play import MustPlay as MustPlay
from unoengine.house.no_finish_on import NoFinishOn as NoFinishOn
from unoengine.house.no_wild_on_wild import NoWildOnWild as NoWildOnWild
from unoengine.house.open_hands import OpenHands as OpenHands
from unoengine.house.partners import Partners as Partners
from unoengine.house.play_drawn import PlayDrawn as PlayDrawn
from unoengine.house.play_for_places import PlayForPlaces as PlayForPlaces
from unoengine.house.rebound import Rebound as Rebound
from unoengine.house.seven_zero import SevenZero as SevenZero
from unoengine.house.shuffle_hands import ShuffleHands as ShuffleHands
from unoengine.house.stacking import Stacking as Stacking
from unoengine.house.swap_hands import SwapHands as SwapHands

_RULES = (
    Stacking, JumpIn, DrawToPlay, MustPlay, PlayDrawn, SevenZero, Deflect, MultiPlay, NoFinishOn, FalseCatch, HandLimit,
    PlayForPlaces, Partners, Elimination, SwapHands, ShuffleHands, NoWildOnWild, OpenHands, DealIn, KnockOut,
    DiscardAll, ColorRoulette, Rebound,
)  # fmt: skip

CATALOGUE: Mapping[str, type[Rule]] = MappingProxyType({rule.name: rule for rule in _RULES})
"""Every rule here by its name."""

for _rule in CATALOGUE.values():
    _rule.__repr__ = brief_repr  # type: ignore[assignment,method-assign]

if not TYPE_CHECKING:  # A type checker can't work this out, and goes by the `as` of each import instead.
    __all__ = ["CATALOGUE", *sorted(rule.__name__ for rule in _RULES)]
