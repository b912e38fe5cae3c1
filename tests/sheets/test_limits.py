import time
import zipfile

import pytest

from playbench.errors import BadInputError
from tests.sheets.saving import counts, ods_row, read, save_ods, save_text, save_xlsx


def packed_zeros(folder):
    with zipfile.ZipFile(path := folder / "cards.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/workbook.xml", bytes(60 * 2**20 + 1))
    return path


def long_xlsx(folder):
    row = b'<row><c t="inlineStr"><is><t>Imp</t></is></c></row>'
    with zipfile.ZipFile(save_xlsx(folder, [])) as empty, zipfile.ZipFile(path := folder / "long.xlsx", "w") as archive:
        for name in empty.namelist():
            archive.writestr(name, empty.read(name).replace(b"</sheetData>", row * 200_000 + b"</sheetData>"))
    return path


@pytest.mark.parametrize(
    ("save", "limit"),
    [
        (lambda folder: save_text(folder, b"x" * (20 * 2**20 + 1)), "limit of 20 MB"),
        (packed_zeros, "unpacks to more than the limit of 60 MB"),
        (lambda folder: save_text(folder, "Name,Qty\n" + "Imp,1\n" * 500_000), "limit of 20,000 rows"),
        (lambda folder: save_text(folder, "Name" + "\n" * 2_000_000), "limit of 1,100,000 lines"),
        (long_xlsx, "limit of 20,000 rows"),
        (lambda folder: save_ods(folder, ods_row("Imp", rows=10**9)), "limit of 20,000 rows"),
        (lambda folder: save_ods(folder, *[ods_row("Imp", rows=15_000)] * 1000), "limit of 20,000 rows"),
        (lambda folder: save_text(folder, "Imp," * 500_000), "limit of 200 columns"),
        (lambda folder: save_xlsx(folder, [["Imp"] * 201]), "limit of 200 columns"),
        (lambda folder: save_ods(folder, ods_row("Imp", columns=10**9)), "limit of 200 columns"),
        (lambda folder: save_text(folder, "Name,Qty\nImp,1001"), "from 0 to 1000"),
        (lambda folder: save_text(folder, "Name,Qty\nImp," + "9" * 5000), "from 0 to 1000"),
    ],
)
def test_a_limit_is_refused_quickly(tmp_path, save, limit):
    path, start = save(tmp_path), time.process_time()
    with pytest.raises(BadInputError, match=limit):
        read(path)
    assert time.process_time() - start < 3


def test_blank_rows_and_columns_do_not_count(tmp_path):
    path = save_ods(tmp_path, ods_row("Imp") + ods_row("", rows=10**6, columns=16_384) + ods_row("Ogre"))
    assert counts(read(path)[0]) == [("Imp", 1), ("Ogre", 1)]
