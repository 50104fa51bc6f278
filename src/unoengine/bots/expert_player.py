"""A player that searches. The search itself is in `fast.search`, which is loaded at the first move."""

from __future__ import annotations

import functools
import warnings
from random import Random
from typing import TYPE_CHECKING, ClassVar
from weakref import WeakKeyDictionary

import attrs

from unoengine import Action, Ruleset, View
from unoengine.bots.random_player import call_or_catch
from unoengine.bots.smart_player import smart_bot
from unoengine.fast import scope
from unoengine.model import arguments

if TYPE_CHECKING:
    from unoengine.fast.search.hunches import Hunches

# A seat has one generator for a whole game, so its notes are kept under that, and go when it goes.
_NOTES: WeakKeyDictionary[Random, dict[int | None, Hunches]] = WeakKeyDictionary()
# A round of more turns than this may be going in a circle, which the smart player knows how to break.
_ENDLESS = 1_000


def _checked_work(work: int) -> int:
    return arguments.whole_number("work", work, 0, 10**8)


@attrs.frozen(kw_only=True)
class Expert:
    """The bot `"expert"`. It guesses the hidden cards from the play so far, and plays each of its moves out.

    It needs the extra `unoengine[fast]`. Without that, or with rules that the compiled kernel doesn't have, it warns
    once and plays as `"smart"`.

    Args:
        work: About the most moves that it plays out for one decision, from 0 to 100,000,000. It counts work, not
            time, so a seed repeats the game.
    """

    name: ClassVar[str] = "expert"
    work: int = attrs.field(default=20_000, converter=_checked_work)

    def __call__(self, view: View, rng: Random) -> Action | None:
        if view.seat is None or not view.is_round_live or not _can_search(view.rules, len(view.in_play)):
            return smart_bot(view, rng)
        hunches = _read(view, rng)
        legal = view.legal_actions
        if view.seat != view.turn or len(legal) < 2 or call_or_catch(legal, view.exposed) or view.turn_count > _ENDLESS:
            return smart_bot(view, rng)
        return hunches.setting.search(view, hunches.hands, int(rng.random() * 2**53), self.work)


def _read(view: View, rng: Random) -> Hunches:
    from unoengine.fast.search.hunches import Hunches
    from unoengine.fast.search.setting import setting_for

    notes = _NOTES.setdefault(rng, {})
    hunches = notes.get(view.seat)
    if hunches is None or not hunches.follow(view):
        hunches = notes[view.seat] = Hunches(setting_for(view.rules, len(view.in_play), view.deck), view)
    return hunches


@functools.lru_cache(maxsize=256)
def _can_search(rules: Ruleset, seats: int) -> bool:
    if not scope.is_installed():
        _warn_once(f"it needs {scope.INSTALL}")
    elif obstacle := scope.obstacle(rules, seats):
        _warn_once(f"the compiled kernel can't play these rules, as {obstacle}")
    else:
        return True
    return False


@functools.cache
def _warn_once(reason: str) -> None:
    warnings.warn(f'The bot "expert" is playing as "smart": {reason}.', RuntimeWarning, stacklevel=4)
