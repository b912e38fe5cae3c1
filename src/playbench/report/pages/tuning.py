"""A study's outcome in words, and on one page."""

from collections.abc import Iterator
from math import isfinite

from playbench.engine.settings.changes import as_assignments
from playbench.kit.messages import counted
from playbench.lab.playtest.findings import figure, in_words
from playbench.lab.statistics.estimates import Scale
from playbench.lab.tuning.outcome import Finalist, Outcome
from playbench.lab.tuning.targets import Reading, Target
from playbench.lab.tuning.trials import Candidate
from playbench.report.charts.playtest import sections_of
from playbench.report.labels import label_of
from playbench.report.rendering import render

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


def _changes(outcome: Outcome, candidate: Candidate) -> str:
    return as_assignments({change.key: change.after for change in outcome.changes(candidate)}) or "no change"


def verdict_of(outcome: Outcome) -> str:
    changes, targets = len(outcome.changes()), len(outcome.targets)
    if not outcome.unmet:
        return f"Every target is met on fresh seeds, with {counted(changes, 'change') if changes else 'no change'}."
    count = len(outcome.missed or outcome.unmet)
    which = f"{count} of the {targets} targets" if count < targets else "the targets" if targets > 1 else "the target"
    if outcome.missed:
        opening = "The targets could not be met"
        if changes:
            return f"{opening}: this version is clearly nearer, but misses {which} on fresh seeds."
        return f"{opening}, and no change is advised. The game as it is misses {which} on fresh seeds."
    doubt = f"were too few to tell whether {'it' if changes else 'the game as it is'} meets {which}"
    opening = "This version is clearly better than the game as it is" if changes else "No change is advised"
    return f"{opening}. The games on fresh seeds {doubt}."


def advice_of(outcome: Outcome) -> list[str]:
    advice = []
    if outcome.unmet and not outcome.changes():
        advice.append("Nothing that was tried was clearly better without breaking something else.")
    if len(outcome.unmet) > len(outcome.missed):
        advice.append("A target is met only when its whole interval fits. Four times the --games would halve each.")
    if outcome.missed and outcome.at_their_limits:
        advice.append(
            f"These moved as far as they may, so a wider range may help: {', '.join(outcome.at_their_limits)}."
        )
    elif outcome.missed:
        advice.append("Try letting other settings move, more --trials, or looser targets.")
    return advice


def reasons_against(outcome: Outcome, finalist: Finalist) -> Iterator[str]:
    judgement = finalist.judgement
    if not judgement.is_clearly_better:
        yield "It is not clearly better than the game as it is."
    for rise in judgement.unfinished:
        yield f"More games never end: {rise.after:.2%}, against {rise.before:.2%}."
    for target in outcome.targets:
        if target in judgement.worse:
            yield f"It spoils a target: {_label(outcome, target)}."
    if judgement.findings:
        yield " ".join(
            [f"It brings {counted(len(judgement.findings), 'new fault')}.", *(one.text for one in judgement.findings)]
        )


def turned_down_in_words(outcome: Outcome) -> list[tuple[str, str]]:
    """Each finalist's changes, and why not."""
    return [(_changes(outcome, one.candidate), " ".join(reasons_against(outcome, one))) for one in outcome.turned_down]


def targets_table(outcome: Outcome) -> Table:
    columns = ["As it is", "Changed"][: 1 + bool(outcome.changes())]
    rows = [
        [
            _label(outcome, target),
            _aim(target),
            *(in_words(found) if found else "no data" for found in outcome.figures(target)[: len(columns)]),
            outcome.standing(target),
        ]
        for target in outcome.targets
    ]
    return ["On fresh seeds", "Target", *columns, ""], rows


def trade_off_table(outcome: Outcome) -> Table:
    """A column for each target that some alternative misses."""
    trials = outcome.trade_off() if outcome.missed else []
    shown = [
        (at, target)
        for at, target in enumerate(outcome.targets)
        if target in outcome.missed or any(not (one := trial.readings[at]) or target.miss(one.mean) for trial in trials)
    ]
    rows = [
        [
            *(_reading(target, trial.readings[at]) for at, target in shown),
            f"{trial.games:,}",
            _changes(outcome, trial.candidate),
        ]
        for trial in trials
    ]
    return [*(_label(outcome, target) for _, target in shown), "Games", "Changes"], rows


def render_tuning(outcome: Outcome, preset: str, is_in_workbench: bool) -> str:
    confirmed = outcome.confirmed[0]
    return render(
        "tuning.html",
        is_in_workbench,
        design=confirmed.experiment.version.game.design,
        outcome=outcome,
        confirmed=confirmed,
        preset=preset,
        verdict=verdict_of(outcome),
        advice=advice_of(outcome),
        targets=targets_table(outcome),
        turned_down=turned_down_in_words(outcome),
        trade_off=trade_off_table(outcome),
        sections=sections_of(confirmed),
    )
