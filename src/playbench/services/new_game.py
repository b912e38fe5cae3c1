"""Writes a small, working game for a designer to change."""

import re
from pathlib import Path
from string import Template
from typing import Final

from playbench.engine.loaded_game import installed_names
from playbench.errors import BadInputError

_STARTER: Final = Path(__file__).parents[1] / "starters" / "small_game"
_NAME: Final = re.compile(r"[a-z][a-z0-9]*([ _-][a-z0-9]+)*", re.IGNORECASE | re.ASCII)
_LONGEST_NAME: Final = 40


def new_game(folder: Path) -> list[Path]:
    """The game is named after its folder."""
    typed = folder.resolve().name
    if not _NAME.fullmatch(typed) or len(typed) > _LONGEST_NAME:
        raise BadInputError(
            f"A game cannot be called {typed[:60]!r}: use up to {_LONGEST_NAME} letters from a to z, digits and "
            "hyphens, and start with a letter. Its title can be anything, later."
        )
    words = re.split("[ _-]", typed.lower())
    names = {"name": "-".join(words), "title": " ".join(words).title()}
    if names["name"] in installed_names():
        raise BadInputError(f"There is already a game called {names['name']}. Choose another name.")
    if folder.is_file() or (folder.is_dir() and any(path.name[0] != "." for path in folder.iterdir())):
        raise BadInputError(f"{folder} already exists, and is not empty. Choose another name.")
    written = []
    for template in sorted(_STARTER.rglob("*.txt")):
        written.append(path := folder / template.relative_to(_STARTER).with_suffix(""))
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(Template(template.read_text(encoding="utf-8")).substitute(names), encoding="utf-8")
    return written
