"""What the rules editor needs: the form of a game's settings, and a verdict on what has been typed."""

from collections.abc import Iterator
from enum import IntEnum
from typing import Any, get_origin

from pydantic.fields import FieldInfo

from playbench.engine.changes import as_typed, changes_between
from playbench.engine.errors import BadInputError
from playbench.engine.setting_values import range_of, read_value, row_class_of
from playbench.engine.settings import plain
from playbench.engine.settings_workbook import leaves
from playbench.kit.records import is_subclass
from playbench.kit.settings import Settings
from playbench.web.workbench.versions import Versions

Typed = dict[str, Any]
"""Under each dotted key its text, or for a table a list of rows of texts."""


def _control(key: str, field: FieldInfo) -> dict[str, Any]:
    kind: Any = field.annotation
    choices = [member.name.lower() for member in kind] if is_subclass(kind, IntEnum) else []
    control = "switch" if kind is bool else "choice" if choices else "number" if kind in (int, float) else "text"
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


def form_of(group: type[Settings]) -> dict[str, Any]:
    singles, tables = [], []
    for key, field in leaves(group):
        if row_class := row_class_of(field.annotation):
            columns = [_control(name, column) for name, column in row_class.model_fields.items()]
            tables.append({"key": key, "about": field.description or "", "columns": columns})
        else:
            singles.append(_control(key, field))
    return {"singles": singles, "tables": tables}


def _holder(settings: Settings, key: str) -> tuple[Settings, str]:
    *groups, name = key.split(".")
    for group in groups:
        settings = getattr(settings, group)
    return settings, name


def as_typed_values(settings: Settings) -> Typed:
    typed: Typed = {}
    for key, field in leaves(type(settings)):
        value = plain(getattr(*_holder(settings, key)))
        is_table = row_class_of(field.annotation)
        typed[key] = (
            [{name: as_typed(cell) for name, cell in row.items()} for row in value] if is_table else as_typed(value)
        )
    return typed


def bad_values(defaults: Settings, typed: Typed) -> Iterator[dict[str, Any]]:
    """Every value that is wrong by itself, so that each can be marked where it was typed."""
    for key, field in leaves(type(defaults)):
        holder, name = _holder(defaults, key)
        cells: list[tuple[type[Settings], str, Any, dict[str, Any]]] = []
        if not (row_class := row_class_of(field.annotation)):
            cells = [(type(holder), name, typed[key], {})] if key in typed else []
        elif isinstance(typed.get(key), list):
            cells = [
                (row_class, column, row[column], {"row": at, "column": column})
                for at, row in enumerate(typed[key])
                for column in row_class.model_fields
                if isinstance(row, dict) and column in row
            ]
        for group, column, given, place in cells:
            where = f"{key}, row {place['row'] + 1}, {column}" if place else key
            try:
                read_value(group, column, given, where)
            except BadInputError as error:
                yield {"key": key, **place, "message": str(error)}


def verdict(versions: Versions, name: str, typed: Typed) -> tuple[dict[str, Any], Settings | None]:
    """Its faults; or else how it differs from the version that it was opened as, and from that one's parent."""
    if faults := list(bad_values(versions.offer.defaults, typed)):
        return {"faults": faults}, None
    try:
        settings = versions.offer.settings(None, typed)
        versions.playable(settings)
    except BadInputError as error:
        return {"faults": [{"message": str(error).removeprefix("settings: ")}]}, None

    def since(other: str | None) -> list[list[str]]:
        try:
            changes = changes_between(versions.settings(other), settings) if other else []
        except BadInputError:  # that version has gone, or no longer fits the game's code
            return []
        return [[change.key, as_typed(change.before), as_typed(change.after)] for change in changes]

    return {"faults": [], "unsaved": since(name), "from_parent": since(versions.named(name).parent)}, settings
