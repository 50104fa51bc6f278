"""What a reader must know before trusting a result, in sentences."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from unoengine import Ruleset
from unoengine.analysis.play.experiment import Experiment
from unoengine.bots import BOTS, Expert, Smart
from unoengine.bots.lineup import Lineup
from unoengine.model.errors import listing

if TYPE_CHECKING:
    from unoengine.analysis.reports.report import Report

_MOST_MOVES_NAMED, _ROUNDS_TO_JUDGE_A_RULE = 5, 20


def stand_ins(rules: Ruleset, lineup: Lineup) -> list[str]:
    """For each expert that can't search under these rules, on this machine, that "smart" played for it."""
    names = dict.fromkeys(name for bot, name in zip(lineup.bots, lineup.names, strict=True) if isinstance(bot, Expert))
    reason = Expert.cannot_search(rules) if names else None
    return [f'The bot "{name}" didn\'t play: "smart" stood in for it, as {reason}.' for name in names if reason]


def in_python(reason: str | None) -> list[str]:
    """Why a long run wasn't played on the kernel, if there is a reason."""
    return [f"This played in Python, which is far slower than the compiled kernel: {reason}."] if reason else []


def by_chance(moves: Collection[str]) -> list[str]:
    """That built-in bots took these `Do` moves at random, if they took any."""
    if not moves:
        return []
    named = [f'"{move}"' for move in sorted(moves)[:_MOST_MOVES_NAMED]] + ["more"] * (len(moves) > _MOST_MOVES_NAMED)
    fact = f"The built-in bots can't judge a rule's own move, and took {listing(named, 'and')} by chance."
    return [f"{fact} To measure it as people would play it, write a bot."]


def mix_points_and_rounds(rulesets: Iterable[Ruleset]) -> bool:
    return len({rules.scoring_in_force == "rounds_won" for rules in rulesets}) > 1


def untested_settings(experiments: Sequence[Experiment]) -> Iterator[str]:
    """The settings that differ among these experiments or their bots, but that such games can't tell apart."""
    rulesets = [each.rules for each in experiments]
    bots = [bot for each in experiments for bot in each.lineup.bots]
    smart = [bot for bot in bots if type(bot) is Smart]
    # A report keeps its bots only if all are built in. A user's bot may do anything.
    known = all(each.lineup.bots for each in experiments)

    def varied(values: Sequence[object], name: str) -> bool:
        return len({getattr(value, name) for value in values}) > 1

    if mix_points_and_rounds(rulesets):
        yield "Some of these rules score points and others rounds won, so their points aren't compared."
    if varied(rulesets, "target") and not experiments[0].whole_matches:
        yield "target is varied, but can't matter to a first round: play whole matches, with matches=."
    if varied(rulesets, "uno_penalty") and known and BOTS["easy"] not in bots and not any(bot.forget for bot in smart):
        yield 'uno_penalty is varied, but these bots never forget to call UNO: use "easy" or Smart(forget=0.2).'
    if varied(smart, "forget") and not any(rules.uno_penalty for rules in rulesets):
        yield "forget is varied, but can't matter: with uno_penalty=0 nobody calls UNO."
    if all(rules.draw_four != "challenge" for rules in rulesets):
        for option in ("bluff", "challenge"):
            if varied(smart, option):
                yield f'{option} is varied, but can\'t matter: only draw_four="challenge" has bluffs and challenges.'
    elif known and (varied(rulesets, "draw_four") or varied(smart, "challenge")):
        if len(smart) == len(bots) and not any(bot.bluff for bot in smart):
            yield "Challenges are varied, but these bots never choose to bluff: use Smart(bluff=0.3)."
        elif all(bot.challenge == 0 for bot in smart) and not any(isinstance(bot, Expert) for bot in bots):
            yield "Challenges are varied, but these bots never challenge: use Smart(bluff=0.3, challenge=0.3)."


def _rules_without_effect(reports: Sequence[Report]) -> Iterator[str]:
    """The house rules that are varied, but with which the games are the very same as without."""
    games: dict[tuple[object, ...], list[set[str]]] = {}
    for report in reports:
        moves = (report._results.rounds[name].tobytes() for name in ("turns", "cards_drawn"))
        games.setdefault((report.bots, *moves), []).append({rule.name for rule in report.rules.house})
    idle = {name for alike in games.values() for name in set.union(*alike) - set.intersection(*alike)}
    if idle and reports[0].rounds >= _ROUNDS_TO_JUDGE_A_RULE:
        yield f"These bots made the same moves with and without {listing(sorted(idle), 'and')}, as people may not."


def of_several(reports: Mapping[str, Report]) -> tuple[str, ...]:
    """The notes of a comparison or a sweep, from its reports by their labels. One that all have is said once."""
    notes, every = {label: report.notes for label, report in reports.items()}, list(reports.values())
    shared = set.intersection(*map(set, notes.values()))
    labeled = (note if note in shared else f"{label}: {note}" for label, own in notes.items() for note in own)
    untested = untested_settings([report._experiment for report in every])
    return tuple(dict.fromkeys([*labeled, *untested, *_rules_without_effect(every)]))
