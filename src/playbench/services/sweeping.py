"""Plays a game at every value of one or two settings, and writes the curves."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product
from math import prod
from pathlib import Path
from typing import Any, Final

from playbench.engine.settings.changes import as_assignments
from playbench.engine.version import Version
from playbench.errors import BadInputError
from playbench.lab.compare.sweep import MOST_POINTS, SWEEP_FORMAT, Point, Sweep
from playbench.lab.compare.varied_settings import read_knobs, with_changes
from playbench.lab.playtest.game_rows import row_header
from playbench.lab.playtest.metrics import matching, metrics_of, needs_side_experiments
from playbench.lab.playtest.run import Depth, run_playtests
from playbench.lab.workers.batches import Experiment
from playbench.lab.workers.scheduler import Lab
from playbench.report.pages.sweep import render_sweep
from playbench.services.runs.output_folder import games_table
from playbench.services.runs.setup import RunOptions, running

_GAMES_TO_CHECK_METRICS: Final = 200


@dataclass(frozen=True)
class WrittenSweep:
    sweep: Sweep
    document: dict[str, Any]
    folder: Path
    is_interrupted: bool


def sweep(version: Version, vary: Sequence[str], metrics: Sequence[str], options: RunOptions) -> WrittenSweep:
    """Only the main batch is played, unless the run is thorough or a metric needs more. Ctrl-C is as for a playtest."""
    knobs = read_knobs(version, vary, fractions=10)
    if len(knobs) > 2:
        raise BadInputError(f"A sweep takes one or two settings, and --vary names {len(knobs)}. `tune` takes more.")
    if (count := prod(len(knob.values) for knob in knobs)) > MOST_POINTS:
        raise BadInputError(f"That is {count:,} versions, and the most is {MOST_POINTS}. Give a step, as in 0..100:10.")
    keys = [knob.key for knob in knobs]
    points = [Point(dict(zip(keys, values, strict=True))) for values in product(*(knob.values for knob in knobs))]
    playable, experiments = [], []
    for point in points:
        try:
            changed = with_changes(version, point.settings)
        except BadInputError as error:
            point.problem = str(error)
        else:
            playable.append(point)
            experiments.append(options.experiment(changed, shared_by=min(10, max(1, count // 2))))
    if not playable:
        raise BadInputError(points[0].problem)
    needs_more = any(map(needs_side_experiments, metrics))
    depth: Depth = "thorough" if options.depth == "thorough" else "usual" if needs_more else "quick"
    with running(options, experiments[0], "sweep", base=version, variants=len(experiments)) as run:
        experiments = [run.seated(experiment) for experiment in experiments]
        paths = _paths(run.lab, metrics, experiments, depth)
        names = [as_assignments(point.settings) for point in playable]
        with games_table(run.folder, row_header(version), names, force=options.force) as write_rows:
            playtests = run_playtests(run.lab, experiments, depth, write_rows)
        for point, playtest in zip(playable, playtests, strict=True):
            point.playtest = playtest if playtest.main.games else None
        swept = Sweep(knobs, points, paths)
        if not swept.played:
            raise KeyboardInterrupt
        run.finish_playing()
        results = [
            {"settings": point.settings, "result": run.results(point.playtest) if point.playtest else None}
            | ({"problem": point.problem} if point.problem else {})
            for point in points
        ]
        document = {"format": SWEEP_FORMAT, "vary": keys, "points": results, "best": swept.best}
        run.write_results(document)
        run.write_report(render_sweep(swept, run.is_in_workbench))
    return WrittenSweep(swept, document, run.folder, run.lab.is_stopped)


def _paths(lab: Lab, metrics: Sequence[str], experiments: Sequence[Experiment], depth: Depth) -> list[str]:
    """A few games at both ends show which metrics there are, so that a slip is not found only at the end."""
    if not metrics:
        return []
    ends = [replace(one, games=min(one.games, _GAMES_TO_CHECK_METRICS)) for one in (experiments[0], experiments[-1])]
    playtests = run_playtests(lab, ends, "quick" if depth == "quick" else "usual")
    known = dict.fromkeys(path for playtest in playtests for path in metrics_of(playtest))
    if lab.is_stopped:
        raise KeyboardInterrupt
    return list(dict.fromkeys(path for metric in metrics for path in matching(metric, known, "--metric")))
