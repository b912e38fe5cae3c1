"""Settings as a TOML file for people to edit, with each one's description and range."""

from collections.abc import Iterator, Sequence
from typing import Any

import tomli_w
from pydantic.fields import FieldInfo

from playbench.engine.settings.layers import plain
from playbench.engine.settings.values import range_of
from playbench.kit.state.settings import Row, Settings, row_class_of


def as_toml(settings: Settings) -> str:
    return "\n".join(_group(settings, "")).strip() + "\n"


def as_preset(settings: Settings, parent: Settings, about: str, extends: str | None, notes: Sequence[str]) -> str:
    """Only what differs from its parent, which is the preset that it `extends`, or else the defaults."""
    header = {} if "about" in type(settings).model_fields else {"about": about}
    header |= {"extends": extends} if extends else {}
    comments = "".join(f"# {' '.join(note.split())}\n" for note in notes)
    return comments + tomli_w.dumps(header | _differences(settings, parent))


def _differences(group: Settings, parent: Settings) -> dict[str, Any]:
    changed: dict[str, Any] = {}
    for name, field in type(group).model_fields.items():
        value, before = getattr(group, name), getattr(parent, name)
        if value == before:
            continue
        if isinstance(value, Settings):
            changed[name] = _differences(value, before)
        elif row_class_of(field.annotation) and _names(value) == _names(before):
            changed[name] = {
                row.name: _differences(row, old) for row, old in zip(value, before, strict=True) if row != old
            }
        else:
            changed[name] = plain(value)
    return changed


def _names(rows: Sequence[Row]) -> list[str]:
    return [row.name for row in rows]


def _comment(field: FieldInfo, lead: str = "") -> str:
    bounds = range_of(field)
    return f"# {lead}{field.description or ''}{f' From {bounds}.' if bounds else ''}".replace("\n", " ")


def _assignment(name: str, value: object) -> str:
    return tomli_w.dumps({name: value}).strip()


def _group(group: Settings, path: str) -> Iterator[str]:
    fields = type(group).model_fields
    inner_groups = [name for name in fields if isinstance(getattr(group, name), Settings)]
    for name, field in fields.items():
        if row_class := row_class_of(field.annotation):
            yield _comment(field)
            yield from (_comment(column, f"  {key}: ") for key, column in row_class.model_fields.items())
            yield f"{name} = ["
            for row in plain(getattr(group, name)):
                yield f"    {{ {', '.join(_assignment(*cell) for cell in row.items())} }},"
            yield "]\n"
        elif name not in inner_groups:
            yield _comment(field)
            yield _assignment(name, plain(getattr(group, name)))
    for name in inner_groups:
        yield f"\n[{path}{name}]"
        yield from _group(getattr(group, name), f"{path}{name}.")
