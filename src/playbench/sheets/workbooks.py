"""XLSX and ODS files as grids of the values that a spreadsheet last saved."""

import io
import zipfile
from collections.abc import Callable
from typing import Final

from playbench.sheets.cells import MOST_ROWS, Grid
from playbench.sheets.ods import ods_grids
from playbench.sheets.text import UnreadableFileError
from playbench.sheets.xlsx import xlsx_grids

MOST_UNPACKED_BYTES: Final = 60 * 2**20


def read_workbook(content: bytes, source: str, say: Callable[[str], None] | None) -> list[Grid]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED_BYTES:
                raise UnreadableFileError(f"{source} unpacks to more than the limit of {MOST_UNPACKED_BYTES >> 20} MB.")
            names = archive.namelist()
            if say and any(name.startswith(("xl/media/", "Pictures/")) and name[-1] != "/" for name in names):
                say(f"Pictures inside {source} are not printed. Save them beside it, and name them in a column.")
            grids, rows = [], 0
            for grid in (ods_grids if "content.xml" in names else xlsx_grids)(archive, source):
                if (rows := rows + len(grid.rows)) > MOST_ROWS:
                    raise UnreadableFileError(
                        f"{source} has more than the limit of {MOST_ROWS:,} rows. Hide the sheets that are not needed."
                    )
                grids.append(grid)
            return grids
    except UnreadableFileError:
        raise
    except Exception as error:  # a damaged archive fails in as many ways as it has parts
        raise UnreadableFileError(f"{source} is not a readable XLSX or ODS workbook ({str(error)[:80]}).") from error
