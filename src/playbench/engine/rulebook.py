"""A game's rulebook, with its numbers filled in from the settings."""

import re
from collections.abc import Callable
from typing import Final

from jinja2 import StrictUndefined, TemplateError
from jinja2.sandbox import SandboxedEnvironment
from markdown_it import MarkdownIt

from playbench.engine.errors import RulesError
from playbench.engine.loading import LoadedGame
from playbench.engine.settings import flattened
from playbench.kit.messages import counted
from playbench.kit.settings import Settings

MARKDOWN: Final = MarkdownIt("commonmark", {"html": False}).enable("table").disable(["link", "image", "autolink"])
"""A rulebook's text may be a stranger's, so it can hold no HTML, link or image."""
_MARKUP: Final = re.compile(r"[\\`*|#]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)|^[>+-]")


def _escaper(settings: Settings) -> Callable[[object], object]:
    """Users name the rows of tables, and a name such as *Star* or A|B must stay as it was typed."""
    typed = [text for pair in flattened(settings).items() for text in (*pair[0].split("."), pair[1])]
    risky = sorted((text for text in typed if isinstance(text, str) and _MARKUP.search(text)), key=len, reverse=True)
    if not risky:
        return lambda value: value
    names = re.compile("|".join(map(re.escape, risky)), re.IGNORECASE)
    return lambda value: names.sub(lambda name: _MARKUP.sub(r"\\\g<0>", name[0]), str(value))


def rulebook(game: LoadedGame, settings: Settings) -> str:
    """Markdown. The template sees each setting by its own name, and all of them as `settings`."""
    path = game.folder / "rulebook.md"
    if not path.exists():
        return f"# {game.design.title}\n\nThis game has no rulebook.md yet.\n"
    environment = SandboxedEnvironment(
        undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True, finalize=_escaper(settings)
    )
    environment.filters["counted"] = counted
    try:
        template = environment.from_string(path.read_text(encoding="utf-8-sig"))
        return template.render(dict(settings), settings=settings, design=game.design)
    except TemplateError as error:
        raise RulesError(f"{path}: {error}") from error
