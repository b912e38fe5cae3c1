"""Reads a designer's own list of cards, and guesses which of its columns is each of a game's."""

from collections.abc import Sequence
from pathlib import Path
from typing import Final

from playbench.engine.board_games.vocabulary import word_columns
from playbench.engine.settings.keys import settings_of
from playbench.engine.settings.values import columns_of
from playbench.errors import BadInputError, unknown
from playbench.kit.names import nearest, plain_name
from playbench.kit.state.settings import Row, Settings
from playbench.kit.wording import singular
from playbench.sheets.cards import likeliest_grids
from playbench.sheets.cells import Doubtful, Grid, letters
from playbench.sheets.columns import Column, header_row, role_of
from playbench.sheets.reading import read_grids
from playbench.sheets.tables import is_summary
from playbench.web.document_types import OwnSheet

MOST_ROWS: Final = 1000
_MOST_NOTES: Final = 5
_OTHER_WORDS: Final = {
    "points": ("vp", "vps", "pts", "victory", "victory_point", "score"),
    "coins": ("gold", "money", "income"),
    "attack": ("atk", "power", "strength", "damage"),
    "life": ("hp", "health", "toughness", "defence", "defense"),
    "start": ("starting", "starter", "starting_deck"),
    "rank": ("value", "number"),
    "cost": ("mana",),
}


def sheets_for(group: type[Settings], table: str, path: Path) -> list[OwnSheet]:
    """The likeliest first."""
    tables = {setting.key: setting.row_class for setting in settings_of(group) if setting.row_class}
    if table not in tables:
        raise unknown("table", table, tables)
    notes: list[str] = []
    grids = likeliest_grids(path, read_grids(path, None, notes.append))
    grids.sort(key=lambda grid: plain_name(grid.name) != plain_name(table))
    grids[0].check(allows_strays=True)
    usable = [grid for grid in grids if not grid.fault and len(grid.rows) <= MOST_ROWS]
    if grids[0] not in usable:
        raise BadInputError(f"{grids[0].where} has more than the limit of {MOST_ROWS:,} rows.")
    sheets = [_sheet(grid, group, tables[table], [*notes]) for grid in usable]
    if not any(sheet["rows"] for sheet in sheets):
        raise BadInputError(f"{path} has a header but no rows.")
    return [sheet for sheet in sheets if sheet["rows"]]


def _sheet(grid: Grid, group: type[Settings], row_class: type[Row], notes: list[str]) -> OwnSheet:
    first, rows = header_row(grid), []
    for number, cells in grid.rows.items():
        if number <= first or (first and grid.repeats(number, first)) or cells[0].startswith(("# ", "//")):
            continue
        if number == max(grid.rows) and is_summary(next(filter(None, cells))):
            notes.append(f"Row {number} looks like a row of totals, and is left out.")
            continue
        if first:
            grid.check_width(number, first)
        notes += [f"Row {number}: {cell.reason}." for cell in cells if isinstance(cell, Doubtful)]
        rows.append([" ".join(cell.split()) for cell in cells])
    header = [" ".join(cell.split()) for cell in grid.rows.get(first, ())]
    width = max(map(len, (header, *rows)))
    header, *rows = (cells + [""] * (width - len(cells)) for cells in (header, *rows))
    columns = [Column(at, header[at], [row[at] for row in rows if row[at]]) for at in range(width)]
    return OwnSheet(
        name=grid.name,
        columns=[column.header or f"Column {letters(column.at)}" for column in columns],
        rows=rows,
        matches=_matches([column for column in columns if column.cells], group, row_class),
        notes=notes[:_MOST_NOTES],
    )


def _matches(columns: Sequence[Column], group: type[Settings], row_class: type[Row]) -> dict[str, int]:
    """By the same header, then by what a header suggests, and last by the cells."""
    fits, worded, found = columns_of(row_class), word_columns(row_class), dict[str, int]()
    vocabulary = getattr(group, "engine_vocabulary", None)

    def is_mostly(column: Column, key: str) -> bool:
        test = vocabulary.has_words_of if vocabulary and key in worded else fits[key]
        return 2 * sum(map(test, column.cells)) >= len(column.cells)

    def is_suggested(column: Column, key: str) -> bool:
        header, role = plain_name(column.header), role_of(key)
        is_alike = singular(header) in (singular(key), *_OTHER_WORDS.get(key, ())) or nearest(header, [key], 0.8)
        return bool(is_alike or (role and role == role_of(column.header) and "_" not in key)) and is_mostly(column, key)

    def is_likely(column: Column, key: str) -> bool:
        return {
            "title": not (column.has_numbers or column.has_images or column.has_prose),
            "quantity": column.is_probably_quantity,
            "image": column.has_images,
            "text": column.has_prose and is_mostly(column, key),
        }.get(role_of(key), False)

    for test in (lambda column, key: plain_name(column.header) == key, is_suggested, is_likely):
        for key in (key for key in fits if key not in found):
            for column in [one for one in columns if one.at not in found.values() and test(one, key)][:1]:
                found[key] = column.at
    return found
