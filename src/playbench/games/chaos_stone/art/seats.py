"""Every seat's faction, purse and place on the victory track."""

from collections.abc import Iterator
from functools import lru_cache

from playbench.kit import Area, Panel, Scene, counted, draw
from playbench.kit.draw import Shape, group, path, rect, text

from ..rules.hexes import has
from ..rules.income import holds_nexus, income
from ..rules.state import Table
from .colours import FAINT_INK, GOLD, INK, PANELS, SHADE, faction_colour
from .components import counter, crate, gem
from .panel_parts import ACROSS, heading

_TRACK_START, _TRACK_LENGTH = 48, 196


@lru_cache(maxsize=64)
def _track(points: int) -> Shape:
    notches = "".join(f"M{_TRACK_START + _TRACK_LENGTH * n / points:.1f} 37v6" for n in range(1, points))
    return group(rect(_TRACK_START, 37, _TRACK_LENGTH, 6, 3, fill=SHADE), path(notches, stroke="#fff", width=1))


def _purse(view: Table, seat: int) -> Iterator[Shape]:
    player, faction, earned = view.players[seat], view.faction(seat), income(view, seat)
    yield draw.titled(
        f"{counted(player.stones, 'stone')} of at most {view.most_stones()}, and an income of {earned}",
        gem(54, 26, 13),
        text(player.stones, 63, 26, 13, anchor="start", weight=900, fill=INK),
        text(f"+{earned}", 82, 26, 11, anchor="start", fill=FAINT_INK),
    )
    if faction.merit:
        yield text(f"{player.merit} {faction.merit}", 108, 26, 11, anchor="start", fit=125, fill=INK)
    if faction.supply_tokens:
        amount = text(player.supply, 225, 26, 11, anchor="start")
        yield draw.titled(f"{player.supply} supply", crate(216, 26, 13), amount)


def _seat(scene: Scene[Table], seat: int) -> Shape:
    view = scene.view
    player, faction, goal = view.players[seat], view.faction(seat), view.settings.victory.points
    known = [view.settings.technologies[one].name for one in view.roster(seat).technologies if has(view.known, one)]
    reached = _TRACK_LENGTH * min(1, player.points / goal)
    standing = "out" if player.is_out else "on Nexus" if holds_nexus(view, seat) else f"of {goal}"
    return group(
        rect(4, 0, ACROSS - 8, 48, 8, fill=GOLD, opacity=0.35) if seat in scene.waiting else Shape(),
        draw.titled(
            f"{faction.title}. Technologies: {', '.join(known) or 'none'}.",
            group(counter(seat, faction.name), x=25, y=23, scale=0.85),
        ),
        heading(scene.names[seat], 48, 10, 122),
        text(faction.name, 244, 10, 11.5, anchor="end", weight=900, fit=74, fill=faction_colour(faction.name)),
        *_purse(view, seat),
        _track(goal),
        rect(_TRACK_START, 37, round(reached, 1), 6, 3, fill=draw.seat_colour(seat)),
        draw.piece(f"tracker {seat}", round(_TRACK_START + reached, 1), 40, draw.seat_token(seat, 0, 0, 6)),
        text(player.points, 273, 18, 23, weight=900, fill=INK),
        text(standing, 273, 37, 9.5, fill=FAINT_INK),
        opacity=0.5 if player.is_out else 1,
    )


def panel(scene: Scene[Table]) -> Panel:
    seats = [(_seat(scene, seat), 49) for seat in range(scene.view.seat_count)]
    return PANELS.column(Area.SEATS, "The factions and the victory track", ACROSS, seats)
