"""Square brackets: reading, setting and deleting items and slices."""

from collections import deque
from collections.abc import Sequence
from contextlib import suppress

from playbench.compiler.inference import texts
from playbench.compiler.inference.attributes import special_method
from playbench.compiler.inference.frame import Frame
from playbench.compiler.inference.sequences import (
    as_declared,
    as_series,
    is_indexed,
    read_item,
    refuse_a_constant,
    write_item,
)
from playbench.compiler.library import dicts, lists
from playbench.compiler.types.joining import family, join_all
from playbench.compiler.types.model import TEXT, Kind, Type
from playbench.compiler.types.steps import Value
from playbench.kit.state.records import cached, is_subclass

Index = Value | Sequence[Value]
"""A slice is its three bounds."""


@cached
def _by_name(enum: type) -> dict[str, object]:
    return dict(enum.__members__)  # type: ignore[attr-defined]


def read(frame: Frame, container: Value, index: Index) -> Value:
    def one_case(items: Value) -> Value:
        held = items.type
        if not isinstance(index, Value):
            return _slice(frame, items, index)
        if method := special_method(items, "__getitem__"):
            return frame.call(method, items, index)
        if is_indexed(held):
            return read_item(frame, items, index)
        if held == TEXT:
            return texts.letter(frame, items, index)
        if held.kind is Kind.DICT:
            with suppress(TypeError):
                if items.is_constant and index.is_constant and index.python in items.python:
                    return frame.constant(items.python[index.python])
            return in_its_column(frame, items, index, frame.call(dicts.item, items, index))
        if held.kind is Kind.RANGE:
            return frame.call(lists.item_of_range, items, frame.as_int(index))
        if is_subclass(held.of, object) and hasattr(held.of, "__members__") and held.kind is Kind.STATIC:
            return read(frame, frame.constant(_by_name(held.of)), index)
        if held.kind is Kind.STATIC and hasattr(held.of, "__class_getitem__"):
            frame.refuse(f"[] on the class {held.of.__name__} is not compiled here: leave it out")
        frame.mistake(f"a {held} has no items to index", items)

    return frame.cases(container, one_case)


def in_its_column(frame: Frame, table: Value, key: Value, found: Value, *others: Type) -> Value:
    """In a module's table of cards, `card["cost"]` is a number though other keys hold strings."""
    cell = table.type.cells[1]
    frame.read(cell)
    if not (key.is_constant and key.type == TEXT and key.python in (cell.root.columns or ())):
        return found
    column = join_all([(cell.root.columns or {})[key.python], *others])
    possible = [one for one in found.type.members if family(one) in map(family, column.members)]
    narrowed = frame.narrowed(found, possible)
    return as_declared(frame, narrowed, column, "") if column.is_number else narrowed


def _slice(frame: Frame, items: Value, bounds: Sequence[Value]) -> Value:
    held = items.type
    if held == TEXT:
        return texts.sliced(frame, items, bounds)
    if held.kind is Kind.RANGE:
        frame.refuse("a slice of a range is not compiled: put list() around the range")
    if not is_indexed(held) or held.of is deque:
        frame.mistake(f"a {held} cannot be sliced", items)
    if held.kind is Kind.TUPLE and all(bound.is_constant and bound.python != 0 for bound in bounds[2:]):
        with suppress(TypeError):
            if all(bound.is_constant for bound in bounds):
                return frame.pack(frame.parts(items)[slice(*(bound.python for bound in bounds))])
    return frame.call(lists.sliced, items if held.is_list else as_series(frame, items), *bounds)


def write(frame: Frame, container: Value, index: Index, value: Value) -> None:
    def one_case(items: Value) -> None:
        if items.type.kind in (Kind.LIST, Kind.DICT):
            refuse_a_constant(frame, items)
        if isinstance(index, Value) and (method := special_method(items, "__setitem__")):
            frame.call(method, items, index, value)
        elif isinstance(index, Value) and items.type.is_list:
            write_item(frame, items, index, value)
        elif isinstance(index, Value) and items.type.kind is Kind.DICT:
            frame.call(dicts.put, items, index, value)
        elif not isinstance(index, Value) and items.type.is_list and items.type.of is not deque:
            frame.call(lists.set_slice, items, *index, frame.call(list, value))
        else:
            _cannot_change(frame, items)

    frame.cases(container, one_case)


def delete(frame: Frame, container: Value, index: Index) -> None:
    def one_case(items: Value) -> None:
        if isinstance(index, Value) and (items.type.is_list or items.type.kind is Kind.DICT):
            frame.call(lists.pop if items.type.is_list else dicts.delete, items, index)
        elif not isinstance(index, Value) and items.type.is_list and items.type.of is not deque:
            frame.call(lists.delete_slice, items, *index)
        else:
            _cannot_change(frame, items)

    frame.cases(container, one_case)


def _cannot_change(frame: Frame, items: Value) -> None:
    if items.type.kind is Kind.SERIES:
        frame.mistake("settings and tuples cannot be changed: copy the value into a field in setup, and change that")
    frame.mistake(f"the items of a {items.type} cannot be changed", items)
