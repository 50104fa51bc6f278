"""A player that searches. The search itself is in `fast.search`, which is loaded at the first move."""

import functools
import warnings
from random import Random
from typing import ClassVar

import attrs

import unoengine as uno
from unoengine import Action, Ruleset, View
from unoengine.bots.random_player import call_or_catch
from unoengine.bots.smart_player import smart_bot
from unoengine.fast import scope
from unoengine.model import arguments

# A round of more turns than this may be going in a circle, which the smart player knows how to break.
_ENDLESS = 1_000


def _checked_work(work: int) -> int:
    return arguments.whole_number("work", work, 0, 10**8)


@attrs.frozen(kw_only=True)
class Expert:
    """The bot `"expert"`. It guesses the hidden cards from its view's events, and plays each of its moves out.

    It needs the extra `unoengine[fast]`. Without that, or under a house rule of your own, it warns once and plays as
    `"smart"`.

    Args:
        work: About the most moves that it plays out for one decision, from 0 to 100,000,000. It counts work, not
            time, so a seed repeats the game.
    """

    name: ClassVar[str] = "expert"
    reads_whole_round: ClassVar[bool] = True
    work: int = attrs.field(default=20_000, converter=_checked_work)

    @staticmethod
    def cannot_search(rules: Ruleset) -> str | None:
        """Why it would play as `"smart"` under these rules, or `None`. This imports numba, but compiles nothing."""
        return scope.obstacle(rules) or scope.trouble()

    def __call__(self, view: View, rng: Random) -> Action | None:
        if reason := self.cannot_search(view.rules) or scope.trouble(_load_the_search):
            _warn_once(reason)
        legal, is_on_turn = view.legal_actions, view.seat == view.turn and view.is_round_live
        has_a_choice = is_on_turn and len(legal) > 1 and not call_or_catch(legal, view.exposed)
        if reason or not has_a_choice or view.turn_count > _ENDLESS:
            return smart_bot(view, rng)
        from unoengine.fast.search.decide import decide

        return decide(view, int(rng.random() * 2**53), self.work)


@functools.cache
def _load_the_search() -> None:
    from unoengine.fast.search.decide import decide

    decide(uno.view(uno.position(hands=["R1", "G1"], top="R5"), 0), 0, 0)


@functools.cache
def _warn_once(reason: str) -> None:
    warnings.warn(f'The bot "expert" is playing as "smart", since {reason}.', RuntimeWarning, stacklevel=3)
