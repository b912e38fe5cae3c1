"""The face of a card or a token, which is the same on screen and on paper. Lengths are in millimetres."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from math import ceil, sqrt
from typing import Final, NamedTuple

from playbench.kit.draw import Shape, caption, circle, group, rect, text, text_box
from playbench.kit.drawing import lettering
from playbench.kit.drawing.colours import DARK, GOLD, SLATE, blend, ink_on
from playbench.kit.drawing.letters import clusters
from playbench.kit.drawing.rich_text import IconMaker, RichText, bundled_icon
from playbench.kit.paper import BLEED, POKER, Outline, Side

SMALLEST_CARD: Final = 30
"""Anything narrower, or not a rectangle, is laid out as a token."""
MOST_BADGES: Final = 8


class Theme(NamedTuple):
    paper: str
    ink: str
    tint: float
    """How much of the paper is in the colour behind a picture."""
    has_band: bool = True


THEMES: Final = {
    "paper": Theme("#fffdf8", DARK, 0.84),
    "parchment": Theme("#f1e3c2", "#3b2a17", 0.72),
    "night": Theme("#1d2230", "#f2f0ea", 0.55),
    "plain": Theme("#ffffff", DARK, 1.0, has_band=False),
}
LAYOUTS: Final = ("classic", "text", "poster", "rank", "tile")


class Badge(NamedTuple):
    """A number on a `Face`."""

    amount: str | int
    label: str = ""
    icon: str = ""


@dataclass(frozen=True)
class Face:
    """What a card or a token shows. Its `text` and `cost` may have **bold**, *italics* and icons such as {coin}."""

    title: str = ""
    text: str = ""
    type: str = ""
    cost: str = ""
    badges: Sequence[Badge] = ()
    small_print: str = ""
    icon: str = ""
    colour: str = SLATE
    layout: str = "classic"
    theme: str = "paper"
    rank: str = ""
    picture: Callable[[float, float, float, float], Shape] | None = None
    """In place of the `icon`: it fills a box from (x, y), so far across and down."""
    icons: IconMaker = bundled_icon

    def on(self, outline: Outline = POKER) -> Side:
        """Laid out for that outline."""
        is_card = outline.form == "rectangle" and min(outline.across, outline.down) >= SMALLEST_CARD
        if not is_card or self.layout == "tile":
            return _token(self, outline)
        card = _Card(self, outline)
        layouts = {"rank": card.ranked, "poster": card.poster}
        return Side(group(*layouts.get(self.layout, card.classic)()), card.theme.paper)


class _Card:
    """It is filled from the top and from the foot, and the picture takes what is left."""

    def __init__(self, face: Face, outline: Outline) -> None:
        self.face, self.theme, self.across, self.down = face, THEMES[face.theme], outline.across, outline.down
        self.unit = sqrt(self.across * self.down / (POKER.across * POKER.down))
        self.inset = max(BLEED + 0.3, 3.8 * self.unit)
        self.left, self.room = self.inset - self.across / 2, self.across - 2 * self.inset
        self.top, self.foot = self.inset - self.down / 2, self.down / 2 - self.inset
        is_dark = ink_on(self.theme.paper) != DARK
        self.accent = blend(face.colour, "#fff", 0.55) if is_dark else face.colour
        self.accent = blend(face.colour, "#000", 0.45) if ink_on(self.accent) == DARK and not is_dark else self.accent
        self.tint = blend(face.colour, self.theme.paper, self.theme.tint)

    def _across_the_card(self, top: float, foot: float, fill: str) -> Shape:
        return rect(-self.across / 2 - BLEED, top, self.across + 2 * BLEED, foot - top, fill=fill)

    def _rich(self, words: str, weight: int = 400) -> RichText:
        return RichText(words, weight, self.face.icons)

    def _heading(self) -> list[Shape]:
        """A short cost is a coin at the left, where it shows in a fan of cards. A long one has a line of its own."""
        face, unit = self.face, self.unit
        is_coin, band = 0 < len(face.cost) <= 3, self.top + 13.5 * unit
        ink, indent = ink_on(face.colour) if self.theme.has_band else self.accent, 13.5 * unit * is_coin
        shapes = [self._across_the_card(-self.down / 2 - BLEED, band, face.colour)] * self.theme.has_band
        if is_coin:
            x, y = self.left + 6 * unit, self.top + 5.9 * unit
            shapes += [circle(x, y, 5.9 * unit, fill=GOLD), caption(face.cost, x, y, 10 * unit, 8.4 * unit, DARK)]
        size, room = 8.4 * unit, self.room - indent
        size = size if lettering.width(face.title, 900) * size <= 1.4 * room else 6 * unit
        shapes.append(
            text_box(face.title, self.left + indent, self.top - 0.4, room, 12.6 * unit, size, weight=900, fill=ink)
        )
        self.top = band
        if face.cost and not is_coin:
            cost, size = self._rich(face.cost, 900), (7 if "{" in face.cost else 4.6) * unit
            down = min(cost.height(self.room, size), 12 * unit) + 1.6 * unit
            shapes += [
                self._across_the_card(band, band + down, GOLD),
                cost.box(self.left, band, self.room, down, size, DARK),
            ]
            self.top += down
        return shapes

    def _footing(self) -> list[Shape]:
        face, unit, shapes = self.face, self.unit, []
        if face.small_print:
            words, size = self._rich(face.small_print, 700), (3 if face.text or face.badges else 4.2) * unit
            down = min(words.height(self.room, size), (self.foot - self.top) * (0.35 if face.text else 0.8))
            self.foot -= down
            shapes.append(
                words.box(self.left, self.foot, self.room, down, size, blend(self.theme.ink, self.theme.paper, 0.25))
            )
            self.foot -= unit
        rows = ceil(len(face.badges) / (4 if any(one.icon for one in face.badges) else 5))
        each = ceil(len(face.badges) / max(1, rows))
        for row in reversed([face.badges[each * at : each * (at + 1)] for at in range(rows)]):
            step = self.room / len(row)
            size = min(step / 2.35, (10 if rows == 1 and len(face.text) < 60 else 6.4) * unit)
            self.foot -= 1.12 * size + 4.2 * unit * any(one.label for one in row)
            for at, badge in enumerate(row):
                shapes.append(self._badge(badge, self.left + step * (at + 0.5), step, size))
            self.foot -= unit
        return shapes

    def _badge(self, badge: Badge, x: float, room: float, size: float) -> Shape:
        y, number = self.foot + size / 2, min(size * lettering.width(str(badge.amount), 900), 1.3 * size)
        picture = self.face.icons(badge.icon, x + number / 2 + 0.04 * size, y, 0.9 * size, self.accent)
        label = x - room / 2, y + 0.52 * size, room, 4.6 * self.unit, 3.7 * self.unit
        return group(
            text(
                badge.amount,
                x - 0.48 * size * bool(picture.markup),
                y,
                size,
                weight=900,
                fit=1.32 * size + (room - 1.4 * size) * (not picture.markup),
                fill=self.theme.ink,
            ),
            picture,
            text_box(badge.label, *label, weight=700, fill=self.theme.ink),
        )

    def _body(self, least_picture: float) -> list[Shape]:
        """The text, in no more than what leaves the picture that share of the room."""
        if not self.face.text:
            return []
        words, size = self._rich(self.face.text), (4.6 if len(self.face.text) < 90 else 3.8) * self.unit
        room = self.foot - self.top
        down = min(words.height(self.room, size) + 4 * self.unit, room * (1 - least_picture)) if least_picture else room
        self.foot -= down
        return [words.box(self.left, self.foot + self.unit, self.room, down - 2 * self.unit, size, self.theme.ink)]

    def _type(self, y: float) -> Shape:
        return caption(self.face.type, 0, y + 2.9 * self.unit, self.room, 3.9 * self.unit, self.accent)

    def _picture(self, top: float, foot: float) -> Shape:
        if self.face.picture:
            return self.face.picture(self.left, top + self.unit, self.room, foot - top - 2 * self.unit)
        size = min(0.86 * (foot - top), 0.8 * self.room)
        return self._icon(0, (top + foot) / 2, size)

    def _icon(self, x: float, y: float, size: float) -> Shape:
        """With none, an initial tells a card or a suit from the others."""
        face = self.face
        if (icon := face.icons(face.icon, x, y, size, self.accent)).markup or not (face.rank or face.title):
            return icon
        initial = clusters(face.type if face.rank and face.type else face.title or face.rank)[0].upper()
        ring = circle(x, y, 0.4 * size, fill="none", stroke=self.accent, width=round(size / 22, 2))
        return group(ring, text(initial, x, y, 0.5 * size, weight=900, fill=self.accent))

    def classic(self) -> list[Shape]:
        face, shapes, label = self.face, [*self._heading(), *self._footing()], 5.8 * self.unit * bool(self.face.type)
        # A guessed icon gives way to a long text, and the designer's own picture does not.
        is_roomy = self._rich(face.text).height(self.room, 3.8 * self.unit) < 0.55 * (self.foot - self.top - label)
        if face.layout == "text" or not (face.picture or (face.icon and is_roomy) or not face.text):
            shapes += [self._across_the_card(self.top, self.top + label, self.tint), self._type(self.top)] * bool(label)
            self.top += label
            return [*shapes, *self._body(0)]
        shapes += self._body(0.4)
        foot = self.foot if face.text or face.badges or face.small_print else self.down / 2 + BLEED
        scene = [self._across_the_card(self.top, foot, self.tint), self._picture(self.top, self.foot - label)]
        return [*scene, self._type(self.foot - label - 0.5 * self.unit), *shapes]

    def poster(self) -> list[Shape]:
        """The picture comes first, and the title under it."""
        face, unit, top = self.face, self.unit, self.top
        shapes = [*self._footing(), *self._body(0.62)]
        self.foot -= 11 * unit
        title = " \N{MIDDLE DOT} ".join(filter(None, (face.title, face.type)))
        ground = self._across_the_card(-self.down / 2 - BLEED, self.foot + 10 * unit, face.colour)
        self.accent = ink = ink_on(face.colour)
        shapes += [self._picture(top, self.foot), caption(title, 0, self.foot + 4.6 * unit, self.room, 7 * unit, ink)]
        if face.cost:
            across = min(self.room, unit * (5 + 6.5 * lettering.width(self._rich(face.cost).plain[:40], 900)))
            box = self.left, top, max(across, 10 * unit), 10 * unit
            shapes += [rect(*box, 5 * unit, fill=GOLD), self._rich(face.cost, 900).box(*box, 6.5 * unit, DARK)]
        return [ground, *shapes]

    def ranked(self) -> list[Shape]:
        """A playing card, which can be read from its top left corner alone."""
        face, unit, x = self.face, self.unit, self.left + 8.5 * self.unit
        corner = caption(face.rank, x, self.top + 8 * unit, 19 * unit, 18 * unit, self.accent)
        suit = self._icon(x, self.top + 24 * unit, 14 * unit) if face.type or face.icon else Shape()
        name = text_box(
            face.title,
            x + 11 * unit,
            self.top,
            self.room - 19.5 * unit,
            12 * unit,
            5 * unit,
            anchor="end",
            weight=900,
            fill=self.accent,
        )
        self.top += 26 * unit
        face = self.face = replace(face, badges=[*face.badges, *[Badge(face.cost, "cost", "coin")] * bool(face.cost)])
        shapes = [*self._footing(), *self._body(0.3)]
        self.accent = blend(self.accent, self.theme.paper, 0.3)
        return [group(self._picture(self.top, self.foot), x=4 * unit), corner, suit, name, *shapes]


def inner_box(outline: Outline) -> tuple[float, float, float, float]:
    wide, tall = {"disc": (0.74, 0.66), "hexagon": (0.74, 0.66)}.get(outline.form, (0.86, 0.86))
    return -wide * outline.across / 2, -tall * outline.down / 2, wide * outline.across, tall * outline.down


def _token(face: Face, outline: Outline) -> Side:
    x, y, across, down = inner_box(outline)
    is_solid = face.layout == "tile" and THEMES[face.theme].has_band
    ground, ink = (face.colour, ink_on(face.colour)) if is_solid else ("#fff", face.colour)
    numbers = "  ".join(f"{one.amount} {f'{{{one.icon}}}' if one.icon else one.label}" for one in face.badges)
    small = " \N{MIDDLE DOT} ".join(
        filter(None, (face.type * (not is_solid), face.cost, face.text, face.small_print, numbers))
    )
    shares = (
        2.2 * bool(face.picture or face.icon),
        0.9 * bool(face.title),
        (1.2 if small != numbers else 1.0) * bool(small),
    )
    picture, title, rest = (down * share / (sum(shares) or 1) for share in shares)
    # A number or a symbol alone can fill the piece, and a word needs a size from which it can shrink to fit.
    longest = max((lettering.width(word, 900) for word in face.title.split()), default=1)
    size = min(title / lettering.LINE_HEIGHT, max(across / longest, 2.4))
    size = min(size, 1.9 * sqrt(0.55 * across * title / max(lettering.width(face.title, 900), 0.1)))
    words = RichText(small, 900 if small == numbers else 400, face.icons)
    small_size = rest / lettering.LINE_HEIGHT if small == numbers else max(2.4, down / 10)
    art = group(
        face.picture(x, y, across, picture)
        if face.picture
        else face.icons(face.icon, 0, y + picture / 2, 0.95 * picture, ink),
        text_box(face.title, x, y + picture, across, title, size, weight=900, fill=ink) if title else Shape(),
        words.box(x, y + picture + title, across, rest, small_size, ink if is_solid else DARK) if rest else Shape(),
    )
    return Side(art, ground)


def back_of(words: str, outline: Outline = POKER, colour: str = SLATE, icon: str = "") -> Side:
    """The back of a card or a tile. It has no border, which would show any slip between the sides."""
    x, y, across, down = inner_box(outline)
    ink, radius = blend(colour, ink_on(colour), 0.85), 0.36 * min(across, down)
    middle = -0.12 * down * bool(words)
    rings = (circle(0, middle, radius * share) for share in ((1.12, 1) if icon else (1, 0.66, 0.33)))
    emblem = group(*rings, fill="none", stroke=blend(colour, ink, 0.4), width=round(radius / 22, 2))
    top = middle + 1.2 * radius
    name = text_box(words, x, top, across, y + down - top, max(3, across / 7), weight=900, fill=ink)
    return Side(group(emblem, bundled_icon(icon, 0, middle, 1.3 * radius, ink), name), colour)
