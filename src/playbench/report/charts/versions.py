"""Charts of several versions at once: side by side for a few, and along a line for many."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Final

from playbench.engine.play.match import rules_running
from playbench.engine.state.derived_methods import score_parts
from playbench.kit import Bars, Chart
from playbench.kit.messages import player_name
from playbench.lab.playtest.findings import in_words
from playbench.lab.playtest.metrics import metrics_of
from playbench.lab.playtest.roles import role_names, wins_of
from playbench.lab.playtest.run import Playtest
from playbench.lab.playtest.sides import fair_share, team_wins
from playbench.lab.statistics.estimates import Estimate, Scale
from playbench.lab.statistics.pairing import CUT_SHORT
from playbench.lab.statistics.tally import key_for
from playbench.report.charts import plots
from playbench.report.charts.canvas import SERIES
from playbench.report.charts.figures import Figure, draw, point
from playbench.report.charts.playtest import Section
from playbench.report.labels import HEADLINES, label_of

MOST_SIDE_BY_SIDE: Final = 3
_MOST_NAMED: Final = 4


def short_names(names: Sequence[str]) -> list[str]:
    """Without the words that all begin with, and each different from the rest."""
    ends = [at + 1 for at, letter in enumerate(names[0]) if letter in "-=./" and len(names) > MOST_SIDE_BY_SIDE]
    cut = max((end for end in ends if all(name.startswith(names[0][:end]) for name in names)), default=0)
    short = [name[cut:] if len(name[cut:]) <= 28 else f"{name[cut : cut + 12]}…{name[-15:]}" for name in names]
    return short if len(set(short)) == len(short) else [f"{at}. {name}" for at, name in enumerate(short, start=1)]


def general_charts(playtest: Playtest) -> Iterator[Chart]:
    version = playtest.experiment.version
    par, parts = fair_share(version, playtest.main), score_parts(version.game.design.rules).values()
    yield Bars(label_of(CUT_SHORT), "Share of games", {"": CUT_SHORT})
    seats = {player_name(seat): f"seat_wins/{seat}" for seat in range(version.players)}
    if not version.is_cooperative:
        yield Bars("How often each seat wins", "Share of games won", seats, reference=par)
    if teams := {team: team_wins(team) for team in version.teams}:
        yield Bars("How often each team wins", "Share of games won", teams, reference=1 / len(teams))
    roles = {role: wins_of(role) for role in role_names(version)}
    yield Bars("How often each faction wins", "Share of games won", roles, reference=par)
    if len(set(playtest.experiment.bots)) > 1:
        bots = {bot: f"bot_wins/{bot}" for bot in playtest.experiment.bots}
        yield Bars("How often each bot wins", "Share of games won", bots, reference=par)
    yield Bars("Where points come from", "Points a player", {p.label: f"points/{key_for(p.label)}" for p in parts})
    items = {item: f"item_worth/{key_for(item)}" for item in version.items}
    yield Bars("What each item is worth", "Change in the chance of winning, in percentage points", items)
    metrics = metrics_of(playtest)
    for path, label in HEADLINES.items():
        if path in metrics:
            yield Bars(label, label, {"": metrics[path].measure})


def unfinished_in_words(names: Sequence[str], playtests: Sequence[Playtest]) -> str:
    """Blank if every game ended."""
    counts = sorted(zip(names, (one.main for one in playtests), strict=True), key=lambda one: one[1].finished)
    shares = [
        f"{main.games - main.finished:,} of {main.games:,} in {name}"
        for name, main in counts
        if main.finished < main.games
    ]
    if not shares:
        return ""
    more = f"; and some in {len(shares) - _MOST_NAMED} more" * (len(shares) > _MOST_NAMED)
    return (
        f"Some games never end: {'; '.join(shares[:_MOST_NAMED])}{more}. "
        "Lengths count them up to the move limit. The other figures are of the games that ended."
    )


def own_charts(playtest: Playtest) -> list[Chart]:
    version = playtest.experiment.version
    with rules_running():
        return list(version.game.design.analysis(version.settings, version.players).charts())


def lookup(playtest: Playtest, measure: str) -> Estimate | None:
    """`measure` is a name in the main batch, or any metric's path."""
    if "." in measure and (metric := metrics_of(playtest).get(measure)):
        return metric.estimate
    return playtest.main.estimate_of_all_games(measure) or playtest.items.estimate(measure)


def _together(chart: Bars, found: Mapping[tuple[str, str], Estimate], names: Sequence[str]) -> Figure | None:
    """`found` is keyed by label and version."""
    labels = list(dict.fromkeys(label for label, _ in found))
    if not found or not any(value.mean for value in found.values()):
        return None
    points = [{"label": label, "version": name, **point(value)} for (label, name), value in found.items()]
    are_shares = all(value.scale is Scale.SHARE for value in found.values())
    if len(names) <= MOST_SIDE_BY_SIDE:
        svg = plots.bars(points, chart.axis, chart.reference, as_percent=are_shares, versions=names)
    elif len(labels) <= len(SERIES):
        svg = plots.timeline(points, names, chart.axis, chart.reference, as_percent=are_shares)
    else:
        return None
    rows = [[label, name, in_words(value)] for (label, name), value in found.items()]
    return Figure(chart.title, chart.note, svg, ["", "Version", chart.axis], rows)


def _figures(names: Sequence[str], playtests: Sequence[Playtest], charts: Sequence[Sequence[Chart]]) -> list[Figure]:
    """Charts of different versions belong together if they have one title."""
    by_title: dict[str, list[tuple[str, Playtest, Chart]]] = {}
    for name, playtest, own in zip(names, playtests, charts, strict=True):
        for chart in own:
            by_title.setdefault(chart.title, []).append((name, playtest, chart))
    merged: list[Figure | None] = []
    apart: list[Figure | None] = []
    for title, versions in by_title.items():
        if isinstance(first := versions[0][2], Bars):
            measures = ((name, one, chart.bars) for name, one, chart in versions if isinstance(chart, Bars))
            found = {
                (label, name): value
                for name, playtest, bars in measures
                for label, measure in bars.items()
                if (value := lookup(playtest, measure))
            }
            merged.append(_together(first, found, names))
        elif len(names) <= MOST_SIDE_BY_SIDE:
            alike = [(replace(chart, title=f"{title}: {name}"), one.main.estimate) for name, one, chart in versions]
            apart += (draw(*pair, alike) for pair in alike)
    return [figure for figure in (*apart, *merged) if figure]


def sections_across(names: Sequence[str], playtests: Sequence[Playtest]) -> list[Section]:
    short, title = short_names(names), playtests[0].experiment.version.game.design.title
    sections = (
        Section("The shape of the game", _figures(short, playtests, [list(general_charts(one)) for one in playtests])),
        Section(f"Inside {title}", _figures(short, playtests, [own_charts(one) for one in playtests])),
    )
    return [section for section in sections if section.figures]
