"""Making, reading and changing lists and tuples."""

import ast
from collections.abc import Callable, Sequence
from typing import Final

from playbench.compiler.frontend import advice
from playbench.compiler.inference.flow import Label, is_void
from playbench.compiler.inference.frame import NONE_VALUE, EachItem, Frame, NoResult, boolean, whole
from playbench.compiler.types.joining import is_same, join, join_all
from playbench.compiler.types.model import BOOL, INT, LASTING, Kind, Type, list_of, series_of
from playbench.compiler.types.steps import CHANGES_A_CONSTANT, Op, Value

OUT_OF_RANGE: Final = "list index out of range"
_FOLDED: Final = {ast.Lt: int.__lt__, ast.Gt: int.__gt__, ast.Eq: int.__eq__, ast.NotEq: int.__ne__}


def compare_whole(frame: Frame, operator: type[ast.cmpop], left: Value, right: Value) -> Value:
    if left.is_constant and right.is_constant and operator in _FOLDED:
        return boolean(_FOLDED[operator](left.python, right.python))
    return frame.emit(Op.COMPARE, BOOL, left, right, detail=operator)


def advance(frame: Frame, counter: Value, stride: int = 1) -> Value:
    """It is a length or a position, far from overflowing."""
    return frame.emit(Op.ADVANCE, INT, counter, whole(stride), detail=True)


def count(frame: Frame, start: Value, stride: Value, goes_on: Callable[[Value], Value], each: EachItem) -> None:
    flow, counter = frame.flow, object()
    done: Label = []
    flow.write(counter, start)
    with flow.loop((frame.key, frame.node)):
        current = flow.read(counter)
        flow.only_if(frame.attempt(lambda: goes_on(current)), done)
        frame.attempt(lambda: each(current) if flow.here else None)
        flow.write(counter, frame.attempt(lambda: frame.emit(Op.ADVANCE, INT, current, stride)))
    flow.place(done)


def length(frame: Frame, items: Value) -> Value:
    if items.type.kind is Kind.TUPLE or (items.is_constant and items.type.kind is Kind.SERIES):
        return whole(len(items.python if items.is_constant else items.type.parts))
    return frame.emit(Op.LENGTH, INT, items)


def item_at(frame: Frame, items: Value, position: Value) -> Value:
    """The position is known to be within it."""
    return frame.emit(Op.GET_ITEM, frame.item_type(items.type), items, position)


def as_series(frame: Frame, items: Value) -> Value:
    if items.type.kind is Kind.SERIES:
        return items
    item = join_all(items.type.parts) if items.type.kind is Kind.TUPLE else frame.item_type(items.type)
    if item.kind is Kind.UNKNOWN:
        raise NoResult
    if items.is_constant and items.type.kind is Kind.TUPLE:
        return Value(Type(Kind.SERIES, LASTING, (item,)), tuple(items.python))
    return frame.emit(Op.CONVERT, series_of(item), items)


def _position(frame: Frame, items: Value, index: Value) -> Value:
    return frame.emit(Op.NUMERIC, INT, frame.as_int(index), length(frame, items), detail="position")


def read_item(frame: Frame, items: Value, index: Value) -> Value:
    if index.is_constant and index.type.is_whole and (items.is_constant or items.type.kind is Kind.TUPLE):
        size = len(items.python if items.is_constant else items.type.parts)
        frame.fail_if(boolean(not -size <= index.python < size), OUT_OF_RANGE)
        return frame.constant(items.python[index.python]) if items.is_constant else frame.parts(items)[index.python]
    items = as_series(frame, items) if items.type.kind is Kind.TUPLE else items
    return item_at(frame, items, _position(frame, items, index))


def as_declared(frame: Frame, value: Value, wanted: Type, name: str) -> Value:
    """For a place whose type is fixed. Python would store anything, so what may not fit is checked as it runs."""

    def one(member: Value) -> Value:
        held = member.type
        if wanted.kind is Kind.INT and held.is_number and (held.is_whole or held.of):
            return frame.convert(frame.as_int(member), wanted)
        if wanted.kind is Kind.BOOL and held.kind is Kind.INT and held.of:
            return frame.emit(Op.NUMERIC, BOOL, member, detail="exactly_bool")
        if (wanted.kind is Kind.FLOAT and held.is_number) or is_same(join(wanted, held), wanted):
            return frame.convert(member, wanted)
        cause = advice.for_mismatch(wanted, held)
        if wanted == BOOL:
            cause = f"this needs bool, not {held}: put bool() around it"
        elif name and held.kind is not Kind.FLOAT and not wanted.is_pointer:
            cause = f"{name} is declared as {wanted}, but is given {held}: declare it as `{wanted} | {held}`"
        if value.type.kind is Kind.UNION:
            frame.fail(cause)
        frame.refuse(cause)

    return value if value.type == wanted else frame.cases(value, one)


def refuse_a_constant(frame: Frame, container: Value) -> None:
    """One that is reached in other ways is only found as the game runs."""
    if container.is_constant:
        frame.refuse(CHANGES_A_CONSTANT)


def will_change(frame: Frame, container: Value) -> None:
    refuse_a_constant(frame, container)
    if container.type.kind is not Kind.BOUNDED:
        frame.emit(Op.WILL_CHANGE, None, container)


def _to_store(frame: Frame, items: Value, value: Value) -> Value:
    if items.type.cells:
        return frame.stored(value, items.type.cells[0])
    if items.type.item.kind is Kind.RECORD:
        frame.classes.shape(items.type.item.of).is_in_place = False
    return as_declared(frame, value, items.type.item, "")


def write_item(frame: Frame, items: Value, index: Value, value: Value) -> None:
    stored = _to_store(frame, items, value)
    will_change(frame, items)
    frame.emit(Op.SET_ITEM, None, items, _position(frame, items, index), stored)


def grow(frame: Frame, items: Value, more: int = 1) -> Value:
    """Lengthen a list, and give the first new item's position."""
    will_change(frame, items)
    size = length(frame, items)
    longer = advance(frame, size, more)
    frame.emit(Op.MAKE_ROOM, None, items, longer)
    frame.emit(Op.SET_LENGTH, None, items, longer, detail=False)
    return size


def append(frame: Frame, items: Value, value: Value) -> Value:
    stored = _to_store(frame, items, value)
    frame.emit(Op.SET_ITEM, None, items, grow(frame, items), stored)
    return NONE_VALUE


def truncate(frame: Frame, items: Value, size: Value) -> Value:
    will_change(frame, items)
    frame.emit(Op.SET_LENGTH, None, items, frame.as_int(size), detail=True)
    return NONE_VALUE


def shift(frame: Frame, items: Value, target: Value, source: Value, count: Value) -> None:
    if items.type.kind is Kind.BOUNDED and items.type.item.kind is Kind.RECORD:
        frame.classes.shape(items.type.item.of).is_in_place = False
    will_change(frame, items)
    frame.emit(Op.SHIFT, None, items, *map(frame.as_int, (target, source, count)))


def expect(frame: Frame, items: Value, source: Value) -> None:
    if items.type.kind is Kind.LIST and source.type.is_sequence:
        will_change(frame, items)
        needed = frame.emit(Op.ADVANCE, INT, length(frame, items), length(frame, source), detail=True)
        frame.emit(Op.MAKE_ROOM, None, items, needed)


def pop_last(frame: Frame, items: Value) -> Value:
    last = _position(frame, items, whole(-1))
    item = item_at(frame, items, last)
    truncate(frame, items, last)
    return item


def new_list(frame: Frame, items: Sequence[Value] = (), python_class: type = list) -> Value:
    made = frame.emit(Op.NEW, list_of(frame.site(python_class), python_class), whole(len(items)))
    for item in items:
        frame.attempt(lambda: append(frame, made, item))  # noqa: B023
    return made


def as_class(frame: Frame, items: Value, python_class: type) -> Value:
    """The same list, seen as a list, a deque or a set."""
    return frame.emit(Op.SAME_WORD, items.type._replace(of=python_class), items)


def unpack(frame: Frame, value: Value, wanted: int, star: int | None) -> Sequence[Value]:
    """`star` is the position of the part that takes the rest."""
    if is_void(value):
        return [value] * wanted
    if value.type.kind is Kind.TUPLE and star is None and len(value.type.parts) == wanted and is_indexed(value.type):
        return frame.parts(value)
    cause = f"this cannot be unpacked into {wanted} parts"

    def one(source: Value) -> Value:
        if not is_indexed(source.type):
            source = frame.call(list, source)
        size, after = length(frame, source), 0 if star is None else wanted - star - 1
        is_wrong = compare_whole(frame, ast.NotEq if star is None else ast.Lt, size, whole(wanted - (star is not None)))
        if is_wrong.is_constant and is_wrong.python:
            frame.mistake(cause)
        frame.fail_if(is_wrong, cause)
        parts = [read_item(frame, source, whole(at)) for at in range(wanted if star is None else star)]
        if star is not None and source.type.kind is Kind.TUPLE:
            parts.append(new_list(frame, frame.parts(source)[star : size.python - after]))
        elif star is not None:
            parts.append(rest := new_list(frame))
            end = advance(frame, size, -after)
            count(
                frame,
                whole(star),
                whole(1),
                lambda at: compare_whole(frame, ast.Lt, at, end),
                lambda at: append(frame, rest, item_at(frame, source, at)),
            )
        return frame.pack([*parts, *(read_item(frame, source, whole(at)) for at in range(-after, 0))])

    return frame.parts(frame.cases(value, one))


def is_indexed(held: Type) -> bool:
    """Whether it is a list or a tuple. A frozen dataclass is stored like a tuple, but is not one."""
    return held.is_list or (held.kind in (Kind.TUPLE, Kind.SERIES) and issubclass(held.python_class, tuple))
