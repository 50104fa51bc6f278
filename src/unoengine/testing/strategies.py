"""Hypothesis strategies for rulesets, reachable states and actions."""

import contextlib
import random
from collections.abc import Iterable, Sequence
from typing import Any, cast

import attrs
from hypothesis import strategies as st

import unoengine as uno
from unoengine import Action, CardKind, Deck, Rule, Ruleset, SetupError, State
from unoengine.formats.mapping import rule_classes
from unoengine.model import arguments
from unoengine.model.cards import RANKS
from unoengine.model.state import not_a_state
from unoengine.testing.players import BARE_MOVES, Players, host_actions
from unoengine.testing.scripts import as_list, random_deal, table_sizes

_DECKS = (
    *(Deck("uno"), Deck("regular"), Deck("regular", jokers=False), Deck("regular", packs=2)),
    *(Deck("regular", jokers=False, wild="8", wild_draw_four="2S 2C"), Deck("uno", packs=2), Deck("flip")),
)
_KINDS = (
    CardKind("draw_three", symbol="+3", points=30, draws=3),
    CardKind("double_skip", symbol="SS", points=30, skips=2),
    CardKind("encore", symbol="E", points=25, again=True),
    CardKind("wild_back", symbol="BACK", points=40, wild=True, reverses=True, skips=1),
    CardKind("wild_draw_one", symbol="+1", points=40, wild=True, draws=1, challengeable=True),
    CardKind("wild_hunt", symbol="HUNT", points=60, wild=True, draws=1, until_color=True, challengeable=True),
    CardKind("wild_blank", symbol="O", points=10, wild=True, names_color=False),
)


@st.composite
def _made_decks(draw: st.DrawFn) -> Deck:
    """Decks made as data, on either base."""
    kinds = {kind.name: kind for kind in draw(st.lists(st.sampled_from(_KINDS), max_size=4, unique=True))}
    names = ["skip", "reverse", "draw_two", "wild", "wild_draw_four", *kinds]

    def table(keys: Sequence[str], values: st.SearchStrategy[Any]) -> dict[str, Any]:
        return draw(st.dictionaries(st.sampled_from(keys), values, max_size=5))

    if draw(st.booleans()):
        keys = [*map(str, range(13)), *names]
        return Deck(kinds=kinds, counts=table(keys, st.integers(0, 4)), points=table(keys, st.integers(0, 60)))
    roles = table(RANKS[: -len(_KINDS)], st.sampled_from(names)) | dict(zip(RANKS[::-1], kinds, strict=False))
    counts, points = table(RANKS[:6], st.integers(0, 2)), table(RANKS, st.integers(0, 60))
    return Deck("regular", jokers=draw(st.booleans()), kinds=kinds, plays_as=roles, counts=counts, points=points)


_FIELDS: dict[str, tuple[Any, ...]] = {
    "hand_size": (7, 1, 2, 3, 5, 10),
    "max_players": (10, 2, 4, 7, 14),
    "draw_four": ("restricted", "challenge", "free", "plain_wild"),
    "first_flip": ("official", "apply_all", "numbers_only", "mattel_2001"),
    "uno_penalty": (2, 0, 1, 4),
    "auto_pass": (True, False),
    "scoring": ("winner_takes", "lowest_wins", "rounds_won"),
    "target": (500, 1, 3, 50, 200),
}


def rulesets(*, plugins: Iterable[Rule | type[Rule]] = (), max_house: int = 5) -> st.SearchStrategy[Ruleset]:
    """Rulesets that can be played: any preset, deck and options, with house rules. They shrink to `OFFICIAL`.

    Args:
        plugins: Your own rules, to be mixed in with the catalogue's. A class gets generated values for the
            options that it declares with `option`; an instance is used as it is.
        max_house: The most house rules to add to the preset's own.
    """
    given = as_list(plugins)
    house = {name: _with_options(cls) for name, cls in rule_classes(given).items()}
    house |= {rule.name: st.just(rule) for rule in given if isinstance(rule, Rule)}
    fields = {name: st.sampled_from(values) for name, values in _FIELDS.items()}
    return st.builds(
        _assemble,
        st.sampled_from(list(dict.fromkeys(uno.PRESETS.values()))),
        st.fixed_dictionaries({}, optional={"deck": st.sampled_from(_DECKS) | _made_decks(), **fields}),
        st.lists(st.one_of(*house.values()), max_size=arguments.whole_number("max_house", max_house, 0, 1_000)),
    )


def _with_options(cls: type[Rule]) -> st.SearchStrategy[Rule]:
    options: dict[str, st.SearchStrategy[Any]] = {}
    for field in attrs.fields(cls):
        if choices := field.metadata.get("choices"):
            options[field.alias] = st.sampled_from(choices)
        elif between := field.metadata.get("between"):
            options[field.alias] = st.integers(between[0], min(between[1], between[0] + 12))
        elif field.init and isinstance(field.default, bool):
            options[field.alias] = st.booleans()
    return st.fixed_dictionaries({}, optional=options).map(lambda chosen: cls(**chosen))


def _assemble(rules: Ruleset, fields: dict[str, Any], house: list[Rule]) -> Ruleset:
    """Make each change that leaves the ruleset playable, so that no example is thrown away."""
    for name, value in (*fields.items(), *(("house", rule) for rule in house)):
        with contextlib.suppress(SetupError):
            changed = rules.with_house(value) if name == "house" else rules.replace(**{name: value})
            table_sizes(changed)
            rules = changed
    return rules


def states(
    rules: Ruleset | st.SearchStrategy[Ruleset] | None = None,
    *,
    players: int | Iterable[int] | None = None,
    max_steps: int = 200,
) -> st.SearchStrategy[State]:
    """States that play reaches from `new_game`, in every phase, `match_over` too. They shrink to a fresh deal.

    Args:
        rules: A ruleset or a strategy for one; by default, `rulesets()`.
        players: The size or sizes of table at the deal; by default, any. Seats may leave and join after it.
        max_steps: The most actions since the deal.
    """
    arguments.whole_number("max_steps", max_steps, 0, 1_000_000)
    if rules is None or isinstance(rules, st.SearchStrategy):
        sizes = None if players is None else table_sizes(uno.OFFICIAL, players)
        source = (rulesets() if rules is None else rules).filter(lambda each: bool(_sizes_among(each, sizes)))
        return _states(source, sizes, max_steps)
    return _states(st.just(rules), table_sizes(rules, players), max_steps)


def _sizes_among(rules: Ruleset, sizes: list[int] | None) -> list[int]:
    return [size for size in table_sizes(rules) if sizes is None or size in sizes]


@st.composite
def _states(draw: st.DrawFn, source: st.SearchStrategy[Ruleset], sizes: list[int] | None, max_steps: int) -> State:
    # Drawn first, since Hypothesis often leaves the later draws of an example at their simplest.
    steps = draw(st.integers(0, max_steps))
    # Left to chance, the short phases would hardly come up, and a finished match would too often.
    wanted = draw(st.sampled_from((None, *uno.Phase)))
    rng = random.Random(draw(st.integers(0, 2**32)))
    rules = draw(source)
    size = draw(st.sampled_from(_sizes_among(rules, sizes)))
    state = found = random_deal(rules, size, rng).start()
    table = Players.with_random_habits(state, rng)
    for _ in range(steps):
        if (action := table.choose(state)) is None:
            break
        state = uno.apply(state, action)
        if state.phase is wanted or (found.phase is not wanted and not state.is_over):
            found = state
    if wanted is uno.Phase.MATCH_OVER and not state.is_over and state.step < max_steps:
        return uno.apply(state, uno.EndMatch())
    return found


def actions(state: State, *, legal: bool | None = None, host: bool = True) -> st.SearchStrategy[Action]:
    """Actions to try on a state, by any seat.

    Args:
        state: Where the seats, cards and options come from.
        legal: `True` for only those that `apply` accepts (there are none once the match is over), `False` for
            only those that it refuses. By default, both. Most illegal ones are near misses; some name no
            real seat, card or option.
        host: Whether to include `Leave`, `Join`, `Rejoin` and `EndMatch`.
    """
    if not isinstance(state, State):
        raise not_a_state(state)
    if legal is not None:
        arguments.flag("legal", legal)
    arguments.flag("host", host)
    seats = sorted(range(len(state.players)), key=lambda seat: seat != state.turn)
    listed = [action for seat in seats for action in uno.legal_actions(state, seat)]
    hosts = [action for action in host_actions(state) if host and not uno.why_not(state, action)]
    # The host's actions cut games short, so they are kept to about one in ten.
    pool = listed * (1 + 9 * len(hosts) // max(len(listed), 1)) + hosts
    accepted = st.sampled_from(pool) if pool else st.nothing()
    if legal:
        return accepted
    refused = _attempts(state, host).map(lambda action: action if uno.why_not(state, action) else uno.Draw(-1))
    return refused if legal is False else accepted | refused


@st.composite
def _attempts(draw: st.DrawFn, state: State, host: bool) -> Action:
    count = len(state.players)
    seats = st.sampled_from([*[state.turn] * count, *range(count), -1, count])
    seat = draw(seats)
    kinds = (*[uno.Play] * 6, *BARE_MOVES, uno.Choose, uno.Catch, uno.Do, *[uno.Leave, uno.Join, uno.Rejoin] * host)
    kind: Any = draw(st.sampled_from(kinds))
    if kind is uno.Play:
        hand = state.hands[seat] if 0 <= seat < count else ()
        card = draw(st.sampled_from(hand or state.deck) | st.sampled_from(state.deck))
        return uno.Play(seat, card, draw(st.none() | st.sampled_from(state.rules.colors)), draw(st.booleans()))
    if kind is uno.Choose:
        options = state.prompt.options if state.prompt else ()
        return uno.Choose(seat, draw(st.sampled_from([*options, *uno.Color, *range(count + 1), state.top, "maybe"])))
    if kind is uno.Catch:
        return uno.Catch(seat, draw(seats))
    if kind is uno.Do:
        return uno.Do(seat, "shrug")
    if kind is uno.Join:
        return uno.Join(draw(st.sampled_from([*state.players, "", "x" * 65, "two\nlines", "Newcomer"])))
    return cast("Action", kind(seat))
