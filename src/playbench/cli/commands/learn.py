"""`playbench learn`."""

import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option

from playbench.cli import options
from playbench.cli.terminal import check_writable, complain, say, say_json, say_table, say_wrapped

if TYPE_CHECKING:
    from playbench.bots.learning.trained_bot import History, Stage
    from playbench.services.learning import Learnt

_BAR_WIDTH = 24


def learn(
    chosen: options.GameChoice,
    seed: options.Seed = 0,
    effort: options.Effort = 1.0,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    from_nothing: Annotated[bool, Option("--from-nothing", help="Ignore the game's strategy.")] = False,
    out: Annotated[Path | None, Option(metavar="FILE", help="Save the bot, to seat it as learned:FILE.")] = None,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Train a bot, and show how well it plays.

    Ctrl-C keeps the best bot so far. The same command resumes the training.
    """
    from playbench.cli.progress import ProgressDisplay
    from playbench.services import learning
    from playbench.services.runs.setup import RunOptions

    with redirect_stdout(sys.stderr), ProgressDisplay() as progress:  # a game's own print() is not output
        run = RunOptions(seed=seed, effort=effort, jobs=jobs, scheduler=scheduler, out=out, progress=progress)
        version = chosen.base().version()
        if out:
            check_writable(out, force=force)
        learnt = learning.learn(version, run, from_nothing=from_nothing, on_stage=lambda one: progress.warn(_news(one)))
    if as_json:
        say_json(learnt.document)
    else:
        _summarise(version.game.design.title, learnt, out)
    if learnt.is_interrupted:
        resuming = " The best bot so far is kept, and the same command goes on from there"
        resuming += ", if you add --force." if out and not force else "."
        complain(f"Stopped early.{resuming * (not learnt.bot.history.is_complete)}")
        raise Exit(130)


def _news(history: "History") -> str:
    stage = history.stages[-1]
    verdict = "the best so far" if stage.is_kept else "no better, so the earlier bot is kept"
    return f"After {stage.games:,} games: {verdict}."


def _row(stage: "Stage") -> list[str]:
    last = stage.against_last
    bar = f"{last.mean:4.0%} {'#' * round(_BAR_WIDTH * last.mean)}" if last else ""
    return [f"{stage.games:,}", f"{stage.against_best.mean:.0%}", "yes" if stage.is_kept else "no", bar]


def _summarise(title: str, learnt: "Learnt", out: Path | None) -> None:
    from playbench.lab.playtest.findings import in_words

    history, players = learnt.bot.history, learnt.bot.players
    say(f"\n{title} for {players}: {history.games:,} games and {history.decisions:,} decisions of practice\n")
    rows = [_row(stage) for stage in history.stages]
    say_table(["After games", "Against the best before", "Kept", "Against the final bot"], rows, left=(3,))
    say()
    say_wrapped(history.progress_in_words(learnt.par))
    if history.fault:
        say_wrapped(history.fault_in_words())
    for rival, wins in learnt.against.items():
        say(f"Against {rival} it wins {in_words(wins)}.")
    if out:
        say(f"\nTo seat it: --bots learned:{out}")
