"""Sums, powers and extremes."""

from typing import Any

from playbench.compiler.library.primitives import Absent, add_wrapping, inlined, plus
from playbench.kit.maths import TOO_LARGE


@inlined
def total(items: Any, start: Any = 0) -> Any:
    carries = 0
    for item in items:
        start, carry = add_wrapping(start, item)
        carries = plus(carries, carry)
    assert carries == 0, TOO_LARGE
    return start


def product(items: Any, *, start: Any = 1) -> Any:
    for item in items:
        start *= item
    return start


def quotient_and_remainder(number: Any, divisor: Any) -> Any:
    return number // divisor, number % divisor


def power(base: int, exponent: int) -> int:
    assert exponent >= 0, "a negative power of a whole number is a fraction: put float() around the base"
    result = 1
    while exponent:
        if exponent & 1:
            result *= base
        exponent >>= 1
        if exponent:
            base *= base
    return result


def extreme(items: Any, beats: Any, *, key: Any = None, default: Any = Absent) -> Any:
    best: Any = Absent
    for item in items:
        rank = item if key is None else key(item)
        if best is Absent or beats(rank, best[1]):
            best = item, rank
    if best is not Absent:
        return best[0]
    assert default is not Absent, "min() or max() of an empty sequence"
    return default
