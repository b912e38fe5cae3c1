"""A sheet as rows of text, whatever file it came from."""

import re
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Final

from playbench.errors import BadInputError
from playbench.kit.names import plain_name
from playbench.sheets.text import composed

MOST_ROWS: Final = 20_000
MOST_COLUMNS: Final = 200
MOST_CELLS: Final = 500_000
"""That are not blank."""
LONGEST_CELL: Final = 32_767
"""As in Excel."""
MOST_LETTERS: Final = 20 * 2**20
"""A workbook can repeat a cell without storing it again."""

_ERROR: Final = re.compile(r"#(DIV/0!|N/A|NAME\?|NULL!|NUM!|REF!|VALUE!|SPILL!|CALC!|ERROR!)|Err:\d{3}")
_UNSEEN: Final = re.compile("[\x00-\x08\x0e-\x1f\x7f\u200b\ufeff\u00ad]")


class Doubtful(str):
    """A cell that may not hold what its author meant. Whoever uses it must say so."""

    reason: str

    @classmethod
    def of(cls, text: str, reason: str) -> "Doubtful":
        made = cls(text)
        made.reason = reason
        return made


class Number(str):
    """A workbook's number, unrounded. A percentage stays as it is shown, since 100% might mean 1 or 100."""

    shown: str
    """As the spreadsheet shows it."""

    @classmethod
    def of(cls, value: float, shown: str) -> "Number":
        made = cls(shown if "%" in shown else f"{value:.15g}")
        made.shown = shown
        return made


NO_VALUE: Final = Doubtful.of("?", "its formula has no saved value. Open it in a spreadsheet, and save it again")


def as_shown(cell: str) -> str:
    return cell.shown if isinstance(cell, Number) else cell


def tidy(text: str) -> str:
    """With single spaces, and its lines kept."""
    if len(text) > LONGEST_CELL:  # its grid will refuse it
        return text
    lines = composed(_UNSEEN.sub("", text), "A cell").splitlines()
    text = "\n".join(" ".join(line.split()) for line in lines).strip()
    return as_error(text) if _ERROR.fullmatch(text) else text


def as_error(shown: str) -> Doubtful:
    return Doubtful.of(shown, f"the spreadsheet shows the error {shown}")


def as_date(shown: str) -> Doubtful:
    advice = "If you typed something like 4-6-5, format the column as text and type it again"
    return Doubtful.of(shown, f"the spreadsheet holds a date or time, {shown}. {advice}")


def letters(column: int) -> str:
    """Counted from 0."""
    return (letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def check_size(where: str, cell_count: int, letter_count: int) -> None:
    if cell_count > MOST_CELLS:
        raise BadInputError(f"{where} has more than the limit of {MOST_CELLS:,} cells.")
    if letter_count > MOST_LETTERS:
        raise BadInputError(f"{where} has more than the limit of {MOST_LETTERS >> 20} MB of text.")


@dataclass
class Grid:
    where: str
    """The file, and the worksheet if it has one."""
    name: str = ""
    """Of the worksheet. A text file has none."""
    rows: dict[int, list[str]] = field(default_factory=dict)
    """By their numbers as a spreadsheet shows them. Blank ones are left out."""
    fault: str = ""
    """Why it cannot be used, should it be the one that is wanted."""
    is_hidden: bool = False
    """If so, it has not been read."""
    too_wide: list[int] = field(default_factory=list)
    """The rows that had a cell beyond the last column."""
    cell_count: int = 0
    letter_count: int = 0

    def add(self, number: int, cells: list[str]) -> None:
        if not any(cells):
            return
        if len(self.rows) >= MOST_ROWS:
            raise BadInputError(f"{self.where} has more than the limit of {MOST_ROWS:,} rows.")
        if any(cells[MOST_COLUMNS:]):
            self.too_wide.append(number)
        self.rows[number] = cells = cells[:MOST_COLUMNS]
        self.count(cells)
        if max(map(len, cells)) > LONGEST_CELL:
            self.fault = f"{self.where}, row {number}: a cell is longer than the limit of {LONGEST_CELL:,} letters."

    def count(self, cells: list[str]) -> None:
        self.cell_count += len(cells) - cells.count("")
        self.letter_count += sum(map(len, cells))
        check_size(self.where, self.cell_count, self.letter_count)

    def check(self, *, allows_strays: bool = False) -> None:
        if self.is_hidden:
            raise BadInputError(f"{self.where} is hidden. Show it again, or remove it.")
        if self.fault:
            raise BadInputError(self.fault)
        for number in self.too_wide[: not allows_strays or 2 * len(self.too_wide) > len(self.rows)]:
            raise BadInputError(
                f"{self.where}, row {number}: there is a cell beyond the limit of {MOST_COLUMNS} columns."
            )

    def repeats(self, number: int, header: int) -> bool:
        """Whether a row is the header again, as in lists that were pasted together."""
        row, names = (filter(None, self.rows[each]) for each in (number, header))
        return all(plain_name(cell) == plain_name(name) for cell, name in zip_longest(row, names, fillvalue=""))

    def check_width(self, number: int, header: int) -> None:
        """In a text file, a cell too many means that a separator was not quoted, and the cells have shifted."""
        if not self.name and any(self.rows[number][len(self.rows[header]) :]):
            raise BadInputError(f"{self.where}, row {number}: there are more cells than the header has columns.")
