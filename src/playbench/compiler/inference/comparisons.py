"""Truth, equality, order, `is` and `in`."""

import ast
import dataclasses
import operator as python
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Final

from playbench.compiler.inference.attributes import attribute, special_method
from playbench.compiler.inference.flow import Label, is_void
from playbench.compiler.inference.frame import FALSE, TRUE, Frame, NoResult, boolean, is_view, whole
from playbench.compiler.inference.sequences import as_series, compare_whole, is_indexed
from playbench.compiler.inference.texts import ask
from playbench.compiler.library import dicts, lists, records, sets
from playbench.compiler.types.model import BOOL, INT, MIXED, TEXT, Kind, Type
from playbench.compiler.types.steps import Op, Value
from playbench.kit.parts.player import Player
from playbench.kit.parts.with_state import WithState
from playbench.kit.state.records import is_subclass
from playbench.kit.state.settings import Row
from playbench.kit.state.values import number_of

_ORDERS: Final = {ast.Lt: "lt", ast.LtE: "le", ast.Gt: "gt", ast.GtE: "ge"}
_MIRRORED: Final = {ast.Lt: ast.Gt, ast.LtE: ast.GtE, ast.Gt: ast.Lt, ast.GtE: ast.LtE}
_ONE_WORD: Final = (Kind.TEXT, Kind.MEMBER, Kind.MOVE)


def negated(frame: Frame, condition: Value) -> Value:
    if is_void(condition):
        raise NoResult
    return boolean(not condition.python) if condition.is_constant else frame.emit(Op.NOT, BOOL, condition)


def as_text(frame: Frame, value: Value) -> Value:
    """A member of an enum of strings behaves as its value."""
    is_text = value.type.kind is Kind.MEMBER and issubclass(value.type.of, str)
    return attribute(frame, value, "value") if is_text else value


def truth(frame: Frame, value: Value) -> Value:
    return value if value.type == BOOL else frame.cases(value, partial(_truth, frame))


def _truth(frame: Frame, value: Value) -> Value:
    held = value.type
    if value.is_constant:
        return boolean(value.python)
    if method := special_method(value, "__bool__") or special_method(value, "__len__"):
        return truth(frame, frame.call(method, value))
    if held.is_number:
        return value if held == BOOL else frame.emit(Op.COMPARE, BOOL, value, whole(0), detail=ast.NotEq)
    if as_text(frame, value).type == TEXT:
        return negated(frame, equal(frame, value, frame.constant("")))
    if held.is_sequence or is_indexed(held) or held.kind in (Kind.DICT, Kind.RANGE) or is_view(held):
        return truth(frame, frame.call(len, value))
    return boolean(held.kind is not Kind.STATIC or held.of)


def every(frame: Frame, tests: Iterable[Callable[[], Value]], *, wanted: bool = True) -> Value:
    """Whether each test gives what is wanted. It stops at the first that does not."""

    def ways() -> Iterator[Callable[[], Value]]:
        failed: Label = []
        for test in tests:
            if frame.flow.here:
                holds = frame.attempt(lambda: truth(frame, test()))  # noqa: B023
                onward: Label = []
                frame.flow.branch(holds, *((onward, failed) if wanted else (failed, onward)))
                frame.flow.place(onward)
        yield lambda: TRUE
        frame.flow.place(failed)
        yield lambda: FALSE

    return frame.merged(ways())


def equal(frame: Frame, left: Value, right: Value) -> Value:
    return frame.all_cases([left, right], partial(_equal, frame))


def _equal(frame: Frame, left: Value, right: Value) -> Value:
    for first, second in ((left, right), (right, left)):
        if method := special_method(first, "__eq__"):
            return frame.call(method, first, second)
    if left.type != right.type:
        left, right = as_text(frame, left), as_text(frame, right)
    one, other = left.type, right.type
    if (one.is_number and other.is_number) or (one == other and one.kind in _ONE_WORD):
        if left.is_constant and right.is_constant:
            return boolean(left.python == right.python)
        return frame.emit(Op.COMPARE, BOOL, left, right, detail=ast.Eq)
    if one.kind is other.kind is Kind.TUPLE and (one.of is other.of or (is_indexed(one) and is_indexed(other))):
        pairs = zip(compared_parts(frame, left), compared_parts(frame, right), strict=False)
        return (
            every(frame, (partial(equal, frame, *pair) for pair in pairs))
            if len(one.parts) == len(other.parts)
            else FALSE
        )
    if _are_alike(one, other) or (one.is_set and other.is_set) or one.kind is other.kind is Kind.RANGE:
        return frame.call(lists.are_equal, *(_listed(frame, side) for side in (left, right)))
    if one.kind is other.kind is Kind.DICT:
        return frame.call(dicts.are_equal, left, right)
    for thing, plain in ((one, other), (other, one)):
        if is_subclass(thing.of, Player) and plain.kind is Kind.INT:
            frame.mistake("a player is never equal to a number: compare its seat, as in `me.seat`")
        if is_subclass(thing.of, Row | WithState) and plain.kind is Kind.TEXT:
            frame.mistake("a row is never equal to a string: compare its name, as in `card.name`")
    if Kind.GENERATOR in (one.kind, other.kind):
        frame.refuse("comparing this is not compiled: put list() or set() around it")
    if one == other and (one.kind is Kind.SETTINGS or (one.kind is Kind.RECORD and _dataclass_option(one, "eq"))):
        return frame.call(records.are_equal, left, right)
    return (
        identical(frame, left, right)
        if one.kind is other.kind and not is_indexed(one) and one.of is other.of
        else FALSE
    )


def _listed(frame: Frame, value: Value) -> Value:
    if value.type.kind is Kind.RANGE or value.type.is_set:
        return frame.call(sets.as_list if value.type.is_set else list, value)
    return as_series(frame, value) if value.type.kind is Kind.TUPLE else value


def _are_alike(one: Type, other: Type) -> bool:
    """Whether both are lists, or both tuples."""
    is_same_class = one.python_class is other.python_class
    return is_indexed(one) and is_indexed(other) and (is_same_class or not (one.is_list or other.is_list))


def _dataclass_option(held: Type, name: str) -> bool:
    return bool(getattr(getattr(held.of, "__dataclass_params__", None), name, False))


def compared_parts(frame: Frame, value: Value) -> Sequence[Value]:
    owner = value.type.of
    if dataclasses.is_dataclass(owner):
        if not _dataclass_option(value.type, "eq"):
            frame.refuse(f"{value.type} is frozen but has eq=False, which is not compiled: remove one of them")
        return [attribute(frame, value, one.name) for one in dataclasses.fields(owner) if one.compare]
    if value.type.kind is Kind.SETTINGS:
        return [attribute(frame, value, name) for name in owner.model_fields]
    return frame.parts(value)


def identical(frame: Frame, left: Value, right: Value) -> Value:
    def one_case(left: Value, right: Value) -> Value:
        one, other = left.type, right.type
        if Kind.STATIC in (one.kind, other.kind):
            return boolean(one == other)
        if one.is_pointer and other.is_pointer and Kind.SERIES not in (one.kind, other.kind):
            words = [frame.emit(Op.SAME_WORD, INT, side) for side in (left, right)]
            return compare_whole(frame, ast.Eq, *words) if one.python_class is other.python_class else FALSE
        is_named = [
            held == BOOL or (held.kind <= Kind.MEMBER and is_subclass(held.of, object)) for held in (one, other)
        ]
        if all(is_named):
            return equal(frame, left, right) if one == other else FALSE
        if one.is_number == other.is_number and (one.kind is other.kind or MIXED in (one.of, other.of)):
            frame.refuse(f"`is` on {one} depends on where Python keeps it: compare with == or !=")
        return FALSE

    return frame.all_cases([left, right], one_case)


def ordered(frame: Frame, operator: type[ast.cmpop], left: Value, right: Value) -> Value:
    return frame.all_cases([left, right], partial(_ordered, frame, operator))


def _ordered(frame: Frame, operator: type[ast.cmpop], left: Value, right: Value) -> Value:
    if method := special_method(left, f"__{_ORDERS[operator]}__"):
        return frame.call(method, left, right)
    if method := special_method(right, f"__{_ORDERS[_MIRRORED[operator]]}__"):
        return frame.call(method, right, left)
    left, right = as_text(frame, left), as_text(frame, right)
    one, other, function = left.type, right.type, getattr(python, _ORDERS[operator])
    if one.is_number and other.is_number:
        if left.is_constant and right.is_constant:
            return boolean(function(left.python, right.python))
        return frame.emit(Op.COMPARE, BOOL, left, right, detail=operator)
    if one == other == TEXT:
        return ask(frame, BOOL, function, left, right)
    if one.is_set and other.is_set:
        small, large = (left, right) if operator in (ast.Lt, ast.LtE) else (right, left)
        return frame.call(sets.is_within, small, large, boolean(operator in (ast.Lt, ast.Gt)))
    is_sortable = one.of is other.of and one.kind in (Kind.TUPLE, Kind.RECORD) and _dataclass_option(one, "order")
    if is_sortable and one.kind is Kind.RECORD:
        return frame.call(records.are_ordered, left, right, frame.constant(function))
    if is_sortable or (one.kind is other.kind is Kind.TUPLE and _are_alike(one, other)):
        return _first_difference(
            frame, compared_parts(frame, left), compared_parts(frame, right), partial(ordered, frame, operator)
        )
    if _are_alike(one, other):
        return frame.call(lists.are_ordered, _listed(frame, left), _listed(frame, right), frame.constant(function))
    if Kind.GENERATOR in (one.kind, other.kind) or one.of is other.of is Counter:
        frame.refuse("comparing these is not compiled: loop over their items")
    frame.mistake(f"{one} and {other} have no order: compare their numbers, or sort with a key", left, right)


def _first_difference(
    frame: Frame, left: Sequence[Value], right: Sequence[Value], decide: Callable[[Value, Value], Value]
) -> Value:
    def ways() -> Iterator[Callable[[], Value]]:
        for pair in zip(left, right, strict=False):
            level: Label = []
            frame.flow.only_if(frame.attempt(lambda: negated(frame, truth(frame, equal(frame, *pair)))), level)  # noqa: B023
            yield partial(decide, *pair)
            frame.flow.place(level)
        yield partial(decide, whole(len(left)), whole(len(right)))

    with frame.lenient():
        return frame.merged(ways())


def precedes(frame: Frame, left: Value, right: Value) -> Value:
    """The order of a set's items, as in the kit's `set_order`."""

    def rank(held: Type) -> int:
        return 0 if held.is_number else 1 if held == TEXT else 2 if held.kind is Kind.TUPLE or held.is_sequence else 3

    def as_row(value: Value) -> Value:
        return _listed(frame, frame.pack(frame.parts(value)) if value.type.kind is Kind.TUPLE else value)

    def one_case(left: Value, right: Value) -> Value:
        left, right = as_text(frame, left), as_text(frame, right)
        ranks = rank(left.type), rank(right.type)
        if ranks[0] != ranks[1] or ranks[0] < 2:
            return boolean(ranks[0] < ranks[1]) if ranks[0] != ranks[1] else ordered(frame, ast.Lt, left, right)
        if ranks[0] == 3:
            return ordered(frame, ast.Lt, frame.call(number_of, left), frame.call(number_of, right))
        if left.type.is_sequence or right.type.is_sequence:
            return frame.call(sets.series_precedes, as_row(left), as_row(right))
        return _first_difference(frame, frame.parts(left), frame.parts(right), partial(precedes, frame))

    return frame.all_cases([left, right], one_case)


def contains(frame: Frame, container: Value, wanted: Value) -> Value:
    def one_case(items: Value) -> Value:
        held = items.type
        if method := special_method(items, "__contains__"):
            return truth(frame, frame.call(method, items, wanted))
        if held == TEXT:
            return ask(frame, BOOL, python.contains, items, wanted)
        if held.kind is Kind.TUPLE and is_indexed(held):
            tests = (partial(equal, frame, item, wanted) for item in frame.parts(items))
            return negated(frame, every(frame, tests, wanted=False))
        if held.kind is Kind.RANGE and wanted.type.is_whole:
            return frame.call(lists.is_in_range, items, wanted)
        library = dicts if held.kind is Kind.DICT else sets if held.is_set else lists
        return frame.call(library.contains, items, wanted)

    return frame.cases(container, one_case)


def compare(frame: Frame, operator: ast.cmpop, left: Value, right: Value) -> Value:
    match operator:
        case ast.NotEq() if left.type == right.type == INT and not (left.is_constant and right.is_constant):
            return compare_whole(frame, ast.NotEq, left, right)
        case ast.Eq() | ast.NotEq():
            answer = equal(frame, left, right)
        case ast.Is() | ast.IsNot():
            answer = identical(frame, left, right)
        case ast.In() | ast.NotIn():
            answer = contains(frame, right, left)
        case _:
            return ordered(frame, type(operator), left, right)
    return negated(frame, truth(frame, answer)) if isinstance(operator, ast.NotEq | ast.IsNot | ast.NotIn) else answer
