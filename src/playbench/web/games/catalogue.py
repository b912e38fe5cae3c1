"""The games that this server offers. A request can only pick one by name, and never by its path."""

import logging
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Final

from playbench.engine.loaded_game import LoadedGame, installed_names, load_game
from playbench.engine.version import Version
from playbench.errors import BadInputError, RulesError, unknown
from playbench.web.games.served_game import ServedGame

GAMES_FOLDER: Final = "games"
"""In the server's data, for those that are made in the workbench."""


class Catalogue:
    """An installed game is loaded when it is first wanted."""

    def __init__(self, paths: Sequence[str] = ()) -> None:
        self.own: dict[str, ServedGame] = {}
        """By the path of the file to import."""
        self._installed: dict[str, ServedGame] = {}
        for game in map(load_game, paths):
            if not game.is_installed:
                self.put(ServedGame(game))

    def add_each_in(self, folder: Path) -> None:
        """One that was broken in an editor must not keep the others from being served."""
        for path in sorted(folder.glob("*/__init__.py")):
            try:
                self.put(ServedGame(load_game(str(path.parent))))
            except (BadInputError, RulesError) as error:
                logging.getLogger("playbench").error("%s is left out: %s", path.parent.name, error)

    def put(self, offer: ServedGame) -> None:
        """In place of any earlier edition."""
        name, reference = offer.game.design.name, offer.game.reference
        others = [name] if name in installed_names() else []
        others += [path for path, other in self.own.items() if other.game.design.name == name and path != reference]
        if others:
            raise BadInputError(f"Two games are called {name!r}: {others[0]} and {reference}.")
        self.own = self.own | {reference: offer}  # other threads may be reading the old one

    def names(self) -> list[str]:
        return [*(offer.game.design.name for offer in self.own.values()), *installed_names()]

    def find(self, name: str) -> ServedGame | None:
        if name not in self._installed and name in installed_names():
            self._installed[name] = ServedGame(load_game(name))
        own = (offer for offer in self.own.values() if offer.game.design.name == name)
        return self._installed.get(name) or next(own, None)

    def offer(self, name: str) -> ServedGame:
        offer = self.find(name)
        if offer is None:
            raise unknown("game", name, self.names())
        return offer

    def game(self, name: str) -> LoadedGame:
        return self.offer(name).game

    def version(self, name: str, players: int, preset: str | None, settings: Mapping[str, Any]) -> Version:
        return self.offer(name).version(players, preset, settings)
