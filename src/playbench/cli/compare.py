"""`playbench compare`."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument

from playbench.cli.playing_many import Shared, sign_off, with_shared_options
from playbench.cli.terminal import say, say_json, say_wrapped

if TYPE_CHECKING:
    from playbench.lab.comparison import Comparison

_RULES_SHOWN = 8


@with_shared_options
def compare(
    shared: Shared,
    variants: Annotated[
        list[str],
        Argument(metavar="VARIANT...", help="Each a preset, a file, KEY=VALUE[,KEY=VALUE], or the word default."),
    ],
) -> None:
    """Play versions of a game on the same seeds, and report what differs from the first."""
    from playbench.api import comparing

    with shared.at_work() as (base, options):
        written = comparing.compare(base, variants, options)
    if shared.as_json:
        say_json(written.document)
    else:
        _summarise(written.comparison)
    sign_off(shared, written.folder, f"The finished games are in {written.folder}." * written.is_interrupted)


def _summarise(comparison: "Comparison") -> None:
    from playbench.report.comparison_summary import summary_of

    first = comparison.playtests[0]
    version = first.experiment.version
    say(f"\n{version.game.design.title}: {first.main.games:,} games of each version, for {version.players} bots")
    for variant in range(1, len(comparison.names)):
        summary = summary_of(comparison, variant, most=6 if len(comparison.names) < 5 else 3)
        say(f"\n{comparison.names[variant]}, against {comparison.names[0]}")
        rules = "; ".join(map(str, summary.rules[:_RULES_SHOWN])) or "the same"
        more = len(summary.rules) - _RULES_SHOWN
        say_wrapped(f"Rules: {rules}{f'; and {more} more' * (more > 0)}.", "  ")
        for change in summary.findings:
            say_wrapped(summary.finding_headline(change), "  ")
        for row in summary.largest:
            say_wrapped(f"{row.label}: {row.before} to {row.after}, a change of {row.change}", "  ")
        say_wrapped(summary.tally, "  ")
