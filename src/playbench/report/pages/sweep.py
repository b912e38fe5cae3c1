"""Puts a sweep on one page: curves with bands for one setting, and heat maps for two."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Final

from playbench.engine.settings.changes import as_assignments, as_typed
from playbench.kit import Bars, Chart
from playbench.lab.compare.sweep import Sweep
from playbench.lab.playtest.findings import in_words
from playbench.lab.playtest.run import Playtest
from playbench.lab.statistics.estimates import Estimate, Scale
from playbench.report.charts import maps, plots
from playbench.report.charts.canvas import SERIES
from playbench.report.charts.figures import Figure, point
from playbench.report.charts.playtest import Section
from playbench.report.charts.versions import general_charts, lookup, own_charts, unfinished_in_words
from playbench.report.labels import label_of
from playbench.report.rendering import render

_MOST_ASKED_FOR: Final = 40
_MOST_LABELLED_COLUMNS: Final = 10

Found = list[tuple[dict[str, Any], str, Estimate]]
"""Settings, the label of a line, and its figure there."""


def _curves(sweep: Sweep, chart: Bars, found: Found) -> Iterator[Figure]:
    [knob] = sweep.knobs
    are_shares = all(value.scale is Scale.SHARE for *_, value in found)
    if len({label for _, label, _ in found}) > len(SERIES):
        return
    if knob.is_ordered:
        points = [{"line": label, "x": at[knob.key], **point(value)} for at, label, value in found]
        svg = plots.lines(points, knob.key, chart.axis, chart.reference, as_percent=are_shares)
    else:
        points = [{"label": label, "version": as_typed(at[knob.key]), **point(value)} for at, label, value in found]
        svg = plots.timeline(
            points, list(map(as_typed, knob.values)), chart.axis, chart.reference, as_percent=are_shares
        )
    rows = [[label, as_typed(at[knob.key]), in_words(value)] for at, label, value in found]
    yield Figure(chart.title, chart.note, svg, ["", knob.key, chart.axis], rows)


def _heat_maps(sweep: Sweep, chart: Bars, found: Found) -> Iterator[Figure]:
    down, across = sweep.knobs
    for label in dict.fromkeys(label for _, label, _ in found):
        cells = {(as_typed(at[down.key]), as_typed(at[across.key])): value for at, own, value in found if own == label}
        points = [
            {"row": row, "column": column} | (point(cells[row, column]) if (row, column) in cells else {"mean": None})
            for row in map(as_typed, down.values)
            for column in map(as_typed, across.values)
        ]
        if len(across.values) > _MOST_LABELLED_COLUMNS:
            points = [cell | {"text": ""} for cell in points]
        are_shares = all(value.scale is Scale.SHARE for value in cells.values())
        svg = maps.heat_map(points, chart.axis, as_percent=are_shares, settings=(down.key, across.key))
        rows = [[*cell, in_words(value)] for cell, value in cells.items()]
        yield Figure(chart.title + f": {label}" * bool(label), "", svg, [down.key, across.key, chart.axis], rows)


def _figures(sweep: Sweep, charts_of: Callable[[Playtest], Sequence[Chart]]) -> list[Figure]:
    by_title: dict[str, tuple[Bars, Found]] = {}
    for settings, playtest in sweep.played:
        for chart in charts_of(playtest):
            for label, measure in chart.bars.items() if isinstance(chart, Bars) else ():
                if isinstance(chart, Bars) and (value := lookup(playtest, measure)):
                    by_title.setdefault(chart.title, (chart, []))[1].append((settings, label, value))
    draw = _curves if len(sweep.knobs) == 1 else _heat_maps
    shown = ((chart, found) for chart, found in by_title.values() if any(value.mean for *_, value in found))
    return [figure for chart, found in shown for figure in draw(sweep, chart, found)]


def unfinished_in(sweep: Sweep) -> str:
    return unfinished_in_words([as_assignments(at) for at, _ in sweep.played], [one for _, one in sweep.played])


def render_sweep(sweep: Sweep, is_in_workbench: bool) -> str:
    def asked_for(playtest: Playtest) -> list[Chart]:
        return [Bars(label_of(path), label_of(path), {"": path}) for path in sweep.metrics[:_MOST_ASKED_FOR]]

    first = sweep.played[0][1]
    design = first.experiment.version.game.design
    sections = [
        Section("The metrics that you named", _figures(sweep, asked_for)),
        Section("The shape of the game", _figures(sweep, lambda playtest: list(general_charts(playtest)))),
        Section(f"Inside {design.title}", _figures(sweep, own_charts) if len(sweep.knobs) == 1 else []),
    ]
    return render(
        "sweep.html",
        is_in_workbench,
        design=design,
        sweep=sweep,
        first=first,
        unfinished=unfinished_in(sweep),
        as_assignments=as_assignments,
        sections=[section for section in sections if section.figures],
    )
