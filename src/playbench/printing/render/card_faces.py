"""Components from a list of cards, with no art but the designer's images."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from math import sqrt
from pathlib import Path
from typing import Final

from playbench.kit.draw import Shape, circle, group, line, rect, seat_colour, text_box
from playbench.kit.drawing import lettering
from playbench.kit.paper import BLEED, POKER, Component, Outline, Side
from playbench.printing.layout.sheets import Box
from playbench.printing.render.images import BadImageError, Images, find
from playbench.sheets.cards import Card
from playbench.sheets.columns import names_an_image

_INK: Final = "#22262b"
_FAINT: Final = "#565e68"
_PLAIN: Final = "#33404a"
_COLOURS: Final = 12
_MOST_LARGE_DETAILS: Final = 6
_SMALLEST_CARD: Final = 30
"""Anything narrower, or not a rectangle, is laid out as a token."""


@dataclass
class Deck:
    kind: str
    outline: Outline
    images: Images
    folder: Path
    """Where the images' paths start."""
    warn: Callable[[str], None]
    is_sticker: bool = False
    _types: dict[str, str] = field(default_factory=dict)
    _backs: dict[str, Side] = field(default_factory=dict)

    def components(self, cards: Sequence[Card]) -> Iterator[Component]:
        has_backs = any(card.back for card in cards)
        for card in cards:
            back = self._back(card) if has_backs else None
            yield Component(self.kind, card.label, self.outline, self._face(card), back, card.count, self.is_sticker)

    def _report(self, card: Card, name: str, error: BadImageError) -> None:
        self.warn(f"Row {card.row}, {card.label}: the image {name[:120]} {error}.")

    def _whole(self, card: Card, name: str) -> Side | None:
        try:
            return self.images.as_side(find(name, self.folder), self.outline)
        except BadImageError as error:
            self._report(card, name, error)
            return None

    def _back(self, card: Card) -> Side:
        """One for each text in the column, whatever is on the face."""
        if card.back not in self._backs:
            is_image = names_an_image(card.back)
            image = self._whole(card, card.back) if is_image else None
            self._backs[card.back] = image or plain_back("" if is_image else card.back, self.outline)
        return self._backs[card.back]

    def _face(self, card: Card) -> Side:
        is_only_an_image = not (card.title or card.text or card.details or card.type or card.cost)
        whole = card.face or (card.image if is_only_an_image else "")
        if whole:
            if side := self._whole(card, whole):
                return side
            if is_only_an_image:
                return Side(_absent(whole, _inner_box(self.outline)))
        colour = self._types.setdefault(card.type, seat_colour(len(self._types) % _COLOURS)) if card.type else _PLAIN
        if self.outline.form == "rectangle" and min(self.outline.across, self.outline.down) >= _SMALLEST_CARD:
            return Side(self._card(card, colour))
        return Side(self._token(card, colour))

    def _picture(self, card: Card, box: Box) -> Shape:
        try:
            return self.images.within(find(card.image, self.folder), *box)
        except BadImageError as error:
            self._report(card, card.image, error)
            return _absent(card.image, box)

    def _card(self, card: Card, colour: str) -> Shape:
        across, down = self.outline.across, self.outline.down
        unit = sqrt(across * down / (POKER.across * POKER.down))
        inset = max(BLEED + 0.3, 4 * unit)
        left, top, room, band = inset - across / 2, -down / 2, across - 2 * inset, inset + 10.5 * unit
        badge = 10.5 * unit * bool(card.cost)
        shapes = [
            rect(-across / 2 - 5, top - 5, across + 10, band + 5, fill=colour),
            text_box(card.title, left, top + inset - 0.3, room - badge, 10 * unit, 5.4 * unit, weight=900, fill="#fff"),
        ]
        if card.cost:
            x, y, radius = -left - 4.4 * unit, top + inset + 4.6 * unit, 4.4 * unit
            box = Box(x - 0.8 * radius, y - 0.8 * radius, 1.6 * radius, 1.6 * radius)
            shapes += [circle(x, y, radius, fill="#fff"), text_box(card.cost, *box, 5 * unit, weight=900, fill=_INK)]
        y, foot = top + band + 1.5 * unit, down / 2 - inset
        if card.type:
            shapes.append(text_box(card.type, left, y, room, 4.4 * unit, 3.3 * unit, weight=900, fill=colour))
            y += 5.4 * unit
        if 0 < len(card.details) <= _MOST_LARGE_DETAILS and not (card.text or card.image):
            # They are all that the card says, so they go large, and high enough to be read in a hand.
            words, size = "\n".join(card.details), 5.2 * unit
            height = min(_height(words, room, size, 700), foot - y - 2 * unit)
            shapes.append(text_box(words, left, y + 2 * unit, room, height, size, weight=700, fill=_INK))
        elif card.details:
            words = "  ·  ".join(
                detail.replace(" ", "\u00a0") if len(detail) < 24 else detail for detail in card.details
            )
            size = (2.9 if card.text or card.image else 4) * unit
            height = min(_height(words, room, size, 700), (foot - y) * (0.4 if card.text or card.image else 0.9))
            foot -= height
            shapes.append(text_box(words, left, foot, room, height, size, weight=700, fill=_FAINT))
            foot -= 2.6 * unit
            shapes.append(line(left, foot + 1.3 * unit, -left, foot + 1.3 * unit, stroke=colour, width=0.25))
        if card.image:
            needed = _height(card.text, room, 3.6 * unit, 400) + 3 * unit if card.text else 0
            height = max(0.3 * (foot - y), foot - y - needed)
            shapes.append(self._picture(card, Box(left, y, room, height)))
            y += height + unit
        if card.text:
            shapes.append(text_box(card.text, left, y, room, foot - y, 3.6 * unit, fill=_INK))
        return group(*shapes)

    def _token(self, card: Card, colour: str) -> Shape:
        x, y, across, down = _inner_box(self.outline)
        small = " · ".join(filter(None, (card.type, card.cost, card.text, *card.details)))
        shares = (2.0 * bool(card.image), 1.0 * bool(card.title), 1.2 * bool(small))
        picture, title, rest = (down * share / (sum(shares) or 1) for share in shares)
        # A number or a symbol alone can fill the piece, and a word needs a size from which it can shrink to fit.
        longest = max((lettering.width(word, 900) for word in card.title.split()), default=1)
        size = min(title / lettering.LINE_HEIGHT, max(across / longest, 2.4))
        size = min(size, 1.9 * sqrt(0.55 * across * title / max(lettering.width(card.title, 900), 0.1)))
        return group(
            self._picture(card, Box(x, y, across, picture)) if card.image else Shape(),
            text_box(card.title, x, y + picture, across, title, size, weight=900, fill=colour) if title else Shape(),
            text_box(small, x, y + picture + title, across, rest, max(2.4, down / 10), fill=_INK) if rest else Shape(),
        )


def _height(words: str, across: float, size: float, weight: int) -> float:
    return lettering.LINE_HEIGHT * size * len(lettering.fit(words, across, 10**6, size, weight).lines)


def _inner_box(outline: Outline) -> Box:
    wide, tall = {"disc": (0.74, 0.62), "hexagon": (0.8, 0.56)}.get(outline.form, (0.86, 0.86))
    return Box(-wide * outline.across / 2, -tall * outline.down / 2, wide * outline.across, tall * outline.down)


def _absent(name: str, box: Box) -> Shape:
    """An empty frame, with room to draw in."""
    words = lettering.fit(
        f"No image: {name.replace(chr(92), '/').rpartition('/')[2]}", 0.9 * box.across, box.down, 2.4, 400
    )
    label = text_box("\n".join(words.lines), *box, words.size, fill="#9aa1a9")
    return group(rect(*box, 1, fill="none", stroke="#b9bfc6", width=0.2, dashes="1 1"), label)


def plain_back(words: str, outline: Outline) -> Side:
    """With no border, which would show any slip between the sides."""
    box = _inner_box(outline)
    if words:
        return Side(text_box(words, *box, max(3, box.across / 6), weight=900, fill="#fff"), _PLAIN)
    radius = min(box.across, box.down) / 3
    rings = (circle(0, 0, radius * share) for share in (1, 0.66, 0.33))
    return Side(group(*rings, fill="none", stroke="#8fa3b3", width=round(radius / 14, 2)), _PLAIN)
