"""The rulings that were corrected after a release. A saved match replays under those of its own format.

To correct another, add it here, and ask `state._follows(RULING)` at the one place where play differs.
"""

from collections.abc import Callable, Set

import attrs

from unoengine.model.actions import Do, Leave
from unoengine.model.ruleset import Ruleset

FORMAT = 3  # The newest saved format.


@attrs.frozen
class Ruling:
    """A correction to how a match goes."""

    since: int  # The format that it began in.
    # Whether it could change the result of such actions under these rules. It spares most records a second replay.
    may_matter: Callable[[Ruleset, Set[type]], bool]


def _has_wild_that_skips_or_reverses(rules: Ruleset, _: object) -> bool:
    return any(card.is_wild and (card.kind.skips or card.kind.reverses) for card in rules.faces)


RULINGS = (
    # A house rule's own move that ends the turn counts as a turn, and closes the catch window.
    OWN_MOVE_IS_A_TURN := Ruling(2, lambda rules, kinds: Do in kinds),
    # Under "apply_all", a flipped wild skips and reverses as if it had been played.
    FLIPPED_WILD_ACTS := Ruling(2, _has_wild_that_skips_or_reverses),
    # A new name needs a visible character. That only refuses more actions.
    NAMES_ARE_VISIBLE := Ruling(2, lambda rules, kinds: False),
    # Under "lowest_wins", a seat that leaves during a round adds its hand's worth when it comes back.
    LEAVER_OWES_HAND := Ruling(3, lambda rules, kinds: Leave in kinds and rules.scoring_in_force == "lowest_wins"),
)
