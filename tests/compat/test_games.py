"""A seed gives the games, listings, views, reports and observations that it gave in the release."""

import pytest

from compat import games, games_2
from compat.files import FROZEN, entries

RELEASED = entries("games.json")
RULESETS = {games: games.rulesets(), games_2: games_2.rulesets()}


@pytest.mark.parametrize("case", RELEASED)
def test_a_seed_gives_the_games_that_it_always_did(case):
    folder, name, entry = RELEASED[case]
    player = games if folder == FROZEN else games_2
    now = player.digests(RULESETS[player][name], entry["seed"], entry["sizes"])
    changed = [aspect for aspect, digest in entry["digests"].items() if now.get(aspect) != digest]
    assert not changed, f"These differ from the release: {', '.join(changed)}."
