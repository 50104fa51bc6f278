"""A sweep's settings, and the ruleset and table that each combination of them makes."""

import math
import warnings
from collections import Counter
from collections.abc import Iterable, Mapping, Set
from typing import Any, TypeAlias

import attrs

from unoengine import Deck, Rule, Ruleset, SetupError
from unoengine.bots import Expert
from unoengine.bots.lineup import bot_name
from unoengine.formats.mapping import build_rule, rule_classes
from unoengine.model import arguments
from unoengine.model.errors import brief, suggestion
from unoengine.model.ruleset import FIELDS

MAX_COMBINATIONS = 10_000

Combination: TypeAlias = tuple[Any, ...]


class Grid:
    """Checked keys, each with its values. Whether a value makes a playable game is for `variant` to say."""

    def __init__(self, rules: Ruleset, grid: Mapping[str, Iterable[Any]]) -> None:
        if not isinstance(rules, Ruleset):
            raise SetupError(f"The rules must be a Ruleset or a preset's name, not {brief(rules)}.")
        if not isinstance(grid, Mapping) or not grid:
            raise SetupError(f"A grid has values for each setting, as in {{'hand_size': [5, 7]}}, not {brief(grid)}.")
        self.rules, self.values = rules, {key: _values(key, values) for key, values in grid.items()}
        if (size := math.prod(map(len, self.values.values()))) > MAX_COMBINATIONS:
            raise SetupError(f"This grid has {size:,} combinations; the limit is {MAX_COMBINATIONS:,}.")
        given = [value for values in self.values.values() for value in values if isinstance(value, Rule)]
        self._classes = rule_classes() | {rule.name: type(rule) for rule in (*rules.house, *given)}
        options = [f"{name}.{f.alias}" for name, cls in self._classes.items() for f in attrs.fields(cls) if f.init]
        for key in self.values:
            if key not in (known := ["players", "bots", *FIELDS, *self._classes, *options]):
                near = [option for option in options if option.startswith(f"{str(key).partition('.')[0]}.")]
                raise SetupError(f"A grid has no setting {brief(key)}. {suggestion(key, near or known)}")
        labels = Counter(map(shown, self.values.get("bots", ())))
        if alike := [label for label, count in labels.items() if count > 1]:
            raise SetupError(f"The grid's 'bots' has {brief(alike[0])} twice: if they differ, give each a name.")
        counts_rounds = {scoring == "rounds_won" for scoring in (rules.scoring, *self.values.get("scoring", ()))}
        if "target" not in self.values and len(counts_rounds) > 1:
            doubt = f"The grid changes scoring but not target, so {rules.target:,} stands for both points and rounds."
            warnings.warn(doubt, stacklevel=3)

    def label(self, combination: Combination) -> str:
        return ", ".join(f"{key}={shown(value)}" for key, value in zip(self.values, combination, strict=True))

    def variant(self, combination: Combination, players: Any, bots: Any) -> tuple[Ruleset, Any, Any]:
        """The ruleset, the players and the bots. All settings change at once, since one may need another."""
        settings = dict(zip(self.values, combination, strict=True))
        players, bots = settings.pop("players", players), settings.pop("bots", bots)
        fields = {key: settings.pop(key) for key in FIELDS if key in settings}
        if isinstance(fields.get("deck"), str):
            fields["deck"] = Deck(fields["deck"])
        as_rules: Any = attrs.fields(Ruleset).house.converter
        house: dict[str, Rule | None] = {rule.name: rule for rule in as_rules(fields.get("house", self.rules.house))}
        for name in dict.fromkeys(key.partition(".")[0] for key in settings):
            options = {key.partition(".")[2]: value for key, value in settings.items() if key.startswith(f"{name}.")}
            house[name] = self._rule(name, settings.get(name, True), house.get(name), options)
        fields["house"] = [rule for rule in house.values() if rule is not None]
        return self.rules.replace(**fields), players, bots

    def _rule(self, name: str, setting: object, in_force: Rule | None, options: dict[str, Any]) -> Rule | None:
        if setting is False:
            return None
        rule = in_force if setting is True else setting
        if setting is not True and not (isinstance(rule, Rule) and rule.name == name):
            raise SetupError(f"The house rule {name} takes True, False or that rule itself, not {brief(setting)}.")
        if isinstance(rule, Rule):
            return build_rule(type(rule), arguments.arguments_of(rule) | options)
        return build_rule(self._classes[name], options)


def shown(value: object) -> str:
    """A setting's value in a table or on an axis."""
    if isinstance(value, tuple):
        return " + ".join(map(shown, value)) or "none"
    # Experts differ only in their work, which their name leaves out.
    return bot_name(value) if callable(value) and not isinstance(value, Expert | type) else str(value)


def _values(key: object, values: object) -> tuple[Any, ...]:
    what = f"The grid's {brief(key)}"
    if not isinstance(values, Iterable) or isinstance(values, str | bytes | Mapping | Set):
        raise SetupError(f"{what} must be a list of values, not {brief(values)}.")
    found: dict[Any, None] = {}
    for value in arguments.at_most(what, values, MAX_COMBINATIONS):
        # A combination is a key, so NumPy's scalars become Python's, and lists become tuples.
        value = value.item() if getattr(value, "shape", None) == () else value
        value = tuple(value) if isinstance(value, list) else value
        try:
            repeated = value in found
        except TypeError:
            advice = "use plain values, a Deck, a rule or a hashable bot"
            raise SetupError(f"{what} can't take {brief(value)}: {advice}.") from None
        if repeated:
            raise SetupError(f"{what} has {brief(value)} twice.")
        found[value] = None
    if not found:
        raise SetupError(f"{what} is an empty list: give it at least one value.")
    return tuple(found)
