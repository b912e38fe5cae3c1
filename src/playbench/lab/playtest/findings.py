"""Turns tallies into ranked findings. Each needs a practical size, and must survive Holm's correction."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import mean
from typing import Final, Literal

from playbench.engine.settings.changes import as_typed
from playbench.engine.settings.typed_lists import command_line
from playbench.kit import Concern
from playbench.lab.statistics.estimates import FEWEST_GAMES, Estimate, Scale, holm
from playbench.lab.statistics.tally import Example, Tally

FALSE_ALARM_RATE: Final = 0.05

Verdict = Literal["holds", "does not hold", "too few games"]


@dataclass(frozen=True)
class Check:
    """A concern, tested against one tally."""

    concern: Concern
    tally: Tally
    par: float | None = None
    """If given, the effect is the distance from this, and the test is against it rather than the limit."""
    is_about_bots: bool = False

    @property
    def is_upper(self) -> bool:
        return self.concern.above is not None

    @property
    def limit(self) -> float:
        return self.concern.above if self.concern.above is not None else self.concern.below or 0.0

    def excess(self, value: float) -> float:
        return value - self.limit if self.is_upper else self.limit - value

    def p_value(self, found: Estimate) -> float:
        return found.p_value(self.limit if self.par is None else self.par, above=self.is_upper)

    def verdict(self, found: Estimate | None) -> Verdict:
        """Whether a second, independent estimate bears the finding out."""
        if found is None or found.games < FEWEST_GAMES:
            return "too few games"
        if self.p_value(found) <= FALSE_ALARM_RATE / 2 and self.excess(found.mean) > 0:
            return "holds"
        return "does not hold" if self.excess(found.high if self.is_upper else found.low) < 0 else "too few games"


@dataclass(frozen=True)
class Cure:
    changes: Mapping[str, object]
    """By their keys in `--set`."""
    words: str
    """As in "raising its cost from 3 to 8"."""
    evidence: str

    @property
    def assignments(self) -> list[str]:
        return [f"{key}={as_typed(value)}" for key, value in self.changes.items()]

    @property
    def options(self) -> str:
        """As they are typed after a command."""
        return command_line([word for one in self.assignments for word in ("--set", one)])

    @property
    def text(self) -> str:
        return f"{self.words[0].upper()}{self.words[1:]} cures it: {self.evidence}."


@dataclass(eq=False)
class Finding:
    check: Check
    found: Estimate
    verdict: Verdict | None = None
    strong: Estimate | None = None
    second_verdict: Verdict | None = None
    second: Estimate | None = None
    """With a second learned bot, trained apart."""
    shown: Example | None = None
    """For a finding whose games are in no tally."""
    rows: Sequence[str] = ()
    """The names of those that it is about, if it comes from the weighing of choices."""
    headline: str = ""
    """Its first sentence, if that holds a name that may have a full stop in it."""
    cure: Cure | None = None
    what_was_tried: str = ""
    """If a cure was sought in vain."""

    @property
    def title(self) -> str:
        return self.check.concern.kind.replace("_", " ").capitalize()

    @property
    def text(self) -> str:
        return self.check.concern.text.replace("{value}", in_words(self.found))

    @property
    def brief(self) -> str:
        """Its first sentence, with a round figure and no full stop."""
        if self.headline:
            return self.headline
        value, scale = self.found.mean, self.found.scale
        plain = (
            f"{value:.0%}" if scale is Scale.SHARE else figure(value, scale) + " points" * (scale is Scale.DIFFERENCE)
        )
        opening, blank, rest = self.check.concern.text.partition("{value}")
        return (opening + plain + rest.partition(". ")[0] if blank else opening.partition(". ")[0]).rstrip(".")

    @property
    def effect(self) -> Estimate:
        return self.found if self.check.par is None else self.found.shifted(-self.check.par)

    @property
    def example(self) -> Example | None:
        return self.shown or self.check.tally.example(self.check.concern.measure, highest=self.check.is_upper)

    @property
    def seriousness(self) -> float:
        return self.check.excess(self.found.mean) / self.check.concern.scale


def figure(value: float, scale: Scale) -> str:
    if scale is Scale.SHARE:
        return f"{value:.1%}"
    if scale is Scale.DIFFERENCE:
        return f"{100 * value:+.1f}"
    return f"{value:z.2f}" if abs(value) < 10 else f"{value:,.1f}"


def in_words(found: Estimate) -> str:
    values = (found.mean, found.low, found.high)
    mean, low, high = (figure(value, found.scale) for value in values)
    if mean in (low, high) and found.scale in (Scale.COUNT, Scale.AVERAGE):
        mean, low, high = (f"{value:z,.2f}" for value in values)
    return f"{mean}{' percentage points' if found.scale is Scale.DIFFERENCE else ''} ({low} to {high})"


def find(checks: list[Check]) -> list[Finding]:
    return find_together([checks])[0]


def find_together(checks_by_version: Sequence[list[Check]]) -> list[list[Finding]]:
    """For the versions in one report, which share one allowance of false alarms."""
    tested = [_tested(checks) for checks in checks_by_version]
    passed = iter(holm([one.check.p_value(one.found) for own in tested for one in own], FALSE_ALARM_RATE))
    return [_ranked([one for one in own if next(passed) and one.seriousness > 0], own) for own in tested]


def _tested(checks: list[Check]) -> list[Finding]:
    measured = ((check, check.tally.estimate(check.concern.measure)) for check in checks)
    return [Finding(check, found) for check, found in measured if found and found.games >= FEWEST_GAMES]


def _ranked(findings: list[Finding], tested: list[Finding]) -> list[Finding]:
    if any(finding.check.concern.kind == "seat_advantage" for finding in findings):
        # One seat's gain is the others' loss, so that would be the same fault twice.
        findings = [finding for finding in findings if finding.check.concern.kind != "seat_disadvantage"]
    useless = {one.check.concern.subject for one in findings if one.check.concern.kind == "useless_item"}
    findings = [
        one for one in findings if one.check.concern.kind != "weak_item" or one.check.concern.subject not in useless
    ]
    return sorted(_without_victims(findings, tested), key=lambda finding: -finding.seriousness)


def _without_victims(findings: list[Finding], tested: list[Finding]) -> list[Finding]:
    """A strong role drags all the others below par. Beside one, a role is weak only if it also trails the rest."""
    strong = {one.check.concern.subject for one in findings if one.check.concern.kind == "role_advantage"}
    roles = [one for one in tested if one.check.concern.kind == "role_disadvantage"]
    rest = [one.found.mean for one in roles if one.check.concern.subject not in strong]
    if not (strong and rest):
        return findings
    return [one for one in findings if one.check.concern.kind != "role_disadvantage" or one.found.high < mean(rest)]
