"""Simulations that the compiled kernel can play, generated to reach its corners."""

import contextlib

from hypothesis import strategies as st

import unoengine as uno
from unoengine import Deck, SetupError, house

_USUAL_DECKS = st.sampled_from(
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
_EFFECTS = {
    "points": st.sampled_from([0, 20, 10_000]),
    "draws": st.sampled_from([0, 1, 2, 4, 6, 1_000]),
    "skips": st.sampled_from([0, 0, 1, 2, 100]),
    **dict.fromkeys(("wild", "reverses", "again", "until_color", "challengeable", "names_color"), st.booleans()),
}


@st.composite
def _decks_as_data(draw):
    kinds = {}
    for name in draw(st.sampled_from(["a", "ab", "abc"])):
        kind = draw(st.fixed_dictionaries(_EFFECTS))
        for field in ("until_color", "challengeable"):
            kind[field] &= kind["wild"] and kind["draws"] > 0
        kind["names_color"] |= not kind["wild"]
        # A colored card may share its symbol with a wild.
        kinds[name] = kind | {"symbol": "+4" if name == "a" and not kind["wild"] else "X" + name.upper()}
    if draw(st.booleans()):
        roles = dict(zip("JQK", kinds, strict=False)) | {"2": "draw_two"}
        return Deck("regular", kinds=kinds, plays_as=roles, points={"A": 11, "Q": 3})
    counts = {name: draw(st.sampled_from([1, 2, 8])) for name in kinds}
    counts |= dict.fromkeys(draw(st.sampled_from(["", "12345", "0123456789"])), 0)
    return Deck(kinds=kinds, counts=counts, points={"wild": 40})


_FIELDS = {
    "deck": _decks_as_data() | _USUAL_DECKS,
    "hand_size": st.sampled_from([7, 1, 2, 3, 5, 10, 25]),
    "draw_four": st.sampled_from(["restricted", "challenge", "free", "plain_wild"]),
    "first_flip": st.sampled_from(["official", "apply_all", "numbers_only", "mattel_2001"]),
    "uno_penalty": st.sampled_from([2, 0]),
    "auto_pass": st.booleans(),
    "scoring": st.sampled_from(["winner_takes", "lowest_wins", "rounds_won"]),
    "target": st.sampled_from([1, 3, 50, 200]),
}
_HOUSE = [
    st.builds(
        house.Stacking,
        mixed=st.sampled_from(["never", "upward", "any", "equal_or_higher"]),
        cards=st.sampled_from(["all", "all", "draw_two", "draw_four"]),
        limit=st.sampled_from([None, None, 1, 2, 3]),
    ),
    st.builds(house.JumpIn, cancels=st.booleans()),
    st.builds(house.DrawToPlay, limit=st.sampled_from([None, 1, 2, 5])),
    st.just(house.MustPlay()),
    st.just(house.PlayDrawn()),
    st.builds(house.SevenZero, cards=st.sampled_from(["both", "seven", "zero"])),
]


@st.composite
def tables(draw):
    """A ruleset, and a number of players that it can seat."""
    rules, players = uno.OFFICIAL.replace(max_players=30), draw(st.sampled_from([2, 2, 3, 3, 4, 5, 7, 10, 30]))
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


def played_both_ways(**options):
    """The kernel's report, once it is seen to be Python's, row for row."""
    compiled, plain = (uno.simulate(**options, compiled=flag, progress=False) for flag in (True, False))
    assert (compiled.compiled, plain.compiled) == (True, False)
    for ours, theirs in zip([*compiled.rows, *compiled.match_rows], [*plain.rows, *plain.match_rows], strict=False):
        assert ours == theirs, f"The kernel has {ours} where Python has {theirs}."
    assert compiled == plain
    return compiled
