"""The games that this server offers. They are fixed when it starts: a request can only pick one by name."""

import json
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from playbench.engine.errors import BadInputError, unknown
from playbench.engine.loading import LoadedGame, installed_names, load_game
from playbench.engine.match import rules_running
from playbench.engine.settings import Layers, plain
from playbench.engine.version import Version


class Catalogue:
    def __init__(self, paths: Sequence[str] = ()) -> None:
        self.games: dict[str, LoadedGame] = {}
        for reference in (*paths, *installed_names()):
            game = load_game(reference)
            other = self.games.setdefault(game.design.name, game)
            if other is not game:
                raise BadInputError(f"Two games are called {game.design.name!r}: {other.reference} and {reference}.")

    def game(self, name: str) -> LoadedGame:
        if name not in self.games:
            raise unknown("game", name, self.games)
        return self.games[name]

    def version(self, name: str, players: int, preset: str | None, settings: Mapping[str, Any]) -> Version:
        game = self.game(name)
        with rules_running():
            layers = Layers(game)
            if preset is not None:
                layers.add_preset(preset)
            layers.add(settings, "settings")
            return shared_version(game.reference, json.dumps(plain(layers.settings())), players)


@lru_cache(maxsize=100)
def shared_version(reference: str, settings_json: str, players: int) -> Version:
    """Tables with equal settings share them, and all that is worked out from them."""
    game = load_game(reference)
    layers = Layers(game)
    layers.add(json.loads(settings_json), "settings")
    with rules_running():
        return Version(game, layers.settings(), players)
