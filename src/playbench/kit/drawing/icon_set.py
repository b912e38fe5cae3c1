"""The bundled icons, and which of them suits a word."""

import re
from functools import cache, lru_cache
from pathlib import Path
from typing import Final
from zipfile import ZipFile

_FOLDER: Final = Path(__file__).parent / "icons"
SIDE: Final = 512
_FILLERS: Final = frozenset(("a", "an", "the", "of", "and", "in", "on", "to", "for", "is", "has", "end", "top", "up"))


@cache
def _archive() -> ZipFile:
    return ZipFile(_FOLDER / "game-icons.zip")


@cache
def _by_word() -> dict[str, str]:
    """Our own words come first, and then the icons' names."""
    lines = (line.partition(": ") for line in (_FOLDER / "words.txt").read_text("utf-8").splitlines())
    ours = {word: name for name, _, words in lines for word in words.split()}
    return {name: name for name in _archive().namelist()} | ours


@cache
def _by_last_word() -> dict[str, str]:
    names = sorted(_archive().namelist(), key=len, reverse=True)
    return {name.removesuffix("-head").rpartition("-")[2]: name for name in names}


def _forms(word: str) -> tuple[str, ...]:
    return word, word.removesuffix("s"), re.sub("ies$", "y", word), word.removesuffix("es"), f"{word}s"


def icon_called(name: str) -> str:
    """The icon of that name, or the one that we have chosen for that word. Empty if there is none."""
    forms = _forms(re.sub(r"[\s_]+", "-", name.strip().lower()))
    return next((_by_word()[form] for form in forms if form and form in _by_word()), "")


@lru_cache(maxsize=4096)
def icon_for(words: str) -> str:
    """A guess from any of the words, the last first: "Guard Dog" is a dog."""
    each = [word for word in re.findall("[a-z]+", words[:200].lower().replace("'s", "")) if word not in _FILLERS][::-1]
    near = (_by_last_word().get(form) for word in each if len(word) > 3 for form in _forms(word)[:2])
    return next(filter(None, (icon_called(words), *map(icon_called, each), *near)), "")


def outline_of(name: str) -> str:
    """SVG path data."""
    if not (found := name if name in _archive().NameToInfo else icon_called(name)):
        raise ValueError(f"there is no icon {name!r}: game-icons.net lists them")
    return _archive().read(found).decode()
