"""The cells of an ODS workbook.

calamine gives no merged cells and no numbers as they are shown, and a few repeated rows make it abort the process.
"""

from collections.abc import Iterator
from typing import Final
from xml.etree.ElementTree import Element, parse
from zipfile import ZipFile

from playbench.sheets.cells import MOST_COLUMNS, MOST_ROWS, NO_VALUE, Grid, Number, as_date, as_error, tidy

_OFFICE, _TABLE, _TEXT, _STYLE = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "table", "text", "style")
)
_CALC: Final = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"
_GAPS: Final = {f"{_TEXT}s": " ", f"{_TEXT}tab": " ", f"{_TEXT}line-break": "\n"}


def ods_grids(archive: ZipFile, source: str) -> Iterator[Grid]:
    with archive.open("content.xml") as content:
        root = parse(content).getroot()
    hidden = {
        style.get(f"{_STYLE}name")
        for style in root.iter(f"{_STYLE}style")
        if any(part.get(f"{_TABLE}display") == "false" for part in style)
    }
    for table in root.iterfind(f".//{_OFFICE}spreadsheet/{_TABLE}table"):
        name = table.get(f"{_TABLE}name") or "1"
        grid = Grid(f"{source}, sheet {name}", name, is_hidden=table.get(f"{_TABLE}style-name", "") in hidden)
        if not grid.is_hidden:
            _read_sheet(grid, table)
        yield grid


def _read_sheet(grid: Grid, table: Element) -> None:
    number = 1
    merged: dict[int, tuple[str, int]] = {}
    """By column, a cell that is merged down several rows, and the first row below it."""
    for row in table.iter(f"{_TABLE}table-row"):
        texts, at = dict[int, str](), 0
        for cell in row:
            repeats = int(cell.get(f"{_TABLE}number-columns-repeated", 1))
            if text := _text(cell):
                texts |= dict.fromkeys(range(min(at, MOST_COLUMNS), min(at + repeats, MOST_COLUMNS + 1)), text)
                if (rows := int(cell.get(f"{_TABLE}number-rows-spanned", 1))) > 1 and at < MOST_COLUMNS:
                    merged[at] = text, number + rows
            at += repeats
        repeats = int(row.get(f"{_TABLE}number-rows-repeated", 1))
        if texts:
            texts |= {column: text for column, (text, end) in merged.items() if number < end}
            cells = [texts.get(column, "") for column in range(max(texts) + 1)]
            for copy in range(min(repeats, MOST_ROWS + 1)):
                grid.add(number + copy, cells)
        number += repeats


def _words(element: Element) -> Iterator[str]:
    yield _GAPS.get(element.tag, element.text or "")
    for child in element:
        yield from _words(child)
        yield child.tail or ""


def _text(cell: Element) -> str:
    shown = tidy("\n".join("".join(_words(line)) for line in cell.iterfind(f"{_TEXT}p")))
    kind = cell.get(f"{_OFFICE}value-type")
    if cell.get(f"{_CALC}value-type") == "error":
        return as_error(shown)
    if kind in ("date", "time"):
        return as_date(shown or cell.get(f"{_OFFICE}{kind}-value", "?"))
    if kind == "boolean":
        return cell.get(f"{_OFFICE}boolean-value", shown).upper()
    if kind in ("float", "currency", "percentage"):
        value = float(cell.attrib[f"{_OFFICE}value"])
        return Number.of(value, shown or f"{value:.15g}")
    if kind is None and f"{_TABLE}formula" in cell.attrib and cell.find(f"{_TEXT}p") is None:
        return NO_VALUE
    return shown or tidy(cell.get(f"{_OFFICE}string-value", ""))
