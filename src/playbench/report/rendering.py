"""Fills in a report's template, and draws its charts."""

from collections.abc import Callable
from dataclasses import dataclass

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from playbench.engine.settings.changes import as_typed
from playbench.lab.playtest.bot_strength import weakness
from playbench.lab.playtest.findings import in_words
from playbench.report.buttons import with_buttons
from playbench.report.charts.figures import Figure
from playbench.report.content_policy import CONTENT_POLICY, SCRIPT


def as_svg(figure: Figure) -> str:
    import vl_convert

    return vl_convert.vegalite_to_svg(figure.spec, allowed_base_urls=[])


@dataclass(frozen=True)
class Reader:
    is_hurried: Callable[[], bool] = lambda: False
    """Drawing takes a few seconds, so once they are, the remaining figures are only tables."""
    is_in_workbench: bool = False
    """They have buttons, and no terminal."""


def render(template: str, reader: Reader, **values: object) -> str:
    def in_their_words(value: object) -> object:
        return with_buttons(value) if reader.is_in_workbench and type(value) is str else value

    def picture(figure: Figure) -> Markup | None:
        return None if reader.is_hurried() else Markup(as_svg(figure))  # Vega escapes all the text that it draws

    environment = Environment(
        loader=PackageLoader("playbench.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=in_their_words,
    )
    environment.globals |= {"picture": picture, "in_words": in_words, "as_typed": as_typed, "weakness": weakness}
    environment.globals |= {"content_policy": Markup(CONTENT_POLICY), "script": Markup(SCRIPT)}
    environment.globals["is_in_workbench"] = reader.is_in_workbench
    return environment.get_template(template).render(values)
