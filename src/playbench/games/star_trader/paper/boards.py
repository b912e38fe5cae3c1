"""The space board, the ship boards and the round track, on paper."""

from collections.abc import Iterator
from math import ceil
from typing import Final

from playbench.kit import paper, printed_track
from playbench.kit.draw import Shape, caption, circle, group, rect, text, text_box
from playbench.kit.layout import grid
from playbench.kit.paper import Component, Order, band

from ..art.board import Point, body_of, cloud, lane, radius_of, spread
from ..art.colours import AZURE, GOLD, HULL, INK, PAPER, RULE, SPACE, STARLIGHT, VIOLET
from ..art.components import Components
from .stars import stars
from .tokens import GOOD

_BOARD: Final = paper.rectangle(360, 250)
"""It fills two sheets, on A4 and on Letter."""
_MAP_SCALE: Final = 0.5
_HOLD_COLUMNS: Final = 4
_SHIPS_NOTE: Final = "Keep yours in a row, oldest first, with their cargo on the squares."
_PLACES: Final = ("1st", "2nd", "3rd", "4th")


def space_board(parts: Components) -> Component:
    settings = parts.settings
    xs, ys = spread([one.x for one in settings.spaces], -290, 290), [one.y for one in settings.spaces]
    places = list(zip(xs, spread(ys, -178, 178), strict=True))
    chart = group(
        *cloud(-110, -50, 240, VIOLET),
        *cloud(130, 60, 230, AZURE),
        *(shape for start, end in settings.lane_ends for shape in lane(places[start], places[end])),
        *(shape for space, place in enumerate(places) for shape in _space(parts, space, place)),
        scale=_MAP_SCALE,
    )
    title = text("STAR TRADER", -172, 117, 7, anchor="start", weight=900, fill=GOLD)
    key = text("A lane is one step. Only planets have markets.", 172, 118, 3.6, anchor="end", fill=STARLIGHT)
    art = group(group(stars(_BOARD.across, _BOARD.down - 12), y=-6), chart, title, key)
    return Component("boards", "Space board", _BOARD, paper.Side(art, SPACE))


def _space(parts: Components, space: int, place: Point) -> Iterator[Shape]:
    (x, y), settings = place, parts.settings
    radius, is_planet = radius_of(settings, space), space < settings.gateway
    yield circle(x, y, radius + 26, fill="none", stroke="#56619f", width=0.8, dashes="2 4")
    yield body_of(parts, space, x, y)
    top, across = y + radius + 4, 72 if is_planet else 60
    yield rect(x - across / 2, top, across, 19, 9.5, fill=HULL)
    yield caption(settings.spaces[space].name, x, top + 9.5, across - 8, 14 if is_planet else 11, "#fff")
    if space == settings.gateway:
        yield rect(x - 40, top + 21, 80, 12, 6, fill=SPACE)
        yield text("Ships launch here", x, top + 27, 8, fill=GOLD)


def ship_boards(parts: Components, players: int) -> Iterator[Component]:
    """Tied bidders each get a ship, so every player may need every kind."""
    step = GOOD + 1.5
    for kind, ship in enumerate(parts.settings.ships):
        special = parts.settings.special_texts[kind]
        hold_top = 20 if special else 13
        outline = paper.rectangle(62, max(35.5, hold_top + step * ceil(ship.hold / _HOLD_COLUMNS) + 2))
        places = grid(range(ship.hold), _HOLD_COLUMNS, step, step, 0.5 - 2 * step)
        cells = (rect(x, y, GOOD + 0.5, GOOD + 0.5, 1.5) for x, y, _ in places)
        art = group(
            parts.silhouette(kind, -24, 6.2, 8, STARLIGHT),
            caption(ship.name, -18.5, 6.2, 24, 4.6, "#fff", anchor="start"),
            *(
                group(caption(number, 0, 5, 7, 4.2, GOLD), text(words, 0, 8.8, 2.2, fill="#fff"), x=x)
                for number, words, x in ((ship.cost, "cost", 10), (ship.hold, "hold", 17.3), (ship.speed, "speed", 25))
            ),
            text_box(special, -26.5, 12.3, 54, 7.4, 2.8, anchor="start", weight=700, fill=INK),
            group(*cells, y=hold_top + 0.5, fill="#fff", stroke=RULE, width=0.3),
        )
        face = paper.Side(band(outline, 11.5, HULL, art), PAPER)
        yield Component("ship boards", ship.name, outline, face, count=players, note=_SHIPS_NOTE)


def tracks(rounds: int, order: Order) -> Iterator[Component]:
    side = order.coin + 2.5
    yield printed_track("Round", range(1, rounds + 1), HULL, columns=5, side=side, marked=[rounds])
    yield printed_track("Order of play", _PLACES[: order.players], HULL, note="The poorest goes first", side=side)
