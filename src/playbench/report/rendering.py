"""Fills in a report's template."""

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from playbench.engine.settings.changes import as_typed
from playbench.lab.playtest.bot_strength import weakness
from playbench.lab.playtest.findings import in_words
from playbench.report.buttons import with_buttons
from playbench.report.content_policy import CONTENT_POLICY, SCRIPT


def render(template: str, is_in_workbench: bool = False, **values: object) -> str:
    """A reader in the workbench has buttons, and no terminal."""

    def in_their_words(value: object) -> object:
        return with_buttons(value) if is_in_workbench and type(value) is str else value

    environment = Environment(
        loader=PackageLoader("playbench.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=in_their_words,
    )
    environment.globals |= {"in_words": in_words, "as_typed": as_typed, "weakness": weakness}
    environment.globals |= {"content_policy": Markup(CONTENT_POLICY), "script": Markup(SCRIPT)}
    environment.globals["is_in_workbench"] = is_in_workbench
    return environment.get_template(template).render(values)
