"""`playbench tune`."""

from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option

from playbench.cli import options
from playbench.cli.run_options import Shared, sign_off
from playbench.cli.terminal import complain, say, say_table, say_wrapped

if TYPE_CHECKING:
    from playbench.services.tuning import WrittenTuning


def tune(
    shared: Shared,
    vary: options.Vary = None,
    target: Annotated[
        list[str] | None,
        Option(metavar="METRIC=AIM", help="A target, such as minutes=30..45 or fair-seats."),
    ] = None,
    trials: Annotated[int | None, Option(metavar="N", help="Versions to try: 48, up to 2,000.")] = None,
) -> None:
    """Search for the smallest change to some settings that meets your targets."""
    from playbench.services import requests, tuning

    try:
        with shared.at_work(requests.Tune, vary=vary or [], targets=target or [], trials=trials) as (
            request,
            base,
            host,
        ):
            written = request.run(base.version(), host, base.preset)
    except tuning.StudyStoppedError as stop:
        complain(f"Stopped early. The study is kept in {stop.folder}: the same command resumes it.")
        raise Exit(130) from None
    sign_off(shared, written.document, lambda: _summarise(written), written.folder)


def _summarise(written: "WrittenTuning") -> None:
    from playbench.report.pages.tuning import (
        advice_of,
        targets_table,
        trade_off_table,
        turned_down_in_words,
        verdict_of,
    )
    from playbench.services.runs.earlier_runs import PRESET

    outcome = written.outcome
    say()
    say_wrapped(verdict_of(outcome))
    say("".join(f"\n  {change}" for change in outcome.changes()) + "\n" * bool(outcome.changes()))
    say_table(*targets_table(outcome))
    if outcome.turned_down:
        say("\nTurned down on fresh seeds:\n")
    for changes, reasons in turned_down_in_words(outcome):
        say_wrapped(f"{changes}: {reasons}", "  ")
    header, rows = trade_off_table(outcome)
    if len(rows) > 1:
        say("\nThe trade-off, from the search, where some differences are luck:\n")
        say_table(header, rows, left=(len(header) - 1,))
    for advice in advice_of(outcome):
        say()
        say_wrapped(advice)
    if outcome.changes():
        say(f"\nTo play it, add: --rules {written.folder / PRESET}")
