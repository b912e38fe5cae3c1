"""Lists, deques, tuples and ranges."""

from typing import Any, Final

from playbench.compiler.library.primitives import expect, inlined, plus, same_kind, shift, truncate

METHODS: Final = (
    *("appendleft", "copy", "count", "extend", "extendleft", "index", "insert", "pop", "popleft", "remove"),
    *("reverse", "rotate", "sort"),
)


def gathered(source: Any) -> Any:
    items: Any = []
    expect(items, source)
    for item in source:
        items.append(item)
    return items


def with_room(capacity: int) -> Any:
    return []


def full_of(length: int, value: Any) -> Any:
    return [value] * length


def copy(items: Any) -> Any:
    return same_kind(items, gathered(items))


@inlined
def contains(items: Any, wanted: Any) -> bool:
    for item in items:  # noqa: SIM110
        if item == wanted:
            return True
    return False


def index(items: Any, wanted: Any, start: Any = None, stop: Any = None) -> int:
    for position in range(len(items)) if start is None else _positions(len(items), start, stop, None):
        if items[position] == wanted:
            return position
    raise ValueError("that item is not in the list")


def count(items: Any, wanted: Any) -> int:
    found = 0
    for item in items:
        if item == wanted:
            found = plus(found, 1)
    return found


def pop(items: Any, position: int) -> Any:
    item = items[position]
    position = position + len(items) if position < 0 else position
    shift(items, position, position + 1, len(items) - 1 - position)
    truncate(items, len(items) - 1)
    return item


def remove(items: Any, item: Any) -> None:
    pop(items, index(items, item))


def insert(items: Any, position: int, item: Any) -> None:
    position = max(0, position + len(items)) if position < 0 else min(position, len(items))
    items.append(item)
    shift(items, position + 1, position, len(items) - 1 - position)
    items[position] = item


def extend(items: Any, others: Any) -> None:
    if isinstance(others, list):  # it may be the very same list
        for position in range(len(others)):
            items.append(others[position])
    else:
        for item in others:
            items.append(item)


def reverse(items: Any) -> None:
    for position in range(len(items) // 2):
        items[position], items[-1 - position] = items[-1 - position], items[position]


def sort(items: Any, *, key: Any = None, reverse: bool = False) -> None:
    """By insertion, which is stable, and the quickest for a game's short lists."""
    ranks = items if key is None else [key(item) for item in items]
    for unsorted in range(1, len(items)):
        item, rank, position = items[unsorted], ranks[unsorted], unsorted
        while position > 0 and (ranks[position - 1] < rank if reverse else rank < ranks[position - 1]):
            items[position] = items[position - 1]
            if key is not None:
                ranks[position] = ranks[position - 1]
            position -= 1
        items[position] = item
        if key is not None:
            ranks[position] = rank


def in_order(source: Any, *, key: Any = None, reverse: bool = False) -> Any:
    items = gathered(source)
    sort(items, key=key, reverse=reverse)
    return items


def popleft(items: Any) -> Any:
    return pop(items, 0)


def appendleft(items: Any, item: Any) -> None:
    insert(items, 0, item)


def extendleft(items: Any, others: Any) -> None:
    for item in gathered(others):
        insert(items, 0, item)


def rotate(items: Any, steps: int = 1) -> None:
    for _ in range(steps % len(items) if items else 0):
        insert(items, 0, items.pop())


def joined(first: Any, second: Any) -> Any:
    items: Any = []
    expect(items, first)
    for item in first:
        items.append(item)
    for item in second:
        items.append(item)
    return same_kind(first, items)


def repeated(source: Any, times: int) -> Any:
    items = []
    for _ in range(times if source else 0):
        for item in source:
            items.append(item)
    return same_kind(source, items)


def repeat_in_place(items: Any, times: int) -> None:
    more = repeated(items, times)
    truncate(items, 0)
    extend(items, more)


def _bound(length: int, given: Any, if_none: int, step: int) -> int:
    if given is None:
        return if_none
    least = 0 if step > 0 else -1
    return max(least, min(given + length if given < 0 else given, length + least))


def _positions(length: int, start: Any, stop: Any, step: Any) -> range:
    stride = 1 if step is None else step
    first, last = (0, length) if stride > 0 else (length - 1, -1)
    return range(_bound(length, start, first, stride), _bound(length, stop, last, stride), stride)


def sliced(source: Any, start: Any, stop: Any, step: Any) -> Any:
    items = []
    for position in _positions(len(source), start, stop, step):
        items.append(source[position])
    return same_kind(source, items)


def set_slice(items: Any, start: Any, stop: Any, step: Any, others: Any) -> None:
    places = _positions(len(items), start, stop, step)
    if places.step == 1:
        tail = items[max(places.start, places.stop) :]
        truncate(items, places.start)
        extend(items, others)
        extend(items, tail)
        return
    assert len(places) == len(others), "a slice with a step takes just as many items as it has"
    for at, position in enumerate(places):
        items[position] = others[at]


def delete_slice(items: Any, start: Any, stop: Any, step: Any) -> None:
    places, kept = _positions(len(items), start, stop, step), 0
    for position in range(len(items)):
        if position not in places:
            items[kept] = items[position]
            kept += 1
    truncate(items, kept)


def are_equal(one: Any, other: Any) -> bool:
    return len(one) == len(other) and all(one[at] == other[at] for at in range(len(one)))


def are_ordered(one: Any, other: Any, holds: Any) -> Any:
    for at in range(min(len(one), len(other))):
        if one[at] != other[at]:
            return holds(one[at], other[at])
    return holds(len(one), len(other))


def size_of_range(numbers: range) -> int:
    return max(0, -((numbers.start - numbers.stop) // numbers.step))


def item_of_range(numbers: range, position: int) -> int:
    size = len(numbers)
    assert -size <= position < size, "list index out of range"
    return numbers.start + position % size * numbers.step


def is_in_range(numbers: range, number: int) -> bool:
    start, stop, step = numbers.start, numbers.stop, numbers.step
    return (start <= number < stop if step > 0 else stop < number <= start) and (number - start) % step == 0
