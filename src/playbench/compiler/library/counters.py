"""What a Counter has besides a dict's methods."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, Final

from playbench.compiler.library import dicts
from playbench.kit.state.values import by_type

METHODS: Final = ("elements", "most_common", "subtract", "total", "update")


@by_type
def _count(counts: Any, source: Any, sign: int) -> None:
    if isinstance(source, dict):
        for key, amount in source.items():
            counts[key] += sign * amount
    else:
        for key in source:
            counts[key] += sign


def update(counts: Any, source: Any) -> None:
    _count(counts, source, 1)


def subtract(counts: Any, source: Any) -> None:
    _count(counts, source, -1)


def total(counts: Any) -> Any:
    return sum(counts.values())


def elements(counts: Any) -> Iterator[Any]:
    for key, amount in counts.items():
        for _ in range(amount):
            yield key


def most_common(counts: Any, n: Any = None) -> Any:
    ranked = sorted(counts.items(), key=lambda pair: pair[1], reverse=True)
    return ranked if n is None else ranked[: max(0, n)]


def combined(one: Any, other: Any, combine: Any) -> Any:
    made: Any = Counter()
    for key in [*one, *other]:
        if (amount := combine(one[key], other[key])) > 0:
            made[key] = amount
    return made


def combine_in_place(counts: Any, other: Any, combine: Any) -> Any:
    made = combined(counts, other, combine)
    counts.clear()
    return dicts.merged(counts, made)
