"""`playbench sweep`."""

from typing import TYPE_CHECKING, Annotated

from typer import Option

from playbench.cli import options
from playbench.cli.run_options import Shared, sign_off
from playbench.cli.terminal import say, say_table, say_wrapped

if TYPE_CHECKING:
    from playbench.lab.compare.sweep import Sweep

_USUAL_METRICS = (
    "metrics.win_rate",
    "seats.0.win_rate",
    "length.minutes",
    "metrics.winning_score",
    "metrics.last_place_wins/50",
)


def sweep(
    shared: Shared,
    vary: options.Vary = None,
    metric: Annotated[list[str] | None, Option(metavar="PATH", help="Chart a metric, such as length.rounds.")] = None,
) -> None:
    """Play a game at every value of one or two settings, and draw how it changes."""
    from playbench.services import requests

    with shared.at_work(requests.Sweep, vary=vary or [], metrics=metric or []) as (request, base, host):
        written = request.run(base.version(), host)
    kept = f"The finished games are in {written.folder}." * written.is_interrupted
    sign_off(shared, written.document, lambda: _summarise(written.sweep), written.folder, kept)


def _summarise(swept: "Sweep") -> None:
    from playbench.engine.settings.changes import as_assignments, as_typed
    from playbench.lab.playtest.findings import in_words
    from playbench.lab.playtest.metrics import metrics_of
    from playbench.lab.statistics.pairing import CUT_SHORT
    from playbench.report.charts.versions import lookup
    from playbench.report.labels import label_of
    from playbench.report.pages.sweep import unfinished_in

    first = swept.played[0][1]
    paths = swept.metrics[:6] or [path for path in _USUAL_METRICS if path in metrics_of(first)]
    version, unfinished = first.experiment.version, unfinished_in(swept)
    paths = list(dict.fromkeys([*paths, *[CUT_SHORT] * bool(unfinished)]))
    say(f"\n{version.game.design.title}: {first.main.games:,} games at each setting, for {version.players} bots\n")
    rows = [
        [
            *map(as_typed, settings.values()),
            *(in_words(found) if (found := lookup(one, path)) else "" for path in paths),
        ]
        for settings, one in swept.played
    ]
    say_table([*(knob.key for knob in swept.knobs), *map(label_of, paths)], rows, left=())
    say()
    say_wrapped(swept.verdict)
    if unfinished:
        say_wrapped(unfinished)
    for point in swept.points:
        if point.problem:
            say_wrapped(f"{as_assignments(point.settings)} was left out. {point.problem}")
