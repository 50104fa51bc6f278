"""Simulations under everything that is built in, generated to reach the corners of the compiled kernel."""

import contextlib

import attrs
from hypothesis import strategies as st

import unoengine as uno
from unoengine import Deck, SetupError, house
from unoengine.bots import Smart

_USUAL_DECKS = st.sampled_from(
    [
        Deck(),
        Deck(packs=2),
        Deck(packs=9),
        Deck("flip"),
        Deck("flip", packs=2),
        uno.NO_MERCY.deck,
        Deck("regular"),
        Deck("regular", plays_as={"JS": "draw_two", "8": "wild"}, counts={"2H": 3}),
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
_FLIP_KINDS = ["flip", "draw_one", "draw_five", "skip_everyone", "wild_draw_two", "wild_draw_color"]


@st.composite
def _decks_as_data(draw):
    kinds = {}
    base = draw(st.sampled_from(["uno", "regular", "flip"]))
    names = _FLIP_KINDS if base == "flip" else ["a", "b", "c", "wild_color_roulette", "discard_all"]
    for name in draw(st.lists(st.sampled_from(names), min_size=1, max_size=3, unique=True)):
        kind = draw(st.fixed_dictionaries(_EFFECTS))
        if base == "flip":
            kind |= {"wild": name.startswith("wild"), "flips": draw(st.booleans())}
        for field in ("until_color", "challengeable"):
            kind[field] &= kind["wild"] and kind["draws"] > 0
        kind["names_color"] |= not kind["wild"]
        # A colored card may share its symbol with a wild.
        kinds[name] = kind | {"symbol": "+4" if name == "a" and not kind["wild"] else f"X{len(kinds)}"}
    if base == "flip":
        return Deck("flip", kinds=kinds)
    if base == "regular":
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
    "uno_penalty": st.sampled_from([2, 0, 1, 9]),
    "auto_pass": st.booleans(),
    "scoring": st.sampled_from(["winner_takes", "lowest_wins", "rounds_won"]),
    "target": st.sampled_from([1, 3, 50, 200]),
}


def _values(option):
    """Every choice of a house rule's option, or numbers that a short game reaches."""
    if between := option.metadata["between"]:
        return st.sampled_from([option.default, *(n for n in (0, 1, 2, 3, 4, 6, 9, 12) if n >= between[0])])
    return st.sampled_from(option.metadata["choices"] or (False, True))


_HOUSE = [
    st.builds(rule, **{option.name: _values(option) for option in attrs.fields(rule)})
    for rule in house.CATALOGUE.values()
]
_SHARES = st.sampled_from([0, 0.3, 1])
BOTS = st.sampled_from(["random", "smart", "easy"]) | st.builds(
    Smart, bluff=_SHARES, challenge=st.none() | _SHARES, forget=_SHARES, hold_wilds=st.booleans()
)


@st.composite
def tables(draw):
    """A preset with changed fields and any mix of the catalogue, and a number of players that it can seat."""
    players = draw(st.sampled_from([2, 2, 3, 3, 4, 4, 4, 5, 6, 7, 10, 30]))
    rules = draw(st.sampled_from(list(uno.PRESETS.values()))).replace(max_players=30)
    changes = [{name: draw(values)} for name, values in _FIELDS.items() if draw(st.booleans())]
    # One number picks the rules, so that each is as likely as another.
    rng, share = draw(st.randoms(use_true_random=True)), draw(st.sampled_from([0.3, 0.1, 0.6]))
    for change in [*changes, *(draw(rule) for rule in rng.sample(_HOUSE, round(share * len(_HOUSE))))]:
        with contextlib.suppress(SetupError):
            changed = rules.replace(**change) if isinstance(change, dict) else rules.with_house(change)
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
        "bots": draw(st.lists(BOTS, min_size=players, max_size=players)),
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
