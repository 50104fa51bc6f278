"""Simulations that the compiled kernel can play, generated to reach its corners."""

import contextlib

from hypothesis import strategies as st

import unoengine as uno
from unoengine import Deck, SetupError, house

_DECKS = st.sampled_from(
    [
        Deck(),
        Deck(packs=2),
        Deck(packs=9),
        Deck("regular"),
        Deck("regular", packs=3),
        Deck("regular", jokers=False),
        Deck("regular", wild="8", wild_draw_four="2 3"),
    ]
)
_FIELDS = {
    "deck": _DECKS,
    "hand_size": st.sampled_from([7, 1, 2, 3, 5, 10, 25]),
    "draw_four": st.sampled_from(["restricted", "challenge", "free", "plain_wild"]),
    "first_flip": st.sampled_from(["official", "apply_all", "numbers_only", "mattel_2001"]),
    "uno_penalty": st.sampled_from([2, 0]),
    "auto_pass": st.booleans(),
    "scoring": st.sampled_from(["winner_takes", "lowest_wins", "rounds_won"]),
    "target": st.sampled_from([1, 3, 50, 200]),
}
_HOUSE = [
    st.builds(house.Stacking, mixed=st.sampled_from(["never", "upward", "any"])),
    st.builds(house.JumpIn, cancels=st.booleans()),
    st.builds(house.DrawToPlay, limit=st.sampled_from([None, 1, 2, 5])),
    st.just(house.MustPlay()),
    st.just(house.PlayDrawn()),
    st.just(house.SevenZero()),
]


@st.composite
def tables(draw):
    """A ruleset, and a number of players that it can seat."""
    rules, players = uno.OFFICIAL, draw(st.sampled_from([2, 2, 3, 4, 5, 7, 10]))
    changes = [{name: draw(values)} for name, values in _FIELDS.items()]
    for change in [*changes, *(draw(st.none() | rule) for rule in _HOUSE)]:
        with contextlib.suppress(SetupError):
            changed = rules.replace(**change) if isinstance(change, dict) else rules.with_house(*filter(None, [change]))
            uno.new_game(players, changed, seed=0)
            rules = changed
    return rules, players


@st.composite
def simulations(draw):
    """The arguments of `simulate`, but for the number of games."""
    rules, players = draw(tables())
    return {
        "rules": rules,
        "players": players,
        "bots": draw(st.lists(st.sampled_from(["random", "smart"]), min_size=players, max_size=players)),
        "rotate": draw(st.booleans()),
        "seed": draw(st.integers(0, 1_000) | st.integers(-(2**255), 2**255)),
        "max_steps": draw(st.sampled_from([400, 400, 400, 30, 1])),
        "max_rounds": draw(st.sampled_from([6, 2, 1])),
    }
