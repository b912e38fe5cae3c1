"""Puts a playtest's findings and figures on one page."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from playbench.engine.play.game_records import GameRecord, record_text
from playbench.engine.settings.changes import as_typed
from playbench.engine.settings.layers import flattened, resolve_settings
from playbench.engine.version import Version
from playbench.lab.playtest.bot_strength import trust_in_words
from playbench.lab.playtest.run import Playtest
from playbench.lab.playtest.summary import opening
from playbench.lab.statistics.estimates import FEWEST_GAMES
from playbench.report.charts.playtest import sections_of
from playbench.report.choice_table import choice_table
from playbench.report.rendering import render


@dataclass(frozen=True)
class ShownGame:
    path: Path
    command: str
    record: GameRecord

    @property
    def download(self) -> str:
        return "data:application/json;base64," + base64.b64encode(record_text(self.record).encode()).decode()


class Examples(NamedTuple):
    findings: Sequence[ShownGame | None] = ()
    plans: Sequence[ShownGame | None] = ()


def _settings_rows(version: Version) -> list[tuple[str, Any, bool]]:
    """Each setting, its value, and whether that differs from the default."""
    defaults = flattened(resolve_settings(version.game))
    return [(key, as_typed(value), defaults.get(key) != value) for key, value in flattened(version.settings).items()]


def _not_found(playtest: Playtest) -> list[str]:
    """The kinds of fault that were looked for, with enough games, and not found."""
    measured = ((check.concern.kind, check.tally.estimate(check.concern.measure)) for check in playtest.checks)
    tested = dict.fromkeys(kind for kind, found in measured if found and found.games >= FEWEST_GAMES)
    left_out = {finding.check.concern.kind for finding in playtest.findings} | {"seat_disadvantage"}
    if "role_advantage" in left_out:
        left_out.add("role_disadvantage")
    return [kind.replace("_", " ") for kind in tested if kind not in left_out]


def render_report(playtest: Playtest, examples: Examples, is_in_workbench: bool) -> str:
    version = playtest.experiment.version
    return render(
        "report.html",
        is_in_workbench,
        playtest=playtest,
        version=version,
        design=version.game.design,
        findings=list(zip(playtest.findings, examples.findings, strict=True)),
        opening=opening(playtest),
        choices=choice_table(playtest),
        plan_examples=examples.plans,
        not_found=_not_found(playtest),
        sections=sections_of(playtest),
        settings=_settings_rows(version),
        estimate=playtest.main.estimate,
        strong_bot=playtest.strong_bot,
        trust=trust_in_words(playtest),
    )
