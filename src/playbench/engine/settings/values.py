"""Reads one setting's value, as typed in a file, a table or on the command line."""

import re
from collections.abc import Callable
from enum import IntEnum
from functools import partial
from typing import Annotated, Any, get_args, get_origin

from pydantic import TypeAdapter, ValidationError
from pydantic.fields import FieldInfo

from playbench.errors import BadInputError, unknown
from playbench.kit.names import plain_name
from playbench.kit.state.records import cached, is_subclass
from playbench.kit.state.settings import Row, Settings

_TRUTHS = {"true": True, "yes": True, "y": True, "on": True, "x": True, "1": True}
_TRUTHS |= {"false": False, "no": False, "n": False, "off": False, "0": False}
_LARGEST = 10**12
_NUMBER = re.compile(r"[+-]?\d{1,13}([.,]\d+)?([eE][+-]?\d{1,2})?")
# "1,000" and "1.000" are a thousand to some people and one to others.
_THOUSANDS_OR_DECIMALS = re.compile(r"[+-]?[1-9]\d{0,2}(\.000|,\d{3})")


def limits_of(field: FieldInfo) -> tuple[float | None, float | None]:
    ends = {end: getattr(rule, end) for end in ("ge", "le") for rule in field.metadata if hasattr(rule, end)}
    return ends.get("ge"), ends.get("le")


def range_of(field: FieldInfo) -> str | None:
    low, high = limits_of(field)
    return None if low is None or high is None else f"{low} to {high}"


@cached
def _validator(group: type[Settings], name: str) -> TypeAdapter[Any]:
    field = group.model_fields[name]
    constrained: Any = Annotated[field.annotation, None, *field.metadata]
    return TypeAdapter(constrained)


def read_value(group: type[Settings], name: str, given: object, where: str) -> Any:
    field = group.model_fields[name]
    try:
        return _validator(group, name).validate_python(_typed(field.annotation, given, where))
    except ValidationError as error:
        if error.errors()[0]["type"] == "value_error":  # from the game's own validator
            raise BadInputError(f"{where}: {error.errors()[0]['ctx']['error']}") from error
        if error.errors()[0]["type"].endswith("than_equal") and range_of(field):
            reason = f"it must be from {range_of(field)}"
        else:
            reason = error.errors()[0]["msg"].replace("Input", "it").replace("String", "it")
        raise BadInputError(f"{where}: {_shown(given)} is out of range: {reason}.") from error


def columns_of(row_class: type[Row]) -> dict[str, Callable[[str], bool]]:
    """For each column, whether a cell is of its type."""
    return {name: partial(_is_of_type, field.annotation) for name, field in row_class.model_fields.items()}


def _is_of_type(annotation: Any, cell: str) -> bool:
    try:
        _typed(annotation, cell, "")
    except BadInputError:
        return False
    return True


def _shown(given: object) -> str:
    return repr(given)[:60]


def _typed(annotation: Any, given: object, where: str) -> object:
    if is_subclass(annotation, IntEnum):
        members = {member.name.lower(): member for member in annotation}
        if plain_name(str(given)) not in members:
            raise unknown("choice", str(given), members, where)
        return members[plain_name(str(given))]
    if annotation is bool:
        if plain_name(str(given)) not in _TRUTHS:
            raise BadInputError(f"{where}: {_shown(given)} must be true or false.")
        return _TRUTHS[plain_name(str(given))]
    if annotation in (int, float):
        number = _number(given)
        if number is None or (annotation is int and number != int(number)):
            raise BadInputError(f"{where}: {_shown(given)} must be a {'whole ' * (annotation is int)}number.")
        return annotation(number)
    if get_origin(annotation) is tuple:
        if given == "":
            raise BadInputError(f"{where}: this needs a value. An empty list is [].")
        if isinstance(given, str) and get_args(annotation)[0] is not str and re.search(r"\d,0\d\d\b", given):
            raise BadInputError(f"{where}: {_shown(given)} is ambiguous. Write a thousand as 1000.")
        items = _items(given, get_args(annotation)[0]) if isinstance(given, str) else given
        if not isinstance(items, list | tuple):
            raise BadInputError(f"{where}: {_shown(given)} must be a list, such as [1, 2].")
        return tuple(_typed(get_args(annotation)[0], item, where) for item in items)
    return " ".join(given.split()) if isinstance(given, str) else given  # one line, as a table's cell gives it


def _items(typed: str, item: object) -> list[str]:
    """A name may have spaces in it, and a number may not."""
    parts = re.split("[,;]" if item is str else r"[\s,;]", typed.strip("[] "))
    return [bare for part in parts if (bare := part.strip(" \"'[]"))]


def _number(given: object) -> float | None:
    if isinstance(given, str):
        text = given.strip().lstrip("'").replace("\u2212", "-")
        if not _NUMBER.fullmatch(text) or _THOUSANDS_OR_DECIMALS.fullmatch(text):
            return None
        given = float(text.replace(",", "."))
    if isinstance(given, bool) or not isinstance(given, int | float) or not abs(given) <= _LARGEST:
        return None
    return given
