"""A study's outcome in words, and on one page."""

from collections.abc import Callable
from math import isfinite

from playbench.engine.changes import as_typed
from playbench.kit.messages import counted
from playbench.lab.estimates import Scale
from playbench.lab.findings import figure, in_words
from playbench.lab.tuning.outcome import Outcome
from playbench.lab.tuning.targets import Reading, Target
from playbench.report.labels import label_of
from playbench.report.rendering import render
from playbench.report.sections import sections_of

Table = tuple[list[str], list[list[str]]]
"""A header and its rows."""


def _amount(target: Target, value: float) -> str:
    return figure(value, Scale.SHARE if target.is_share else Scale.AVERAGE)


def _reading(target: Target, reading: Reading | None) -> str:
    return _amount(target, reading.mean) if reading else "no data"


def _label(outcome: Outcome, target: Target) -> str:
    is_usual = target.players == outcome.confirmed[0].experiment.version.players
    return label_of(target.path) + ("" if is_usual else f", with {target.players} players")


def _aim(target: Target) -> str:
    low, high = (_amount(target, end) for end in (target.low, target.high))
    if not isfinite(target.high - target.low):
        return f"at least {low}" if isfinite(target.low) else f"at most {high}"
    return low if target.is_single_value else f"{low} to {high}"


def verdict_of(outcome: Outcome) -> str:
    changes, missed, targets = len(outcome.changes()), len(outcome.missed), len(outcome.targets)
    if not missed:
        return f"Every target is met on fresh seeds, with {counted(changes, 'change') if changes else 'no change'}."
    which = "the target" if targets == 1 else f"{missed} of the {targets} targets"
    return f"The targets could not be met: the closest version found misses {which} on fresh seeds."


def advice_of(outcome: Outcome) -> list[str]:
    advice = []
    figures = [(target, outcome.figure(target)) for target in outcome.missed]
    if any(found and found.high >= target.low and found.low <= target.high for target, found in figures):
        advice.append("A miss whose interval reaches into the target may be luck. More --games would tell.")
    if outcome.missed and outcome.at_their_limits:
        advice.append(
            f"These moved as far as they may, so a wider range may help: {', '.join(outcome.at_their_limits)}."
        )
    elif outcome.missed:
        advice.append("Try letting other settings move, more --trials, or looser targets.")
    return advice


def targets_table(outcome: Outcome) -> Table:
    is_unchanged = not outcome.changes(outcome.trials[0])
    rows = [
        [
            _label(outcome, target),
            _aim(target),
            _reading(target, before),
            in_words(found) if (found := outcome.figure(target)) else "no data",
            "met" if outcome.is_met(target) else "missed",
        ]
        for target, before in zip(outcome.targets, outcome.trials[0].readings, strict=True)
    ]
    return ["", "Target", "Before" if is_unchanged else "Least change", "On fresh seeds", ""], rows


def trade_off_table(outcome: Outcome) -> Table:
    """A column for each target that some alternative misses."""
    trials = outcome.trade_off() if outcome.missed else []
    shown = [
        (at, target)
        for at, target in enumerate(outcome.targets)
        if target in outcome.missed
        or any(not (one := trial.readings[at]) or not target.is_met(one) for trial in trials)
    ]
    rows = [
        [
            *(_reading(target, trial.readings[at]) for at, target in shown),
            f"{trial.games:,}",
            ", ".join(f"{change.key}={as_typed(change.after)}" for change in outcome.changes(trial)) or "no change",
        ]
        for trial in trials
    ]
    return [*(_label(outcome, target) for _, target in shown), "Games", "Changes"], rows


def render_tuning(outcome: Outcome, preset: str, is_hurried: Callable[[], bool]) -> str:
    confirmed = outcome.confirmed[0]
    return render(
        "tuning.html",
        is_hurried,
        design=confirmed.experiment.version.game.design,
        outcome=outcome,
        confirmed=confirmed,
        preset=preset,
        verdict=verdict_of(outcome),
        advice=advice_of(outcome),
        targets=targets_table(outcome),
        trade_off=trade_off_table(outcome),
        sections=sections_of(confirmed),
    )
