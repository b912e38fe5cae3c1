"""Everything that a `for` can loop over."""

import ast
from enum import Enum
from functools import partial

from playbench.compiler.inference import texts
from playbench.compiler.inference.attributes import special_method
from playbench.compiler.inference.flow import UNKNOWN_VALUE
from playbench.compiler.inference.frame import EachItem, Frame, whole
from playbench.compiler.inference.sequences import as_series, compare_whole, count, is_indexed, item_at, length
from playbench.compiler.library import dicts, sets
from playbench.compiler.types.joining import family
from playbench.compiler.types.model import BOOL, TEXT, Kind
from playbench.compiler.types.steps import Op, Value
from playbench.kit.state.records import is_subclass


def iterate(frame: Frame, source: Value, each: EachItem) -> None:
    if source.type.kind is Kind.UNKNOWN:
        count(frame, whole(0), whole(1), lambda _: UNKNOWN_VALUE, lambda _: each(UNKNOWN_VALUE))
    else:
        frame.cases(source, partial(_iterate, frame, each))


def _iterate(frame: Frame, each: EachItem, source: Value) -> None:
    held = source.type
    if method := special_method(source, "__iter__"):
        iterate(frame, frame.call(method, source), each)
    elif held.kind is Kind.GENERATOR:
        frame.generate(held.of, frame.parts(source), each)
    elif held.kind is Kind.RANGE:
        _over_range(frame, source, each)
    elif held.kind is Kind.DICT or held.is_set:
        iterate(frame, frame.call(sets.members if held.is_set else dicts.keys, source), each)
    elif held == TEXT:
        iterate(frame, texts.letters(frame, source), each)
    elif held.kind is Kind.STATIC and is_subclass(held.of, Enum):
        iterate(frame, as_series(frame, frame.constant(tuple(held.of))), each)
    elif not is_indexed(held):
        frame.mistake(f"a {held} cannot be looped over{': use range()' * held.is_number}", source)
    elif held.kind is not Kind.TUPLE:
        _over_sequence(frame, source, each)
    elif source.is_constant and len(held.parts) > 2 and len({(family(one), one.kind) for one in held.parts}) == 1:
        _over_sequence(frame, as_series(frame, source), each)
    else:
        for item in frame.parts(source):
            frame.attempt(lambda: each(item) if frame.flow.here else None)  # noqa: B023


def _over_sequence(frame: Frame, items: Value, each: EachItem) -> None:
    count(
        frame,
        whole(0),
        whole(1),
        lambda index: frame.emit(Op.COMPARE, BOOL, index, length(frame, items), detail=ast.Lt),
        lambda index: each(item_at(frame, items, index)),
    )


def _over_range(frame: Frame, numbers: Value, each: EachItem) -> None:
    start, stop, stride = frame.parts(numbers)

    def goes_on(current: Value) -> Value:
        if stride.is_constant:
            return compare_whole(frame, ast.Lt if stride.python > 0 else ast.Gt, current, stop)
        is_upward = compare_whole(frame, ast.Gt, stride, whole(0))
        sides = (compare_whole(frame, operator, current, stop) for operator in (ast.Lt, ast.Gt))
        return frame.emit(Op.SELECT, BOOL, is_upward, *sides)

    count(frame, start, stride, goes_on, each)
