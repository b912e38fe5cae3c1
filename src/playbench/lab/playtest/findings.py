"""Turns tallies into ranked findings. Each needs a practical size, and must survive Holm's correction."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import mean, median
from typing import Final, Literal

from playbench.engine.play.match import rules_running
from playbench.engine.settings.changes import as_typed
from playbench.engine.settings.typed_lists import command_line
from playbench.engine.version import Version
from playbench.kit.analysis.report import Concern
from playbench.kit.flow.messages import player_name
from playbench.lab.playtest.measuring import HALFWAY
from playbench.lab.playtest.roles import is_tied_to_seats, role_names, wins_of
from playbench.lab.statistics.estimates import FEWEST_GAMES, Estimate, Scale, holm
from playbench.lab.statistics.tally import Example, Tally, key_for

FALSE_ALARM_RATE: Final = 0.05
SEAT_EDGE: Final = 0.02
USELESS_ITEM: Final = 0.03
STRONG_ITEM: Final = 0.10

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
    return f"{value:.2f}" if abs(value) < 10 else f"{value:,.1f}"


def in_words(found: Estimate) -> str:
    values = (found.mean, found.low, found.high)
    mean, low, high = (figure(value, found.scale) for value in values)
    if mean in (low, high) and found.scale in (Scale.COUNT, Scale.AVERAGE):
        mean, low, high = (f"{value:,.2f}" for value in values)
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


def main_checks(version: Version, tally: Tally) -> Iterator[Check]:
    par, tied = 1 / version.players, is_tied_to_seats(version, tally)
    fair = f"wins {{value}} of games, where {par:.1%} would be fair."
    doubt = "Factions are tied to seats here, so the cause may be the faction. Deal them at random to tell."
    for seat in range(version.players if version.players > 1 else 0):
        name, wins = player_name(seat), f"seat_wins/{seat}"
        text = f"{name} has the better seat: it {fair} {doubt if tied else 'Try giving the other seats a head start.'}"
        yield Check(Concern("seat_advantage", f"seat {seat}", wins, text, 0.05, above=par + SEAT_EDGE), tally, par)
        if version.players > 2:  # with two, this would say the same thing again
            text = f"{name} has the worse seat: it {fair} {doubt if tied else 'Try giving that seat a head start.'}"
            concern = Concern("seat_disadvantage", f"seat {seat}", wins, text, 0.05, below=par - SEAT_EDGE)
            yield Check(concern, tally, par)
    for role in role_names(version) if version.players > 1 and not tied else ():
        text = f"The faction {role} is too strong: it {fair} Weaken it, or make its best pieces dearer."
        yield Check(Concern("role_advantage", role, wins_of(role), text, 0.05, above=par + SEAT_EDGE), tally, par)
        text = f"The faction {role} is too weak: it {fair} Strengthen it, or make its pieces cheaper."
        yield Check(Concern("role_disadvantage", role, wins_of(role), text, 0.05, below=par - SEAT_EDGE), tally, par)
    with rules_running():
        declared = list(version.game.design.analysis(version.settings, version.players).concerns())
    for concern in (*_shape_concerns(par), *_dead_options(version), *declared):
        yield Check(concern, tally)


def _shape_concerns(par: float) -> Iterator[Concern]:
    text = "{value} of games never end, and were stopped at the move limit. Add a rule that forces the end."
    yield Concern("cut_short", "move limit", "cut_short", text, 0.02, above=0.01)
    if par == 1:
        return
    text = f"The leader runs away: whoever leads at halfway wins {{value}} of games, against {par:.0%} by chance. "
    text += "Try a way to catch up, or more points late in the game."
    yield Concern("runaway_leader", "halfway", f"leader_wins/{HALFWAY}", text, 0.1, above=par + (1 - par) / 2)
    if par < 0.5:
        text = f"Comebacks are rare: whoever is last at halfway wins {{value}} of games, against {par:.0%} by chance."
        yield Concern("few_comebacks", "halfway", f"last_place_wins/{HALFWAY}", text, par / 3, below=par / 3)
    text = "{value} of games end in a shared win. Try adding a tie-break."
    yield Concern("frequent_ties", "shared wins", "shared_win", text, 0.15, above=0.10)
    text = "End bonuses change the winner in {value} of games. Lower them if they should only break ties."
    yield Concern("bonuses_decide", "end bonuses", "bonuses_change_winner", text, 0.15, above=0.15)


def _dead_options(version: Version) -> Iterator[Concern]:
    for kind in version.game.design.rules.moves:
        if not kind.is_routine:
            key = key_for(kind.__name__)
            text = f'"{key.replace("_", " ").capitalize()}" looks like a dead option: the bots use it in {{value}} '
            text += "of the games in which they could. Make it more tempting, or cut it."
            yield Concern("dead_option", key, f"games_using/{key}", text, 0.1, below=0.05)


def item_checks(version: Version, tally: Tally) -> Iterator[Check]:
    worths = {name: tally.estimate(f"item_worth/{key_for(name)}") for name in version.items}
    halfway_to_certain = (1 - 1 / version.players) / 2
    for name in version.items:
        others = [worth.mean for other, worth in worths.items() if worth and other != name]
        strong = min(halfway_to_certain, max(STRONG_ITEM, 2 * median(others))) if others else halfway_to_certain
        measure = f"item_worth/{key_for(name)}"
        change = f"a player who is {version.game.design.item_terms} sees their chance of winning change by {{value}}"
        usual = f", against {figure(median(others), Scale.DIFFERENCE)} for a typical item" if others else ""
        text = f"The {name} is too strong: {change}{usual}. Weaken it, or make it dearer."
        yield Check(Concern("overpowered_item", name, measure, text, 0.05, above=strong), tally)
        text = f"The {name} does next to nothing: {change}. Strengthen it, or make it cheaper."
        yield Check(Concern("useless_item", name, measure, text, 0.06, below=USELESS_ITEM), tally)
        if len(others) > 2 and (typical := median(others)) > USELESS_ITEM:
            text = f"The {name} is weak: {change}{usual}. Strengthen it, or make it cheaper."
            yield Check(Concern("weak_item", name, measure, text, typical / 2, below=typical / 3), tally, typical)


def skill_check(version: Version, bot: str, tally: Tally) -> Check:
    par = 1 / version.players
    text = f"Luck outweighs skill: the {bot} bot wins only {{value}} of games against players who move at random."
    concern = Concern("mostly_luck", bot, f"bot_wins/{bot}", text, 0.1, below=par + (1 - par) / 4)
    return Check(concern, tally, is_about_bots=True)
