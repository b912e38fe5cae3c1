"""How one version of a game looks: each piece's shape, face and back."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any, Final
from zlib import crc32

from playbench.engine.state.declarations import parts_in
from playbench.engine.version import Version
from playbench.kit import paper
from playbench.kit.draw import Shape
from playbench.kit.drawing.art import Hint
from playbench.kit.drawing.colours import SLATE, colour_called, colours_for
from playbench.kit.drawing.icon_set import icon_for
from playbench.kit.messages import text_for_log
from playbench.kit.names import plain_name
from playbench.kit.paper import Outline, Side
from playbench.kit.wording import capitalised, in_words
from playbench.pieces.painter import Painter
from playbench.pieces.pictures import Finder, Pictures
from playbench.pieces.rows import Described, are_sites, cards_of, hints_of, tables_of
from playbench.sheets.cards import Card

SITE: Final = paper.rectangle(60, 62, 3)
TILE: Final = 38.0
_TOKENS: Final = re.compile(r"(token|chip|cube|marker|chit)s$")
_RANKED: Final = re.compile(r"(\d{1,2}|[AJQK]) (?:of )?([A-Za-z]+)|([A-Za-z]+) (\d{1,2})")
_SPARE: Final = list(colours_for(map(str, range(12))).values())


class Looks:
    """The table "" stands for pieces that are plain values."""

    def __init__(self, version: Version, pictures: Pictures, warn: Callable[[str], None]) -> None:
        self.version, self._hints, self._parts = version, hints_of(version), parts_in(version.game.design.rules)
        self.cards = {name: cards_of(version, name) for name in tables_of(version)}
        finder, colours = Finder(version.game.folder, is_confined=True), colours_for(self.cards)
        self._painters = {
            name: Painter(
                cards, pictures, finder, warn, self._hints, colour_called(self.hint(name).colour) or colours[name]
            )
            for name, cards in self.cards.items()
        } | {"": Painter([], pictures, finder, warn, self._hints, SLATE)}
        self.icon, self.icon_for = self._painters[""].icon, self._painters[""].icon_for
        self.outline = cache(self._outline)
        self.face, self.back, self.colour = cache(self._face), cache(self._back), cache(self._colour)

    def hint(self, name: str) -> Hint:
        return self._hints.get(plain_name(name), Hint())

    def are_sites(self, table: str) -> bool:
        return are_sites(self.version, table)

    def _outline(self, table: str) -> Outline:
        if self.are_sites(table):
            return SITE
        if _TOKENS.search(table):
            return paper.disc(25)
        if not (table.endswith("tiles") or self.hint(table).layout == "tile"):
            return paper.POKER
        has_hexes = any(one.options.get("sides") == 6 and "columns" in one.options for one in self._parts)
        return paper.hexagon(TILE) if has_hexes else paper.rectangle(TILE, TILE, 2)

    def card(self, table: str, piece: Any) -> Card:
        if table:
            return self.cards[table][int(piece)]
        if isinstance(piece, Described):
            return replace(piece.card, colour=piece.card.colour or self.colour(piece.card.type or piece.name))
        words = capitalised(text_for_log(piece))
        if found := _RANKED.fullmatch(words):
            suit = found[2] or found[3]
            return Card(0, title=words, rank=found[1] or found[4], type=suit, colour=self.colour(suit))
        return Card(0, title=words, rank=words * isinstance(piece, int), colour=self.colour(words))

    def _face(self, table: str, piece: Any) -> Side:
        card, outline = self.card(table, piece), self.outline(table)
        is_tile = outline not in (paper.POKER, SITE)
        return self._painters[table].face(replace(card, layout=card.layout or "tile" * is_tile), outline)

    def _back(self, table: str, words: str = "") -> Side:
        """All that are shuffled together have the same, unless their own column says otherwise."""
        title = self.version.game.design.title
        is_main = table in ("", "cards")
        icon = icon_for(title if is_main else table) or icon_for(title) or "card"
        name = words or (title if is_main else capitalised(in_words(table)))
        return self._painters[table].back(Card(0, back=name), self.outline(table), self.hint(table).icon or icon)

    def _colour(self, word: str) -> str:
        """That of the cards of that type or name, if there are any."""
        for table, cards in self.cards.items():
            for card in (one for one in cards if plain_name(word) in (plain_name(one.type), plain_name(one.title))):
                return self._painters[table].colour_of(card)
        return (
            colour_called(self.hint(word).colour or word) or _SPARE[crc32(word.encode(errors="replace")) % len(_SPARE)]
        )

    def picture_of(self, word: str, x: float, y: float, size: float, fill: str) -> Shape:
        return self.icon(self.icon_for(word) or icon_for(word), x, y, size, fill)
