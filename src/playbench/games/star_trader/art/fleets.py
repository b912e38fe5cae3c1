"""Everyone's credits, ships and cargo, and the viewer's own fleet up close."""

from collections.abc import Iterator
from typing import Final

from playbench.kit import Area, Move, Panel, Picker, Scene, draw
from playbench.kit.draw import Shape, circle, group, icon, rect, text, titled
from playbench.kit.layout import Block

from ..rules import moves
from ..rules.state import Phase, Ship, Table
from .cards import ship_in_words, special_in_words
from .colours import FAINT, GAIN, GOLD, INK, PANELS, PAPER, SHADE, STARLIGHT
from .components import Components, label

_ROW_DOWN: Final = 50
_CELL: Final = 15


def _hold(parts: Components, ship: Ship, step: float) -> Iterator[Shape]:
    """A cell for each unit that it can carry, from the origin to the right."""
    units = [good for good, count in enumerate(ship.cargo) for _ in range(count)]
    for cell in range(parts.settings.ships[ship.kind].hold):
        x = step * (cell + 0.5)
        if cell < len(units):
            yield parts.good(units[cell], x, 0, step - 0.5)
        else:
            yield circle(x, 0, 0.38 * step, fill="#fff", stroke="#b4b3c0", width=1)


def traders_panel(scene: Scene[Table], parts: Components) -> Panel:
    view, y = scene.view, 20.0
    shapes = [
        label(f"Round {view.round} of {view.settings.rounds}", 3, 8, 14, 130, "#fff", 900),
        text("in order of play, poorest first", 297, 8, 11.5, anchor="end", fill=STARLIGHT),
    ]
    for seat in view.queue:
        mat, down = _mat(scene, parts, seat)
        shapes.append(draw.piece(f"mat {seat}", 0, y, mat))
        y += down + 5
    return Panel(Area.SEATS, "The traders", 300, y - 3, group(*shapes))


def _mat(scene: Scene[Table], parts: Components, seat: int) -> Block:
    view, player = scene.view, scene.view.players[seat]
    ships, x, y = [], 7.0, 40
    for ship in player.ships:
        card = view.card_of(ship)
        step = min(_CELL, 256 / max(1, card.hold))
        across = 27 + step * card.hold
        if x + across > 296:
            x, y = 7, y + 24
        chip = titled(
            f"{ship_in_words(card)}. At {view.settings.spaces[ship.space].name}.",
            rect(0, -11, across, 22, 11, fill=SHADE),
            parts.silhouette(ship.kind, 13, 0, 18, INK),
            group(*_hold(parts, ship, step), x=24),
        )
        ships.append(group(chip, x=x, y=y))
        x += across + 4
    is_sealed = player.is_ready if view.phase == Phase.ORDERS else view.bids.bidders[seat].committed
    credits = text(player.credits, 0, 0, 19, anchor="end", weight=900, fill=INK)
    mat = group(
        rect(1.5, 0, 297, y + 16, 10, fill=PAPER, stroke=GOLD if seat in scene.waiting else PAPER, width=3),
        draw.seat_token(seat, 18, 15, 11),
        label(scene.names[seat], 34, 15, 15, 112, weight=900),
        *[titled("Sealed", icon("padlock", 158, 14, 16, GAIN))] * is_sealed,
        text(f"score {view.score(seat) / view.score_unit:g}", 232, 16, 11.5, anchor="end", fill=FAINT),
        titled(
            f"Credits: {player.credits}",
            draw.piece(f"credits {seat} {player.credits}", 273, 15, credits, enters="pop"),
            icon("two-coins", 285, 15, 17, "#a87400"),
        ),
        *ships,
    )
    return mat, y + 16


def fleet_panel(scene: Scene[Table], parts: Components, picker: Picker) -> Panel:
    view, ships = scene.view, scene.view.players[scene.seat].ships
    handlings: dict[tuple[int, int], list[Move]] = {}
    for move in scene.moves:
        if isinstance(move, moves.Shift | moves.Swap):
            handlings.setdefault((move.ship, move.good), []).append(move)
        if isinstance(move, moves.Swap):
            handlings.setdefault((move.other, move.other_good), []).append(move)
    down, ready = 34 + _ROW_DOWN * len(ships), [kind for (kind,), _ in picker.options]
    shapes = []
    for place, ship in enumerate(ships):
        card, where = view.card_of(ship), view.settings.spaces[ship.space].name
        step = min(26, 136 / max(1, card.hold))
        row = [
            rect(6, 0, 288, 46, 9, fill=SHADE),
            picker.showing(rect(6, 0, 288, 46, 9, fill="#ffe39a", stroke=INK, width=1.5), ship=ship.kind),
            group(parts.ship_marker(ship.kind, scene.seat, 32), x=28, y=23, opacity=0.5 if ship.has_moved else 1),
            label(card.name, 51, 14, 14, 98, weight=900),
            label(f"{where} · speed {card.speed}", 51, 32, 11.5, 104, FAINT),
            group(*_hold(parts, ship, step), x=154, y=17 if card.special else 23),
            label(special_in_words(card), 156, 38, 10, 150, FAINT),
        ]
        if ship.kind in ready:
            words = f"Pick the {card.name} at {where}"
            row.append(picker.turner(rect(7, 1, 144, 44, 8), words, "ship", to=ship.kind))
        for good, units in enumerate(ship.cargo):
            outline = rect(154 + step * sum(ship.cargo[:good]), 3 if card.special else 9, step * units, 28, 8)
            row.append(scene.target(outline, *handlings.get((ship.kind, good), ())))
        shapes.append(group(*row, y=31 + _ROW_DOWN * place))
    note = "touch lit cargo to pass it over" * bool(handlings)
    return PANELS.panel(Area.FOCUS, "Your fleet", 300, down, *shapes, title="Your fleet", note=note)
