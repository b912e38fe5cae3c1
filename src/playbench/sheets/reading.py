"""The one reader of tables: CSV, TSV, XLSX and ODS."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import Final

from playbench.errors import BadInputError
from playbench.sheets.cells import MOST_COLUMNS, Grid, tidy
from playbench.sheets.text import ZIP, decode_text, read_bytes

MOST_BYTES: Final = 20 * 2**20
MOST_LINES: Final = 1_100_000
"""Blank ones too: a spreadsheet may save all of its million rows."""
LONGEST_ROW: Final = 2 * 2**20
_SEPARATORS: Final = ",;\t|"
_DECLARED_SEPARATOR: Final = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)
_CODE_FENCE: Final = re.compile(r"\A```\w*$|^```\s*\Z", re.MULTILINE)


def read_grids(path: Path, encoding: str | None = None, say: Callable[[str], None] | None = None) -> list[Grid]:
    """A workbook's sheets, or a text file as each separator would split it. The caller knows which is wanted.

    An old encoding is guessed only if there is a way to `say` so.
    """
    content = read_bytes(path, MOST_BYTES)
    if content.startswith(ZIP):
        from playbench.sheets.workbooks import read_workbook  # slow to load, and seldom needed

        return read_workbook(content, str(path), say)
    text = decode_text(content, str(path), encoding, say)
    if text.count("\n") > MOST_LINES:
        raise BadInputError(f"{path} has more than the limit of {MOST_LINES:,} lines.")
    if text.startswith("```"):  # copied from a chat or a wiki
        text = _CODE_FENCE.sub("", text)
    if declared := _DECLARED_SEPARATOR.match(text):
        return [_split(str(path), text[declared.end() :], declared[1])]
    return [_split(str(path), text, separator) for separator in _SEPARATORS if separator in text or separator == ","]


def _split(where: str, text: str, separator: str) -> Grid:
    grid = Grid(where)
    try:
        for number, row in enumerate(_rows(text, separator), start=1):
            if any(row):
                beyond = filter(None, islice(row, MOST_COLUMNS, None))
                grid.add(number, [*(cell and tidy(cell) for cell in row[:MOST_COLUMNS]), *islice(beyond, 1)])
    except csv.Error as error:
        grid.fault = f"{where} is not a readable table: {error}."
    except BadInputError as error:  # with the right separator, some of these lines may be inside cells
        grid.fault = str(error)
    grid.fault = grid.fault or _stray_quote(where, text, separator)
    return grid


def _rows(text: str, separator: str, *, strict: bool = False) -> Iterator[list[str]]:
    """The parser makes a whole row at once, so it is never given too long a one."""
    length = 0

    def lines() -> Iterator[str]:
        nonlocal length
        for line in io.StringIO(text):
            if (length := length + len(line)) > LONGEST_ROW:
                raise csv.Error(f"a row is longer than the limit of {LONGEST_ROW >> 20} MB")
            yield line

    for row in csv.reader(lines(), delimiter=separator, skipinitialspace=True, strict=strict):
        length = 0
        yield row


def _stray_quote(where: str, text: str, separator: str) -> str:
    """A quote that is never closed swallows the rows after it, and a lenient reader says nothing."""
    snug = re.sub(rf'" +(?={re.escape(separator)}|$)', '"', text, flags=re.MULTILINE)
    rows = 0
    try:
        for _ in _rows(snug, separator, strict=True):
            rows += 1
    except csv.Error:
        return f'{where}, row {rows + 1}: a cell starts with a " that does not close at its end.'
    return ""
