"""Comparing dataclasses and settings. These are functions of their own, since a record may hold its like."""

from typing import Any

from playbench.compiler.library.primitives import compared_parts


def are_equal(one: Any, other: Any) -> Any:
    return one is other or compared_parts(one) == compared_parts(other)


def are_ordered(one: Any, other: Any, holds: Any) -> Any:
    return holds(compared_parts(one), compared_parts(other))
