"""From a fault to the error that a user reads, with its game confirmed, shrunk and written as code to paste."""

import functools
import sys
import textwrap
from typing import Any

import attrs

from unoengine import PRESETS, Card, CardKind, Color, Deck, Rule, Ruleset, UnoError, why_not
from unoengine.house import CATALOGUE
from unoengine.model.arguments import arguments_of
from unoengine.testing import invariants, leaks
from unoengine.testing.invariants import ENDLESS, REPEATS
from unoengine.testing.processes import OTHER_PROCESS, OtherProcesses
from unoengine.testing.scripts import Deal, Script, checked_opening
from unoengine.testing.shrinker import shorter_fresh_game, shrink
from unoengine.testing.trail import UNREPEATABLE, Fault, Trail, crashes_as_faults

# A fault shows within this many states of its game's end.
_STATES_CHECKED = max(leaks.WINDOWS) + 1
# Shrinking is bounded by trials rather than by the clock, so that a seed always gives one report.
_ENDLESS_TRIALS, _USUAL_TRIALS, _TRIAL_STEPS = 60, 500, 400
_WIDTH = 100


@attrs.frozen
class Reporter:
    reveals: list[str]
    max_steps: int
    sizes: list[int]
    others: OtherProcesses

    def report(self, game: Script, found: Fault) -> AssertionError:
        try:
            checked_opening(game, REPEATS)
        except Fault as fault:
            trial = functools.partial(self._trial, fault, repeats=REPEATS)
            game = shrink(game, trial, _USUAL_TRIALS, layouts=False)
            fault = trial(game) or fault
            return _error(fault, _deal_source(game) if fault.invariant == UNREPEATABLE else _game_source(game, {}))

        game = attrs.evolve(game, actions=found.actions)
        confirmed = self._as_pasted(game, found)
        if confirmed is None:
            problem = f"a fault came up, but not when the same game was played again. It was: {found}"
            code = _game_source(game, self._options(found))
            return _error(Fault(UNREPEATABLE, problem, []), code, "This is the game, which may not fail again")
        game, confirmed = self._shrunk(attrs.evolve(game, actions=confirmed.actions), confirmed)
        return _error(confirmed, _game_source(game, self._options(confirmed)))

    def _shrunk(self, game: Script, fault: Fault) -> tuple[Script, Fault]:
        trial = functools.partial(self._trial, fault)
        endless = fault.invariant == ENDLESS
        budget = _ENDLESS_TRIALS if endless else _USUAL_TRIALS
        stuck_at_deal = endless and trial(attrs.evolve(game, actions=()))
        # A rule may rely on having seen the round start, which a `position` skips. The game then keeps its deal.
        for layouts in (False,) if stuck_at_deal else (True, False):
            small = shrink(game, trial, budget, layouts=layouts)
            if not endless and (fresh := shorter_fresh_game(small, trial, self.sizes)):
                small = shrink(fresh, trial, budget, layouts=layouts)
            again = self._as_pasted(small, fault)
            if again and again.key == fault.key:
                return small, again
        return game, fault

    def _options(self, fault: Fault) -> dict[str, Any]:
        options: dict[str, Any] = {"reveals": self.reveals} if self.reveals else {}
        if fault.invariant == ENDLESS:
            options["max_steps"] = self.max_steps
        if fault.invariant == OTHER_PROCESS:
            options["other_process"] = True
        return options

    def _as_pasted(self, game: Script, like: Fault) -> Fault | None:
        try:
            invariants.check_game(checked_opening(game), game.actions, last=_STATES_CHECKED, **self._options(like))
        except (Fault, UnoError) as error:
            return error if isinstance(error, Fault) else None
        return None

    def _trial(self, wanted: Fault, game: Script, repeats: int = 0) -> Fault | None:
        """Play what is still legal of a game, and make only the check that found the fault."""
        try:
            trail = checked_opening(game, repeats)
            with crashes_as_faults(trail.actions):
                for action in game.actions:
                    if not why_not(trail.states[-1], action):
                        trail.extend(action)
                self._check(wanted.invariant, trail)
        except Fault as fault:
            return fault if fault.key == wanted.key else None
        return None

    def _check(self, invariant: str, trail: Trail) -> None:
        last = len(trail.actions)
        if invariant == ENDLESS:
            invariants.check_round_ends(trail, min(self.max_steps, _TRIAL_STEPS))
        elif invariant == OTHER_PROCESS:
            self.others.check(trail)
        elif invariant.startswith(leaks.LEAK):
            for index in range(last, max(last - _STATES_CHECKED, -1), -1):
                leaks.check_all_leaks(trail, index, self.reveals)
        else:
            if invariant == UNREPEATABLE:
                invariants.check_repeatable(trail, max(last - 1, 0), REPEATS)
                invariants.check_repeatable(trail, last, REPEATS)
            for index in range(last + 1):
                invariants.check_step(trail, index)
            invariants.check_choices(trail, last)


def _error(fault: Fault, code: str, lead: str = "This game shows it") -> AssertionError:
    return AssertionError(f"{fault}\n\n{lead}:\n\n{code}")


def _game_source(game: Script, options: dict[str, Any]) -> str:
    """Code that sets the game up and hands it to `check_invariants` with these options."""
    # Until the lines are wrapped, a null stands for each space inside an action.
    texts = ", ".join(repr(str(action)).replace(" ", "\0") for action in game.actions)
    if len(texts) > 60:
        lines = textwrap.wrap(texts, _WIDTH - 4, break_long_words=False, break_on_hyphens=False)
        texts = "\n" + "".join(f"    {line}\n" for line in lines)
    arguments = ["state", *[f"[{texts}]".replace("\0", " ")] * bool(texts)]
    arguments += [f"{name}={value!r}" for name, value in options.items()]
    preamble = _preamble(game.rules, "from unoengine.testing import check_invariants")
    return f"{preamble}\nstate = {_opening(game)}\ncheck_invariants({', '.join(arguments)})"


def _deal_source(game: Script) -> str:
    """Code that builds the ruleset and deals, again and again, and fails if two deals differ."""
    deal = _opening(game).replace("rules", "rules.replace()", 1)
    check = f'assert len(deals) == 1, "{UNREPEATABLE}"'
    return f"{_preamble(game.rules)}\ndeals = {{{deal} for _ in range({REPEATS})}}\n{check}"


def _preamble(rules: Ruleset, *imports: str) -> str:
    lines = ["import unoengine as uno", *imports]
    for cls in map(type, rules.house):
        module = sys.modules.get(cls.__module__)
        # A notebook's rule is in scope already.
        importable = cls.__module__ != "__main__" and getattr(module, cls.__name__, None) is cls
        if importable and getattr(module, "__spec__", None) and cls not in CATALOGUE.values():
            lines.append(f"from {cls.__module__} import {cls.__name__}")
    bases = [name for name, preset in PRESETS.items() if all(rules.find_house(rule.name) for rule in preset.house)]
    return "\n".join([*lines, "", f"rules = {min((_built_on(name, rules) for name in bases), key=len)}"])


def _built_on(preset: str, rules: Ruleset) -> str:
    base, built = PRESETS[preset], f"uno.{preset.upper()}"
    fields = [field.name for field in attrs.fields(Ruleset) if field.init and field.name != "house"]
    if changed := [name for name in fields if getattr(rules, name) != getattr(base, name)]:
        built += f".replace({', '.join(f'{name}={_value(getattr(rules, name))}' for name in changed)})"
    if added := [rule for rule in rules.house if rule not in base.house]:
        built += f".with_house({', '.join(map(_rule, added))})"
    return built


def _rule(rule: Rule) -> str:
    cls = type(rule)
    fields = [field for field in attrs.fields(cls) if field.init and getattr(rule, field.name) != field.default]
    options = ", ".join(f"{field.alias}={_value(getattr(rule, field.name))}" for field in fields)
    return f"{'uno.house.' * (cls in CATALOGUE.values())}{cls.__name__}({options})"


def _value(value: object) -> str:
    if isinstance(value, Color | Deck):
        return f"uno.{value!r}"
    if isinstance(value, Card | CardKind):
        arguments = [f"{name}={_value(given)}" for name, given in arguments_of(value).items()]
        return f"uno.{type(value).__name__}({', '.join(arguments)})"
    if isinstance(value, tuple | frozenset):
        items = f"({''.join(f'{_value(item)}, ' for item in value).rstrip()})"
        return items if isinstance(value, tuple) else f"frozenset({items})"
    return repr(value)


def _opening(game: Script) -> str:
    if isinstance(game, Deal):
        rigged = f", rigged={_plain(game.rigged)!r}" if game.rigged else ""
        return f"uno.new_game({game.players}, rules, seed={game.seed}{rigged})"
    fields = [field for field in attrs.fields(type(game)) if field.name not in ("rules", "actions")]
    given = [field.name for field in fields if getattr(game, field.name) != field.default]
    arguments = ["rules", *(f"{name}={_plain(getattr(game, name))!r}" for name in given)]
    if len(", ".join(arguments)) < _WIDTH - 20:
        return f"uno.position({', '.join(arguments)})"
    return "uno.position(\n" + "".join(f"    {argument},\n" for argument in arguments) + ")"


def _plain(value: object) -> object:
    if isinstance(value, tuple):
        return " ".join(map(str, value)) if all(isinstance(item, Card) for item in value) else list(map(_plain, value))
    return str(value) if isinstance(value, Card | Color) else value
