"""Unpacks a workbook within limits, before any parser sees it."""

import io
import posixpath
from contextlib import suppress
from typing import Final
from xml.parsers import expat
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from playbench.errors import BadInputError
from playbench.sheets.cells import LONGEST_CELL

MOST_UNPACKED_BYTES: Final = 60 * 2**20
MOST_PARTS: Final = 10_000
MOST_DEPTH: Final = 64
MOST_NODES: Final = 1_500_000
"""XML elements and attributes, in one part."""
MOST_NODES_IN_ALL: Final = 3_000_000
MOST_NAMES: Final = 5_000
_LONGEST_CODE: Final = 255
"""Of a number format, as in Excel, and of a namespace."""
_PICTURES: Final = ("xl/media/", "pictures/")
_DIRECTORY_ENTRY: Final = b"PK\x01\x02"


def part_name(name: str, folder: str = "") -> str:
    """As it is in an unpacked copy. A workbook may write it with either slash, and in any letter case."""
    return posixpath.normpath(posixpath.join("/", folder, name.replace("\\", "/"))).lstrip("/").lower()


def is_picture(name: str) -> bool:
    return part_name(name).startswith(_PICTURES)


def unpacked(content: bytes, source: str) -> ZipFile:
    """A copy with no compression, since an archive may lie about its sizes. Its pictures are left empty."""
    if content.count(_DIRECTORY_ENTRY) > MOST_PARTS:
        raise BadInputError(f"{source} has more than the limit of {MOST_PARTS:,} parts.")
    with ZipFile(io.BytesIO(content)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED_BYTES:
            raise BadInputError(f"{source} unpacks to more than the limit of {MOST_UNPACKED_BYTES >> 20} MB.")
        parts = {part_name(part.filename): _read(archive, part) for part in archive.infolist()}
    nodes = [part.count(b"<") - part.count(b"</") + part.count(b"=") for part in parts.values()]
    if max(nodes, default=0) > MOST_NODES or sum(nodes) > MOST_NODES_IN_ALL:
        raise BadInputError(
            f"{source} has more than the limit of {MOST_NODES:,} XML elements and attributes in one part, or "
            f"{MOST_NODES_IN_ALL:,} in all. Copy the cells that you need to a new workbook, or save them as CSV."
        )
    with ZipFile(buffer := io.BytesIO(), "w") as copy:
        for name, part in parts.items():
            _Inspection(source).check(part)
            copy.writestr(name, part)
    return ZipFile(buffer)


def _read(archive: ZipFile, part: ZipInfo) -> bytes:
    if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # the others cannot be unpacked a little at a time
        raise ValueError("no spreadsheet compresses in this way")
    if is_picture(part.filename):
        return b""
    with archive.open(part) as file:
        return file.read(part.file_size)


class _Inspection:
    """One pass over some XML, which builds nothing."""

    def __init__(self, source: str) -> None:
        self._source, self._depth = source, 0
        self._names: dict[str, str] = {}

    def check(self, part: bytes) -> None:
        parser = expat.ParserCreate(intern=self._names)
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.EntityDeclHandler = parser.AttlistDeclHandler = self._declare
        with suppress(expat.ExpatError):  # it may be no XML, and a parser that needs it will stop at the same place
            parser.Parse(part, True)

    def _start(self, _tag: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        if self._depth > MOST_DEPTH:
            raise BadInputError(f"{self._source} is nested deeper than the limit of {MOST_DEPTH}.")
        if len(self._names) > MOST_NAMES:
            raise BadInputError(f"{self._source} has more than the limit of {MOST_NAMES:,} XML names.")
        for name, value in attributes.items():
            if len(value) > _LONGEST_CODE:
                longest = _LONGEST_CODE if name.startswith(("xmlns", "formatCode")) else LONGEST_CELL
                if len(value) > longest:
                    raise BadInputError(
                        f"{self._source} has a {name[:40]} longer than the limit of {longest:,} letters."
                    )
            if name.endswith("-repeated") and int(value) < 1:
                raise ValueError(f"{name} is {value}")

    def _end(self, _tag: str) -> None:
        self._depth -= 1

    def _declare(self, *_declaration: object) -> None:
        raise ValueError("it declares XML entities or attributes of its own")
