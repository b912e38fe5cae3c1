"""The one type that can hold values of two others."""

from collections.abc import Iterable
from functools import reduce
from typing import Final

from playbench.compiler.types.model import MIXED, NEVER, UNKNOWN, Cell, Kind, Type, series_of

DEEPEST: Final = 8
"""Tuples within tuples. A loop that nests them further would never settle on a type."""


def family(held: Type) -> object:
    """A union has at most one member of each family."""
    if held.is_number:
        return Kind.INT
    if held.kind is Kind.SERIES or (held.kind is Kind.TUPLE and held.of is None):
        return Kind.SERIES
    if held.kind is Kind.BOUNDED:
        return held
    if held.kind in (Kind.METHOD, Kind.GENERATOR):
        return held.kind, held.of, tuple(map(family, held.parts))
    return held.kind, held.of


def join(one: Type, other: Type) -> Type:
    """Two containers that meet must hold the same from then on, so this merges their cells."""
    if one == other or other.kind is Kind.NEVER:
        return one
    if one.kind is Kind.NEVER:
        return other
    if UNKNOWN in (one, other):
        return UNKNOWN
    members = {family(member): member for member in one.members}
    for member in other.members:
        key = family(member)
        members[key] = _join_kin(members[key], member) if key in members else member
    return union_of(members.values())


def join_all(types: Iterable[Type]) -> Type:
    return reduce(join, types, NEVER)


def union_of(members: Iterable[Type]) -> Type:
    """They are of different families."""
    parts = tuple(members)
    return Type(Kind.UNION, None, parts) if len(parts) > 1 else parts[0] if parts else NEVER


def _join_kin(one: Type, other: Type) -> Type:
    if one == other:
        return one
    if one.is_number:
        kind = max(one.kind, other.kind)
        return Type(kind, MIXED if one.kind != other.kind or MIXED in (one.of, other.of) else None)
    if family(one) is Kind.SERIES and (Kind.SERIES in (one.kind, other.kind) or len(one.parts) != len(other.parts)):
        return series_of(join_all([*one.parts, *other.parts]))
    for cell, fellow in zip(one.cells, other.cells, strict=True):
        _merge(cell, fellow)
    return one._replace(parts=tuple(map(join, one.parts, other.parts)))


def _merge(one: Cell, other: Cell) -> None:
    older, newer = sorted((one.root, other.root), key=lambda cell: cell.age)
    if older is newer:
        return
    newer.merged_into = older
    older.is_shared |= newer.is_shared
    if older.columns is not None or newer.columns is not None:
        _merge_columns(older, newer)
    widen(older, newer.held)
    if not is_same(older.content, newer.held):
        newer.alert_readers()
    older.root.readers += newer.readers


def _merge_columns(older: Cell, newer: Cell) -> None:
    before = older.columns, newer.columns
    if older.columns is None or newer.columns is None:
        older.columns = None
    else:
        added = {key: join(older.columns.get(key, NEVER), held) for key, held in newer.columns.items()}
        older.columns = older.columns | added
    for cell, columns in zip((older, newer), before, strict=True):
        if columns != older.columns:
            cell.alert_readers()


def widen(cell: Cell, given: Type) -> None:
    while True:
        root = cell.root
        before = root.held
        joined = join(before, given)
        if root is cell.root and root.held is before:  # a container that holds itself can change it meanwhile
            break
    if not is_same(joined, before):
        root.held = joined
        root.alert_readers()


def is_same(one: Type, other: Type) -> bool:
    return one == other or (
        (one.kind, one.of, len(one.parts)) == (other.kind, other.of, len(other.parts))
        and all(cell.root is fellow.root for cell, fellow in zip(one.cells, other.cells, strict=True))
        and all(map(is_same, one.parts, other.parts))
    )


def depth_of(held: Type) -> int:
    return (held.kind is not Kind.UNION) + max(map(depth_of, held.parts)) if held.parts else 0
