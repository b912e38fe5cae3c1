"""The player aid: the numbers on one side, and the rules in brief on the other."""

from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

from playbench.kit import paper, per_cent
from playbench.kit.draw import Shape, group, rect, text, text_box
from playbench.kit.paper import Component, Side, band

from ..art.colours import BARK, DANGER, FAINT_INK, GOOD, INK, IVORY, PAPER, ROLE_COLOURS
from ..art.components import Components
from ..art.symbols import ROLE_ICONS, icon, icon_for
from ..rules.settings import HuntSettings
from ..rules.tables import FIRST_PLANT, HIDE, MEAT, Role
from .rule_summary import in_brief

_OUTLINE: Final = paper.rectangle(3.5 * paper.INCH, 5 * paper.INCH)
_ROOM: Final = _OUTLINE.across - 9
_LEFT: Final = -_ROOM / 2
_TOP: Final = 12.5 - _OUTLINE.down / 2
_DOWN: Final = _OUTLINE.down - 12.5 - 4
_NAMES: Final = 23
_GAP: Final = 1.6
_LETTERS_IN_A_LINE: Final = 60


class _Row(NamedTuple):
    picture: Shape
    """One unit across."""
    name: str
    cells: Sequence[str | int]


class _Table(NamedTuple):
    colour: str
    title: str
    columns: Sequence[tuple[str, float]]
    """Each with its share of the width."""
    rows: Sequence[_Row]


def player_aid(settings: HuntSettings, players: int) -> Component:
    tables = [table for table in _tables(settings) if table.rows]
    face = Side(group(_band("the numbers"), *_numbers(tables), _key(settings)), IVORY)
    back = Side(group(_band("how to play"), *_rules(settings)), IVORY)
    note = "keep your hunter's cards and tiles to the left of yours, and your gatherer's to the right."
    return Component("player aids", "player aid", _OUTLINE, face, back, players, note=note)


def _band(about: str) -> Shape:
    title = text("Hunt or Gather", _LEFT, 6.2, 4.8, anchor="start", weight=900, fill="#fff")
    return band(_OUTLINE, 10.5, BARK, title, text(about, -_LEFT, 6.7, 3.2, anchor="end", fill=PAPER))


def _tables(settings: HuntSettings) -> Iterator[_Table]:
    art, hunt = Components(settings), ROLE_COLOURS[Role.HUNTER]
    animals = []
    for kind in settings.tile_kinds:
        if kind.is_animal and kind.count:
            danger = "both" if kind.attacks_gatherers and settings.danger.gatherers_die else "hunter"
            cells = kind.count, kind.to_hit, kind.life, kind.meat, kind.hide, danger * kind.deadly
            animals.append(_Row(icon(icon_for(kind.name, "paw-print"), 0, 0, 1, INK), kind.name, cells))
    meat, hide = (settings.goods[good].removesuffix(" game") for good in (MEAT, HIDE))
    columns = [("tiles", 7), ("to hit", 8), ("life", 7), (meat, 8), (hide, 8), ("attacks", 11)]
    yield _Table(hunt, "Animals", columns, animals)
    missing = {card.name.casefold() for card in settings.cards if not card.count}
    weapons = [
        _Row(
            icon(icon_for(row.name, "stone-axe"), 0, 0, 1, hunt),
            row.name,
            (" + ".join(filter(None, (row.card, row.launcher))), f"{row.bonus:+d}", row.damage, row.range or ""),
        )
        for row in settings.weapons
        if (row.launcher or row.card).casefold() not in missing
    ]
    yield _Table(hunt, "Weapons", [("cards", 20), ("to hit", 9), ("damage", 11), ("range", 9)], weapons)
    plants = [
        _Row(art.good_icon(good, 0, 0, 1), plant.name, (plant.ones, plant.twos, plant.threes))
        for good, plant in enumerate(settings.plants, FIRST_PLANT)
    ]
    yield _Table(GOOD, "Plants", [("tiles of 1", 1), ("tiles of 2", 1), ("tiles of 3", 1)], plants)
    rolls = range(8, 15)
    chances = _Row(Shape(), "chance", [per_cent(settings.chance_of_rolling(roll)) for roll in rolls])
    yield _Table(BARK, "Three dice", [(f"{roll}+", 1) for roll in rolls], [chances])


def _numbers(tables: Sequence[_Table]) -> Iterator[Shape]:
    step = min(5.2, (_DOWN - 4 - _GAP * len(tables)) / sum(1 + len(table.rows) for table in tables))
    size, y = min(3, 0.78 * step), _TOP
    for table in tables:
        yield rect(_LEFT, y, _ROOM, step, 1, fill=table.colour)
        yield text(table.title, _LEFT + 1.2, y + step / 2, size, anchor="start", weight=900, fill="#fff")
        yield group(*_cells(table, [title for title, _ in table.columns], y, step, min(size, 2.5)), fill="#fff")
        for number, row in enumerate(table.rows):
            y += step
            if number % 2:
                yield rect(_LEFT, y, _ROOM, step, fill=PAPER)
            yield group(row.picture, x=_LEFT + 3, y=y + step / 2, scale=0.85 * step)
            yield text_box(row.name, _LEFT + 6, y, _NAMES - 6, step, size, anchor="start", weight=900, fill=INK)
            yield group(*_cells(table, row.cells, y, step, size), fill=INK)
        y += step + _GAP


def _cells(table: _Table, cells: Sequence[str | int], y: float, down: float, size: float) -> Iterator[Shape]:
    x, unit = _LEFT + _NAMES, (_ROOM - _NAMES) / sum(share for _, share in table.columns)
    for cell, (_, share) in zip(cells, table.columns, strict=True):
        yield text_box(cell, x + 0.3, y, unit * share - 0.6, down, size, weight=700)
        x += unit * share


def _key(settings: HuntSettings) -> Shape:
    """To the signs on an animal's tile."""
    signs = [("crosshair", INK, "to hit", 14), ("hearts", DANGER, "life", 11), ("death-skull", DANGER, "deadly", 16)]
    signs += [(ROLE_ICONS[Role.GATHERER], DANGER, "to gatherers too", 0)] * settings.danger.gatherers_die
    x, y = _LEFT + 14, _TOP + _DOWN - 1.8
    shapes = [text("On a tile:", _LEFT, y, 2.5, anchor="start")]
    for name, colour, words, across in signs:
        shapes += [icon(name, x + 1.5, y, 3.2, colour), text(words, x + 3.8, y, 2.5, anchor="start")]
        x += across
    return group(*shapes, fill=FAINT_INK)


def _rules(settings: HuntSettings) -> Iterator[Shape]:
    """Each section gets room in proportion to its length, so that all come out at about one size."""
    sections, heading = in_brief(settings), 4.4
    lines = [len(words) / _LETTERS_IN_A_LINE + 0.8 for _, _, words in sections]
    step, y = min(3.7, (_DOWN - heading * len(sections)) / sum(lines)), _TOP - 0.5
    for (picture, title, words), count in zip(sections, lines, strict=True):
        colour = ROLE_COLOURS[ROLE_ICONS.index(picture)] if picture in ROLE_ICONS else BARK
        yield icon(picture, _LEFT + 1.8, y + 2.3, 3.6, colour)
        yield text(title, _LEFT + 4.8, y + 2.4, 3.2, anchor="start", weight=900, fill=colour)
        size = min(2.7, step / 1.25)
        yield text_box(words, _LEFT, y + heading, _ROOM, step * count, size, anchor="start", from_top=True, fill=INK)
        y += heading + step * count
