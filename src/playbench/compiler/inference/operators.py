"""Arithmetic, and what the same signs mean for lists, tuples, sets and strings."""

import ast
import operator as python
from collections import Counter
from contextlib import suppress
from functools import partial
from typing import Any, Final

from playbench.compiler.inference.attributes import special_method
from playbench.compiler.inference.comparisons import as_text, negated, truth
from playbench.compiler.inference.frame import Frame, whole
from playbench.compiler.inference.sequences import as_series, is_indexed
from playbench.compiler.inference.texts import ask, shown
from playbench.compiler.library import counters, dicts, lists, numbers, sets
from playbench.compiler.types.model import BOOL, FLOAT, INT, MIXED, TEXT, Kind, Type
from playbench.compiler.types.steps import Op, Value

NAMES: Final[dict[type[ast.operator], str]] = {
    ast.Add: "add",
    ast.Sub: "sub",
    ast.Mult: "mul",
    ast.Div: "truediv",
    ast.FloorDiv: "floordiv",
    ast.Mod: "mod",
    ast.Pow: "pow",
    ast.LShift: "lshift",
    ast.RShift: "rshift",
    ast.BitAnd: "and",
    ast.BitOr: "or",
    ast.BitXor: "xor",
    ast.MatMult: "matmul",
}
_BITWISE: Final = (ast.BitAnd, ast.BitOr, ast.BitXor)
_ON_SETS: Final[dict[object, Any]] = {
    ast.BitOr: (sets.union, sets.update),
    ast.BitAnd: (sets.intersection, sets.intersection_update),
    ast.Sub: (sets.difference, sets.difference_update),
    ast.BitXor: (sets.symmetric_difference, sets.symmetric_difference_update),
}
_ON_COUNTERS: Final[dict[object, Any]] = {ast.Add: python.add, ast.Sub: python.sub, ast.BitOr: max, ast.BitAnd: min}


def arithmetic(
    frame: Frame, operator: type[ast.operator], left: Value, right: Value, *, in_place: bool = False
) -> Value:
    return frame.all_cases([left, right], partial(_arithmetic, frame, operator, in_place))


def _arithmetic(frame: Frame, operator: type[ast.operator], in_place: bool, left: Value, right: Value) -> Value:
    name = NAMES[operator]
    if left.type.is_number and right.type.is_number and operator is not ast.MatMult:
        return _on_numbers(frame, operator, left, right)
    if method := (in_place and special_method(left, f"__i{name}__")) or special_method(left, f"__{name}__"):
        return frame.call(method, left, right)
    if method := special_method(right, f"__r{name}__"):
        return frame.call(method, right, left)
    left, right = as_text(frame, left), as_text(frame, right)
    one, other = left.type, right.type
    if operator is ast.Mod and one == TEXT:
        return shown(frame, python.mod, left, right)
    if operator is ast.Mult and one.is_whole:
        left, right, one, other, in_place = right, left, other, one, False
    if one == TEXT and ((operator is ast.Add and other == TEXT) or (operator is ast.Mult and other.is_whole)):
        return ask(frame, TEXT, getattr(python, name), left, right)
    if is_indexed(one) and (answer := _on_sequences(frame, operator, in_place, left, right)):
        return answer
    if one.is_set and other.is_set and operator in _ON_SETS:
        changes = in_place and one.of is set
        answer = frame.call(_ON_SETS[operator][changes], left, right)
        return left if changes else answer
    if one.of is other.of is Counter and operator in _ON_COUNTERS:
        combine = counters.combine_in_place if in_place else counters.combined
        return frame.call(combine, left, right, frame.constant(_ON_COUNTERS[operator]))
    if one.kind is other.kind is Kind.DICT and operator is ast.BitOr:
        return frame.call(dicts.merged, left if in_place else frame.call(dicts.copy, left), right)
    if Kind.GENERATOR in (one.kind, other.kind):
        frame.refuse("this is not compiled: put list() or set() around each side")
    frame.mistake(f"{one} and {other} cannot be combined like this", left, right)


def _on_sequences(frame: Frame, operator: type, in_place: bool, left: Value, right: Value) -> Value | None:
    one, other = left.type, right.type
    if one.is_list and in_place and (operator is ast.Add or (operator is ast.Mult and other.is_whole)):
        frame.call(lists.extend if operator is ast.Add else lists.repeat_in_place, left, right)
        return left
    if operator is ast.Add and one.kind is other.kind is Kind.TUPLE and is_indexed(other):
        return frame.pack([*frame.parts(left), *frame.parts(right)])
    left = left if one.is_list else as_series(frame, left)
    if (
        operator is ast.Add
        and is_indexed(other)
        and (one.python_class is other.python_class or not (one.is_list or other.is_list))
    ):
        return frame.call(lists.joined, left, right)
    return frame.call(lists.repeated, left, right) if operator is ast.Mult and other.is_whole else None


def _on_numbers(frame: Frame, operator: type[ast.operator], left: Value, right: Value) -> Value:
    one, other, function = left.type, right.type, getattr(python, f"__{NAMES[operator]}__")
    is_tame = operator not in (ast.Pow, ast.LShift) or (right.is_constant and abs(right.python) < 64)
    if left.is_constant and right.is_constant and is_tame:
        with suppress(ArithmeticError, TypeError, ValueError):
            if isinstance(answer := function(left.python, right.python), int | float) and abs(answer) < 1 << 63:
                return frame.constant(answer)
    if operator is ast.Pow:
        return _power(frame, left, right)
    if operator in (*_BITWISE, ast.LShift, ast.RShift):
        if operator in _BITWISE and one == other == BOOL:
            return frame.emit(Op.ARITHMETIC, BOOL, left, right, detail=operator)
        may_be_bool = operator in _BITWISE and all(held == BOOL or held.of is MIXED for held in (one, other))
        result = Type(Kind.INT, MIXED) if may_be_bool else INT
        return frame.emit(Op.ARITHMETIC, result, frame.as_int(left), frame.as_int(right), detail=operator)
    if operator is not ast.Div and one.is_whole and other.is_whole:
        return frame.emit(Op.ARITHMETIC, INT, left, right, detail=operator)
    result = FLOAT if operator is ast.Div or FLOAT in (one, other) else Type(Kind.FLOAT, MIXED)
    if operator in (ast.FloorDiv, ast.Mod):
        return ask(frame, result, function, left, right)
    return frame.emit(Op.ARITHMETIC, result, left, right, detail=operator)


def _real_power(base: float, exponent: float) -> float:
    return float(base**exponent)


def _power(frame: Frame, base: Value, exponent: Value) -> Value:
    if base.type.is_whole and exponent.type.is_whole and not (exponent.is_constant and exponent.python < 0):
        return frame.call(numbers.power, frame.as_int(base), frame.as_int(exponent))
    is_real = FLOAT in (base.type, exponent.type) or (exponent.is_constant and exponent.python < 0)
    return ask(frame, FLOAT if is_real else Type(Kind.FLOAT, MIXED), _real_power, base, exponent)


def unary(frame: Frame, operator: ast.unaryop, operand: Value) -> Value:
    def one_case(value: Value) -> Value:
        name = {ast.USub: "__neg__", ast.UAdd: "__pos__", ast.Invert: "__invert__"}[type(operator)]
        if method := special_method(value, name):
            return frame.call(method, value)
        if value.type.of is Counter and name != "__invert__":
            return arithmetic(frame, ast.Sub if name == "__neg__" else ast.Add, frame.call(Counter), value)
        if isinstance(operator, ast.Invert):
            return arithmetic(frame, ast.BitXor, frame.as_int(value), whole(-1))
        if value.type == FLOAT:
            return arithmetic(frame, ast.Mult, value, frame.constant(-1.0 if name == "__neg__" else 1.0))
        if not value.type.is_number:
            frame.mistake(f"a {value.type} has no sign", value)
        return arithmetic(frame, ast.Sub if name == "__neg__" else ast.Add, whole(0), value)

    return negated(frame, truth(frame, operand)) if isinstance(operator, ast.Not) else frame.cases(operand, one_case)
