"""The built-ins that loop, and those of `itertools`."""

import itertools
from collections import deque
from collections.abc import Iterator
from typing import Any, Final

from playbench.compiler.library.primitives import Absent, inlined, items_at, picked, plus, refuse, runs_code
from playbench.kit.state.values import by_type


@inlined
def is_any(items: Any) -> bool:
    for item in items:  # noqa: SIM110
        if item:
            return True
    return False


@inlined
def are_all(items: Any) -> bool:
    for item in items:  # noqa: SIM110
        if not item:
            return False
    return True


def first(items: Any, default: Any = Absent) -> Any:
    for item in items:
        return item
    assert default is not Absent, "next() finds nothing: give it a default"
    return default


def each(items: Any) -> Iterator[Any]:
    yield from items


def numbered(iterable: Any, start: int = 0) -> Iterator[Any]:
    for item in iterable:
        yield start, item
        start = plus(start, 1)


@by_type
@inlined
def indexable(source: Any) -> Any:
    if isinstance(source, list | tuple | deque | range):
        return source
    if runs_code(source):
        refuse("only the first thing in zip() can be a generator: put list() around this one")
    return list(source)


def backwards(source: Any) -> Iterator[Any]:
    items = indexable(source)
    for position in range(len(items) - 1, -1, -1):
        if position >= len(items):
            return
        yield items[position]


def zipped(leading: Any, others: Any, strict: bool) -> Iterator[Any]:
    position = 0
    for item in leading:
        for other in others:
            if position >= len(other):
                assert not strict, "the lists in a strict zip() differ in length"
                return
        yield (item, *items_at(others, position))
        position = plus(position, 1)
    if strict:
        for other in others:
            assert len(other) <= position, "the lists in a strict zip() differ in length"


def zipped_list(rows: Any, strict: bool = False) -> Iterator[Any]:
    lists = [indexable(row) for row in rows]
    for position in range(min((len(row) for row in lists), default=0)):
        yield tuple(row[position] for row in lists)
    assert not strict or all(len(row) == len(lists[0]) for row in lists), "the lists in a strict zip() differ in length"


def mapped(function: Any, *sources: Any) -> Iterator[Any]:
    for items in zip(*sources):  # noqa: B905
        yield function(*items)


def filtered(test: Any, items: Any) -> Iterator[Any]:
    for item in items:
        if item if test is None else test(item):
            yield item


def reduced(function: Any, items: Any, result: Any = Absent) -> Any:
    for item in items:
        result = item if result is Absent else function(result, item)
    assert result is not Absent, "reduce() is given nothing: give it a first value"
    return result


def partly_applied(function: Any, *leading: Any) -> Any:
    return lambda *rest: function(*leading, *rest)


def accumulated(items: Any) -> Iterator[Any]:
    total: Any = Absent
    for item in items:
        total = item if total is Absent else total + item
        yield total


def chained(*sources: Any) -> Iterator[Any]:
    for source in sources:
        yield from source


def flattened(sources: Any) -> Iterator[Any]:
    for source in sources:
        yield from source


def pairwise(items: Any) -> Iterator[Any]:
    before: Any = Absent
    for item in items:
        if before is not Absent:
            yield before, item
        before = item


def grouped(iterable: Any, key: Any = None) -> Iterator[Any]:
    group: Any = []
    shared: Any = Absent
    for item in iterable:
        own = item if key is None else key(item)
        if shared is Absent or own != shared:
            if shared is not Absent:
                yield shared, each(group)
            shared, group = own, []
        group.append(item)
    if shared is not Absent:
        yield shared, each(group)


def combinations(iterable: Any, r: int) -> Iterator[Any]:
    pool, positions = list(iterable), list(range(r))
    assert r >= 0, "a combination cannot have fewer than no items"
    while r <= len(pool):
        yield picked(pool, positions, r)
        if not _next_choice(positions, len(pool), 1):
            return


def combinations_with_replacement(iterable: Any, r: int) -> Iterator[Any]:
    pool, positions = list(iterable), [0] * r
    assert r >= 0, "a combination cannot have fewer than no items"
    while pool or not r:
        yield picked(pool, positions, r)
        if not _next_choice(positions, len(pool), 0):
            return


def _next_choice(positions: list[int], size: int, gap: int) -> bool:
    for at in range(len(positions) - 1, -1, -1):
        if positions[at] < size - 1 - gap * (len(positions) - 1 - at):
            positions[at] += 1
            for later in range(at + 1, len(positions)):
                positions[later] = positions[later - 1] + gap
            return True
    return False


def permutations(iterable: Any, r: Any = None) -> Iterator[Any]:
    pool = list(iterable)
    size, positions = len(pool) if r is None else r, list(range(len(pool)))
    assert size >= 0, "a permutation cannot have fewer than no items"
    while size <= len(pool):
        yield picked(pool, positions, size)
        if not _next_order(positions, size):
            return


def _next_order(positions: list[int], size: int) -> bool:
    """Those past `size` are in rising order. Reversed, they end the run of orders that begin alike."""
    positions[size:] = positions[size:][::-1]
    for at in range(len(positions) - 2, -1, -1):
        if positions[at] < positions[at + 1]:
            other = len(positions) - 1
            while positions[other] < positions[at]:
                other -= 1
            positions[at], positions[other] = positions[other], positions[at]
            positions[at + 1 :] = positions[:at:-1]
            return True
    return False


def product(pools: Any) -> Iterator[Any]:
    sizes, positions = [len(pool) for pool in pools], [0] * len(pools)
    while all(sizes):
        yield items_at(pools, positions)
        if not _next_reading(positions, sizes):
            return


def product_of_list(sources: Any, repeat: int = 1) -> Iterator[Any]:
    assert repeat >= 0, "a product cannot repeat fewer than no times"
    pools = [list(source) for source in sources] * repeat
    sizes, positions = [len(pool) for pool in pools], [0] * len(pools)
    while all(sizes):
        yield tuple(pool[positions[at]] for at, pool in enumerate(pools))
        if not _next_reading(positions, sizes):
            return


def _next_reading(positions: list[int], sizes: list[int]) -> bool:
    for at in range(len(positions) - 1, -1, -1):
        positions[at] = (positions[at] + 1) % sizes[at]
        if positions[at]:
            return True
    return False


ON_A_LIST: Final[dict[object, object]] = {
    zip: zipped_list,
    itertools.product: product_of_list,
    itertools.chain: flattened,
    min: min,
    max: max,
}
"""What a call means when a star gives it a list of arguments."""
