"""A game on offer, with what was read from its files, so that a later bad save cannot take it away."""

import json
from collections.abc import Mapping
from functools import cached_property, lru_cache
from typing import Any

from playbench.engine.loaded_game import LoadedGame
from playbench.engine.play.match import rules_running
from playbench.engine.settings.layers import Layers, plain, preset_notes, resolve_settings
from playbench.engine.version import Version
from playbench.kit import draw
from playbench.kit.state.settings import Settings
from playbench.web.tables.art_faults import forgiving


class ServedGame:
    def __init__(self, game: LoadedGame) -> None:
        self.game = game
        with rules_running():
            self.defaults = resolve_settings(game)
        self.notes = preset_notes(game)

    def settings(self, preset: str | None, changes: Mapping[str, Any]) -> Settings:
        with rules_running():
            layers = Layers.of(self.game, self.defaults)
            if preset is not None:
                layers.add_preset(preset)
            layers.add(changes, "settings")
            return layers.settings()

    def version(self, players: int, preset: str | None, changes: Mapping[str, Any]) -> Version:
        return shared_version(self.game, json.dumps(plain(self.settings(preset, changes))), players)

    @cached_property
    def cover(self) -> str:
        """SVG."""
        art, shape = self.game.design.art, draw.Shape()
        with forgiving():
            shape = art(self.defaults).cover()
        if not shape.markup:
            places = ((3, 150), (5, 240), (6, 330))
            dice = (draw.group(draw.die(n, 70), x=x, y=175, turn=x / 9 - 25) for n, x in places)
            title = draw.text(self.game.design.title, 240, 80, 44, fit=440, fill="#fff", weight=900)
            shape = draw.group(draw.rect(0, 0, 480, 270, fill=art.backdrop), title, *dice)
        stamps = "".join(markup for _, markup in sorted(shape.stamps))
        return f'<svg viewBox="0 0 480 270" aria-hidden="true"><defs>{stamps}</defs>{shape.markup}</svg>'


@lru_cache(maxsize=100)
def shared_version(game: LoadedGame, settings_json: str, players: int) -> Version:
    """Tables with equal settings share them, and all that is worked out from them.

    The JSON gives every setting, so no file is read.
    """
    layers = Layers(game, json.loads(settings_json))
    with rules_running():
        layers.add(json.loads(settings_json), "settings")
        return Version(game, layers.settings(), players)
