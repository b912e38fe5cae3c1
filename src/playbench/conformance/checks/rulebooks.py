"""Checks that a game's rulebook can be filled in."""

import re
import traceback

from jinja2 import TemplateSyntaxError

from playbench.compiler.frontend.advice import did_you_mean
from playbench.conformance.problems import Problem
from playbench.engine.settings.layers import flattened
from playbench.engine.settings.rulebook import rulebook
from playbench.engine.version import Version
from playbench.errors import Place, RulesError


def rulebook_problem(version: Version) -> Problem | None:
    try:
        rulebook(version.game, version.settings)
    except Exception as raised:  # a template's expressions can raise anything
        error = raised.__cause__ or raised if isinstance(raised, RulesError) else raised
    else:
        return None
    frames = traceback.extract_tb(error.__traceback__)
    line = next((frame.lineno or 1 for frame in reversed(frames) if frame.filename == "<template>"), 1)
    if isinstance(error, TemplateSyntaxError):
        line, message = error.lineno, f"the rulebook's {{{{ }}}} or {{% %}} cannot be read here: {error.message}"
    elif isinstance(error, UnicodeError):
        message = "the rulebook cannot be read: save it as UTF-8"
    elif found := re.search(r"'(\w+)' is undefined|has no attribute '(\w+)'", str(error)):
        name = found[1] or found[2]
        known = {part for key in flattened(version.settings) for part in key.split(".")}
        message = f"there is no setting {name!r}{did_you_mean(name, known) or ': name one that the game declares'}"
    else:
        message = f"the rulebook cannot be filled in here: {error}"
    return Problem.at(Place(str(version.game.folder / "rulebook.md"), line), "rulebook", message)
