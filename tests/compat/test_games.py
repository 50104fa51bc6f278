"""A seed gives the games, listings, views, reports and observations that it gave in the release."""

import pytest

from compat import games
from compat.files import frozen

RELEASED = frozen("games.json")
RULESETS = games.rulesets()


@pytest.mark.parametrize("case", RELEASED)
def test_a_seed_gives_the_games_that_it_always_did(case):
    seed, sizes, digests = (RELEASED[case][key] for key in ("seed", "sizes", "digests"))
    now = games.digests(RULESETS[case], seed, sizes)
    changed = [aspect for aspect, digest in digests.items() if now.get(aspect) != digest]
    assert not changed, f"These differ from the release: {', '.join(changed)}."
