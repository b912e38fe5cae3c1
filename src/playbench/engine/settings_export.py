"""Settings as a TOML file for people to edit, with each one's description and range."""

from collections.abc import Iterator

import tomli_w
from pydantic.fields import FieldInfo

from playbench.engine.setting_values import range_of, row_class_of
from playbench.engine.settings import plain
from playbench.kit.settings import Settings


def as_toml(settings: Settings) -> str:
    return "\n".join(_group(settings, "")).strip() + "\n"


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
