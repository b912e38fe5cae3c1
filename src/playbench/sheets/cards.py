"""Anyone's list of cards, from a spreadsheet."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Final

from playbench.errors import BadInputError
from playbench.kit.names import plain_name, suggestion
from playbench.kit.wording import listed
from playbench.sheets.cells import NO_VALUE, Doubtful, Grid, as_shown
from playbench.sheets.columns import (
    ROLES,
    Column,
    assign_roles,
    header_row,
    in_words,
    known_headers,
    role_of,
    usual_width,
)
from playbench.sheets.reading import read_grids
from playbench.sheets.tables import is_summary

MOST_COPIES: Final = 1000

_QUANTITY: Final = re.compile(r"'?[x\u00d7+]? ?(\d{1,9})(?:[.,]0{1,2})? ?[x\u00d7]?", re.IGNORECASE)
_PUT_TOGETHER: Final = ("quantity", "details", "text", "cost")
_NO_DECK: Final = re.compile(
    r"\b(notes?|summary|totals|stats|legend|key|readme|instructions|change ?log|to ?do|ideas|old|backup|archive|cut"
    r"|copy)\b",
    re.IGNORECASE,
)
Say = Callable[[str], None]


@dataclass(frozen=True)
class Card:
    row: int
    count: int = 1
    title: str = ""
    text: str = ""
    type: str = ""
    cost: str = ""
    details: Sequence[str] = ()
    image: str = ""
    face: str = ""
    """An image that fills it."""
    back: str = ""
    flavour: str = ""
    rank: str = ""
    icon: str = ""
    colour: str = ""
    layout: str = ""
    theme: str = ""
    template: str = ""
    deck: str = ""
    """Its worksheet or its table, where there are several."""
    fields: Mapping[str, str] = field(default_factory=dict, compare=False)
    """For a template: its cells, by the plain names of their columns and of their roles."""

    @property
    def where(self) -> str:
        return f"{self.deck}, row {self.row}" if self.deck else f"Row {self.row}"

    @property
    def label(self) -> str:
        return " ".join(self.title.split())[:60] or f"row {self.row}"


@dataclass(frozen=True)
class Hints:
    """What the user has said about the file. The rest is guessed."""

    encoding: str | None = None
    worksheet: str | None = None
    header: int | None = None
    columns: Mapping[str, str] = field(default_factory=dict)


def read_cards(path: Path, hints: Hints, say: Say, warn: Say) -> list[Card]:
    """Each worksheet that is a list of cards is a deck."""
    grids = _choose_grids(path, read_grids(path, hints.encoding, warn), hints.worksheet, say)
    if len(grids) == 1:
        return _read_deck(grids[0], hints, say, warn)
    cards = []
    for grid in grids:
        say(f"The sheet {grid.name!r}:")
        try:
            deck = _read_deck(grid, hints, say, lambda words, name=grid.name: warn(f"{name}: {words}"))  # type: ignore[misc]
        except BadInputError as error:
            raise BadInputError(f"{error} To print one sheet alone, add --worksheet.") from error
        cards += [replace(card, deck=grid.name) for card in deck]
    return cards


def _read_deck(grid: Grid, hints: Hints, say: Say, warn: Say) -> list[Card]:
    grid.check(allows_strays=True)
    header = header_row(grid) if hints.header is None else hints.header
    if header and header not in grid.rows:
        raise BadInputError(f"--header: row {header} of {grid.where} is blank.")
    headers = [" ".join(cell.split()) for cell in grid.rows.get(header, ())]
    rows = _rows_of_cards(grid, header, say)
    width = max(map(len, (headers, *rows.values())))
    rows = {number: cells + [""] * (width - len(cells)) for number, cells in rows.items()}
    columns = [
        Column(at, headers[at] if at < len(headers) else "", [cells[at] for cells in rows.values() if cells[at]])
        for at in range(width)
    ]
    roles = assign_roles(grid.where, columns, hints.columns)
    _explain(header, columns, roles, say)
    if header > min(grid.rows):
        say("The rows above the header are not printed. If they are cards, add --header 0.")
    used = [column for group in roles.values() for column in group]
    strays = [column for column in columns if header and column.cells and not column.header and column not in used]
    for number in sorted({*grid.too_wide, *(row for row in rows for one in strays if rows[row][one.at])})[:10]:
        warn(f"Row {number} has a cell under no header, which is not printed.")
    cards = [
        _card(grid.where, number, cells, columns, roles, warn)
        for number, cells in rows.items()
        if any(cells[column.at] for column in used)
    ]
    return _wanted(grid.where, cards, warn)


def likeliest_grids(path: Path, grids: Sequence[Grid]) -> list[Grid]:
    """Those that list cards, and then a workbook's other sheets."""
    chosen = _choose_grids(path, grids, None, lambda _: None)
    return chosen + [grid for grid in grids if grid.name and grid.rows and not any(grid is one for one in chosen)]


def _choose_grids(path: Path, grids: Sequence[Grid], worksheet: str | None, say: Say) -> list[Grid]:
    grids = [grid for grid in grids if grid.rows or grid.fault or grid.is_hidden]
    if not grids:
        raise BadInputError(f"{path} is empty.")
    if worksheet is not None:
        for grid in grids:
            if plain_name(grid.name) == plain_name(worksheet):
                return [grid]
        hint = suggestion(worksheet, (grid.name for grid in grids if grid.name))
        raise BadInputError(f"--worksheet: {path} has no sheet {worksheet[:40]!r}. {hint}")
    grids = [grid for grid in grids if not grid.is_hidden] or grids[:1]
    if not grids[0].name:
        return [max(grids, key=_likeness_to_a_table)]
    best = max(grids, key=lambda grid: min(2, known_headers(grid)[0]))
    chosen = [grid for grid in grids if grid is best or _is_a_deck(grid)]
    if others := [repr(grid.name) for grid in grids if not any(grid is one for one in chosen)]:
        say(f"Reading {listed([repr(grid.name) for grid in chosen])}. For {' or '.join(others)}, add --worksheet.")
    return chosen


def _is_a_deck(grid: Grid) -> bool:
    """It names its cards, and is not called something like Notes."""
    count, header = known_headers(grid)
    is_named = count > 0 and "title" in map(role_of, grid.rows[header]) and max(grid.rows) > header
    return is_named and not _NO_DECK.search(grid.name)


def _likeness_to_a_table(grid: Grid) -> tuple[object, ...]:
    share, width = usual_width(grid)
    return known_headers(grid)[0], not grid.fault, share * (share >= 0.6), width if share >= 0.6 else -width


def _rows_of_cards(grid: Grid, header: int, say: Say) -> dict[int, list[str]]:
    rows = {}
    for number, cells in grid.rows.items():
        if number <= header or (header and grid.repeats(number, header)):
            continue
        if cells[0].startswith(("# ", "//")):
            say(f"Row {number} is taken for a comment.")
            continue
        if header:
            grid.check_width(number, header)
        rows[number] = cells
    if not rows:
        raise BadInputError(f"{grid.where} has a header but no cards. If that row is a card, add --header 0.")
    return rows


def _explain(header: int, columns: Sequence[Column], roles: Mapping[str, Sequence[Column]], say: Say) -> None:
    say(f"The header is row {header}." if header else "No row looks like a header. If one is, add --header ROW.")
    used = {column.at for group in roles.values() for column in group}
    left_out = [column for column in columns if column.cells and column.at not in used]
    for role, group in {**roles, "left out": left_out}.items():
        if group:
            say(f"  {role}: {', '.join(map(str, group))}")
    if "quantity" not in roles:
        maybe = " or ".join(str(column) for column in columns if column.may_be_quantity)
        say("There is no quantity, so each row is printed once." + f" Could it be {maybe}?" * bool(maybe))
    say("To change a guess, add --column ROLE=COLUMN, or ROLE=none.")


def _card(
    where: str,
    number: int,
    cells: Sequence[str],
    columns: Sequence[Column],
    roles: Mapping[str, Sequence[Column]],
    warn: Say,
) -> Card:
    def values(role: str) -> list[tuple[Column, str]]:
        found = [(column, cells[column.at]) for column in roles.get(role, ()) if cells[column.at]]
        for column, cell in found:
            if isinstance(cell, Doubtful) and (role == "quantity" or cell is NO_VALUE):
                raise BadInputError(f"{where}, row {number}, {column}: {cell.reason}.")
            if isinstance(cell, Doubtful):
                warn(f"Row {number}, {column}: {cell.reason}.")
            elif role == "text" and "\\n" in cell:
                warn(f"Row {number}, {column}: codes such as \\n are printed as typed. Start a new line in the cell.")
        return found if role == "quantity" else [(column, as_shown(cell)) for column, cell in found]

    count = 1
    for column, cell in values("quantity"):
        if not (found := _QUANTITY.fullmatch(cell)) or (count := int(found[1])) > MOST_COPIES:
            raise BadInputError(
                f"{where}, row {number}, {column}: the quantity {cell[:40]!r} must be a whole number from 0 to "
                f"{MOST_COPIES}."
            )
    details = [f"{in_words(column.header)}: {cell}" if column.header else cell for column, cell in values("details")]
    texts = {role: "\n".join(cell for _, cell in values(role)) for role in ROLES if role not in _PUT_TOGETHER}
    texts["text"] = "\n".join(_under_its_header(column, cell, roles["text"]) for column, cell in values("text"))
    texts["cost"] = " + ".join(_price(column, cell, roles["cost"]) for column, cell in values("cost"))
    if texts["colour"] and not (texts["type"] or texts["colour"].startswith("#")):
        texts["type"] = texts["colour"]  # colour is never the only signal
    fields = texts | {plain_name(column.header): as_shown(cells[column.at]) for column in columns if column.header}
    return Card(number, count, details=tuple(details), fields=fields, **texts)


def _under_its_header(column: Column, cell: str, texts: Sequence[Column]) -> str:
    is_plain = (
        len(texts) == 1
        or not column.header
        or (role_of(column.header) == "text" and len(in_words(column.header).split()) == 1)
    )
    return cell if is_plain else f"**{in_words(column.header)}**\n{cell}"


def _price(column: Column, cell: str, costs: Sequence[Column]) -> str:
    """Of several, each says what it is paid in."""
    goods = " ".join(word for word in in_words(column.header).split() if role_of(word) != "cost")
    return f"{cell} {goods}".strip() if len(costs) > 1 else cell


def _without_totals(cards: Sequence[Card], warn: Say) -> Iterator[Card]:
    """A card may be called Total War or Average, so the quantity or the place must agree with the words."""
    total = section = 0
    for card in cards:
        words = " ".join(filter(None, (card.title, card.type, card.text)))
        is_sum = card.count > 1 and card.count in (total, section)
        is_last = total > 0 and card is cards[-1]
        is_named = (is_summary(words) and is_last) or (is_sum and any(map(is_summary, words.split())))
        is_bare = not (card.image or card.face or (card.title and (card.text or card.type)))
        if is_bare and (is_named or (is_sum and not words)):
            warn(f"Row {card.row} looks like a row of totals, and is not printed.")
            section = 0
        else:
            total, section = total + card.count, section + card.count
            yield card


def _wanted(where: str, cards: list[Card], warn: Say) -> list[Card]:
    cards = list(_without_totals(cards, warn))
    if zeros := [str(card.row) for card in cards if not card.count]:
        warn(f"A quantity of 0 prints nothing: row {', '.join(zeros[:10])}{' and more' * (len(zeros) > 10)}.")
    bare = [card for card in cards if card == Card(card.row, title=card.title)]
    for card in bare if 2 * len(bare) < len(cards) else ():
        warn(f"Row {card.row} has only a title, and is printed as a card: {card.label!r}. If it is a note, remove it.")
    if not any(card.count for card in cards):
        raise BadInputError(f"{where} has no cards to print.")
    return [card for card in cards if card.count]
