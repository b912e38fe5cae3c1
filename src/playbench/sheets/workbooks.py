"""XLSX and ODS files as grids of the values that a spreadsheet last saved."""

from collections.abc import Callable
from typing import Final

from playbench.errors import BadInputError
from playbench.sheets.archives import is_picture, unpacked
from playbench.sheets.cells import MOST_ROWS, Grid, check_size
from playbench.sheets.ods import ods_grids
from playbench.sheets.xlsx import xlsx_grids

MOST_SHEETS: Final = 500


def read_workbook(content: bytes, source: str, say: Callable[[str], None] | None) -> list[Grid]:
    try:
        with unpacked(content, source) as archive:
            names = archive.namelist()
            if say and any(map(is_picture, names)):
                say(f"Pictures inside {source} are not printed. Save them beside it, and name them in a column.")
            grids, rows = [], 0
            for grid in (ods_grids if "content.xml" in names else xlsx_grids)(archive, source):
                if (rows := rows + len(grid.rows)) > MOST_ROWS:
                    raise BadInputError(
                        f"{source} has more than the limit of {MOST_ROWS:,} rows. Hide the sheets that are not needed."
                    )
                grids.append(grid)
                if len(grids) > MOST_SHEETS:
                    raise BadInputError(f"{source} has more than the limit of {MOST_SHEETS} sheets.")
                check_size(source, sum(one.cell_count for one in grids), sum(one.letter_count for one in grids))
            return grids
    except BadInputError:
        raise
    except Exception as error:  # a damaged archive fails in as many ways as it has parts
        raise BadInputError(f"{source} is not a readable XLSX or ODS workbook ({str(error)[:80]}).") from error
