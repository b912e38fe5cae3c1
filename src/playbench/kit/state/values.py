"""Any value that a state may hold, as numbers and as parts. Both backends give the same."""

import dataclasses
import hashlib
import struct
from collections import deque
from collections.abc import Callable, Iterator
from enum import Enum
from functools import cache
from types import MemberDescriptorType
from typing import Any, Final, TypeVar

from playbench.kit.maths import mix

T = TypeVar("T")

_NUMBERS: Final[dict[str, int]] = {}
_TEXTS: Final[dict[int, str]] = {}


class Unseen:
    """What a view holds in place of a secret that is neither a number nor a string."""


UNSEEN_TEXT: Final = "?"


def by_type(function: T) -> T:
    """Marks a function that is compiled apart for each type that its arguments may have, so isinstance() is free."""
    vars(function)["is_by_type"] = True
    return function


def _number_of_text(text: str) -> int:
    if text not in _NUMBERS:
        number = int.from_bytes(hashlib.blake2b(text.encode(errors="surrogatepass"), digest_size=8).digest()) >> 1
        if _TEXTS.setdefault(number, text) != text:
            raise ValueError(f"{text!r} and {_TEXTS[number]!r} cannot be told apart: rename one")
        _NUMBERS[text] = number
    return _NUMBERS[text]


def text_of(number: int) -> str:
    return _TEXTS[number]


def number_of(value: Any) -> int:
    """For what `is_whole_value`. Values that are equal have the same number, in every process."""
    if isinstance(value, int):
        return int(value)
    if isinstance(value, str):
        return _number_of_text(value.value if isinstance(value, Enum) else value)
    if isinstance(value, float):
        is_whole = value.is_integer() and -(2**63) <= value < 2**63
        return int(value) if is_whole else int(struct.unpack("q", struct.pack("d", value))[0])
    if isinstance(value, Enum):
        return first_number_of(type(value)) + list(type(value)).index(value)
    if hasattr(type(value), "is_routine"):
        return stir(number_of(type(value)), tuple(vars(value).values()))
    if hasattr(type(value), "model_fields"):
        return number_of(value.name) if any(base.__name__ == "Row" for base in type(value).__mro__) else 0
    return _number_of_text(value.__name__ if isinstance(value, type) else "<None>" if value is None else "<function>")


def first_number_of(enum: type) -> int:
    """Its members' numbers run on from this."""
    return _number_of_text(enum.__name__) >> 1


def is_whole_value(value: object) -> bool:
    """Whether it has no parts that matter. A move, and a row of the settings, are known as wholes."""
    if value is None or isinstance(value, int | str | float | Enum | type):
        return True
    return hasattr(type(value), "is_routine") or hasattr(type(value), "model_fields") or not _has_parts(value)


def is_unchanging(value: object) -> bool:
    return is_whole_value(value) or isinstance(value, tuple) or is_frozen(type(value))


def _has_parts(value: object) -> bool:
    is_container = isinstance(value, list | tuple | set | frozenset | dict | deque | range)
    is_object = hasattr(value, "__dict__") or hasattr(value, "__slots__")
    return is_container or is_frozen(type(value)) or (is_object and not callable(value))


def is_frozen(owner: Any) -> bool:
    """A named tuple, or a frozen dataclass."""
    is_named_tuple = isinstance(owner, type) and issubclass(owner, tuple) and hasattr(owner, "_fields")
    return is_named_tuple or bool(getattr(getattr(owner, "__dataclass_params__", None), "frozen", False))


def _part_names(owner: Any) -> tuple[str, ...]:
    return tuple(owner._fields if issubclass(owner, tuple) else (one.name for one in dataclasses.fields(owner)))


part_names: Callable[[Any], tuple[str, ...]] = cache(_part_names)
"""Of a named tuple or a dataclass."""


def attributes_of(thing: object) -> dict[str, Any]:
    slots = (name for base in type(thing).__mro__ for name in vars(base).get("__slots__", ()) if name[:2] != "__")
    return {name: getattr(thing, name) for name in slots if hasattr(thing, name)} | getattr(thing, "__dict__", {})


def has_default(owner: type, name: str) -> bool:
    """A slot is an attribute of the class too."""
    return hasattr(owner, name) and not isinstance(getattr(owner, name), MemberDescriptorType)


def named_parts(record: Any) -> Iterator[tuple[str, Any]]:
    """An object's attributes by name, but for any that is just as its class has it."""
    owner = type(record)
    for name in sorted(part_names(owner) if is_frozen(owner) else attributes_of(record)):
        value = getattr(record, name)
        if is_frozen(owner) or not has_default(owner, name) or value != getattr(owner, name):
            yield name, value


@by_type
def stir(digest: int, value: Any) -> int:
    """Mix any value into a digest. This is in the subset."""
    if is_whole_value(value):
        return mix(digest, number_of(value))
    if isinstance(value, dict):
        for key, item in value.items():
            digest = stir(stir(digest, key), item)
        return mix(digest, 4 * len(value) + 3)
    if isinstance(value, list | tuple | set | frozenset | deque | range):
        for item in value:
            digest = stir(digest, item)
        return mix(digest, 4 * len(value) + isinstance(value, tuple) + 2 * isinstance(value, set | frozenset))
    for _, part in named_parts(value):
        digest = stir(digest, part)
    return stir(digest, type(value))


@by_type
def concealed(value: Any, marker: Any) -> Any:
    """One seat's secret, as others see it: they know only a list's length. This is in the subset."""
    if isinstance(value, list):
        return [marker for _ in value]
    return marker
