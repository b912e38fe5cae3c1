"""Saves rows as a spreadsheet would, and reads them back as cards."""

import zipfile

from openpyxl import Workbook

from playbench.sheets.cards import Hints, read_cards


def save_text(folder, content):
    (path := folder / "cards.csv").write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def save_xlsx(folder, rows, edit=lambda sheet: None):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    edit(book.active)
    book.save(path := folder / "cards.xlsx")
    return path


def save_ods(folder, *sheets):
    """Each sheet is the XML of its rows."""
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text")
    )
    tables = "".join(f'<table:table table:name="S{at}">{rows}</table:table>' for at, rows in enumerate(sheets))
    with zipfile.ZipFile(path := folder / "cards.ods", "w") as archive:
        body = f"<office:spreadsheet>{tables}</office:spreadsheet>"
        archive.writestr("content.xml", f"<office:document-content {spaces}>{body}</office:document-content>")
    return path


def ods_row(text, rows=1, columns=1):
    cell = f'<table:table-cell table:number-columns-repeated="{columns}"><text:p>{text}</text:p></table:table-cell>'
    return f'<table:table-row table:number-rows-repeated="{rows}">{cell}</table:table-row>'


def read(path, **hints):
    """The cards, what was said about the guesses, and the warnings."""
    said, warnings = [], []
    return read_cards(path, Hints(**hints), said.append, warnings.append), "\n".join(said), "\n".join(warnings)


def counts(cards):
    return [(card.title, card.count) for card in cards]
