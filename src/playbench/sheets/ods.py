"""The cells of an ODS workbook. It is read here since calamine gives an error as a blank, and has no limits."""

import re
from collections.abc import Iterator
from typing import Final
from xml.etree.ElementTree import Element, parse
from zipfile import ZipFile

from playbench.sheets.cells import MOST_COLUMNS, MOST_ROWS, Doubtful, Grid, as_date, tidy

_OFFICE, _TABLE, _TEXT, _STYLE = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "table", "text", "style")
)
_GAPS: Final = {f"{_TEXT}s": " ", f"{_TEXT}tab": " ", f"{_TEXT}line-break": "\n"}


def ods_grids(archive: ZipFile, source: str) -> list[Grid]:
    with archive.open("content.xml") as content:
        root = parse(content).getroot()
    hidden = {
        style.get(f"{_STYLE}name")
        for style in root.iter(f"{_STYLE}style")
        if any(part.get(f"{_TABLE}display") == "false" for part in style)
    }
    tables = root.iterfind(f".//{_OFFICE}spreadsheet/{_TABLE}table")
    return [_grid(table, source) for table in tables if table.get(f"{_TABLE}style-name", "") not in hidden]


def _grid(table: Element, source: str) -> Grid:
    name = table.get(f"{_TABLE}name") or "1"
    grid, number = Grid(f"{source}, sheet {name}", name), 1
    merged: dict[int, tuple[str, int]] = {}
    for row in table.iter(f"{_TABLE}table-row"):
        cells: list[str] = []
        for cell in row:
            text = _text(cell)
            if (rows := int(cell.get(f"{_TABLE}number-rows-spanned", 1))) > 1:
                merged[len(cells)] = text, number + rows
            repeats = int(cell.get(f"{_TABLE}number-columns-repeated", 1))
            cells += [text] * min(repeats, max(bool(text), MOST_COLUMNS - len(cells)))
        for column, (text, end) in merged.items() if any(cells) else ():
            if number < end and column < len(cells):
                cells[column] = text
        repeats = int(row.get(f"{_TABLE}number-rows-repeated", 1))
        for copy in range(min(repeats, MOST_ROWS + 1) if any(cells) else 0):
            grid.add(number + copy, cells)
        number += repeats
    return grid


def _words(element: Element) -> Iterator[str]:
    yield _GAPS.get(element.tag, element.text or "")
    for child in element:
        yield from _words(child)
        yield child.tail or ""


def _text(cell: Element) -> str:
    shown = tidy("\n".join("".join(_words(line)) for line in cell.iterfind(f"{_TEXT}p")))
    kind = cell.get(f"{_OFFICE}value-type")
    if isinstance(shown, Doubtful):
        return shown
    if kind in ("date", "time"):
        return as_date(shown or cell.get(f"{_OFFICE}{kind}-value", "?"))
    if kind == "boolean":
        return cell.get(f"{_OFFICE}boolean-value", shown).upper()
    if kind in ("float", "currency", "percentage"):
        value = float(cell.attrib[f"{_OFFICE}value"])
        is_shown_exactly = re.fullmatch(r"[+-]?\d+", shown) and int(shown) == value
        return shown if is_shown_exactly else f"{100 * value:.13g}%" if kind == "percentage" else f"{value:.15g}"
    if kind is None and f"{_TABLE}formula" in cell.attrib and cell.find(f"{_TEXT}p") is None:
        return Doubtful.of("?", "its formula has no saved value. Open the workbook, and save it again")
    return shown or tidy(cell.get(f"{_OFFICE}string-value", ""))
