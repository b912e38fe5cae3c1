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
from playbench.kit.draw import Shape
from playbench.kit.layout import spaced
from playbench.kit.state.settings import Settings
from playbench.pieces.boards import cut_out
from playbench.pieces.looks import Looks
from playbench.web.tables.art_faults import forgiving, report_once
from playbench.web.tables.screen_pictures import ScreenPictures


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
            title = draw.text(self.game.design.title, 240, 42, 38, fit=440, fill="#fff", weight=900)
            shape = draw.group(draw.rect(0, 0, 480, 270, fill=art.backdrop), title, *self._some_pieces())
        stamps = draw.markup_of(shape.stamps)
        return f'<svg viewBox="0 0 480 270" aria-hidden="true"><defs>{stamps}</defs>{shape.markup}</svg>'

    def _some_pieces(self) -> list[Shape]:
        """A fan of its cards, or else some dice."""
        with forgiving():
            looks = Looks(Version(self.game, self.defaults, self.game.design.players[1]), ScreenPictures(), report_once)
            for table, cards in sorted(looks.cards.items(), key=lambda pair: -len(pair[1]))[:1]:
                outline, rows = looks.outline(table), range(len(cards) - 1, -1, -max(1, len(cards) // 4))[:4]
                scale = 108 / outline.across
                faces = (
                    draw.group(
                        cut_out(looks.face(table, row), outline), x=-54, y=-scale * outline.down / 2, scale=scale
                    )
                    for row in rows
                )
                return [
                    draw.group(face, x=240 + x, y=160 + x * x / 1500, turn=x / 18)
                    for x, face in spaced(list(faces), 104)
                ]
        return [draw.group(draw.die(n, 70), x=x, y=160, turn=x / 9 - 25) for n, x in ((3, 150), (5, 240), (6, 330))]


@lru_cache(maxsize=100)
def shared_version(game: LoadedGame, settings_json: str, players: int) -> Version:
    """Tables with equal settings share them, and all that is worked out from them.

    The JSON gives every setting, so no file is read.
    """
    layers = Layers(game, json.loads(settings_json))
    with rules_running():
        layers.add(json.loads(settings_json), "settings")
        return Version(game, layers.settings(), players)
