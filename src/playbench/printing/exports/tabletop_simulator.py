"""A saved object for Tabletop Simulator, with its images."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from math import ceil, sqrt
from typing import Any, Final

from playbench.kit.draw import group, rect
from playbench.kit.drawing.faces import back_of
from playbench.kit.paper import INCH, POKER, Component, Outline, Side
from playbench.printing.file_names import slug
from playbench.printing.layout.contents import by_kind
from playbench.printing.layout.geometry import (
    IDENTITY,
    QUARTER_TURN,
    centred,
    cut_out,
    from_behind,
    transformed,
    with_bleed,
)
from playbench.printing.render.typst import DPI, File, Files, Picture, Renderer, as_png, on_white

MOST_PIXELS: Final = 4096
_COLUMNS, _ROWS = 10, 7
_TILE_TYPES: Final = {"rectangle": 0, "hexagon": 1, "disc": 2}
_TABLE_INCHES: Final = 44
Thing = dict[str, Any]


class _Box:
    """Gathers the things, and the images that they refer to."""

    def __init__(self, renderer: Renderer, base_url: str) -> None:
        self._press, self._base_url = renderer, base_url.rstrip("/")
        self._guids, self._sheets, self._images = count(1), count(1), count(1)
        self._urls: dict[object, str] = {}
        self.files: list[File] = []

    def _url(self, name: str, picture: Picture, *, is_clear: bool = False) -> str:
        if picture not in self._urls:
            zoom = min(DPI / INCH, MOST_PIXELS / max(picture.across, picture.down))
            image = self._press.image(picture, (int(zoom * picture.across), int(zoom * picture.down)))
            file = f"{next(self._images):03}-{slug(name)}.png"
            self.files.append((f"tts/{file}", as_png(image if is_clear else on_white(image))))
            self._urls[picture] = f"{self._base_url}/{file}"
        return self._urls[picture]

    def thing(self, name: str, nickname: str, scale: float, **details: object) -> Thing:
        place = {"posX": 0, "posY": 2, "posZ": 0, "rotX": 0, "rotY": 180, "rotZ": 0}
        sizes = {"scaleX": round(scale, 4), "scaleY": 1, "scaleZ": round(scale, 4)}
        plain = nickname.replace("[", "(").replace("]", ")")  # the game would read brackets as markup
        return {
            "Name": name,
            "Nickname": plain,
            "GUID": f"{next(self._guids):06x}",
            "Transform": place | sizes,
        } | details

    def deck(self, kind: str, cards: Sequence[Component]) -> Thing:
        outline, scale = cards[0].outline, 1.14 * cards[0].outline.down / POKER.down
        by_back: dict[Side, list[Component]] = {}
        for card in cards:
            by_back.setdefault(card.back or back_of("", outline), []).append(card)
        things, sheets = [], dict[str, Thing]()
        for back, same in by_back.items():
            for first in range(0, len(same), _COLUMNS * _ROWS):
                number, on_sheet = next(self._sheets), same[first : first + _COLUMNS * _ROWS]
                sheet = {str(number): self._sheet(kind, on_sheet, back)}
                sheets |= sheet
                things += [
                    self.thing("Card", card.name, scale, CardID=100 * number + slot, CustomDeck=sheet)
                    for slot, card in enumerate(on_sheet)
                    for _ in range(card.count)
                ]
        ids = [thing["CardID"] for thing in things]
        deck = self.thing("DeckCustom", kind, scale, DeckIDs=ids, CustomDeck=sheets, ContainedObjects=things)
        pile = deck if len(things) > 1 else things[0]
        pile["Transform"]["rotZ"] = 180 * any(card.back is not None for card in cards)
        return pile

    def _sheet(self, kind: str, cards: Sequence[Component], back: Side) -> Thing:
        outline = cards[0].outline
        columns = max(2, min(_COLUMNS, ceil(sqrt(len(cards) * _COLUMNS / _ROWS))))
        rows = max(2, ceil(len(cards) / columns))
        faces = (
            group(_flat(card.face, outline).shape, x=outline.across * (at % columns), y=outline.down * (at // columns))
            for at, card in enumerate(cards)
        )
        return {
            "FaceURL": self._url(kind, Picture(columns * outline.across, rows * outline.down, group(*faces))),
            "BackURL": self._url(f"{kind} back", _flat(back, outline)),
            "NumWidth": columns, "NumHeight": rows, "BackIsHidden": True, "UniqueBack": False,
        }  # fmt: skip

    def tile(self, piece: Component) -> Thing:
        outline = piece.outline
        scale = min(outline.across, outline.down) / (2 * INCH)
        # A tooltip shows from either side, so anything with a back is named only by its kind.
        nickname = piece.kind if piece.back else piece.name
        if outline.form not in _TILE_TYPES:
            shape = transformed(cut_out(piece.face, outline), _to_corner(outline))
            url = self._url(piece.name, Picture(outline.across, outline.down, shape), is_clear=True)
            image = {"ImageURL": url, "CustomToken": {"Thickness": 0.1, "MergeDistancePixels": 5, "Stackable": False}}
            return self.thing(
                "Custom_Token", nickname, sqrt(outline.across * outline.down) / (3.6 * INCH), CustomImage=image
            )
        image = {
            "ImageURL": self._url(nickname, _flat(piece.face, outline)),
            "ImageSecondaryURL": self._url(f"{piece.kind} back", _flat(piece.back, from_behind(outline)))
            if piece.back
            else "",
            "CustomTile": {"Type": _TILE_TYPES[outline.form], "Thickness": 0.1, "Stackable": False, "Stretch": True},
        }
        tile = self.thing("Custom_Tile", nickname, scale, CustomImage=image)
        tile["Transform"]["rotZ"] = 180 * (piece.back is not None)
        return tile


def _to_corner(outline: Outline) -> Any:
    return IDENTITY.translate(outline.across / 2, outline.down / 2).transform(centred(outline))


def _flat(side: Side, outline: Outline) -> Picture:
    """Filling a rectangle. The game's hexagons lie with a flat side up."""
    is_turned = outline.form == "hexagon" and outline.down > outline.across
    across, down = (outline.down, outline.across) if is_turned else (outline.across, outline.down)
    place = IDENTITY.translate(across / 2, down / 2).transform(QUARTER_TURN if is_turned else IDENTITY)
    art = transformed(with_bleed(side, outline, 0), place.transform(centred(outline)))
    return Picture(across, down, group(rect(0, 0, across, down, fill=side.colour), art))


def _things(box: _Box, name: str, pieces: Sequence[Component]) -> Iterator[tuple[Thing, float]]:
    """Each with the inches that it needs on the table."""
    if name.endswith("cards") and all(piece.outline.form == "rectangle" for piece in pieces):
        for outline in dict.fromkeys(piece.outline for piece in pieces):
            yield box.deck(name, [piece for piece in pieces if piece.outline == outline]), outline.down / INCH
        return
    tiles = [box.tile(piece) for piece in pieces for _ in range(piece.count)]
    if len(tiles) == 1:
        yield tiles[0], max(pieces[0].outline.across, pieces[0].outline.down) / INCH
    else:
        yield box.thing("Bag", name, 1, ContainedObjects=tiles), 3


def tabletop_files(title: str, components: Sequence[Component], renderer: Renderer, base_url: str) -> Files:
    box, things = _Box(renderer, base_url), []
    x = z = depth = 0.0
    grouped = (replace(piece, kind=f"{piece.group} {piece.kind}".strip()) for piece in components)
    for name, pieces in by_kind(grouped).items():
        for thing, inches in _things(box, name, pieces):
            if x and x + inches > _TABLE_INCHES:
                x, z, depth = 0, z - depth - 1, 0
            thing["Transform"] |= {"posX": round(x + inches / 2, 2), "posZ": round(z - inches / 2, 2)}
            things.append(thing)
            x, depth = x + inches + 1, max(depth, inches)
        yield from box.files
        box.files.clear()
    yield f"tts/{slug(title)}.json", json.dumps({"SaveName": title, "ObjectStates": things}, indent=1).encode()
