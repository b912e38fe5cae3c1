"""Writes a small, working game for a designer to change."""

import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from string import Template
from typing import Final

from playbench.engine.loaded_game import LoadedGame, installed_names, load_game
from playbench.errors import BadInputError, unknown
from playbench.kit.names import plain_name

_FOLDER: Final = Path(__file__).parents[1] / "starters"
_SMALL_GAME: Final = _FOLDER / "small_game"
KINDS: Final = (
    "deck-building", "drafting", "trick-taking", "worker-placement", "tile-laying", "push-your-luck", "duel",
    "co-operative",
)  # fmt: skip
_NAME: Final = re.compile(r"[a-z][a-z0-9]*([ _-][a-z0-9]+)*", re.IGNORECASE | re.ASCII)
_LONGEST_NAME: Final = 40


def starter_folder(kind: str) -> Path:
    known = {plain_name(one).replace("_", ""): plain_name(one) for one in KINDS}
    if not (found := known.get(plain_name(kind).replace("_", ""))):
        raise unknown("starter", kind, KINDS, "--like")
    return _FOLDER / found


def starters() -> list[dict[str, str]]:
    designs = {kind: load_game(str(starter_folder(kind))).design for kind in KINDS}
    return [{"name": kind, "title": design.title, "about": design.pitch} for kind, design in designs.items()]


def _files(like: str | None, names: Mapping[str, str]) -> Iterator[tuple[Path, str]]:
    if like is None:
        for path in sorted(_SMALL_GAME.rglob("*.txt")):
            yield path.relative_to(_SMALL_GAME).with_suffix(""), Template(path.read_text("utf-8")).substitute(names)
        return
    source = starter_folder(like)
    for path in sorted(path for path in source.rglob("*") if path.suffix in (".py", ".csv", ".md")):
        yield path.relative_to(source), renamed(path.read_text("utf-8"), names["name"], names["title"])


def renamed(code: str, name: str, title: str) -> str:
    """With these in its `Design`."""
    values = {"name": name, "title": title}
    head, call, rest = code.partition("= Design(")
    for key, value in values.items():
        quoted = f"{key}={json.dumps(value, ensure_ascii=False)}".replace("\\", "\\\\")
        rest = re.sub(rf"""\b{key}=(["'])(\\.|(?!\1).)*\1""", quoted, rest, count=1)
    return head + call + rest


def starter_of(game: LoadedGame) -> str | None:
    """The kind whose code this game has, to the letter, under another name."""
    if list(game.sources.code) != ["__init__.py"]:
        return None
    own = renamed(game.sources.code["__init__.py"].decode(errors="replace"), "", "").splitlines()
    codes = {kind: (starter_folder(kind) / "__init__.py").read_text("utf-8") for kind in KINDS}
    return next((kind for kind, code in codes.items() if renamed(code, "", "").splitlines() == own), None)


def new_game(folder: Path, like: str | None = None, title: str = "") -> list[Path]:
    """The game is named after its folder. It is a copy of the starter that it is `like`."""
    typed = folder.resolve().name
    if not _NAME.fullmatch(typed) or len(typed) > _LONGEST_NAME:
        raise BadInputError(
            f"A game cannot be called {typed[:60]!r}: use up to {_LONGEST_NAME} letters from a to z, digits and "
            "hyphens, and start with a letter. Its title can be anything, later."
        )
    words = re.split("[ _-]", typed.lower())
    names = {"name": "-".join(words), "title": title or " ".join(words).title()}
    if names["name"] in installed_names():
        raise BadInputError(f"There is already a game called {names['name']}. Choose another name.")
    if folder.is_file() or (folder.is_dir() and any(path.name[0] != "." for path in folder.iterdir())):
        raise BadInputError(f"{folder} already exists, and is not empty. Choose another name.")
    written = []
    for name, text in _files(like, names):
        written.append(path := folder / name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
    return written
