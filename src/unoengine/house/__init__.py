"""The catalogue of house rules. Each is written with the public plug-in API alone."""

from collections.abc import Mapping
from types import MappingProxyType

from unoengine import Rule
from unoengine.house._saved import brief_repr
from unoengine.house.color_roulette import ColorRoulette
from unoengine.house.deal_in import DealIn
from unoengine.house.deflect import Deflect
from unoengine.house.discard_all import DiscardAll
from unoengine.house.draw_to_play import DrawToPlay
from unoengine.house.elimination import Elimination
from unoengine.house.false_catch import FalseCatch
from unoengine.house.hand_limit import HandLimit
from unoengine.house.jump_in import JumpIn
from unoengine.house.knock_out import KnockOut
from unoengine.house.multi_play import MultiPlay
from unoengine.house.must_play import MustPlay
from unoengine.house.no_finish_on import NoFinishOn
from unoengine.house.no_wild_on_wild import NoWildOnWild
from unoengine.house.open_hands import OpenHands
from unoengine.house.partners import Partners
from unoengine.house.play_drawn import PlayDrawn
from unoengine.house.play_for_places import PlayForPlaces
from unoengine.house.rebound import Rebound
from unoengine.house.seven_zero import SevenZero
from unoengine.house.shuffle_hands import ShuffleHands
from unoengine.house.stacking import Stacking
from unoengine.house.swap_hands import SwapHands

CATALOGUE: Mapping[str, type[Rule]] = MappingProxyType(
    {
        rule.name: rule
        for rule in (
            Stacking,
            JumpIn,
            DrawToPlay,
            MustPlay,
            PlayDrawn,
            SevenZero,
            Deflect,
            MultiPlay,
            NoFinishOn,
            FalseCatch,
            HandLimit,
            PlayForPlaces,
            Partners,
            Elimination,
            SwapHands,
            ShuffleHands,
            NoWildOnWild,
            OpenHands,
            DealIn,
            KnockOut,
            DiscardAll,
            ColorRoulette,
            Rebound,
        )
    }
)
"""Every rule here by its name."""

for _rule in CATALOGUE.values():
    _rule.__repr__ = brief_repr  # type: ignore[assignment,method-assign]

__all__ = [
    "CATALOGUE",
    "ColorRoulette",
    "DealIn",
    "Deflect",
    "DiscardAll",
    "DrawToPlay",
    "Elimination",
    "FalseCatch",
    "HandLimit",
    "JumpIn",
    "KnockOut",
    "MultiPlay",
    "MustPlay",
    "NoFinishOn",
    "NoWildOnWild",
    "OpenHands",
    "Partners",
    "PlayDrawn",
    "PlayForPlaces",
    "Rebound",
    "SevenZero",
    "ShuffleHands",
    "Stacking",
    "SwapHands",
]
