"""Runs a playtest and writes its files."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from playbench.engine.version import Version
from playbench.lab.playtest.bot_strength import ask_a_second_bot
from playbench.lab.playtest.game_rows import row_header
from playbench.lab.playtest.run import Playtest, run_playtests
from playbench.lab.playtest.stopping import looks_for
from playbench.lab.workers.scheduler import NO_LOOKS
from playbench.report.pages.playtest import render_report
from playbench.services.runs.earlier_runs import GAMES
from playbench.services.runs.output_folder import games_table
from playbench.services.runs.setup import RunOptions, running


@dataclass(frozen=True)
class WrittenPlaytest:
    playtest: Playtest
    document: dict[str, Any]
    folder: Path
    games_csv: bytes = b""
    """If it was asked for. Once the run is over, another may replace the file."""


def playtest(version: Version, options: RunOptions, *, keeps_games: bool = False) -> WrittenPlaytest:
    """Ctrl-C ends the run early with the games that are finished, or raises if there are none."""
    experiment = options.experiment(version)
    with running(options, experiment) as run:
        with games_table(run.folder, row_header(version), force=options.force) as write_rows:
            experiment = run.seated(experiment)
            looks = NO_LOOKS if options.games else looks_for(experiment)
            [played] = run_playtests(run.lab, [experiment], options.depth, write_rows, looks=looks)
            if played.main.games and options.depth != "quick":
                from playbench.lab.choices.study import study_choices  # here, since a quick run has no use for it

                ask_a_second_bot(run.lab, played)
                study_choices(run.lab, played)
            if played.main.games == 0 or (options.lab and run.lab.is_stopped):  # a watch keeps its last whole result
                raise KeyboardInterrupt
        run.finish_playing()
        examples = run.examples(played)
        document = run.results(played, examples)
        run.write_results(document)
        run.write_report(render_report(played, examples, run.is_in_workbench))
        played.is_interrupted = run.lab.is_stopped
        games_csv = (run.folder / GAMES).read_bytes() if keeps_games else b""
    return WrittenPlaytest(played, document, run.folder, games_csv)
