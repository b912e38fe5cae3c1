"""A game's rulebook, with its numbers filled in from the settings."""

import re
import traceback
from collections.abc import Callable, Iterator
from typing import Final

from jinja2 import TemplateError
from markdown_it import MarkdownIt

from playbench.engine.board_games.outline import turn_in_words
from playbench.engine.loaded_game import LoadedGame
from playbench.engine.settings.layers import plain
from playbench.engine.settings.template_sandbox import fill_in
from playbench.errors import BadInputError, RulesError
from playbench.kit.state.settings import Settings

MARKDOWN: Final = MarkdownIt("commonmark", {"html": False}).enable("table").disable(["link", "image", "autolink"])
"""A rulebook's text may be a stranger's, so it can hold no HTML, link or image."""
MOST_TEXT_LETTERS: Final = 200_000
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


def rulebook_source(game: LoadedGame) -> str:
    path = game.folder / "rulebook.md"
    if not path.exists():
        return "\n\n".join(_outline(game)) + "\n"
    return path.read_text(encoding="utf-8-sig")


def _outline(game: LoadedGame) -> Iterator[str]:
    title, lines = turn_in_words(game.design.rules)
    fields = game.settings_class.model_fields.items()
    numbers = [(name, one.description) for name, one in fields if one.annotation is int and one.description]
    yield from (
        "# {{ design.title }}",
        "{{ design.pitch }}",
        f"## {title}",
        *(one.replace("{", "{{ '{' }}") for one in lines),
    )
    if numbers:
        yield "## Numbers"
        yield "\n".join(
            f"- {about.replace('{', '(').replace('}', ')')} **{{{{ settings.{name} }}}}**" for name, about in numbers
        )
    yield "*This game has no rulebook.md yet, so this outline is made from its code.*"


def rulebook(game: LoadedGame, settings: Settings, own_text: str | None = None) -> str:
    """Markdown. The template sees each setting by its own name, and all of them as `settings`."""
    design = {name: getattr(game.design, name) for name in ("name", "title", "pitch", "players")}
    values, source = dict(settings) | {"settings": settings, "design": design}, own_text or rulebook_source(game)
    try:
        text = fill_in(source, values, _escaper(settings), is_trusted=game.is_installed and not own_text)
    except Exception as error:
        if own_text:
            raise BadInputError(f"The rulebook's text{_line_of(error)}: {str(error)[:200]}.") from error
        if isinstance(error, TemplateError):
            raise RulesError(f"{game.folder / 'rulebook.md'}: {error}") from error
        raise
    return re.sub(f"{_TO_ESCAPE}+", r"\\", text)


def _line_of(error: Exception) -> str:
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == "<template>"]
    line = getattr(error, "lineno", None) or (lines[-1] if lines else None)
    return f", line {line}" if line else ""
