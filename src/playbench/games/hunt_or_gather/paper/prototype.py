"""All that is printed for Hunt or Gather."""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from playbench.kit import paper

from ..rules.settings import HuntSettings
from . import cards, pieces, tracks
from .board import board, ten_inch_board
from .player_aid import aid
from .tiles import SMALL_TILE, USUAL_TILE, tiles


class HuntPrototype(paper.Prototype):
    sizes: ClassVar[Mapping[str, str]] = {"10x10": "a board of 10 by 10 inches, with tiles of 5/8 inch"}
    settings: HuntSettings

    def components(self) -> Iterator[paper.Component]:
        settings, players, is_ten_inch = self.settings, self.order.players, self.order.size == "10x10"
        yield from ten_inch_board(settings) if is_ten_inch else board(settings)
        yield from tracks.score_tracks()
        yield from tracks.round_tracks(settings, players)
        yield from tiles(settings, SMALL_TILE if is_ten_inch else USUAL_TILE)
        yield from cards.equipment(settings)
        yield from cards.predictions(settings, players)
        yield from cards.characters(settings, players)
        yield aid(settings, players)
        yield from pieces.pawns(players)
        yield from pieces.claims(settings, players)
        yield from pieces.score_markers(players)
        yield from pieces.goods(settings)
        yield from pieces.reminders(settings, players)

    def extras(self) -> Iterator[str]:
        yield "3 six-sided dice"
        yield "Glue or tape, for the pawns"
