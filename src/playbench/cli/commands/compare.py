"""`playbench compare`."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument

from playbench.cli.run_options import Shared, sign_off
from playbench.cli.terminal import say, say_wrapped

if TYPE_CHECKING:
    from playbench.lab.compare.comparison import Comparison


def compare(
    shared: Shared,
    variants: Annotated[
        list[str],
        Argument(metavar="VARIANT...", help="Each a preset, a file, KEY=VALUE[,KEY=VALUE], or the word default."),
    ],
) -> None:
    """Play versions of a game on the same seeds, and report what differs from the first."""
    from playbench.services import comparing, requests

    with shared.at_work(requests.Compare) as (request, base, host):
        written = request.run(comparing.named_versions(base, variants, host), host)
    kept = f"The finished games are in {written.folder}." * written.is_interrupted
    sign_off(shared, written.document, lambda: _summarise(written.comparison), written.folder, kept)


def _summarise(comparison: "Comparison") -> None:
    from playbench.report.comparison_summary import in_sentences

    first = comparison.playtests[0]
    version = first.experiment.version
    say(f"\n{version.game.design.title}: {first.main.games:,} games of each version, for {version.players} bots")
    for variant in range(1, len(comparison.names)):
        say(f"\n{comparison.names[variant]}, against {comparison.names[0]}")
        for sentence in in_sentences(comparison, variant):
            say_wrapped(sentence, "  ")
