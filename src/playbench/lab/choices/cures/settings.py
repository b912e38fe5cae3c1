"""Cures for findings about the game as a whole: each likely setting is nudged, and the best is followed up."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import hypot
from typing import Any, Final

from playbench.engine.settings.changes import as_typed
from playbench.engine.settings.layers import flattened
from playbench.engine.version import Version
from playbench.errors import BadInputError, RulesError
from playbench.lab.choices.cures.side_effects import Table, experiment_for, rematch, what_it_breaks
from playbench.lab.choices.experiments import Experiments
from playbench.lab.choices.rows import rows_of
from playbench.lab.compare.varied_settings import with_changes
from playbench.lab.playtest.findings import Cure, Finding, figure
from playbench.lab.statistics.estimates import FEWEST_GAMES, Z_95, Estimate, Scale
from playbench.lab.statistics.tally import Tally
from playbench.lab.workers.batches import Experiment
from playbench.lab.workers.scheduler import FaultyGameError

_MOST_SETTINGS: Final = 10
_MOST_FOLLOWED: Final = 2
_FIRST_LOOKS: Final = 0.14
"""Of the allowance."""
_STRIDES: Final = (0.15, 0.3, 0.5, 0.75, 1.0, 2.0, 4.0)
"""As shares of the present value. The third is that of the first look."""

_Change = tuple[str, Any]
_Tallies = dict[tuple[_Change | None, tuple[int, ...]], Tally | None]
"""By the change, and the items that were weighed."""


def cure_by_settings(experiments: Experiments, table: Table, findings: Sequence[Finding]) -> None:
    """Gives each its cure, or says what was tried."""
    current = flattened(table[0].settings)
    first_looks: _Tallies = {}
    for finding in findings:
        keys = _likely_keys(table[0], current, finding)
        looks = [(key, value) for key in keys for value in _nudges(table[0], key, current[key])]
        before, *after = _measured(
            experiments, table, finding, [None, *looks], _FIRST_LOOKS / max(2, len(findings)), first_looks
        )
        gains = [
            (_miss(finding, before) - _miss(finding, one), look) for look, one in zip(looks, after, strict=True) if one
        ]
        promising = [
            look for gain, look in sorted(gains, key=lambda pair: -pair[0]) if before and gain > 1.5 * before.error
        ]
        tried = f"These were each moved up and down: {', '.join(keys)}."
        finding.what_was_tried = tried if keys else "The game has no setting that looks likely to help."
        for key, value in promising[:_MOST_FOLLOWED]:
            if finding.cure is None:
                _follow(experiments, table, finding, key, _steps(table[0], key, current[key], value))


def share_cure(cure: Cure, row: str, games: Tally, findings: Sequence[Finding]) -> None:
    """A row that is too strong often causes other faults, which go with it."""
    for finding in findings:
        after = games.estimate(finding.check.concern.measure)
        if after and after.games >= FEWEST_GAMES and _miss(finding, after) < -after.error:
            words = cure.words.replace(" its ", f" {row}'s ", 1)
            finding.cure = Cure(cure.changes, words, _evidence(finding, after))


def _evidence(finding: Finding, after: Estimate) -> str:
    old, new = (
        f"{one.mean:.0%}" if one.scale is Scale.SHARE else figure(one.mean, one.scale) for one in (finding.found, after)
    )
    return f"the figure goes from {old} to {new}, and nothing else broke"


def _likely_keys(version: Version, current: dict[str, Any], finding: Finding) -> list[str]:
    """Those that share most words with the finding. A table's cells must share one, and an item has its own."""
    concern, cells = finding.check.concern, tuple(f"{row.table}." for row in rows_of(version))
    about, told = _words(f"{concern.subject} {concern.measure}"), _words(concern.text)
    shared = {key: 3 * len(_words(key) & about) + len(_words(key) & told) for key in current}
    keys = [key for key, value in current.items() if isinstance(value, int | float)]
    own = [key for key in keys if f".{concern.subject}." in key and concern.measure.startswith("item_worth/")]
    keys = own or [key for key in keys if not key.startswith(cells) or _words(key) & about]
    return sorted(keys, key=lambda key: -shared[key])[:_MOST_SETTINGS]


def _words(text: str) -> set[str]:
    return {re.sub("(es|s)$", "", word) for word in re.findall(r"[a-z]{4,}", text.lower())}


def _moved(value: Any, direction: int, stride: float) -> Any:
    step = stride * abs(value)
    return value + direction * (
        max(1, round(step), round(4 * stride - 2)) if isinstance(value, int) else step or stride
    )


def _nudges(version: Version, key: str, value: Any) -> list[Any]:
    if isinstance(value, bool):
        return [not value]
    sides = ([_moved(value, direction, stride) for stride in _STRIDES[2::-1]] for direction in (1, -1))
    allowed = ([one for one in side if _version(version, (key, one))] for side in sides)
    return [side[0] for side in allowed if side]


def _steps(version: Version, key: str, value: Any, nudged: Any) -> list[Any]:
    if isinstance(value, bool):
        return [nudged]
    direction = 1 if nudged > value else -1
    steps = [_moved(value, direction, stride) for stride in _STRIDES]
    steps += [value + direction * step for step in (1, 2, 3, 4) if isinstance(value, int)] + [0] * (
        direction * value < 0
    )
    return [one for one in sorted(set(steps), key=lambda one: abs(one - value)) if _version(version, (key, one))]


def _version(version: Version, change: _Change | None) -> Version | None:
    try:
        return with_changes(version, dict([change])) if change else version
    except (BadInputError, RulesError):
        return None


def _experiment(table: Table, finding: Finding, seed: int, games: int) -> Experiment:
    experiment, concern = experiment_for(table, seed, games), finding.check.concern
    if concern.measure.startswith("item_worth/") and concern.subject in table[0].items:
        return replace(experiment, items=(table[0].items.index(concern.subject),), games=games // 2)
    return experiment


def _measured(
    experiments: Experiments,
    table: Table,
    finding: Finding,
    changes: Sequence[_Change | None],
    share: float,
    known: _Tallies,
) -> Iterator[Estimate | None]:
    """On one fresh seed, unless they are `known`. A version in which the game's code fails has no figure."""
    seed, games = experiments.fresh_seed(), max(FEWEST_GAMES, experiments.games(share / len(changes), 1 / 2))
    experiment = _experiment(table, finding, seed, games)
    for change in changes:
        if (key := (change, tuple(experiment.items))) not in known:
            version = _version(table[0], change)
            known[key] = _played(experiments, replace(experiment, version=version)) if version else None
        yield tally.estimate(finding.check.concern.measure) if (tally := known[key]) else None


def _played(experiments: Experiments, experiment: Experiment) -> Tally | None:
    try:
        tally = experiments.lab.run("Trying settings", experiment)
    except FaultyGameError:
        experiments.lab.drain()
        return None
    if experiments.lab.is_stopped:
        raise KeyboardInterrupt
    return tally


def _miss(finding: Finding, found: Estimate | None) -> float:
    """How far it is from harmless. A seat can be too weak as well as too strong."""
    check = finding.check
    if found is None:
        return float("inf")
    return check.excess(found.mean) if check.par is None else abs(found.mean - check.par) - abs(check.limit - check.par)


def _follow(experiments: Experiments, table: Table, finding: Finding, key: str, steps: Sequence[Any]) -> None:
    figures = _measured(experiments, table, finding, [(key, step) for step in steps], 0.04, {})
    enough = (step for step, one in zip(steps, figures, strict=True) if one and _miss(finding, one) < 0)
    value = next(enough, None)
    version = None if value is None else _version(table[0], (key, value))
    if version is None:
        return
    cured = version, experiments.settle("Adapting to the cure", [(version, table[1])])[0]
    (again,) = _measured(experiments, cured, finding, [None], 0.05, {})
    gain = _miss(finding, finding.found) - _miss(finding, again)
    if (
        again is None
        or _miss(finding, again) > again.error / 2
        or gain < Z_95 * hypot(again.error, finding.found.error)
    ):
        return
    old = flattened(table[0].settings)[key]
    words = f"changing {key.replace('_', ' ')} from {as_typed(old)} to {as_typed(value)}"
    if harm := what_it_breaks(rematch(experiments, table, cured)):
        finding.what_was_tried = f"{words[0].upper()}{words[1:]} would cure it, but {harm}."
        return
    finding.cure = Cure({key: value}, words, _evidence(finding, again))
    finding.what_was_tried = ""
