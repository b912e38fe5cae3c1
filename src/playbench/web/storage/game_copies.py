"""Copies of the games that tables began with, so that no later edit or upgrade changes a table's rules."""

import logging
import os
import shutil
import threading
from functools import lru_cache
from pathlib import Path
from typing import Final

from pydantic import BaseModel

from playbench.engine.loaded_game import LoadedGame, load_copy
from playbench.errors import BadInputError, RulesError
from playbench.web.games.served_game import ServedGame

_LABEL: Final = "edition.json"
_FILES: Final = "game"


class _Label(BaseModel):
    main: str
    package: str


def has_rules_of(edition: str, game: LoadedGame) -> bool:
    return edition.startswith(game.fingerprint)


class GameCopies:
    def __init__(self, folder: Path) -> None:
        self._folder, self._writing = folder.resolve(), threading.Lock()

    def keep(self, game: LoadedGame) -> str:
        """Its name. When this returns, the copy is on the disk."""
        if game.folder.is_relative_to(self._folder):
            return game.folder.parent.name
        name = f"{game.fingerprint}-{game.sources.digest}"
        with self._writing:
            if not (self._folder / name).exists():
                partial = self._folder / ".partial"
                shutil.rmtree(partial, ignore_errors=True)
                copy = game.sources.written_to(partial / _FILES)
                (partial / _LABEL).write_text(
                    _Label(main=copy.main.name, package=copy.package).model_dump_json(), "utf-8"
                )
                for path in filter(Path.is_file, partial.rglob("*")):
                    with path.open("r+b") as file:
                        os.fsync(file)
                partial.rename(self._folder / name)
        return name

    def offer(self, name: str) -> ServedGame | None:
        return _opened(self._folder / name) if name else None


@lru_cache(maxsize=100)
def _opened(folder: Path) -> ServedGame | None:
    try:
        label = _Label.model_validate_json((folder / _LABEL).read_bytes())
        return ServedGame(load_copy(folder / _FILES / label.main, label.package))
    except (OSError, ValueError, BadInputError, RulesError) as error:
        logging.getLogger("playbench").error("Cannot load the rules that a table began with: %s", error)
        return None
