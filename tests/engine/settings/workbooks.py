"""Workbooks of settings, as they are exported and then edited."""

from openpyxl import load_workbook

from playbench.engine.loaded_game import load_game
from playbench.engine.settings.layers import plain, resolve_settings
from playbench.engine.settings.workbook import as_workbook
from tests.support import FIXTURES


def exported(folder, rules):
    (path := folder / "rules.xlsx").write_bytes(as_workbook("A game", type(rules), plain(rules)))
    return path


def edited(folder, edit):
    """The settings of Hunt or Gather, from its workbook after an edit."""
    book = load_workbook(FIXTURES / "rules-format-1.xlsx")
    edit(book)
    book.save(path := folder / "edited.xlsx")
    return resolve_settings(load_game("hunt-or-gather"), rules=path)
