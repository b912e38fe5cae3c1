"""Fills in a report's template, and draws its charts."""

from collections.abc import Callable

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from playbench.engine.settings.changes import as_typed
from playbench.lab.playtest.bot_strength import weakness
from playbench.lab.playtest.findings import in_words
from playbench.report.charts.figures import Figure
from playbench.report.content_policy import CONTENT_POLICY, SCRIPT


def as_svg(figure: Figure) -> str:
    import vl_convert

    return vl_convert.vegalite_to_svg(figure.spec, allowed_base_urls=[])


def render(template: str, is_hurried: Callable[[], bool], **values: object) -> str:
    """Drawing takes a few seconds, so once `is_hurried` the remaining figures are only tables."""

    def picture(figure: Figure) -> Markup | None:
        return None if is_hurried() else Markup(as_svg(figure))  # Vega escapes all the text that it draws

    environment = Environment(
        loader=PackageLoader("playbench.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {"picture": picture, "in_words": in_words, "as_typed": as_typed, "weakness": weakness}
    environment.globals |= {"content_policy": Markup(CONTENT_POLICY), "script": Markup(SCRIPT)}
    return environment.get_template(template).render(values)
