"""Finding the picture that a cell names."""

import os
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Final, Protocol

from playbench.kit.draw import Shape
from playbench.kit.paper import Outline, Side

SUFFIXES: Final = (".png", ".svg", ".jpg", ".jpeg", ".webp", ".gif", ".bmp", ".tif", ".tiff")
_DEEPEST: Final = 3
_MOST_FOLDERS: Final = 500


class BadImageError(Exception):
    """The message ends the phrase "the image"."""


class Pictures(Protocol):
    def within(self, path: Path, x: float, y: float, across: float, down: float) -> Shape: ...

    def as_side(self, path: Path, outline: Outline) -> Side: ...


class Finder:
    """If it `is_confined`, as for a game that others may have written, nothing outside its folder is found."""

    def __init__(self, folder: Path, *, is_confined: bool = False) -> None:
        self._folder, self._is_confined = folder, is_confined
        self._below = lru_cache(maxsize=1)(self._files_below)

    def find(self, typed: str) -> Path:
        """As a sheet from any system names it: either slash, any letter case, and perhaps without its folder."""
        if "://" in typed:
            raise BadImageError("is on the web. Save it beside the sheet, and give its file's name")
        parts = Path(typed.replace("\\", "/")).parts
        found = self.at(*parts) or self._elsewhere([part.casefold() for part in parts])
        if self._is_confined and not found.resolve().is_relative_to(self._folder.resolve()):
            raise BadImageError("is outside the game's folder")
        return found

    def at(self, *parts: str) -> Path | None:
        path = self._folder
        try:
            for part in parts:
                alike = (entry for entry in path.iterdir() if entry.name.casefold() == part.casefold())
                path = path / part if (path / part).exists() else next(alike)
            return path if path.is_file() else None
        except (OSError, ValueError, StopIteration):
            return None

    def every_picture(self) -> list[Path]:
        return [path for path, _ in self._below()]

    def _elsewhere(self, parts: list[str]) -> Path:
        """The file whose path ends most like the typed one."""
        for length in range(len(parts), 0, -1):
            ends = [parts[-length:], *([*parts[-length:-1], parts[-1] + suffix] for suffix in SUFFIXES)]
            alike = [path for path, own in self._below() if own[-length:] in ends]
            if alike[1:]:
                names = " or ".join(path.relative_to(self._folder).as_posix() for path in alike[:3])
                raise BadImageError(f"could be {names}. Give its folder too")
            if alike:
                return alike[0]
        raise BadImageError("was not found")

    def _files_below(self) -> list[tuple[Path, list[str]]]:
        found = []
        for folder, inner, files in islice(os.walk(self._folder), _MOST_FOLDERS):
            steps = [step.casefold() for step in Path(folder).relative_to(self._folder).parts]
            is_a_print = "print.json" in files
            inner[:] = sorted(name for name in inner if name[0] != "." and len(steps) < _DEEPEST and not is_a_print)
            pictures = (name for name in sorted(files) if name.lower().endswith(SUFFIXES) and not is_a_print)
            found += [(Path(folder, name), [*steps, name.casefold()]) for name in pictures]
        return found
