"""One job, in a process of its own. It reads its orders from standard input, and reports a line of JSON at a time."""

import json
import os
import re
import sys
import threading
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Final, TextIO

from playbench.engine.loaded_game import load_game
from playbench.engine.play.match import rules_running
from playbench.engine.settings.layers import plain, settings_from
from playbench.engine.settings.typed_lists import split_outside_brackets
from playbench.engine.version import Version
from playbench.errors import BadInputError, RulesError
from playbench.lab.workers.process import give_way
from playbench.web.workbench.models import Cure, Finding, Job, Outcome

_LABELS: Final = {
    "--vary": "Settings that may move", "--target": "Targets", "--metric": "More metrics", "--only": "Only these",
    "--coin": "Coins", "--dice": "Dice", "--back-offset": "Move the backs", "--games": "Games", "--size": "Size",
    "--effort": "Training",
}  # fmt: skip


class _Reporter:
    def __init__(self, channel: TextIO) -> None:
        self._channel = channel
        self.warnings: list[str] = []

    def send(self, **news: object) -> None:
        print(json.dumps(news), file=self._channel, flush=True)

    def start(self, label: str, total: int | None, unit: str = "") -> None:
        self._done = 0
        self.send(label=label, total=total, done=0)

    def advance(self, games: int) -> None:
        self._done += games
        self.send(done=self._done)

    def warn(self, message: str) -> None:
        self.warnings.append(message)


def _findings(results: Mapping[str, Any], version: str, folder: Path) -> list[Finding]:
    return [
        Finding(
            version=version,
            text=finding["text"],
            example=next((Path(path).relative_to(folder).as_posix() for path in finding["examples"]), None),
        )
        for finding in results["findings"]
    ]


def _in_brief(results: Mapping[str, Any]) -> str:
    if not (minutes := results["length"]["minutes"]):
        return f"None of {results['games']:,} games reached an end."
    seats = ", ".join(f"{seat['win_rate']['mean']:.0%}" for seat in results["seats"])
    length = f"About {minutes['mean']:.0f} minutes" if minutes["mean"] >= 1.5 else "A minute or so"
    bots = " and ".join(dict.fromkeys(results["bots"]))
    return f"{results['games']:,} games between {bots} bots. Wins by seat: {seats}. {length} at the table."


def _play(job: Job, versions: dict[str, Version], folder: Path, reporter: _Reporter) -> Outcome:
    from playbench.report.comparison_summary import in_sentences
    from playbench.report.pages.sweep import unfinished_in
    from playbench.report.pages.tuning import verdict_of
    from playbench.services import comparing, playtesting, sweeping, tuning
    from playbench.services.runs.setup import RunOptions

    asked, version = job.options, versions[job.version]
    bots = split_outside_brackets(asked["bots"]) if asked["bots"].strip() else ()
    options = RunOptions(
        bots=bots,
        games=asked["games"],
        seed=asked["seed"],
        depth=asked["depth"],
        effort=asked.get("effort", 1.0),
        out=folder,
        force=True,
        progress=reporter,
    )
    outcome = Outcome(files=["report.html", "results.json", *["games.csv"] * (job.kind != "tune")])
    if job.kind == "playtest":
        written = playtesting.playtest(version, options)
        outcome.summary = [*written.document["summary"], _in_brief(written.document)]
        outcome.findings = _findings(written.document, job.version, folder)
        for shown, finding in zip(outcome.findings, written.playtest.findings, strict=True):
            name, shown.no_cure = " and ".join(finding.rows) or finding.title, finding.what_was_tried
            if finding.cure:
                shown.cure = Cure(name=name, text=finding.cure.text, changes=dict(finding.cure.changes))
    elif job.kind == "compare":
        names = [*asked["against"], job.version]
        compared = comparing.compare_versions([(name, versions[name]) for name in names], options)
        outcome.summary = [
            line for variant in range(1, len(names)) for line in in_sentences(compared.comparison, variant)
        ]
        for name, results in reversed(list(zip(names, compared.document["variants"], strict=True))):
            outcome.findings += _findings(results, name, folder)
    elif job.kind == "sweep":
        swept = sweeping.sweep(version, asked["vary"], asked["metrics"], options).sweep
        keys = " and ".join(knob.key for knob in swept.knobs)
        outcome.summary = [f"{len(swept.points)} versions of {keys}. The report has the curves."]
        outcome.summary += filter(None, [unfinished_in(swept)])
    else:
        from playbench.lab.compare.varied_settings import with_changes

        tuned = tuning.tune(version, asked["vary"], asked["targets"], options, trials=asked["trials"])
        outcome.summary = [verdict_of(tuned.outcome), *map(str, tuned.outcome.changes())]
        outcome.findings = _findings(tuned.document["confirmed"], "as tuned", folder)
        if tuned.outcome.changes():
            outcome.settings = plain(with_changes(version, tuned.document["best"]).settings)
    return outcome


def _print(job: Job, versions: dict[str, Version], texts: dict[str, Any], folder: Path, reporter: _Reporter) -> Outcome:
    from playbench.printing.job import Outputs
    from playbench.printing.layout import lengths
    from playbench.printing.layout.sheets import Setup
    from playbench.services.printing import Edition, PrintOptions, print_edition

    asked, game_copies = job.options, {name: Edition(name, version, texts[name]) for name, version in versions.items()}
    reporter.start("Printing", None)
    setup = Setup(
        asked["paper"],
        backs=asked["backs"],
        back_offset=lengths.offset(asked["back_offset"]),
        plotter=asked["plotter"],
    )
    options = PrintOptions(
        Outputs(setup, asked["low_ink"], exports=[asked["export"]] * bool(asked["export"])),
        folder,
        force=True,
        only=[name for name in split_outside_brackets(asked["only"]) if name],
        size=asked["size"],
        coin=asked["coin"],
        dice=asked["dice"],
    )
    printed = print_edition(game_copies[job.version], options, game_copies.get(asked["changed_since"]))
    counts = ", ".join(f"{kind}: {count}" for kind, count in printed.components.items())
    summary = [f"{counts.capitalize()}." if counts else "No component needs printing.", *printed.warnings[:10]]
    return Outcome(summary=summary, files=sorted(name for name in printed.files if "/" not in name))


def _in_the_forms_words(message: str) -> str:
    """The commands' messages name their options."""
    return re.sub(r"--[a-z-]+", lambda flag: f'"{_LABELS[flag[0]]}"' if flag[0] in _LABELS else flag[0], message)


def _end_with_the_server(lifeline: int) -> None:
    os.read(lifeline, 1)
    os._exit(1)


def main() -> None:
    give_way()  # so that a live table always gets a core first
    orders = json.loads(sys.stdin.buffer.readline())
    threading.Thread(target=_end_with_the_server, args=(os.dup(0),), daemon=True).start()
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)  # on Windows, a worker cannot start while its input is being read
    reporter = _Reporter(os.fdopen(os.dup(1), "w", encoding="utf-8"))
    os.dup2(2, 1)  # a game's own print() must not get into the reports
    job, folder = Job.model_validate(orders["job"]), Path(orders["folder"]).resolve()
    try:
        game = load_game(orders["reference"])
        with rules_running():
            versions = {
                name: Version(game, settings_from(game, values, name), job.players, orders["seconds_per_turn"])
                for name, values in orders["settings"].items()
            }
        if job.kind == "print":
            outcome = _print(job, versions, orders["rulebooks"], folder, reporter)
        else:
            outcome = _play(job, versions, folder, reporter)
        outcome.summary += map(_in_the_forms_words, reporter.warnings)
        reporter.send(outcome=outcome.model_dump())
    except (BadInputError, OSError) as error:
        reporter.send(error=_in_the_forms_words(str(error)))
    except RulesError as error:
        reporter.send(error=f"Fault in the game's code: {error}")


if __name__ == "__main__":
    main()
