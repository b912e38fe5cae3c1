"""Plays several variants of a game on the same seeds, and writes what differs."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from playbench.engine.version import Version
from playbench.errors import BadInputError
from playbench.lab.compare.comparison import Comparison
from playbench.lab.playtest.game_rows import row_header
from playbench.lab.playtest.run import run_playtests
from playbench.lab.workers.batches import MOST_AT_ONCE
from playbench.report.pages.comparison import render_comparison
from playbench.services.runs.output_folder import check_inputs_survive, games_table
from playbench.services.runs.setup import Host, RunOptions, running
from playbench.services.runs.variants import DEFAULT, Base


@dataclass(frozen=True)
class WrittenComparison:
    comparison: Comparison
    document: dict[str, Any]
    folder: Path
    is_interrupted: bool


def named_versions(base: Base, variants: Sequence[str], host: Host) -> list[tuple[str, Version]]:
    """A single variant is compared with the base."""
    if not 1 <= len(variants) <= MOST_AT_ONCE:
        raise BadInputError(f"Name 1 to {MOST_AT_ONCE} variants to compare, not {len(variants)}.")
    names = [DEFAULT, *variants] if len(variants) == 1 else list(variants)
    named = [(name, _version(base, name)) for name in names]
    base.check_nothing_is_overridden(names)
    check_inputs_survive(host.out, base.files(names), force=host.force)
    return named


def compare_versions(named: Sequence[tuple[str, Version]], options: RunOptions) -> WrittenComparison:
    """Ctrl-C is as for a playtest."""
    names = [name for name, _ in named]
    experiments = [options.experiment(version, shared_by=max(1, len(names) // 2)) for _, version in named]
    with running(options, experiments[0], "compare", base=experiments[0].version, variants=len(named)) as run:
        experiments = [run.seated(experiment) for experiment in experiments]
        with games_table(run.folder, row_header(experiments[0].version), names, force=options.force) as write_rows:
            playtests = run_playtests(run.lab, experiments, options.depth, write_rows, paired=True)
        if playtests[0].main.games == 0:
            raise KeyboardInterrupt
        if options.depth != "quick":
            from playbench.lab.choices.study import study_versions  # here, since it is slow to load

            study_versions(run.lab, playtests)
        run.finish_playing()
        comparison = Comparison(names, playtests)
        results = [run.results(one, run.examples(one, f"variant-{at}-")) for at, one in enumerate(playtests)]
        document = comparison.document(results)
        run.write_results(document)
        run.write_report(render_comparison(comparison, run.is_in_workbench))
    return WrittenComparison(comparison, document, run.folder, run.lab.is_stopped)


def _version(base: Base, variant: str) -> Version:
    try:
        return base.version(variant)
    except BadInputError as error:
        is_named = variant[:60] in str(error) or str(error).startswith("Variant")
        raise BadInputError(str(error) if is_named else f"Variant {variant[:60]}: {error}") from error
