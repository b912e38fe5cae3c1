"""What every command that plays many games shares: its options, its workers, its folder and its results."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field, replace
from pathlib import Path
from time import perf_counter
from typing import Any, Final

from playbench.bots.host.bot_names import brain_for, check_effort, untrained_bot
from playbench.engine.play.seeds import check_seed
from playbench.engine.version import Version
from playbench.errors import BadInputError
from playbench.files import write_atomically
from playbench.lab.playtest.results import results_document
from playbench.lab.playtest.run import DEFAULT_GAMES, Depth, Playtest
from playbench.lab.playtest.usual_bot import UsualBot, usual_bot
from playbench.lab.statistics.tally import Example
from playbench.lab.workers.batches import Experiment
from playbench.lab.workers.cluster import Cluster
from playbench.lab.workers.in_process import InProcess
from playbench.lab.workers.pool import Pool
from playbench.lab.workers.process import interrupts_handled_by, usable_cores
from playbench.lab.workers.scheduler import FaultyGameError, Lab, Progress, Silence
from playbench.report.pages.playtest import Examples, ShownGame
from playbench.services.runs.earlier_runs import REPORT, RESULTS
from playbench.services.runs.example_games import with_record, write_examples
from playbench.services.runs.output_folder import output_folder
from playbench.services.runs.selection import fill_seats

MOST_GAMES: Final = 100_000_000
MOST_JOBS: Final = 60
"""Windows can wait on no more."""


@dataclass(frozen=True, kw_only=True)
class Host:
    """Where and how a run is carried out. None of this changes its results."""

    jobs: int | None = None
    scheduler: str | None = None
    is_in_process: bool = False
    backend: str = "auto"
    out: Path | None = None
    force: bool = False
    is_in_workbench: bool = False
    progress: Progress = field(default_factory=Silence)
    lab: Lab | None = None
    """One whose workers are already warm, and outlast the run."""


@dataclass(frozen=True, kw_only=True)
class RunOptions(Host):
    bots: Sequence[str] = ()
    games: int | None = None
    seed: int = 0
    effort: float = 1.0
    depth: Depth = "usual"

    def __post_init__(self) -> None:
        check_seed(self.seed)
        check_effort(self.effort)
        if self.scheduler is not None and not self.scheduler.strip():
            raise BadInputError("--scheduler needs an address, such as tcp://10.0.0.5:8786.")
        for name, value, most in (("--games", self.games, MOST_GAMES), ("--jobs", self.jobs, MOST_JOBS)):
            if value is not None and not 1 <= value <= most:
                raise BadInputError(f"{name} must be from 1 to {most:,}, not {value}.")

    def experiment(self, version: Version, shared_by: int = 1) -> Experiment:
        """Unless `games` is given, the game's usual number is divided by `shared_by`.

        Unless `bots` are given, those that it names only hold the seats until `Run.seated`.
        """
        games = self.games or max(1, (version.game.design.usual_games or DEFAULT_GAMES) // shared_by)
        return Experiment(version, fill_seats(version, self.bots or [untrained_bot(version.game)]), self.seed, games)


class Run:
    """A lab that is ready to play, and the folder for what it finds."""

    def __init__(self, lab: Lab, folder: Path, started: float, usual: UsualBot | None, host: Host) -> None:
        self.lab, self.folder, self.usual = lab, folder, usual
        self.is_in_workbench, self._is_borrowed = host.is_in_workbench, host.lab is not None
        self._started, self._ready = started, perf_counter()
        self._timing: dict[str, float] = {}

    def seated(self, experiment: Experiment) -> Experiment:
        """With the usual bot in every seat, if none was asked for."""
        return replace(experiment, bots=(self.usual.name,) * len(experiment.bots)) if self.usual else experiment

    def finish_playing(self) -> None:
        """Ends the workers, which may be in the middle of a batch after Ctrl-C."""
        self._timing = {
            "starting": round(self._ready - self._started, 3),
            "playing": round(perf_counter() - self._ready, 3),
            "jobs": self.lab.pool.size,
        }
        if not self._is_borrowed:
            self.lab.pool.close()
        self.lab.progress.start("Writing the report", None)

    def results(self, playtest: Playtest, examples: Examples | None = None) -> dict[str, Any]:
        playtest.why_these_bots = self.usual.reason if self.usual else ""
        findings, plans = (
            [[str(one.path.resolve())] if one else [] for one in some] for some in examples or Examples()
        )
        return results_document(playtest, self.lab.backend, findings, plans, self._timing)

    def examples(self, playtest: Playtest, prefix: str = "") -> Examples:
        def written(kind: str, games: Sequence[Example | None]) -> list[ShownGame | None]:
            by_stem = {f"{prefix}{kind}-{rank}": game for rank, game in enumerate(games, start=1)}
            return write_examples(playtest.experiment.version, by_stem, self.folder)

        plans = playtest.study.plans.plans if playtest.study else []
        findings = written("finding", [one.example for one in playtest.findings])
        return Examples(findings, written("plan", [one.example for one in plans]))

    def write_results(self, document: dict[str, Any]) -> None:
        write_atomically(self.folder / RESULTS, json.dumps(document, indent=2) + "\n")

    def write_report(self, page: str) -> None:
        write_atomically(self.folder / REPORT, page)


def folder_stem(version: Version, command: str) -> str:
    return version.game.design.name + (f"-{command}" if command else "")


@contextmanager
def open_lab(options: RunOptions, most_jobs: int = MOST_JOBS) -> Iterator[Lab]:
    """Within it, Ctrl-C stops the lab and raises nothing."""
    local = InProcess() if options.is_in_process else Pool(min(options.jobs or usable_cores(), most_jobs, MOST_JOBS))
    workers = Cluster(options.scheduler.strip(), options.progress) if options.scheduler else local
    lab = Lab(workers, options.progress, effort=options.effort)
    with interrupts_handled_by(lab.stop), workers:
        yield lab


@contextmanager
def running(
    options: RunOptions, experiment: Experiment, command: str = "", *, base: Version | None = None, variants: int = 1
) -> Iterator[Run]:
    """`experiment` is the first that will be played. Learned bots adapt from any `base` to each of its `variants`."""
    started, version = perf_counter(), base or experiment.version
    may_train = not options.bots or any(brain_for(version.game, bot) for bot in options.bots)
    with (
        output_folder(options.out, folder_stem(version, command), force=options.force) as folder,
        nullcontext(options.lab)
        if options.lab
        else open_lab(options, MOST_JOBS if may_train else experiment.games) as lab,
    ):
        lab.base, lab.variants = base, variants
        lab.choose_backend(version, options.backend, may_train=may_train)
        try:
            yield Run(lab, folder, started, None if options.bots else usual_bot(lab, version), options)
        except FaultyGameError as fault:
            raise with_record(fault, folder) from fault
