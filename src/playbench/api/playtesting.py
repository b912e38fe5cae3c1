"""Runs a playtest and writes its files."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter
from typing import Any, Final

from playbench.api.choices import fill_seats
from playbench.api.output import EXAMPLES, REPORT, RESULTS, games_table, output_folder, unused_name
from playbench.api.replaying import replay_command
from playbench.bots.roster import usual_bot
from playbench.engine.errors import BadInputError, RulesError
from playbench.engine.files import write_atomically
from playbench.engine.match import Match
from playbench.engine.records import bare_record, record_of, write_record
from playbench.engine.seeds import check_seed
from playbench.engine.version import Version
from playbench.kit.messages import Move
from playbench.lab.batches import Experiment, row_header
from playbench.lab.playtest import DEFAULT_GAMES, Depth, Playtest, run_playtest
from playbench.lab.pool import Pool, interrupts_handled_by, usable_cores
from playbench.lab.results import results_document
from playbench.lab.running import FaultyGameError, Lab, Progress, Silence
from playbench.lab.tally import Example
from playbench.report.page import ShownGame, render_report

MOST_GAMES: Final = 100_000_000
MOST_JOBS: Final = 60
"""Windows can wait on no more."""


@dataclass(frozen=True)
class WrittenPlaytest:
    playtest: Playtest
    document: dict[str, Any]
    folder: Path


def playtest(
    version: Version,
    *,
    bots: Sequence[str] = (),
    games: int | None = None,
    seed: int = 0,
    jobs: int | None = None,
    backend: str = "auto",
    depth: Depth = "usual",
    out: Path | None = None,
    force: bool = False,
    progress: Progress | None = None,
) -> WrittenPlaytest:
    """Ctrl-C ends the run early with the games that are finished, or raises if there are none."""
    games = (version.game.design.usual_games or DEFAULT_GAMES) if games is None else games
    jobs = min(MOST_JOBS, usable_cores()) if jobs is None else jobs
    for name, value, most in (("--games", games, MOST_GAMES), ("--jobs", jobs, MOST_JOBS)):
        if not 1 <= value <= most:
            raise BadInputError(f"{name} must be from 1 to {most:,}, not {value}.")
    experiment = Experiment(version, fill_seats(version, bots or [usual_bot(version.game)]), check_seed(seed), games)
    lab, started = Lab(Pool(min(jobs, games)), progress or Silence()), perf_counter()
    with output_folder(out, version.game.design.name, force=force) as folder, interrupts_handled_by(lab.stop):
        with lab.pool, games_table(folder, row_header(version)) as write_rows:
            lab.choose_backend(experiment, backend)
            ready = perf_counter()
            try:
                played = run_playtest(lab, experiment, depth, write_rows)
            except FaultyGameError as fault:
                raise _with_record(version, fault, folder) from fault
        if played.main.games == 0:
            raise KeyboardInterrupt
        timing = {
            "starting": round(ready - started, 3),
            "playing": round(perf_counter() - ready, 3),
            "jobs": lab.pool.size,
        }
        lab.progress.start("Writing the report", None)
        examples = _write_examples(played, folder)
        files = [[str(example.path.resolve())] if example else [] for example in examples]
        document = results_document(played, lab.backend, files, timing)
        write_atomically(folder / RESULTS, json.dumps(document, indent=2) + "\n")
        write_atomically(folder / REPORT, render_report(played, examples, lambda: lab.is_stopped))
        played.is_interrupted = lab.is_stopped
    return WrittenPlaytest(played, document, folder)


def _moves(version: Version, example: Example) -> list[tuple[int, Move]]:
    return list(zip(example.movers, map(version.game.numbering.move, example.moves), strict=False))


def _with_record(version: Version, fault: FaultyGameError, folder: Path) -> RulesError:
    example, path = fault.example, unused_name(folder, "fault")
    record = bare_record(version, example.seed, example.gift, _moves(version, example), example.bots)
    record.ends_in_fault = True
    write_record(path, record)
    return RulesError(fault.error.cause, fault.error.place, replay_command(version.game, path))


def _write_examples(played: Playtest, folder: Path) -> list[ShownGame | None]:
    version = played.experiment.version
    for stale in (folder / EXAMPLES).glob("finding-*.json"):
        stale.unlink()
    shown: list[ShownGame | None] = []
    for rank, finding in enumerate(played.findings, start=1):
        if (example := finding.example) is None:
            shown.append(None)
            continue
        match = Match(version, example.seed, example.gift)
        for seat, move in _moves(version, example):
            match.apply(seat, move)
        name, record = Path(EXAMPLES, f"finding-{rank}.json"), record_of(match, example.bots)
        (folder / EXAMPLES).mkdir(exist_ok=True)
        write_record(folder / name, record)
        shown.append(ShownGame(folder / name, replay_command(version.game, name), record))
    return shown
