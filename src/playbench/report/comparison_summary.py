"""One variant against the first, in words."""

from collections import Counter
from dataclasses import dataclass
from statistics import median_high
from typing import TYPE_CHECKING

from playbench.engine.settings.changes import Change
from playbench.kit.messages import counted
from playbench.lab.compare.comparison import Comparison, FindingChange, MetricChange
from playbench.lab.playtest.findings import figure
from playbench.lab.statistics.estimates import Scale
from playbench.lab.statistics.pairing import CUT_SHORT
from playbench.report.charts.versions import unfinished_in_words
from playbench.report.labels import HEADLINES, label_of

if TYPE_CHECKING:
    from playbench.lab.choices.changes import Shift

_RULES_SHOWN, _SHIFTS_SHOWN = 8, 6


@dataclass(frozen=True)
class Row:
    path: str
    label: str
    before: str
    after: str
    change: str
    verdict: str


@dataclass(frozen=True)
class Summary:
    rules: list[Change]
    findings: list[FindingChange]
    shifts: list[tuple[bool, str]]
    """Of choices and plans: whether each is for the better, and a sentence."""
    headlines: list[Row]
    largest: list[Row]
    """The clearest change in each family of metrics, headlines first."""
    rows: list[Row]
    tally: str

    @staticmethod
    def finding_headline(change: FindingChange) -> str:
        subject = change.finding.check.concern.subject
        return f"{'Appeared' if change.has_appeared else 'Went away'}: {change.finding.title.lower()} ({subject})."


def _signed(value: float, scale: Scale) -> str:
    return figure(value, scale) if scale is Scale.DIFFERENCE or value <= 0 else f"+{figure(value, scale)}"


def _in_words(shift: "Shift") -> str:
    opening = f"{shift.label[0].upper()}{shift.label[1:]} got {'stronger' if shift.change.mean > 0 else 'weaker'}"
    if shift.is_a_plan:
        return (
            f"{opening}: its wins against the other plans went from {shift.before.mean:.0%} to {shift.after.mean:.0%}."
        )
    before, after = (round(100 * one.mean) for one in (shift.before, shift.after))
    what = {"banned": "being allowed it", "steered": "taking it once", "dealt": "drawing it"}[shift.experiment]
    return f"{opening}: what {what} adds to the chance of winning went from {before:+} to {after:+} points."


def _row(metric: MetricChange) -> Row:
    change, found = metric.change, metric.interval
    if not (change and found):
        return Row(metric.path, label_of(metric.path), "", "", "", "not measured in both")
    mean, low, high = (_signed(value, found.scale) for value in (found.mean, found.low, found.high))
    words = f"{mean}{' points' * (found.scale is Scale.DIFFERENCE)} ({low} to {high})"
    needs = f": about {metric.games_needed:,} would tell" if metric.games_needed else ""
    before, after = (figure(value, change.scale) for value in (change.before, change.after))
    return Row(metric.path, label_of(metric.path), before, after, words, f"{metric.verdict}{needs}")


def _tally(metrics: list[MetricChange]) -> str:
    verdicts = Counter(metric.verdict for metric in metrics if metric.verdict)
    text = f"Of {counted(verdicts.total(), 'metric')}, {verdicts['different'] or 'none'} changed, and "
    text += f"{verdicts['no difference found'] or 'none'} showed no difference that would matter."
    if needs := [metric.games_needed for metric in metrics if metric.games_needed]:
        text += f" For {len(needs)} there were too few games to tell: "
        text += f"about {median_high(needs):,} would settle {'it' if len(needs) == 1 else 'half of those'}."
    if in_doubt := verdicts["too many games never end"]:
        text += f" For {in_doubt}, too many games never end to tell."
    return text


def summary_of(comparison: Comparison, variant: int, most: int = 12) -> Summary:
    metrics = comparison.of(variant)
    by_family: dict[str, MetricChange] = {}
    for metric in sorted(metrics, key=lambda metric: (not _is_headline(metric) or metric.size < 1, -metric.size)):
        if metric.verdict == "different":
            by_family.setdefault(metric.measure.split("/")[0], metric)
    return Summary(
        rules=comparison.rule_changes(variant),
        findings=[change for change in comparison.findings if change.variant == variant and change.is_clear],
        shifts=[(one.change.mean > 0, _in_words(one)) for one in comparison.shifts[variant]],
        headlines=[_row(metric) for metric in metrics if _is_headline(metric) and metric.change],
        largest=[_row(metric) for metric in list(by_family.values())[:most]],
        rows=[_row(metric) for metric in metrics],
        tally=_tally(metrics),
    )


def in_sentences(comparison: Comparison, variant: int) -> list[str]:
    summary = summary_of(comparison, variant, most=6 if len(comparison.names) < 5 else 3)
    rules, more = "; ".join(map(str, summary.rules[:_RULES_SHOWN])) or "the same", len(summary.rules) - _RULES_SHOWN
    names, playtests = comparison.names, comparison.playtests
    unfinished = unfinished_in_words([names[0], names[variant]], [playtests[0], playtests[variant]])
    return [
        f"Rules: {rules}{f'; and {more} more' * (more > 0)}.",
        *filter(None, [unfinished]),
        *map(summary.finding_headline, summary.findings),
        *(sentence for _, sentence in summary.shifts[:_SHIFTS_SHOWN]),
        *(f"{row.label}: {row.before} to {row.after}, a change of {row.change}" for row in summary.largest),
        summary.tally,
    ]


def _is_headline(metric: MetricChange) -> bool:
    if metric.path == CUT_SHORT:
        return bool(metric.change and (metric.change.before or metric.change.after))
    return metric.path in HEADLINES or metric.measure.startswith(("seat_wins/", "role_wins/", "team_wins/"))
