"""Makes and opens the workbench's own games, and keeps the latest version of each in its folder."""

import re
import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Final

from playbench.engine.loaded_game import load_game
from playbench.engine.settings.layers import plain
from playbench.errors import BadInputError
from playbench.printing.file_names import slug
from playbench.services.new_game import new_game, renamed
from playbench.web.games.catalogue import Catalogue
from playbench.web.games.served_game import ServedGame
from playbench.web.http.typed_text import plain_line
from playbench.web.workbench.models import Job, PaperGame, SavedVersion
from playbench.web.workbench.own_games.data_files import write_version
from playbench.web.workbench.own_games.game_file import MAIN, GameFile
from playbench.web.workbench.store import WorkbenchStore
from playbench.web.workbench.versions.library import STANDARD, Versions

MOST_TITLE_LETTERS: Final = 60
_FIRST: Final = "starter"


class Shelf:
    """Any thread may use it."""

    def __init__(self, folder: Path, catalogue: Catalogue, store: WorkbenchStore) -> None:
        self._folder, self._catalogue, self._store, self._lock = folder.resolve(), catalogue, store, threading.Lock()

    def versions(self, game: str) -> Versions:
        """Of any game that is served."""
        offer = self._catalogue.offer(game)
        return Versions(offer, self._store, is_on_the_shelf=offer.game.folder.parent == self._folder)

    def _titles(self) -> set[str]:
        return {offer.game.design.title for offer in self._catalogue.own.values()}

    @contextmanager
    def _new_folder(self, title: str) -> Iterator[Path]:
        """A title may be in any script, and a folder's name cannot. Nothing is left of a game that fails."""
        stem = re.sub(r"^[\d-]+", "", slug(f"0 {title}"))[:34].strip("-") or "game"
        taken = {*self._catalogue.names(), *self._store.games_with(SavedVersion)}
        names = (slug(stem + f"-{number}" * (number > 1)) for number in count(1))
        folder = next(self._folder / one for one in names if one not in taken and not (self._folder / one).exists())
        try:
            yield folder
        except BaseException:
            shutil.rmtree(folder, ignore_errors=True)
            raise

    def make(self, kind: str, title: str) -> str:
        """Its name."""
        title = plain_line(title, "A game's name", MOST_TITLE_LETTERS)
        with self._lock:
            if title in self._titles():
                raise BadInputError(f"You already have a game called {title}. Choose another name.")
            with self._new_folder(title) as folder:
                new_game(folder, kind, title)
                self._catalogue.put(ServedGame(load_game(str(folder))))
            self.versions(folder.name).save_standard(_FIRST, f"The {kind} starter, as it came.")
        return folder.name

    def open(self, file: GameFile) -> str:
        """Its name. It never replaces a game that is here. Any code in the file is run."""
        with self._lock:
            stem = plain_line(file.label.title, "The game's name", 200)[: MOST_TITLE_LETTERS - 5]
            title = next(one for n in count(1) if (one := stem + f" {n}" * (n > 1)) not in self._titles())
            with self._new_folder(title) as folder:
                if not file.has_code:
                    new_game(folder, file.label.starter, title)
                file.write_to(folder)
                if file.has_code:
                    code = renamed((folder / MAIN).read_text("utf-8", "replace"), folder.name, title)
                    (folder / MAIN).write_text(code, "utf-8")
                try:
                    self._catalogue.put(offer := ServedGame(load_game(str(folder))))
                except BadInputError as error:
                    raise BadInputError(str(error).replace(str(folder), title)) from error
            for version in file.label.versions:
                self._store.add(SavedVersion(game=offer.game.design.name, **version.model_dump()))
        return offer.game.design.name

    def put_in_the_folder(self, game: str, name: str) -> None:
        with self._lock:
            versions = self.versions(game)
            if versions.in_the_folder == STANDARD:
                self._keep_what_is_there(versions)
            write_version(versions.game, versions.offer.defaults, versions.settings(name), versions.text_of(name))
            offer = ServedGame(load_game(versions.game.reference))
            self._catalogue.put(offer)
            if plain(offer.defaults) != plain(versions.settings(name)):
                raise BadInputError("The game's files could not take all of this version.")

    def _keep_what_is_there(self, versions: Versions) -> None:
        """Its files were edited by hand, so they become a version, with all that was filed under them."""
        name, game = versions.save_standard("edited files", "What the game's folder held.").name, versions.design.name
        with self._store.lock:
            for saved in self._store.all(SavedVersion, game):
                if saved.parent == STANDARD:
                    self._store.update(saved.model_copy(update={"parent": name}))
            filed: list[Job | PaperGame] = [*self._store.all(Job, game), *self._store.all(PaperGame, game)]
            for thing in (one for one in filed if one.version == STANDARD):
                self._store.update(thing.model_copy(update={"version": name}))
