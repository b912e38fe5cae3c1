"""Sets. Each is a sorted list, so that it is looped over in the same order as the kit's `SortedSet`."""

from collections.abc import Iterator
from typing import Any, Final

from playbench.compiler.library.primitives import items_of, precedes, require_key, same_kind, truncate
from playbench.kit.state.values import by_type

METHODS: Final = (
    *("add", "clear", "copy", "difference", "difference_update", "discard", "intersection", "intersection_update"),
    *("isdisjoint", "issubset", "issuperset", "pop", "remove", "symmetric_difference", "symmetric_difference_update"),
    *("union", "update"),
)
_MOST_SCANNED: Final = 12


def _first_not_before(items: Any, wanted: Any) -> int:
    low, high = 0, len(items)
    while low < high:
        middle = (low + high) >> 1
        if precedes(items[middle], wanted):
            low = middle + 1
        else:
            high = middle
    return low


def _find(items: Any, wanted: Any) -> int:
    require_key(wanted)
    is_short = len(items) <= _MOST_SCANNED
    for position in range(0 if is_short else _first_not_before(items, wanted), len(items)):
        if items[position] == wanted:
            return position
        if not is_short and precedes(wanted, items[position]):
            break
    return -1


def _insert(items: Any, item: Any) -> None:
    if not items or precedes(items[-1], item):
        require_key(item)
        items.append(item)
    elif len(items) > _MOST_SCANNED or _find(items, item) < 0:
        position = _first_not_before(items, item)
        if precedes(item, items[position]) or _find(items, item) < 0:
            items.insert(position, item)


def series_precedes(one: Any, other: Any) -> Any:
    for at in range(min(len(one), len(other))):
        if one[at] != other[at]:
            return precedes(one[at], other[at])
    return len(one) < len(other)


def gathered(source: Any) -> Any:
    items: Any = []
    for item in source:
        _insert(items, item)
    return items


def as_list(group: Any) -> Any:
    return items_of(group)


def members(group: Any) -> Iterator[Any]:
    items = items_of(group)
    length = len(items)
    for item in items:
        yield item
        assert len(items) == length, "the set changes size while it is looped over: loop over list() of it"


def contains(group: Any, item: Any) -> bool:
    return _find(items_of(group), item) >= 0


def add(group: Any, item: Any) -> None:
    _insert(items_of(group), item)


def discard(group: Any, item: Any) -> None:
    if (position := _find(items_of(group), item)) >= 0:
        items_of(group).pop(position)


def remove(group: Any, item: Any) -> None:
    assert contains(group, item), "that item is not in the set"
    discard(group, item)


def pop(group: Any) -> Any:
    return items_of(group).pop(0)


def clear(group: Any) -> None:
    items_of(group).clear()


def copy(group: Any) -> Any:
    return same_kind(group, items_of(group).copy())


def update(group: Any, *sources: Any) -> None:
    for source in sources:
        for item in source:
            add(group, item)


@by_type
def _keep(group: Any, source: Any, wanted: bool) -> None:
    items, others, kept = items_of(group), source if isinstance(source, set | frozenset) else set(source), 0
    if others is group:
        truncate(items, len(items) * wanted)
        return
    for item in items:
        if (item in others) == wanted:
            items[kept] = item
            kept += 1
    truncate(items, kept)


def intersection_update(group: Any, *sources: Any) -> None:
    for source in sources:
        _keep(group, source, True)


def difference_update(group: Any, *sources: Any) -> None:
    for source in sources:
        _keep(group, source, False)


def symmetric_difference_update(group: Any, source: Any) -> None:
    for item in set(source):
        if item in group:
            discard(group, item)
        else:
            add(group, item)


def union(group: Any, *sources: Any) -> Any:
    made = copy(group)
    update(made, *sources)
    return made


def intersection(group: Any, *sources: Any) -> Any:
    made = copy(group)
    intersection_update(made, *sources)
    return made


def difference(group: Any, *sources: Any) -> Any:
    made = copy(group)
    difference_update(made, *sources)
    return made


def symmetric_difference(group: Any, source: Any) -> Any:
    made = copy(group)
    symmetric_difference_update(made, source)
    return made


def is_within(group: Any, other: Any, is_proper: bool) -> bool:
    return len(group) + is_proper <= len(other) and all(item in other for item in group)


def issubset(group: Any, source: Any) -> bool:
    return is_within(group, set(source), False)


def issuperset(group: Any, source: Any) -> bool:
    return all(item in group for item in source)


def isdisjoint(group: Any, source: Any) -> bool:
    return not any(item in group for item in source)
