"""Runs a study, confirms its finalists on fresh seeds, and writes what it advises as a preset."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import isfinite
from pathlib import Path
from typing import Any, Final

from playbench.bots.host.bot_names import file_of
from playbench.engine.settings.layers import plain, resolve_settings
from playbench.engine.settings.toml_export import as_preset
from playbench.engine.version import Version
from playbench.errors import BadInputError
from playbench.files import write_atomically
from playbench.lab.compare.varied_settings import Knob, read_knobs, with_changes
from playbench.lab.tuning.confirming import confirm
from playbench.lab.tuning.journal import JOURNAL, Journal
from playbench.lab.tuning.outcome import Outcome
from playbench.lab.tuning.search import search
from playbench.lab.tuning.targets import Target, read_target
from playbench.lab.tuning.trials import Space, TrialRunner
from playbench.lab.workers.batches import Experiment
from playbench.lab.workers.shipping import build
from playbench.report.pages.tuning import reasons_against, render_tuning, verdict_of
from playbench.services.runs.earlier_runs import PRESET, REPORT
from playbench.services.runs.output_folder import DEFAULT_PARENT, check_unused, make_way
from playbench.services.runs.setup import RunOptions, folder_stem, running

DEFAULT_TRIALS: Final = 48
MOST_TRIALS: Final = 2000
_VARIANTS: Final = 16
"""It decides how long learned bots adapt to each candidate. It is fixed, so that a study can be lengthened."""
_MORE_TO_CONFIRM: Final = 3
"""Times the search's games. With no more, what the search found just inside a target would often be left in doubt."""


class StudyStoppedError(KeyboardInterrupt):
    """Ctrl-C ended a study, whose measurements are kept in this folder."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder


@dataclass(frozen=True)
class WrittenTuning:
    outcome: Outcome
    document: dict[str, Any]
    folder: Path


def tune(
    version: Version,
    vary: Sequence[str],
    targets: Sequence[str],
    options: RunOptions,
    *,
    trials: int = DEFAULT_TRIALS,
    extends: str | None = None,
) -> WrittenTuning:
    """The same call resumes a study that was stopped. `extends` is the preset that `version` was made from."""
    if not 1 <= trials <= MOST_TRIALS:
        raise BadInputError(f"--trials must be from 1 to {MOST_TRIALS:,}, not {trials}.")
    if not targets:
        raise BadInputError("Say what to aim for with --target, such as minutes=30..45 or fair-seats.")
    knobs, typed = read_knobs(version, vary, fractions=40), [read_target(text, version.players) for text in targets]
    base = options.experiment(version, shared_by=2)
    for target in typed:
        if replace(version, players=target.players) != version and len(set(base.bots)) > 1:
            raise BadInputError("Targets for several numbers of players need one bot for all seats.")
    question = _question(base, options, knobs, typed)
    options = replace(options, out=options.out or _unfinished(version, question))
    if options.out:
        _check_may_write(options.out, question, force=options.force)
    # Its own unfinished study is no obstacle, so it checks the folder itself: again, once no other run can change it.
    with running(replace(options, force=True), base, "tune", base=version, variants=_VARIANTS) as run:
        _check_may_write(run.folder, question, force=options.force)
        journal = Journal(run.folder, question)
        if journal.entries:
            options.progress.warn(f"Resuming the study in {run.folder}, which has {len(journal.entries)} measurements.")
        try:
            runner = TrialRunner(run.lab, run.seated(base), Space.around(knobs), typed, journal)
            if not journal.entries:
                make_way(run.folder, force=options.force)
            finalists = search(runner, trials, base.seed)
            run.lab.variants = 1  # finalists get the longest adapting
            outcome = confirm(runner, finalists, _MORE_TO_CONFIRM * base.games, options.depth)
        except KeyboardInterrupt as stop:
            raise StudyStoppedError(run.folder) if journal.entries else stop from None
        make_way(run.folder, force=options.force, keep=[JOURNAL])
        run.finish_playing()
        tuned = with_changes(version, runner.space.values(outcome.best))
        parent = resolve_settings(version.game, extends)
        notes = [str(change) for change in outcome.changes()]
        write_atomically(run.folder / PRESET, as_preset(tuned.settings, parent, verdict_of(outcome), extends, notes))
        results = [run.results(one, run.examples(one) if at == 0 else None) for at, one in enumerate(outcome.confirmed)]
        reasons = [list(reasons_against(outcome, finalist)) for finalist in outcome.turned_down]
        document = outcome.document(results, str((run.folder / PRESET).resolve()), reasons)
        run.write_results(document)
        run.write_report(render_tuning(outcome, PRESET, run.is_in_workbench))
    return WrittenTuning(outcome, document, run.folder)


def _check_may_write(folder: Path, question: dict[str, Any], *, force: bool) -> None:
    if Journal(folder, question).is_another_study and not force:
        raise BadInputError(
            f"{folder} holds another study, or the game or Playbench has changed. Choose another --out, or add --force."
        )
    if folder.is_dir() and not force:
        check_unused(folder, apart_from=JOURNAL)


def _question(
    base: Experiment, options: RunOptions, knobs: Sequence[Knob], targets: Sequence[Target]
) -> dict[str, Any]:
    """All that a measurement depends on. The number of trials is not, so a study can be lengthened."""
    return {
        "game": base.version.game.design.name,
        "code": [build(), base.version.game.sources.digest],
        "settings": plain(base.version.settings),
        "bots": [base.bots if options.bots else "usual", options.effort, *_saved_bots(base)],
        "games": base.games,
        "seed": str(base.seed),
        "vary": {knob.key: knob.values for knob in knobs},
        "targets": [
            [one.path, one.players, *(end if isfinite(end) else None for end in (one.low, one.high))] for one in targets
        ],
    }


def _saved_bots(base: Experiment) -> list[str]:
    from playbench.bots.learning.trained_bot import read_bot

    return [read_bot(path).checksum for bot in base.bots if (path := file_of(bot))]


def _unfinished(version: Version, question: dict[str, Any]) -> Path | None:
    for journal in sorted(DEFAULT_PARENT.glob(f"{folder_stem(version, 'tune')}-*/{JOURNAL}")):
        if not (journal.parent / REPORT).exists() and Journal(journal.parent, question).entries:
            return journal.parent
    return None
