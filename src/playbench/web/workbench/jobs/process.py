"""One job, in a process of its own."""

import json
import os
import threading
from collections.abc import Mapping
from pathlib import Path
from typing import Any, BinaryIO, Final

from playbench.engine.loaded_game import load_game
from playbench.engine.play.match import rules_running
from playbench.engine.settings.layers import plain, settings_from
from playbench.engine.version import Version
from playbench.errors import BadInputError, RulesError
from playbench.lab.compare.varied_settings import with_changes
from playbench.lab.playtest.results import length_in_words, wins_in_words
from playbench.report.buttons import with_buttons
from playbench.report.comparison_summary import in_sentences
from playbench.report.pages.sweep import unfinished_in
from playbench.services import requests
from playbench.services.playtesting import WrittenPlaytest
from playbench.services.runs.setup import Host
from playbench.web.workbench.jobs.channels import Reporter
from playbench.web.workbench.models import Cure, Finding, Job, Outcome

_FILES: Final = ["report.html", "results.json", "games.csv"]


def _findings(results: Mapping[str, Any], version: str, folder: Path) -> list[Finding]:
    return [
        Finding(
            version=version,
            text=with_buttons(finding["text"]),
            example=next((Path(path).relative_to(folder).as_posix() for path in finding["examples"]), None),
        )
        for finding in results["findings"]
    ]


def _in_brief(results: Mapping[str, Any]) -> str:
    if not results["length"]["minutes"]:
        return f"None of {results['games']:,} games reached an end."
    bots = " and ".join(dict.fromkeys(results["bots"]))
    wins, length = wins_in_words(results, 0), length_in_words(results)
    return f"{results['games']:,} games between {bots} bots. {wins}. It takes {length}."


def playtest_outcome(written: WrittenPlaytest, name: str) -> Outcome:
    findings = _findings(written.document, name, written.folder)
    for shown, finding in zip(findings, written.playtest.findings, strict=True):
        shown.no_cure, shown.kind = finding.what_was_tried, finding.check.concern.kind
        if cure := finding.cure:
            shown.cure = Cure(
                name=" and ".join(finding.rows) or finding.title, text=cure.text, changes=dict(cure.changes)
            )
    return Outcome(summary=[*written.document["summary"], _in_brief(written.document)], findings=findings, files=_FILES)


def _compare(request: requests.Compare, name: str, versions: Mapping[str, Version], host: Host) -> Outcome:
    names = [*request.against, name]
    written = request.run([(name, versions[name]) for name in names], host)
    latest_first = reversed(list(zip(names, written.document["variants"], strict=True)))
    return Outcome(
        summary=[line for variant in range(1, len(names)) for line in in_sentences(written.comparison, variant)],
        findings=[one for name, results in latest_first for one in _findings(results, name, written.folder)],
        files=_FILES,
    )


def _sweep(request: requests.Sweep, version: Version, host: Host) -> Outcome:
    swept = request.run(version, host).sweep
    keys = " and ".join(knob.key for knob in swept.knobs)
    summary = [
        swept.verdict,
        f"The report has the curves for {len(swept.points)} versions of {keys}.",
        unfinished_in(swept),
    ]
    points = sorted((settings for settings, _ in swept.played), key=lambda settings: settings is not swept.best)
    return Outcome(summary=list(filter(None, summary)), files=_FILES, points=points)


def _tune(request: requests.Tune, version: Version, host: Host) -> Outcome:
    from playbench.report.pages.tuning import verdict_of

    tuned = request.run(version, host)
    return Outcome(
        summary=[verdict_of(tuned.outcome), *map(str, tuned.outcome.changes())],
        findings=_findings(tuned.document["confirmed"], "as tuned", tuned.folder),
        files=_FILES[:2],
        settings=plain(with_changes(version, tuned.document["best"]).settings) if tuned.outcome.changes() else None,
    )


def _print(
    request: requests.Print, name: str, versions: Mapping[str, Version], texts: Mapping[str, Any], host: Host
) -> Outcome:
    from playbench.services.printing import Edition, print_edition

    editions = {name: Edition(name, version, texts[name]) for name, version in versions.items()}
    host.progress.start("Printing", None)
    options = request.options(out=host.out, force=True)
    printed = print_edition(editions[name], options, editions.get(request.changed_since or ""))
    counts = ", ".join(f"{kind}: {count}" for kind, count in printed.components.items())
    summary = [f"{counts.capitalize()}." if counts else "No component needs printing.", *printed.warnings[:10]]
    return Outcome(summary=summary, files=sorted(name for name in printed.files if "/" not in name))


def _carry_out(job: Job, versions: Mapping[str, Version], texts: Mapping[str, Any], host: Host) -> Outcome:
    match request := job.request:
        case requests.Playtest():
            return playtest_outcome(request.run(versions[job.version], host), job.version)
        case requests.Compare():
            return _compare(request, job.version, versions, host)
        case requests.Sweep():
            return _sweep(request, versions[job.version], host)
        case requests.Tune():
            return _tune(request, versions[job.version], host)
    return _print(request, job.version, versions, texts, host)


def _end_with_the_server(lifeline: BinaryIO) -> None:
    lifeline.read()
    os._exit(1)


def main() -> None:
    reporter = Reporter()
    orders = json.loads(reporter.orders.readline())
    threading.Thread(target=_end_with_the_server, args=(reporter.orders,), daemon=True).start()
    job, folder = Job.model_validate(orders["job"]), Path(orders["folder"]).resolve()
    try:
        game = load_game(orders["reference"])
        with rules_running():
            versions = {
                name: Version(game, settings_from(game, values, name), job.players, orders["seconds_per_turn"])
                for name, values in orders["settings"].items()
            }
        outcome = _carry_out(
            job, versions, orders["rulebooks"], Host(out=folder, force=True, is_in_workbench=True, progress=reporter)
        )
        outcome.summary = list(map(with_buttons, (*outcome.summary, *reporter.warnings)))
        reporter.send(outcome=outcome.model_dump())
    except (BadInputError, OSError) as error:
        reporter.send(error=with_buttons(str(error)))
    except RulesError as error:
        reporter.send(error=f"Fault in the game's code: {error}")


if __name__ == "__main__":
    main()
