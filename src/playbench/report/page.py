"""Puts a playtest's findings and figures on one page."""

import base64
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from playbench.engine.records import GameRecord, record_text
from playbench.engine.settings import plain, resolve_settings
from playbench.engine.version import Version
from playbench.lab.estimates import FEWEST_GAMES
from playbench.lab.findings import in_words
from playbench.lab.playtest import STRONG_BOT, Playtest
from playbench.report.figures import Figure
from playbench.report.sections import sections_of


@dataclass(frozen=True)
class ShownGame:
    """A finding's example."""

    path: Path
    command: str
    record: GameRecord

    @property
    def download(self) -> str:
        return "data:application/json;base64," + base64.b64encode(record_text(self.record).encode()).decode()


def _flattened(values: Any, prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in values.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{name}.")
        else:
            yield f"{prefix}{name}", str(value).lower() if isinstance(value, bool) else value


def _settings_rows(version: Version) -> list[tuple[str, Any, bool]]:
    """Each setting, its value, and whether that differs from the default."""
    defaults = dict(_flattened(plain(resolve_settings(version.game), tables_by_name=True)))
    values = _flattened(plain(version.settings, tables_by_name=True))
    return [(key, value, defaults.get(key) != value) for key, value in values]


def _not_found(playtest: Playtest) -> list[str]:
    """The kinds of fault that were looked for, with enough games, and not found."""
    measured = ((check.concern.kind, check.tally.estimate(check.concern.measure)) for check in playtest.checks)
    tested = dict.fromkeys(kind for kind, found in measured if found and found.games >= FEWEST_GAMES)
    left_out = {finding.check.concern.kind for finding in playtest.findings} | {"seat_disadvantage"}
    if "role_advantage" in left_out:
        left_out.add("role_disadvantage")
    return [kind.replace("_", " ") for kind in tested if kind not in left_out]


def render_report(playtest: Playtest, examples: Sequence[ShownGame | None], is_hurried: Callable[[], bool]) -> str:
    """Drawing takes a few seconds, so once `is_hurried` the remaining figures are only tables."""

    def picture(figure: Figure) -> Markup | None:
        if is_hurried():
            return None
        import vl_convert

        # Vega escapes all the text that it draws.
        return Markup(vl_convert.vegalite_to_svg(figure.spec, allowed_base_urls=[]))

    environment = Environment(
        loader=PackageLoader("playbench.report", "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    version = playtest.experiment.version
    return environment.get_template("report.html").render(
        playtest=playtest,
        version=version,
        design=version.game.design,
        findings=list(zip(playtest.findings, examples, strict=True)),
        not_found=_not_found(playtest),
        sections=sections_of(playtest),
        settings=_settings_rows(version),
        estimate=playtest.main.estimate,
        picture=picture,
        in_words=in_words,
        strong_bot=STRONG_BOT,
        fewest_games=FEWEST_GAMES,
    )
