"""What the rules editor needs: the form of a game's settings, and a verdict on what has been typed."""

import re
from collections.abc import Iterator, Mapping
from enum import IntEnum
from itertools import product
from typing import Any, Final, get_origin

from pydantic.fields import FieldInfo

from playbench.engine.board_games.vocabulary import word_columns
from playbench.engine.settings.changes import as_typed
from playbench.engine.settings.keys import settings_of, value_at
from playbench.engine.settings.layers import plain
from playbench.engine.settings.values import range_of, read_value
from playbench.errors import BadInputError
from playbench.kit.state.records import is_subclass
from playbench.kit.state.settings import Settings
from playbench.sheets.columns import role_of
from playbench.web.document_types import Change, Control, Fault, Form, Verdict
from playbench.web.workbench.versions.library import Versions

Typed = dict[str, Any]
"""Under each dotted key its text, or for a table a list of rows of texts."""
_CELL: Final = re.compile(r"([\w.]+), row (\d+), column (\w+):")
"""How the settings name a cell that does not fit the others."""


def _control(key: str, field: FieldInfo) -> Control:
    kind: Any = field.annotation
    choices = [member.name.lower() for member in kind] if is_subclass(kind, IntEnum) else []
    control = "switch" if kind is bool else "choice" if choices else "number" if kind in (int, float) else "text"
    control = "picture" if kind is str and role_of(key) in ("image", "face") else control
    default = "" if field.is_required() else as_typed(plain(field.get_default(call_default_factory=True)))
    about = " ".join(filter(None, (field.description, "A list, such as [1, 2]." * (get_origin(kind) is tuple))))
    return {
        "key": key,
        "control": control,
        "about": about,
        "range": range_of(field),
        "choices": choices,
        "default": default,
    }


def form_of(group: type[Settings]) -> Form:
    form, guide = Form(singles=[], tables=[]), getattr(getattr(group, "engine_vocabulary", None), "guide", "")
    for setting in settings_of(group):
        if setting.row_class:
            columns = [_control(name, column) for name, column in setting.row_class.model_fields.items()]
            for column in (one for one in columns if one["key"] in word_columns(setting.row_class)):
                column["about"] = " ".join(filter(None, (column["about"], guide)))
            form["tables"].append({"key": setting.key, "about": setting.field.description or "", "columns": columns})
        else:
            form["singles"].append(_control(setting.key, setting.field))
    return form


def as_typed_values(group: type[Settings], values: Mapping[str, Any]) -> Typed:
    """From plain `values`, which may be those of an older edition of the game's code."""
    typed: Typed = {}
    for setting in settings_of(group):
        value = value_at(values, key := setting.key)
        if value is not None and not setting.row_class:
            typed[key] = as_typed(value)
        elif isinstance(value, list) and all(isinstance(row, dict) for row in value):
            typed[key] = [{name: as_typed(cell) for name, cell in row.items()} for row in value]
    return typed


def as_opened(versions: Versions, name: str) -> Typed:
    """A saved version opens even if the game's code has outgrown it, so that it can be mended."""
    group, saved = versions.game.settings_class, versions.named(name).saved
    own = versions.values(saved) if saved else plain(versions.settings(name))
    return as_typed_values(group, plain(versions.offer.defaults)) | as_typed_values(group, own)


def bad_values(group: type[Settings], typed: Typed) -> Iterator[Fault]:
    """Every value that is wrong by itself, so that each can be marked where it was typed."""
    for setting in settings_of(group):
        key, rows = setting.key, setting.row_class
        if not rows and key in typed:
            yield from (Fault(key=key, message=why) for why in _faults(setting.group, setting.name, typed[key], key))
        elif rows and isinstance(typed.get(key), list):
            for (at, row), column in product(enumerate(typed[key]), rows.model_fields):
                if isinstance(row, dict) and column in row:
                    faults = _faults(rows, column, row[column], f"{key}, row {at + 1}, column {column}")
                    yield from (Fault(key=key, row=at, column=column, message=why) for why in faults)


def _faults(group: type[Settings], name: str, given: object, where: str) -> Iterator[str]:
    try:
        read_value(group, name, given, where)
    except BadInputError as error:
        is_blank = given == "" and get_origin(group.model_fields[name].annotation) is not tuple
        yield f"{where}: this needs a value." if is_blank else str(error)


def _row_changes(key: str, before: list[dict[str, str]], after: list[dict[str, str]]) -> Iterator[Change]:
    """A new name in the place of one that has gone is the same row."""
    old, names = {row["name"]: row for row in before}, {row["name"] for row in after}
    for at, row in enumerate(after):
        is_renamed = row["name"] not in old and at < len(before) and before[at]["name"] not in names
        if was := old.pop(before[at]["name"] if is_renamed else row["name"], None):
            changed = (column for column in row if was.get(column, row[column]) != row[column])
            yield from ((f"{key}.{row['name']}.{column}", was[column], row[column]) for column in changed)
        else:
            yield f"{key}.{row['name']}", None, ""
    yield from ((f"{key}.{name}", "", None) for name in old)


def _changes(before: Typed, after: Typed) -> Iterator[Change]:
    for key, value in after.items():
        if isinstance(value, list):
            yield from _row_changes(key, before[key], value)
        elif value != before[key]:
            yield key, before[key], value


def _located(message: str) -> Fault:
    cell = _CELL.match(message)
    return Fault(message=message, key=cell[1], row=int(cell[2]) - 1, column=cell[3]) if cell else Fault(message=message)


def verdict(versions: Versions, name: str, typed: Typed) -> tuple[Verdict, Settings | None]:
    """Its faults; or else how it differs from the version that it was opened as, and from that one's parent."""
    if faults := list(bad_values(versions.game.settings_class, typed)):
        return {"faults": faults}, None
    try:
        settings = versions.offer.settings(None, typed)
        versions.playable(settings)
    except BadInputError as error:
        return {"faults": [_located(str(error).removeprefix("settings: "))]}, None
    now = as_typed_values(type(settings), plain(settings))

    def since(other: str | None) -> list[Change]:
        try:
            return list(_changes(as_opened(versions, other), now)) if other else []
        except BadInputError:  # a preset that has gone, or no longer fits the game's code
            return []

    return {"faults": [], "unsaved": since(name), "from_parent": since(versions.named(name).parent)}, settings
