"""The cells of an XLSX workbook.

No library will do. calamine gives no number formats and no sign of an unsaved formula, and takes 800 MB for one far
cell. openpyxl refuses workbooks that Excel opens, and takes half a gigabyte for a file within the limits.
"""

import posixpath
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache, cached_property
from string import ascii_letters, digits
from xml.etree.ElementTree import Element, fromstring, iterparse
from zipfile import ZipFile

from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format
from openpyxl.utils.cell import column_index_from_string, range_boundaries
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel
from openpyxl.utils.escape import unescape

from playbench.sheets.archives import part_name
from playbench.sheets.cells import MOST_COLUMNS, NO_VALUE, Grid, Number, as_date, as_error, tidy
from playbench.sheets.number_formats import formatted


def xlsx_grids(archive: ZipFile, source: str) -> Iterator[Grid]:
    book, read = _Book(archive), set[str]()
    for sheet in book.root.iterfind("{*}sheets/{*}sheet"):
        name = sheet.attrib["name"]
        grid = Grid(f"{source}, sheet {name}", name, is_hidden=sheet.get("state", "visible") != "visible")
        if not grid.is_hidden:
            link = next(link for key, link in sheet.items() if key.endswith("}id"))
            if book.paths[link] in read:
                raise ValueError("two sheets share their cells")
            read.add(book.paths[link])
            _read_sheet(grid, book, link)
        yield grid


def _name(element: Element) -> str:
    """Without its namespace, of which there are two in use."""
    return element.tag.rpartition("}")[2]


def _words(string: Element) -> str:
    """Plain, or in runs of several styles."""
    parts = (part for child in string if _name(child) in ("t", "r") for part in child.iter())
    return "".join(part.text or "" for part in parts if _name(part) == "t")


def _links(archive: ZipFile, part: str) -> dict[str, str]:
    """The parts that one refers to, by their ids and by their kinds."""
    folder, name = posixpath.split(part)
    return {
        key: part_name(link.attrib["Target"], folder)
        for link in fromstring(archive.read(part_name(f"_rels/{name}.rels", folder)))
        for key in (link.attrib["Id"], posixpath.basename(link.attrib["Type"]))
    }


class _Book:
    def __init__(self, archive: ZipFile) -> None:
        path = "xl/workbook.xml" if "xl/workbook.xml" in archive.namelist() else _links(archive, "")["officeDocument"]
        self.archive, self.root, self.paths = archive, fromstring(archive.read(path)), _links(archive, path)
        is_1904 = any(part.get("date1904") in ("1", "true") for part in self.root)
        self._epoch = MAC_EPOCH if is_1904 else WINDOWS_EPOCH
        self._shared = cache(lambda at: tidy(unescape(_words(self._strings[at]))))

    @cached_property
    def _strings(self) -> Element:
        return fromstring(self.archive.read(self.paths["sharedStrings"]))

    @cached_property
    def _formats(self) -> dict[int, str]:
        if self.paths.get("styles") not in self.archive.namelist():
            return {}
        root = fromstring(self.archive.read(self.paths["styles"]))
        own = {int(code.attrib["numFmtId"]): code.attrib["formatCode"] for code in root.iterfind("{*}numFmts/*")}
        # The two ranges are the built-in dates of East Asian editions.
        codes = dict.fromkeys((*range(27, 37), *range(50, 59)), "yyyy-mm-dd") | BUILTIN_FORMATS | own
        styles = root.iterfind("{*}cellXfs/*")
        return {at: codes.get(int(style.get("numFmtId") or 0), "General") for at, style in enumerate(styles)}

    def text(self, cell: Element) -> str:
        kind, parts = cell.get("t") or "n", {_name(part): part for part in cell}
        value = _words(parts["is"]) if "is" in parts else parts["v"].text if "v" in parts else None
        if not value:
            return NO_VALUE if "f" in parts and not (kind == "str" and "v" in parts) else ""
        if kind == "n":
            return self._number(float(value), self._formats.get(int(cell.get("s") or 0), "General"))
        if kind == "b":
            return "TRUE" if value in ("1", "true") else "FALSE"
        if kind == "e":
            return as_error(value)
        if kind == "d":
            return as_date(value)
        return self._shared(int(value)) if kind == "s" else tidy(unescape(value))

    def _number(self, value: float, code: str) -> str:
        if code == "General" or not is_date_format(code):
            return Number.of(value, formatted(value, code))
        try:
            return as_date(str(from_excel(value, self._epoch)).removesuffix(" 00:00:00"))
        except (OverflowError, ValueError):
            return as_error("###")


def _read_sheet(grid: Grid, book: _Book, link: str) -> None:
    number, merged = 0, []
    with book.archive.open(book.paths[link]) as part:
        for _, element in iterparse(part):
            if element.tag.endswith("}row"):
                place = element.get("r") or next((cell.get("r") for cell in element), None)
                number = int(place.lstrip(ascii_letters)) if place else number + 1
                grid.add(number, _cells(element, book))
                element.clear()
            elif element.tag.endswith("}mergeCell"):
                merged.append(element.attrib["ref"])
    _fill_down(grid, merged)


def _cells(row: Element, book: _Book) -> list[str]:
    cells: list[str] = []
    column = 0
    for cell in row:
        place = cell.get("r")
        column = column_index_from_string(place.rstrip(digits)) if place else column + 1
        if len(cell) and (text := book.text(cell)):
            _put(cells, min(column - 1, MOST_COLUMNS), text)
    return cells


def _put(cells: list[str], at: int, text: str) -> None:
    cells += [""] * (at + 1 - len(cells))
    cells[at] = text


def _fill_down(grid: Grid, merged: list[str]) -> None:
    """A cell that is merged down several rows speaks for each of them."""
    numbers = sorted(grid.rows)
    for cells in merged:
        left, top, _, foot = (end or 1 for end in range_boundaries(cells))
        if len(grid.rows.get(top, ())) >= left:
            for number in numbers[bisect_right(numbers, top) : bisect_right(numbers, foot)]:
                _put(grid.rows[number], left - 1, grid.rows[top][left - 1])
                grid.count([grid.rows[top][left - 1] or " "])
