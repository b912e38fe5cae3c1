"""Dicts: keys and values in the order that they came and, once there are many, an index by hash."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, Final

from playbench.compiler.library.primitives import (
    Absent,
    empty_like,
    index_of,
    keeps_missing,
    keys_of,
    missing,
    require_key,
    values_of,
)
from playbench.kit.state.values import by_type, stir

METHODS: Final = ("clear", "copy", "get", "items", "keys", "pop", "popitem", "setdefault", "update", "values")
CHANGED_SIZE: Final = "the dict changes size while it is looped over: loop over list() of it"
_MOST_UNINDEXED: Final = 12


def fill_index(index: list[int], known: Any) -> None:
    """It also runs as plain Python, for a module's dicts."""
    index.clear()
    if len(known) > _MOST_UNINDEXED:
        room = 64
        while room < 4 * len(known):
            room *= 2
        for _ in range(room):
            index.append(-1)
        for position, key in enumerate(known):
            _enter(index, key, position)


def _enter(index: list[int], key: Any, position: int) -> None:
    slot = stir(0, key) & (len(index) - 1)
    while index[slot] >= 0:
        slot = (slot + 1) & (len(index) - 1)
    index[slot] = position


def _find(table: Any, key: Any) -> Any:
    require_key(key)
    known, index = keys_of(table), index_of(table)
    if not index:
        for position, one in enumerate(known):
            if one == key:
                return position
        return -1
    slot = stir(0, key) & (len(index) - 1)
    while index[slot] >= 0 and known[index[slot]] != key:
        slot = (slot + 1) & (len(index) - 1)
    return index[slot]


def _add(table: Any, key: Any, value: Any) -> None:
    known, index = keys_of(table), index_of(table)
    known.append(key)
    values_of(table).append(value)
    if 2 * len(known) <= len(index):
        _enter(index, key, len(known) - 1)
    elif len(known) > _MOST_UNINDEXED:
        fill_index(index, known)


def _take(table: Any, position: int) -> Any:
    keys_of(table).pop(position)
    fill_index(index_of(table), keys_of(table))
    return values_of(table).pop(position)


def size(table: Any) -> int:
    return len(keys_of(table))


def contains(table: Any, key: Any) -> Any:
    return _find(table, key) >= 0


def item(table: Any, key: Any) -> Any:
    position = _find(table, key)
    if position >= 0:
        return values_of(table)[position]
    value = missing(table)
    if keeps_missing(table):
        _add(table, key, value)
    return value


def put(table: Any, key: Any, value: Any) -> None:
    position = _find(table, key)
    if position >= 0:
        values_of(table)[position] = value
    else:
        _add(table, key, value)


def get(table: Any, key: Any, default: Any = None) -> Any:
    position = _find(table, key)
    return values_of(table)[position] if position >= 0 else default


def setdefault(table: Any, key: Any, default: Any = None) -> Any:
    position = _find(table, key)
    if position >= 0:
        return values_of(table)[position]
    _add(table, key, default)
    return default


def pop(table: Any, key: Any, default: Any = Absent) -> Any:
    position = _find(table, key)
    if position >= 0:
        return _take(table, position)
    assert default is not Absent, "that key is not in the dict"
    return default


def delete(table: Any, key: Any) -> None:
    pop(table, key, None if isinstance(table, Counter) else Absent)


def popitem(table: Any) -> Any:
    return keys_of(table)[-1], _take(table, -1)


def clear(table: Any) -> None:
    keys_of(table).clear()
    values_of(table).clear()
    index_of(table).clear()


def keys(table: Any) -> Iterator[Any]:
    known = keys_of(table)
    length = len(known)
    for key in known:
        yield key
        assert len(known) == length, CHANGED_SIZE


def values(table: Any) -> Iterator[Any]:
    held = values_of(table)
    length = len(held)
    for value in held:
        yield value
        assert len(held) == length, CHANGED_SIZE


def items(table: Any) -> Iterator[Any]:
    for position, key in enumerate(keys(table)):
        yield key, values_of(table)[position]


@by_type
def update(table: Any, source: Any) -> None:
    for key, value in source.items() if isinstance(source, dict) else source:
        put(table, key, value)


def merged(table: Any, other: Any) -> Any:
    update(table, other)
    return table


def copy(table: Any) -> Any:
    made = empty_like(table)
    keys_of(made).extend(keys_of(table))
    values_of(made).extend(values_of(table))
    index_of(made).extend(index_of(table))
    return made


def from_keys(source: Any, value: Any = None) -> Any:
    return {key: value for key in source}  # noqa: C420


def are_equal(one: Any, other: Any) -> bool:
    if isinstance(one, Counter) and isinstance(other, Counter):
        return all(one[key] == other[key] for key in one) and all(one[key] == other[key] for key in other)
    return len(one) == len(other) and all(key in other and other[key] == value for key, value in one.items())
