"""Player aids and tracks, which lay themselves out. Lengths are in millimetres."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from math import ceil
from typing import Final

from playbench.kit import draw, layout, paper
from playbench.kit.draw import Shape, group, rect
from playbench.kit.drawing import lettering
from playbench.kit.drawing.colours import DARK, GOLD, SLATE, blend, ink_on
from playbench.kit.drawing.rich_text import IconMaker, RichText, bundled_icon
from playbench.kit.layout import Block
from playbench.kit.paper import POKER, Component, Outline, Side

_MARGIN: Final = 4.5
_HEAD: Final = 11.0
_BAR: Final = 5.0
_PAPER: Final = "#fffdf8"


def _heading(title: str, note: str, across: float, colour: str, icons: IconMaker) -> Shape:
    room, ink, name = across - 2 * _MARGIN, ink_on(colour), RichText(title, 900, icons)
    share = min(room, 5.2 * name.width + 2) if note else room
    words = draw.text_box(note, share - room / 2, 2.6, room - share, 8, 3.2, anchor="end", weight=700, fill=ink)
    return group(name.box(-room / 2, 2.6, share, 7.6, 5, ink, "start"), words if note else Shape())


def player_aid(
    title: str, *parts: str | Sequence[Sequence[object]], outline: Outline = POKER, colour: str = SLATE,
    note: str = "", icons: IconMaker = bundled_icon,
) -> Side:  # fmt: skip
    """Each part is a paragraph, as on a `Face`, or a table whose first row is its header. All shrink to fit."""
    room, size = outline.across - 2 * _MARGIN, 0.0
    for size in lettering.sizes_from(3.8):
        blocks = (
            _paragraph(part, room, size, icons) if isinstance(part, str) else _table(part, room, size, colour, icons)
            for part in parts
        )
        page, down = layout.stack(blocks)
        if down <= outline.down - _HEAD - _MARGIN - 1:
            break
    else:
        page = draw.enclose(draw.CUT_SHORT, [page])
    top = _heading(title, note, outline.across, colour, icons)
    return Side(paper.band(outline, _HEAD, colour, top, group(page, x=-room / 2, y=_HEAD + 2)), _PAPER)


def _paragraph(words: str, room: float, size: float, icons: IconMaker) -> Block:
    rich = RichText(words, 400, icons)
    down = rich.height(room, size)
    return rich.box(0, 0, room, down, size, DARK, "start"), down + size / 2


def _table(rows: Sequence[Sequence[object]], room: float, size: float, colour: str, icons: IconMaker) -> Block:
    """Each column is as wide as its cells, but for the widest, which takes what is left."""
    cells = [
        [RichText(str(one), 400 if n and at else 900, icons) for at, one in enumerate(row)]
        for n, row in enumerate(rows)
    ]
    widths = [size * (max(cell.width for cell in column) + 0.7) for column in zip(*cells, strict=True)]
    widest = widths.index(max(widths))
    widths[widest] = max(min(widths[widest], 6 * size), min(widths[widest], room - sum(widths) + widths[widest]))
    widths = [width * room / sum(widths) for width in widths]

    def lines() -> Iterator[Block]:
        for number, row in enumerate(cells):
            pairs, x = list(zip(row, widths, strict=True)), 0.0
            down = max(cell.height(width - 0.6 * size, size) for cell, width in pairs) + 0.3 * size
            shapes = [rect(0, 0, room, down, fill=blend(colour, _PAPER, 0.88 * bool(number)))] * (number % 2 == 0)
            for at, (cell, width) in enumerate(pairs):
                box, ink = (x + 0.3 * size, 0, width - 0.6 * size, down, size), DARK if number else ink_on(colour)
                shapes.append(cell.box(*box, ink, "start" if at in (0, widest) else "middle"))
                x += width
            yield group(*shapes), down

    shape, down = layout.stack(lines())
    return shape, down + size / 2


def printed_track(
    name: str, spaces: Sequence[int | str], colour: str = SLATE, *, note: str = "", columns: int = 10,
    side: float = 16, marked: Collection[int | str] = (), bars: Mapping[str, Sequence[int | str]] = {},
) -> Component:  # fmt: skip
    """Spaces in rows. Each of the `bars` is named at the left, and has a word for each space that it reaches."""
    labels, step = 24 * bool(bars), side + _BAR * len(bars)
    across = max(labels + side * min(columns, len(spaces)) + 2 * _MARGIN, 110 if note else 60)
    outline, shapes = paper.rectangle(across, _HEAD + step * ceil(len(spaces) / columns) + 7), []
    for x, y, (at, space) in layout.grid(
        enumerate(spaces), columns, side, step, _MARGIN + labels - across / 2, _HEAD + 3
    ):
        is_fifth = isinstance(space, int) and space % 5 == 0
        fill = GOLD if space in marked else blend(colour, _PAPER, 0.8) if is_fifth else "#fff"
        box = x + 0.4, y + 0.4, side - 0.8, side - 0.8, side / 8
        shapes.append(draw.labelled_rect(space, *box, size=0.4 * side, ink=DARK, fill=fill, stroke=colour, width=0.2))
        for row, (label, words) in enumerate(bars.items()):
            top = y + side + _BAR * row
            if at < len(words):
                shapes.append(
                    draw.labelled_rect(words[at], x + 0.4, top, side - 0.8, 4.4, 1, size=3.4, ink=DARK, fill=GOLD)
                )
            if at < len(words) and at % columns == 0:
                shapes.append(draw.text(label, x - 1, top + 2.2, 3.2, anchor="end", fit=labels, fill=DARK))
    art = paper.band(outline, _HEAD, colour, _heading(name, note, across, colour, bundled_icon), *shapes)
    return Component("tracks", name, outline, Side(art, _PAPER))
