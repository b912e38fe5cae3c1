"""Copying states in the interpreter. What two fields share, their copies share too."""

from collections import deque
from collections.abc import Iterable
from copy import copy
from typing import Any, Final, TypeVar, cast

from playbench.kit.state.records import CONSTANTS, BoundedList, Record, cached, fields_of
from playbench.kit.state.values import attributes_of, is_whole_value

RecordT = TypeVar("RecordT", bound=Record)
_Copies = dict[int, Any]

_UNCHANGING: Final = frozenset({int, bool, str, float, type(None)})


def note_constants(values: Iterable[object], package: str) -> list[object]:
    """Find the objects of a package's own classes."""
    waiting, seen, found = list(values), set[int](), []
    for value in waiting:
        if id(value) not in seen and not is_whole_value(value) and not isinstance(value, range):
            seen.add(id(value))
            if isinstance(value, list | tuple | set | frozenset | deque | dict):
                waiting += (*value, *value.values()) if isinstance(value, dict) else value
            elif type(value).__module__.startswith(package):
                CONSTANTS[id(value)] = value
                found.append(value)
                waiting += attributes_of(value).values()
    return found


@cached
def _plan(record_class: type) -> tuple[list[str], list[str], list[str]]:
    """Its links, its lists of numbers with fixed room, and its other fields that are more than a number."""
    fields = fields_of(record_class)
    deep = [one for one in fields if not one.is_link and (one.is_list or not one.holds_numbers)]
    flat = [one.name for one in deep if one.is_flat and one.holds_numbers]
    return [one.name for one in fields if one.is_link], flat, [one.name for one in deep if one.name not in flat]


def copy_record(target: Record, source: Record) -> None:
    """Make `target` equal to `source`, sharing nothing with it. Links stay as they are."""
    links = {name: target.__dict__[name] for name in _plan(type(source))[0]}
    target.__dict__.update(_copied_fields(source, {id(source): target}), **links)


def clone_record(source: RecordT) -> RecordT:
    """A new record equal to `source`, with the same links."""
    return cast(RecordT, _copied(source, {}))


def _copied_fields(source: Record, copies: _Copies) -> dict[str, Any]:
    values, (links, flat, deep) = source.__dict__.copy(), _plan(type(source))
    if "game" in links:  # a part belongs to the copy of its game
        values["game"] = copies.get(id(values["game"]), values["game"])
    for name in flat:
        if type(items := values[name]) is BoundedList:  # the commonest case, without calls
            made = values[name] = list.__new__(BoundedList)
            list.extend(made, items)
            made.capacity, made.is_per_seat = items.capacity, items.is_per_seat
        else:
            values[name] = _like(items, items)
    for name in deep:
        values[name] = _copied(values[name], copies)
    return values


def _like(original: Any, items: Iterable[Any]) -> Any:
    kind = type(original)
    return kind(original.capacity, items, is_per_seat=original.is_per_seat) if kind is BoundedList else kind(items)


def _copied(value: Any, copies: _Copies) -> Any:
    kind = type(value)
    if kind in _UNCHANGING or id(value) in CONSTANTS:
        return value
    if id(value) in copies:
        return copies[id(value)]
    if isinstance(value, Record):
        made = copies[id(value)] = object.__new__(kind)
        made.__dict__ = _copied_fields(value, copies)
        return made
    if isinstance(value, list | deque):
        made = copies[id(value)] = copy(value) if isinstance(value, deque) else _like(value, ())
        made.clear()
        made.extend([item if type(item) in _UNCHANGING else _copied(item, copies) for item in value])
        return made
    if isinstance(value, tuple):
        items = [_copied(item, copies) for item in value]
        return tuple(items) if kind is tuple else kind(*items)
    if isinstance(value, frozenset | range) or is_whole_value(value):
        return value
    made = copies[id(value)] = copy(value)
    if isinstance(value, dict):
        for key, item in value.items():
            made[key] = _copied(item, copies)
    elif not isinstance(value, set):
        for name, part in attributes_of(value).items():
            object.__setattr__(made, name, _copied(part, copies))
    return made


def sweep() -> None:
    """Lets compiled code forget the lists that no state holds. No caller may hold one of a state's either."""


def seat_players(record: Any, players: int) -> None:
    """Fill every `per_seat()` list of a new record."""
    for field in fields_of(type(record)):
        value: Any = getattr(record, field.name, None)
        if field.is_link:
            continue
        if field.is_seated and field.grows:
            setattr(record, field.name, value := [field.blank_item() for _ in range(players)])
        elif field.is_seated:
            value.capacity = players
            value.extend(field.blank_item() for _ in range(players))
        if field.holds_records and value is not None:
            for inner in value if field.is_list else [value]:
                seat_players(inner, players)
