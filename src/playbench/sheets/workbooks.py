"""XLSX and ODS files as grids of the values that a spreadsheet last saved."""

import io
import warnings
import zipfile
from collections.abc import Callable
from typing import Final

from playbench.sheets.cells import Grid
from playbench.sheets.ods import ods_grids
from playbench.sheets.text import UnreadableFileError
from playbench.sheets.xlsx import xlsx_grids

MOST_UNPACKED_BYTES: Final = 60 * 2**20


def read_workbook(content: bytes, source: str, say: Callable[[str], None] | None) -> list[Grid]:
    """Hidden sheets are left out."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive, warnings.catch_warnings(action="ignore"):
            if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED_BYTES:
                raise UnreadableFileError(f"{source} unpacks to more than the limit of {MOST_UNPACKED_BYTES >> 20} MB.")
            names = archive.namelist()
            if say and any(name.startswith(("xl/media/", "Pictures/")) and name[-1] != "/" for name in names):
                say(f"Pictures inside {source} are not printed. Save them beside it, and name them in a column.")
            if "content.xml" in names:
                return ods_grids(archive, source)
            return xlsx_grids(archive, content, source)
    except UnreadableFileError:
        raise
    except Exception as error:  # a damaged archive fails in as many ways as it has parts
        raise UnreadableFileError(f"{source} is not a readable XLSX or ODS workbook ({str(error)[:80]}).") from error
