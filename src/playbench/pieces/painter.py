"""Gives each card of a list its face and its back."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Final

from playbench.kit.draw import Shape, group, rect, text_box
from playbench.kit.drawing import lettering
from playbench.kit.drawing.art import Hint
from playbench.kit.drawing.colours import SLATE, colour_called, colours_for
from playbench.kit.drawing.faces import LAYOUTS, MOST_BADGES, THEMES, Badge, Face, back_of, inner_box
from playbench.kit.drawing.icon_set import icon_called, icon_for
from playbench.kit.drawing.rich_text import ICON, bundled_icon
from playbench.kit.names import plain_name, suggestion
from playbench.kit.paper import Outline, Side
from playbench.pieces.pictures import SUFFIXES, BadImageError, Finder, Pictures
from playbench.pieces.templates import Template
from playbench.sheets.cards import Card
from playbench.sheets.columns import names_an_image

_NUMBERED: Final = re.compile(r"(.{1,28}): ([-+\u2212]?\d{1,3}|[Xx*?])")
_OWN_ICONS: Final = "icons"


class Painter:
    """`hints` are by the plain name of a type or of a column."""

    def __init__(
        self,
        cards: Sequence[Card],
        pictures: Pictures,
        finder: Finder,
        warn: Callable[[str], None],
        hints: Mapping[str, Hint] = {},
        colour: str = SLATE,
    ) -> None:
        self._pictures, self._finder, self._warn, self._hints, self._colour = pictures, finder, warn, hints, colour
        self._colours = colours_for(dict.fromkeys(card.type for card in cards if card.type))
        self._backs: dict[str, Side] = {}
        self._templates: dict[Path, Template] = {}
        self._own_icons: dict[str, Path | None] = {}

    def _report(self, card: Card, words: str) -> None:
        self._warn(f"{card.where}, {card.label}: {words}.")

    def _hint(self, name: str) -> Hint:
        return self._hints.get(plain_name(name), Hint())

    def icon(self, name: str, x: float, y: float, size: float, fill: str) -> Shape:
        """The designer's own come first."""
        name = self._hint(name).icon or name
        if name not in self._own_icons:
            files = (self._finder.at(_OWN_ICONS, name + suffix) for suffix in SUFFIXES if name and "/" not in name)
            self._own_icons[name] = next(filter(None, files), None)
        if path := self._own_icons[name]:
            try:
                inside = self._finder.find(f"{_OWN_ICONS}/{path.name}")
                return group(self._pictures.within(inside, -10, -10, 20, 20), x=x, y=y, scale=size / 20)
            except BadImageError as error:
                self._warn(f"The icon {path.name} {error}.")
        return bundled_icon(name, x, y, size, fill)

    def _has_icon(self, name: str) -> bool:
        return bool(self.icon(name, 0, 0, 1, SLATE).markup)

    def icon_for(self, words: str) -> str:
        """Of a number, such as "hit points". It is a word that `icon` takes."""
        each = (words, *reversed(words.split()[:1] + words.split()[-1:]))
        return next((word for word in each if self._has_icon(word)), "") if len(words.split()) < 3 else ""

    def colour_of(self, card: Card) -> str:
        for given in filter(None, (card.colour, self._hint(card.type).colour)):
            if colour_called(given):
                return colour_called(given)
            self._report(card, f"the colour {given[:40]!r} is unknown. Write it as #cc3333, or as red")
        return self._colours.get(card.type, self._colour)

    def _whole(self, card: Card, name: str, outline: Outline) -> Side | None:
        try:
            return self._pictures.as_side(self._finder.find(name), outline)
        except BadImageError as error:
            self._report(card, f"the image {name[:120]} {error}")
            return None

    def back(self, card: Card, outline: Outline, icon: str = "") -> Side:
        """One for each text in the column, whatever is on the face."""
        if card.back not in self._backs:
            is_image = names_an_image(card.back)
            image = self._whole(card, card.back, outline) if is_image else None
            self._backs[card.back] = image or back_of("" if is_image else card.back, outline, self._colour, icon)
        return self._backs[card.back]

    def face(self, card: Card, outline: Outline) -> Side:
        if card.template and (filled := self._from_template(card, outline)):
            return filled
        is_only_an_image = not (card.title or card.text or card.details or card.type or card.cost)
        if whole := card.face or (card.image if is_only_an_image else ""):
            if side := self._whole(card, whole, outline):
                return side
            if is_only_an_image:
                return Side(_absent(whole, *inner_box(outline)))
        return self.described(card).on(outline)

    def described(self, card: Card) -> Face:
        numbered = [found for detail in card.details if (found := _NUMBERED.fullmatch(detail))]
        numbered = numbered if len(numbered) <= MOST_BADGES else []
        rest = (detail for detail in card.details if detail not in (found[0] for found in numbered))
        for name in (name for name in ICON.findall(f"{card.text} {card.cost}") if not self._has_icon(name)):
            self._report(card, f"there is no icon {{{name}}}, so it is printed as typed. Add {_OWN_ICONS}/{name}.png")
        return Face(
            title=card.title,
            text="\n".join(filter(None, (card.text, *(f"*{line}*" for line in card.flavour.splitlines() if line)))),
            type=card.type,
            cost=card.cost,
            badges=[Badge(found[2], found[1], self.icon_for(found[1])) for found in numbered],
            small_print="  \N{MIDDLE DOT}  ".join(one.replace(" ", "\u00a0") if len(one) < 24 else one for one in rest),
            icon=self._icon_of(card),
            colour=self.colour_of(card),
            layout=self._one_of(card, "layout", card.layout, LAYOUTS) or ("rank" if card.rank else "classic"),
            theme=self._one_of(card, "theme", card.theme, tuple(THEMES)) or "paper",
            rank=card.rank,
            picture=partial(self._picture, card, card.image) if card.image else None,
            icons=self.icon,
        )

    def _one_of(self, card: Card, what: str, given: str, known: Sequence[str]) -> str:
        if given and given.lower() not in known:
            self._report(card, f"there is no {what} {given[:40]!r}. {suggestion(given, known).rstrip('.')}")
        return given.lower() * (given.lower() in known)

    def _icon_of(self, card: Card) -> str:
        if card.icon and card.icon.lower() != "none" and not self._has_icon(card.icon):
            self._report(card, f"there is no icon {card.icon[:40]!r}")
        if card.icon or self._hint(card.type).icon:
            return (card.icon or card.type) * (card.icon.lower() != "none")
        guesses = (card.type, card.title) if card.rank else (card.title, card.type)
        return next(filter(None, (icon_called(guesses[0]), *map(icon_for, guesses))), "")

    def _picture(self, card: Card, name: str, *box: float) -> Shape:
        try:
            return self._pictures.within(self._finder.find(name), *box)
        except BadImageError as error:
            self._report(card, f"the image {name[:120]} {error}")
            return _absent(name, *box)

    def _from_template(self, card: Card, outline: Outline) -> Side | None:
        try:
            path = self._finder.find(card.template)
        except BadImageError as error:
            self._report(card, f"the template {card.template[:120]} {error}")
            return None
        if path not in self._templates:
            self._templates[path] = Template(path, self._warn)
        return self._templates[path].filled(card.fields, outline, partial(self._picture, card), self.icon)


def _absent(name: str, x: float, y: float, across: float, down: float) -> Shape:
    """An empty frame, with room to draw in."""
    words = lettering.fit(f"No image: {name.replace(chr(92), '/').rpartition('/')[2]}", 0.9 * across, down, 2.4, 400)
    label = text_box("\n".join(words.lines), x, y, across, down, words.size, fill="#7a828b")
    return group(rect(x, y, across, down, 1, fill="none", stroke="#9aa1a9", width=0.2, dashes="1 1"), label)
