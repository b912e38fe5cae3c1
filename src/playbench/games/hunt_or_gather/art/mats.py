"""Each player's mat: their standing, and what their two characters carry."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from math import ceil
from typing import Final

from playbench.kit import Area, Panel, Scene, draw
from playbench.kit.draw import Shape, badge, group, icon, icon_on_disc, labelled_rect, rect, text
from playbench.kit.layout import Block, grid

from ..rules import board, ending, moves
from ..rules.state import Phase, Table
from ..rules.tables import Role
from . import wording
from .colours import FAINT_INK, GOLD, INK, IVORY, PANELS, ROLE_COLOURS, SHADE
from .components import Components, parcel_mark
from .symbols import ROLE_ICONS, TRACK_NAMES

_ACROSS: Final = 260
_PER_LINE: Final = 5
_LINE_DOWN: Final = 36


def mat(scene: Scene[Table], components: Components, seat: int) -> Panel:
    view, name, player, trade = scene.view, scene.names[seat], scene.view.players[seat], moves.Trade(seat)
    hand, shapes, y = tuple(zip(player.hand.cards, player.hand.wear, strict=True)), [], 35.0
    for role, tiles in zip(Role, (player.animals, player.plants), strict=True):
        if view.settings.with_characters:
            words = wording.character(view.settings, view.character(player, role))
            shapes.append(text(words, 10, y + 7, 12, anchor="start", weight=700, fit=240, fill=ROLE_COLOURS[role]))
            y += 16
        row, down = _character(components, role, player.tracks[role], hand, tuple(player.parcels), tuple(tiles))
        target = scene.target(_row_outline(down), moves.Choose(role)) if seat == scene.seat else Shape()
        shapes.append(group(row, _crown(view, seat, role), target, y=y))
        y += down + 4
    if scene.allows(trade):
        button = 132, 3, 122, 29, 14
        shapes.append(labelled_rect("Offer a trade", *button, size=13, ink=INK, weight=700, fill=IVORY))
        shapes.append(scene.target(rect(*button), trade))
    paper = _paper(seat, name, _notes(scene, seat), seat in scene.waiting, y + 1)
    return Panel(Area.SEATS, f"{name}'s mat, seat {seat + 1}", _ACROSS, y + 1, group(paper, *shapes))


def _notes(scene: Scene[Table], seat: int) -> tuple[str, ...]:
    view, player, rules = scene.view, scene.view.players[seat], scene.view.settings.ending
    if view.phase == Phase.OPENING:
        return ("ready" if player.is_ready else "choosing",)
    standing = f"score {min(player.tracks)}"
    if rules.territory_bonus:
        standing += f" · territory {board.largest_group(view, seat)}"
    if seat != scene.seat:
        return (standing,)
    prize = f": +{ending.highest_marker(view, player.prediction)}" * rules.predicted_marker
    return standing, f"you predict {TRACK_NAMES[player.prediction]}{prize}"


def _crown(view: Table, seat: int, track: int) -> Shape:
    """On the marker that would earn the bonus if the game ended now."""
    tracks, bonus = view.players[seat].tracks, ending.highest_marker_bonus(view, seat)
    if not bonus or tracks[track] < max(tracks):
        return Shape()
    crown = icon_on_disc("crown", 73, 5, 9, INK, fill=GOLD)
    return draw.titled(f"The highest marker, which is worth {bonus} at the end", crown)


@lru_cache(maxsize=4096)
def _paper(seat: int, name: str, notes: tuple[str, ...], is_awaited: bool, down: float) -> Shape:
    top = 25 - 6.5 * len(notes)
    rows = (text(note, 250, top + 13 * n, 11.5, anchor="end", fit=126) for n, note in enumerate(notes))
    return PANELS.sheet(
        _ACROSS,
        down,
        draw.seat_token(seat, 19, 18, 12),
        text(name, 37, 18, 15, anchor="start", weight=900, fit=96, fill=INK),
        draw.titled("Score is the lower track; territory, the largest group of claims", group(*rows, fill=FAINT_INK)),
        rect(1.5, 1.5, _ACROSS - 3, down - 3, 11, fill="none", stroke=GOLD, width=3) if is_awaited else Shape(),
    )


def _row_outline(down: float) -> Shape:
    return rect(6, 0, _ACROSS - 12, down, 8)


@lru_cache(maxsize=4096)
def _character(
    components: Components,
    role: Role,
    points: int,
    hand: tuple[tuple[int, int], ...],
    parcels: tuple[int, ...],
    tiles: tuple[int, ...],
) -> Block:
    """It grows with what is carried."""
    cards = components.settings.cards
    items = [components.small_card(card, wear) for card, wear in sorted(hand) if cards[card].carrier == role]
    items += [_parcel(components, card) for card in parcels if cards[card].carrier != role]
    items += [group(components.tile(tile), scale=0.62) for tile in sorted(tiles)]
    if len(items) > _PER_LINE:
        items = list(_piled(items))
    down = _LINE_DOWN * max(1, ceil(len(items) / _PER_LINE))
    places = grid(items, _PER_LINE, 34.5, _LINE_DOWN, 96, _LINE_DOWN / 2)
    row = group(
        group(_row_outline(down), fill=SHADE),
        draw.titled(
            f"{TRACK_NAMES[role]}: {points}",
            icon(ROLE_ICONS[role], 22, 18, 23, ROLE_COLOURS[role]),
            text(points, 54, 18, 20, weight=900, fit=38, fill=ROLE_COLOURS[role]),
        ),
        *(group(item, x=x, y=y) for x, y, item in places),
    )
    return row, down


def _parcel(components: Components, card: int) -> Shape:
    row = components.settings.cards[card]
    title = f"A parcel for the {row.carrier.name.lower()}: {row.name}"
    wrapped = draw.overlay(group(components.small_card(card, 0), opacity=0.55), parcel_mark(9, 9, 8))
    return draw.titled(title, rect(-12, -16, 24, 32, 4, fill=SHADE), wrapped)


def _piled(items: list[Shape]) -> Iterator[Shape]:
    for item, count in Counter(items).items():
        yield group(item, badge(count, 11, -10, 10, INK)) if count > 1 else item
