"""A game's rulebook, with its numbers filled in from the settings."""

import re
from collections.abc import Callable, Iterator
from typing import Final

from jinja2 import StrictUndefined, TemplateError
from jinja2.sandbox import SandboxedEnvironment
from markdown_it import MarkdownIt

from playbench.engine.errors import RulesError
from playbench.engine.loading import LoadedGame
from playbench.engine.settings import plain
from playbench.kit.messages import counted
from playbench.kit.settings import Settings

MARKDOWN: Final = MarkdownIt("commonmark", {"html": False}).enable("table").disable(["link", "image", "autolink"])
"""A rulebook's text may be a stranger's, so it can hold no HTML, link or image."""
_MARKUP: Final = re.compile(r"[\\`*|#<[~]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)|^[>+=-]|(?<=\d)[.)](?!\S)")
_TO_ESCAPE: Final = "\0"
"""Stands for a backslash until the end, since a name that passes through a macro is escaped twice."""


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _texts(inner)


def _escaper(settings: Settings) -> Callable[[object], object]:
    """Users name the rows of tables, and a name such as *Star* or A|B must stay as it was typed."""
    risky = sorted(filter(_MARKUP.search, set(_texts(plain(settings)))), key=len, reverse=True)
    if not risky:
        return lambda value: value
    names = re.compile("|".join(map(re.escape, risky)), re.IGNORECASE)
    return lambda value: names.sub(lambda name: _MARKUP.sub(lambda sign: _TO_ESCAPE + sign[0], name[0]), str(value))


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
        text = template.render(dict(settings), settings=settings, design=game.design)
    except TemplateError as error:
        raise RulesError(f"{path}: {error}") from error
    return re.sub(f"{_TO_ESCAPE}+", r"\\", text)
