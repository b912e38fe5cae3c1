"""The market track, the cards for sale, and each player's mat."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Final

from playbench.games.hunt_or_gather import board, moves
from playbench.games.hunt_or_gather.art_components import (
    CARD_ACROSS,
    FAINT_INK,
    GOLD,
    INK,
    ROLE_COLOURS,
    ROLE_ICONS,
    SHADE,
    TRACK_NAMES,
    Components,
    card_outline,
    heading,
    icon,
    sheet,
)
from playbench.games.hunt_or_gather.state import Phase, Table
from playbench.games.hunt_or_gather.tables import Role
from playbench.kit import NOTHING, Area, Panel, Scene, draw
from playbench.kit.draw import Shape, group, rect, text

_SUPPLY_DOWN: Final = 130
_MAT_ACROSS: Final = 260
_MAT_DOWN: Final = 116


def market(scene: Scene[Table], components: Components) -> Panel:
    view, step = scene.view, 72
    across = max(374, 12 + step * len(view.market.order))
    left = (across - step * (len(view.market.order) - 1)) / 2
    if view.turns_to_go == NOTHING:
        progress = f"Round {view.round} · {len(view.stack)} tiles to draw"
    else:
        progress = "Game over" if view.over else "Last turns"
    shapes = [
        sheet(across, _SUPPLY_DOWN),
        heading("Market: points a unit", 12, 16, 170),
        text(progress, across - 12, 16, 12.5, anchor="end", fill=FAINT_INK),
    ]
    for position in range(len(view.market.order)):
        x = left + step * position
        shapes += [
            rect(x - 33, 31, 66, 92, 9, fill=SHADE),
            text(position + 1, x, 45, 19, weight=900, fill=INK),
        ]
    for position, good in enumerate(view.market.order):
        name = view.settings.goods[good]
        token = draw.titled(
            f"A unit of {name} sells for {position + 1}",
            components.good_token(good),
            text(name, 0, 32, 13, fit=62, fill=INK),
        )
        shapes.append(draw.piece(f"good {good}", left + step * position, 80, token))
    return Panel(Area.SUPPLY, "The market", across, _SUPPLY_DOWN, group(*shapes))


def cards_for_sale(scene: Scene[Table], components: Components) -> Panel:
    view, step = scene.view, CARD_ACROSS + 6
    equipment = view.settings.equipment
    across = max(374, 14 + step * equipment.for_sale)
    shapes = [
        sheet(across, _SUPPLY_DOWN),
        heading(f"For sale in the village, at {equipment.price} points", 12, 16, 290),
    ]
    for place in range(equipment.for_sale):
        x, y = 7 + step * (place + 0.5), 77
        shapes.append(group(card_outline(x, y), fill=SHADE))
        if place < len(view.for_sale):
            card = view.for_sale[place]
            key = f"sale {card} {view.for_sale[:place].count(card)}"
            shapes.append(draw.piece(key, x, y, components.card(card), enters="flip"))
            shapes.append(scene.target(card_outline(x, y), moves.Buy(card)))
    return Panel(Area.SUPPLY, "Equipment for sale", across, _SUPPLY_DOWN, group(*shapes))


def mat(scene: Scene[Table], components: Components, seat: int) -> Panel:
    name, player, trade = scene.names[seat], scene.view.players[seat], moves.Trade(seat)
    hand = tuple(zip(player.hand.cards, player.hand.wear, strict=True))
    shapes = [
        _heading_of_mat(seat, name, _notes(scene, seat), seat in scene.waiting),
        _character(components, Role.HUNTER, player.tracks[Role.HUNTER], hand, tuple(player.animals)),
        _character(components, Role.GATHERER, player.tracks[Role.GATHERER], hand, tuple(player.plants)),
    ]
    if seat == scene.seat:
        shapes += [scene.target(_row_outline(role), moves.Choose(role)) for role in Role]
    if scene.allows(trade):
        shapes += [
            rect(138, 3, 116, 29, 14, fill="#fffaf0"),
            text("Offer a trade", 196, 18, 13, fill=INK),
            scene.target(rect(138, 3, 116, 29, 14), trade),
        ]
    return Panel(Area.SEATS, f"{name}'s mat, seat {seat + 1}", _MAT_ACROSS, _MAT_DOWN, group(*shapes))


def _notes(scene: Scene[Table], seat: int) -> tuple[str, ...]:
    view, player = scene.view, scene.view.players[seat]
    if view.phase == Phase.OPENING:
        return ("ready" if player.is_ready else "choosing",)
    standing = f"score {min(player.tracks)} · territory {board.largest_group(view, seat)}"
    return (standing, f"you predict {TRACK_NAMES[player.prediction]}") if seat == scene.seat else (standing,)


@lru_cache(maxsize=4096)
def _heading_of_mat(seat: int, name: str, notes: tuple[str, ...], is_awaited: bool) -> Shape:
    top = 25 - 6.5 * len(notes)
    rows = (text(note, 250, top + 13 * n, 11.5, anchor="end", fit=120) for n, note in enumerate(notes))
    return group(
        sheet(_MAT_ACROSS, _MAT_DOWN),
        draw.seat_token(seat, 19, 18, 12),
        text(name, 37, 18, 15, anchor="start", weight=900, fit=96, fill=INK),
        draw.titled("The lower track, and the largest group of claims", group(*rows, fill=FAINT_INK)),
        rect(1.5, 1.5, _MAT_ACROSS - 3, _MAT_DOWN - 3, 11, fill="none", stroke=GOLD, width=3)
        if is_awaited
        else Shape(),
    )


def _row_outline(role: Role) -> Shape:
    return rect(6, 35 + 40 * role, _MAT_ACROSS - 12, 36, 8)


@lru_cache(maxsize=4096)
def _character(
    components: Components, role: Role, points: int, hand: tuple[tuple[int, int], ...], tiles: tuple[int, ...]
) -> Shape:
    y, cards = 53 + 40 * role, components.settings.cards
    things = [components.small_card(card, wear) for card, wear in hand if cards[card].carrier == role]
    things += [group(components.tile(tile), scale=0.62) for tile in tiles]
    return group(
        group(_row_outline(role), fill=SHADE),
        draw.titled(
            f"{TRACK_NAMES[role]}: {points}",
            icon(ROLE_ICONS[role], 22, y, 23, ROLE_COLOURS[role]),
            text(points, 52, y, 20, weight=900, fit=34, fill=ROLE_COLOURS[role]),
        ),
        *_in_a_row(things, 88, y, 150),
    )


def _in_a_row(things: Sequence[Shape], x: float, y: float, room: float) -> Iterator[Shape]:
    """They overlap when there are many."""
    step = min(32, room / max(1, len(things) - 1))
    return (group(thing, x=x + step * n, y=y) for n, thing in enumerate(things))
