"""`playbench playtest`."""

import sys
import textwrap
from contextlib import redirect_stdout
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option

from playbench.cli import options
from playbench.cli.terminal import say, say_json
from playbench.engine.errors import BadInputError

if TYPE_CHECKING:
    from playbench.api.playtesting import WrittenPlaytest

_FINDINGS_SHOWN = 5


class Backend(StrEnum):
    AUTO = "auto"
    COMPILED = "compiled"
    INTERPRETED = "interpreted"


def playtest(
    game: options.Game,
    preset: options.Preset = None,
    rules_file: options.RulesFile = None,
    changes: options.Changes = None,
    players: options.Players = None,
    bots: Annotated[
        str | None, Option(metavar="BOT[,BOT...]", help="One bot for all seats, or one a seat. `games` lists them.")
    ] = None,
    games: Annotated[int | None, Option(metavar="N", help="Games in the main batch.")] = None,
    seed: Annotated[int, Option(metavar="N", help="The same seed gives the same results.")] = 0,
    jobs: Annotated[int | None, Option(metavar="N", help="Worker processes. Without it, one a core.")] = None,
    out: Annotated[Path | None, Option(metavar="DIR", help="Where to write. Without it, playtests/GAME-N.")] = None,
    backend: Annotated[Backend, Option(help="Compiled is far faster. Results are the same.")] = Backend.AUTO,
    quick: Annotated[bool, Option("--quick", help="Run only the main batch.")] = False,
    thorough: Annotated[bool, Option("--thorough", help="Check each finding with strong bots. Slow.")] = False,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Let bots play thousands of games, and report what is wrong."""
    from playbench.api import playtesting
    from playbench.api.choices import choose_version, split_names
    from playbench.cli.progress import ProgressDisplay

    if quick and thorough:
        raise BadInputError("Choose --quick or --thorough, not both.")
    names = split_names(bots)
    with redirect_stdout(sys.stderr), ProgressDisplay() as progress:  # a game's own print() is not output
        written = playtesting.playtest(
            choose_version(game, preset, rules_file, changes or (), players, names),
            bots=names,
            games=games,
            seed=seed,
            jobs=jobs,
            backend=backend.value,
            depth="quick" if quick else "thorough" if thorough else "usual",
            out=out,
            force=force,
            progress=progress,
        )
    if as_json:
        say_json(written.document)
    else:
        _summarise(written)
    if written.playtest.is_interrupted:
        progress.warn(f"Stopped early. The {written.playtest.main.games:,} finished games are in {written.folder}.")
        raise Exit(130)


def _summarise(written: "WrittenPlaytest") -> None:
    played, document = written.playtest, written.document
    title = played.experiment.version.game.design.title
    say(f"\n{title}: {document['games']:,} games of {document['players']} bots ({', '.join(document['by_bot'])})")
    if played.main.finished:
        length = document["length"]
        say("Wins by seat: " + ", ".join(f"{seat['win_rate']['mean']:.1%}" for seat in document["seats"]))
        if roles := {role: found["win_rate"] for role, found in document["by_role"].items() if found["win_rate"]}:
            say("Wins by faction: " + ", ".join(f"{role} {rate['mean']:.1%}" for role, rate in roles.items()))
        if len(document["by_bot"]) > 1:
            rates = (f"{bot} {found['win_rate']['mean']:.1%}" for bot, found in document["by_bot"].items())
            say("Wins by bot: " + ", ".join(rates))
        say(f"Length: {length['rounds']['mean']:.1f} rounds, about {length['minutes']['mean']:.0f} min at the table")
    say()
    for rank, finding in enumerate(played.findings[:_FINDINGS_SHOWN], start=1):
        verdict = f" [With strong bots: {finding.verdict}.]" if finding.verdict else ""
        say(textwrap.fill(f"{rank}. {finding.text}{verdict}", width=100, subsequent_indent="   "))
    if len(played.findings) > _FINDINGS_SHOWN:
        say(f"The report has {len(played.findings) - _FINDINGS_SHOWN} more.")
    if not played.findings:
        say("No findings. More games could still reveal a smaller fault.")
    say(f"\nReport: {written.folder / 'report.html'}")
