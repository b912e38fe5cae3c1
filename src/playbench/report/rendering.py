"""Fills in a report's template."""

import os
from contextlib import suppress

from jinja2 import BytecodeCache, Environment, FileSystemBytecodeCache, PackageLoader, StrictUndefined
from markupsafe import Markup

from playbench.engine.settings.changes import as_typed
from playbench.files import cache_folder
from playbench.lab.playtest.bot_strength import weakness
from playbench.lab.playtest.findings import in_words
from playbench.report.buttons import with_buttons
from playbench.report.content_policy import CONTENT_POLICY, SCRIPT


def _template_cache(is_in_workbench: bool) -> BytecodeCache | None:
    """Compiling the templates takes longer than all the rest of a report."""
    with suppress(OSError):
        (folder := cache_folder() / "templates").mkdir(parents=True, exist_ok=True)
        if os.access(folder, os.W_OK):
            return FileSystemBytecodeCache(str(folder), f"%s-{is_in_workbench:d}")
    return None


def render(template: str, is_in_workbench: bool = False, **values: object) -> str:
    """A reader in the workbench has buttons, and no terminal."""

    def in_their_words(value: object) -> object:
        return with_buttons(value) if is_in_workbench and type(value) is str else value

    environment = Environment(
        loader=PackageLoader("playbench.report"),
        bytecode_cache=_template_cache(is_in_workbench),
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
