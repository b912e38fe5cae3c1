"""Draws a board, with all that lies on it, for the screen and for paper. A space is about 60 across."""

from collections.abc import Iterator, Sequence
from enum import Enum
from functools import cache
from math import sqrt
from typing import Any, Final, NamedTuple

from playbench.engine.board_games.description import table_of
from playbench.engine.play.view_labels import shown_fields
from playbench.kit import draw, layout
from playbench.kit.draw import Shape, group, rect, text
from playbench.kit.drawing.colours import GOLD, blend
from playbench.kit.messages import Argument, player_name, text_for_log
from playbench.kit.paper import Outline, Side
from playbench.kit.parts.boards.board import space_names
from playbench.kit.parts.boards.network import Network
from playbench.kit.parts.zones.zone import Zone
from playbench.kit.state.records import NOBODY
from playbench.kit.state.secrets import HIDDEN
from playbench.kit.state.settings import Row
from playbench.kit.state.values import Unseen
from playbench.kit.wording import in_words
from playbench.pieces.contents import Map
from playbench.pieces.looks import Looks
from playbench.pieces.network_layout import laid_out

SIDE: Final = 60.0
GROUND: Final = "#efe6d2"
_LINE: Final = "#b9aa89"
INK: Final = "#27221c"
_PLACE: Final = (112.0, 74.0)
_STRIDE: Final = (150.0, 122.0)
_EMPTY: Final = (None, "", " ", ".", "-", "_", 0, False)
_MARGIN: Final = 8
_MOST_SEATS: Final = 8

Pawns = Sequence[tuple[int, int, str]]


class Cell(NamedTuple):
    x: float
    y: float
    art: Shape
    outline: Shape
    """With no style. Both are drawn about the origin."""
    number: int
    """What a move names it by."""
    words: str


class Drawn(NamedTuple):
    across: float
    down: float
    under: Shape
    cells: Sequence[Cell]

    @property
    def shape(self) -> Shape:
        return group(self.under, *(group(cell.art, x=cell.x, y=cell.y) for cell in self.cells))


def _edge(outline: Outline) -> Shape:
    if outline.form == "rectangle":
        return rect(
            -outline.across / 2, -outline.down / 2, outline.across, outline.down, min(outline.across, outline.down) / 16
        )
    if outline.form == "disc":
        return draw.circle(0, 0, outline.across / 2)
    return draw.path("M" + "L".join(f"{x:.2f} {y:.2f}" for x, y, _ in outline.edge) + "Z")


@cache
def _clip(outline: Outline) -> tuple[str, str]:
    name = draw.name_for(_edge(outline).markup)
    return name, f'<clipPath id="{name}">{_edge(outline).markup}</clipPath>'


def cut_out(side: Side, outline: Outline) -> Shape:
    """As it would be once printed and cut, from the origin."""
    clipped = draw.enclose(
        f' clip-path="url(#{_clip(outline)[0]})"', [group(_edge(outline), fill=side.colour), side.art]
    )
    whole = group(
        clipped, group(_edge(outline), fill="none", stroke="#0004", width=0.5), x=outline.across / 2, y=outline.down / 2
    )
    return draw.stamp(whole._replace(stamps=whole.stamps | {_clip(outline)}))


def meeple(seat: int, x: float, y: float, size: float) -> Shape:
    figure = group(draw.icon("meeple", 0, 0, size, draw.seat_colour(seat)), stroke="#fff", width=36)
    return group(
        draw.enclose(' paint-order="stroke"', [figure]),
        text(seat + 1, 0, 0.06 * size, 0.42 * size, weight=900, fill="#fff"),
        x=x,
        y=y,
    )


def drawn(looks: Looks, thing: Map, pawns: Pawns = ()) -> Drawn:
    if isinstance(thing.board, Network):
        return _network(looks, thing.board, pawns)
    if isinstance(thing.board, list):
        return _framed(list(_plain_cells(looks, thing)), SIDE, SIDE)
    is_hexes = thing.board.sides == 6
    return _framed(list(_cells(looks, thing.board, pawns)), SIDE, SIDE * 2 / sqrt(3) if is_hexes else SIDE)


def _framed(cells: list[Cell], across: float, down: float, ways: Sequence[tuple[int, int]] = ()) -> Drawn:
    left, top = min(one.x for one in cells) - across / 2 - _MARGIN, min(one.y for one in cells) - down / 2 - _MARGIN
    cells = [cell._replace(x=round(cell.x - left, 1), y=round(cell.y - top, 1)) for cell in cells]
    size = max(one.x for one in cells) + across / 2 + _MARGIN, max(one.y for one in cells) + down / 2 + _MARGIN
    lines = (draw.line(*cells[one][:2], *cells[other][:2], stroke=_LINE, width=7) for one, other in ways)
    return Drawn(*size, group(rect(0, 0, *size, 10, fill=GROUND), *lines), cells)


def _are_amounts(value: Any) -> bool:
    """A few numbers on one space are taken for so many pieces of each seat."""
    return 1 < len(value) <= _MOST_SEATS and all(type(one) is int and one >= 0 for one in value)


class Facts:
    """What a space's fields show: its ground, its numbers, and who is there."""

    def __init__(self, space: Any) -> None:
        self.ground, self.words = "", list[str]()
        self.numbers, self.seats = list[tuple[str, Any]](), list[tuple[int, int]]()
        for field in shown_fields(space):
            value, name = getattr(space, field.name), in_words(field.name).removeprefix("is ")
            if Argument("", field.type, field.marks).is_seat:
                seats = [seat for seat in (value if field.is_list else [value]) if seat >= 0]
                self.seats += [(seat, 0) for seat in seats]
                self.words += [f"{name}: {player_name(seat)}" for seat in seats]
            elif field.is_list and (field.default.is_per_seat or _are_amounts(value)):
                self.seats += [(seat, amount) for seat, amount in enumerate(value) if amount > 0]
                self.words += [
                    f"{name}: {player_name(seat)} has {amount}" for seat, amount in enumerate(value) if amount > 0
                ]
            elif isinstance(value, Zone):
                top = value.known()[-1] if value else None
                self.ground, self.numbers = (
                    self.ground or (top.name if top else ""),
                    self.numbers + [(name, len(value))] * (len(value) > bool(top)),
                )
                self.words += [
                    f"{name}: {', '.join(one.name if one else 'face down' for one in value.known())}"
                ] * bool(value)
            elif value is Unseen or value == HIDDEN:
                self.numbers.append(("", "?"))
            elif isinstance(value, str | Row | Enum) and value:
                self.ground = self.ground or text_for_log(value)
                self.words.append(text_for_log(value))
            elif value not in _EMPTY:
                self.numbers.append((name, "" if value is True else text_for_log(value)))
                self.words.append(name if value is True else f"{name}: {text_for_log(value)}")

    def tokens(self, pawns: Sequence[int], y: float, room: float, size: float) -> Iterator[Shape]:
        count = len(self.seats) + len(pawns)
        for x, (at, (seat, amount)) in layout.spaced(
            [*enumerate([*self.seats, *((seat, 0) for seat in pawns)])], min(size, room / max(1, count))
        ):
            if at >= len(self.seats):
                yield draw.piece(
                    f"pawn {seat} {pawns[: at - len(self.seats)].count(seat)}",
                    round(x, 1),
                    y,
                    meeple(seat, 0, 0, 1.25 * size),
                )
            elif amount:
                yield draw.labelled_rect(
                    amount,
                    x - 0.45 * size,
                    y - 0.45 * size,
                    0.9 * size,
                    0.9 * size,
                    3,
                    size=0.7 * size,
                    fill=draw.seat_colour(seat),
                )
            else:
                yield draw.seat_token(seat, x, y, 0.48 * size)

    def counts(self, looks: Looks, y: float, room: float, size: float, ink: str) -> Iterator[Shape]:
        step = min(2.3 * size, room / max(1, len(self.numbers)))
        for x, (name, amount) in layout.spaced(self.numbers, step):
            picture = looks.picture_of(name, x + 0.22 * step * bool(amount), y, min(size, 0.5 * step), ink)
            words = amount if picture.markup else f"{amount} {name}".strip()
            yield group(
                picture,
                text(
                    words,
                    x - 0.22 * step * bool(picture.markup),
                    y,
                    size,
                    weight=900,
                    fit=step * (0.5 if picture.markup else 1.3),
                    fill=ink,
                ),
            )


def _pawns_at(pawns: Pawns, position: int) -> tuple[list[int], list[str]]:
    here = [(seat, name) for seat, at, name in pawns if at == position and seat != NOBODY]
    return [seat for seat, _ in here], [f"{player_name(seat)} is here" for seat, _ in here]


def _cells(looks: Looks, board: Any, pawns: Pawns) -> Iterator[Cell]:
    names, is_hexes = space_names(board.columns, board.rows), board.sides == 6
    for position, space in enumerate(board):
        facts, (here, visitors), name = Facts(space), _pawns_at(pawns, position), names[board._number(space)]
        x, y = SIDE * (space.x + 0.5 * (space.y & is_hexes)), SIDE * space.y * (sqrt(3) / 2 if is_hexes else 1)
        outline = (
            draw.hexagon(0, 0, SIDE / sqrt(3) - 1.5)
            if is_hexes
            else rect(1.5 - SIDE / 2, 1.5 - SIDE / 2, SIDE - 3, SIDE - 3, 4)
        )
        ink = "#fff" if facts.ground else INK
        if not space.is_laid:
            yield Cell(
                x,
                y,
                group(outline, fill="none", stroke=_LINE, width=1.2, dashes="4 4"),
                outline,
                board._number(space),
                f"{name}: free",
            )
            continue
        is_crowded = bool(facts.numbers and (facts.ground or facts.seats or here))
        is_marked = any(at == position and seat == NOBODY for seat, at, _ in pawns)
        size = 40 if not (facts.numbers or facts.ground) and len(facts.seats) + len(here) == 1 else 24
        art = group(
            group(
                outline,
                fill=looks.colour(facts.ground) if facts.ground else "#fffdf8",
                stroke=INK if is_marked else _LINE,
                width=3 if is_marked else 1,
            ),
            _ground(looks, facts.ground, -9 * is_crowded, 34 if is_crowded else 42),
            text(name, 0, -20, 10, fill="#8b7d60") if board.columns and not facts.ground else Shape(),
            *facts.counts(looks, 17 * is_crowded, 50, 16, ink),
            *facts.tokens(here, -9 * is_crowded, 52, size),
        )
        yield Cell(
            x, y, art, outline, board._number(space), f"{name}: {', '.join([*facts.words, *visitors]) or 'empty'}"
        )


def _ground(looks: Looks, word: str, y: float, size: float) -> Shape:
    picture = looks.picture_of(word, 0, y, size, blend(looks.colour(word), "#fff", 0.8)) if word else Shape()
    return (
        picture
        if picture.markup or not word
        else text(word, 0, y, 30 if len(word) < 3 else 14, weight=900, fit=54, fill="#fff")
    )


def _plain_cells(looks: Looks, thing: Map) -> Iterator[Cell]:
    outline = rect(1.5 - SIDE / 2, 1.5 - SIDE / 2, SIDE - 3, SIDE - 3, 4)
    for y, row in enumerate(thing.board):
        for x, value in enumerate(row):
            is_empty = value == NOBODY if thing.are_seats else value in _EMPTY
            words = (
                "empty"
                if is_empty
                else "?"
                if value is Unseen or value == HIDDEN
                else player_name(value)
                if thing.are_seats
                else text_for_log(value)
            )
            is_plain = is_empty or thing.are_seats
            mark = (
                Shape()
                if is_empty
                else draw.seat_token(value, 0, 0, 21)
                if thing.are_seats and words != "?"
                else _ground(looks, words, 0, 42)
            )
            art = group(group(outline, fill="#fffdf8" if is_plain else looks.colour(words), stroke=_LINE), mark)
            yield Cell(SIDE * x, SIDE * y, art, outline, y * len(row) + x, f"Row {y + 1}, column {x + 1}: {words}")


def _network(looks: Looks, board: Any, pawns: Pawns) -> Drawn:
    (across, down), table, cells = _PLACE, table_of(looks.version.game.rules, type(board)), []
    rows = [space.row for space in board]
    is_placed = all(isinstance(getattr(rows[0], axis, None), int | float) for axis in "xy")
    outline = rect(-across / 2, -down / 2, across, down, 10)
    for position, (x, y) in enumerate([(row.x, row.y) for row in rows] if is_placed else laid_out(board.ways)):
        space, card = board[position], looks.cards[table][position]
        facts, (here, visitors), colour = Facts(space), _pawns_at(pawns, position), looks.colour(card.title)
        printed = ", ".join(one.replace(":", "") for one in card.details if one[:2] not in ("x:", "y:"))
        is_shared = bool(facts.numbers and (here or facts.seats))
        art = group(
            group(outline, fill="#fffdf8", stroke=colour, width=2.5),
            text(card.title, 0, -23, 16, weight=900, fit=across - 8, fill=colour),
            text(printed or facts.ground, 0, -8, 11, fit=across - 8, fill=INK),
            group(*facts.counts(looks, 16, across / (1 + is_shared) - 6, 24, "#b3302a"), x=-26 * is_shared),
            group(*facts.tokens(here, 16, across / (1 + is_shared) - 8, 26), x=26 * is_shared),
        )
        words = ", ".join(filter(None, [card.title, printed, *facts.words, *visitors]))
        beside = ", ".join(rows[other].name for other in board.ways[position])
        cells.append(
            Cell(_STRIDE[0] * x, _STRIDE[1] * y, art, outline, position, f"{words}. Next to {beside or 'nothing'}")
        )
    return _framed(
        cells, across, down, [(one, other) for one, own in enumerate(board.ways) for other in own if one < other]
    )


def track(length: int, markers: Sequence[tuple[int, int]] = (), columns: int = 10, first: int = 0) -> Drawn:
    """Numbered spaces, with each (seat, number) on its own. NOBODY's is a plain marker."""
    outline, cells = rect(1.5 - SIDE / 2, 1.5 - SIDE / 2, SIDE - 3, SIDE - 3, 8), []
    for x, y, number in layout.grid(range(first, length + 1), columns, SIDE, SIDE):
        seats = [seat for seat, at in markers if at == number]
        tokens = (
            draw.piece(f"marker {seat}", round(left, 1), 12, draw.seat_token(seat, 0, 0, 13))
            for left, seat in layout.spaced([one for one in seats if one >= 0], min(26, 44 / max(1, len(seats))))
        )
        fill = GOLD if NOBODY in seats else "#fffdf8" if number % 5 else "#e3d5b4"
        art = group(
            group(outline, fill=fill, stroke=_LINE),
            text(number, 0, -14 * any(seat >= 0 for seat in seats), 24, weight=900, fill=INK),
            *tokens,
        )
        cells.append(Cell(x, y, art, outline, number, ""))
    return _framed(cells, SIDE, SIDE)
