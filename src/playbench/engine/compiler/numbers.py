"""Arithmetic and comparison that give Python's answers, or fail where 64 bits cannot."""

import ast
import struct

from playbench.engine.compiler import advice
from playbench.engine.compiler.emitter import Value, integer
from playbench.engine.compiler.frame import Frame
from playbench.engine.compiler.layout import BOOL, FLOAT, INT, MOVE, STATIC, Kind, Type
from playbench.kit.maths import MIX_FACTOR, MIX_OFFSET, TOO_LARGE

_CHECKED = {ast.Add: "sadd", ast.Sub: "ssub", ast.Mult: "smul"}
_BITWISE = {ast.BitAnd: "and", ast.BitOr: "or", ast.BitXor: "xor"}
_FLOATING = {ast.Add: "fadd", ast.Sub: "fsub", ast.Mult: "fmul", ast.Div: "fdiv"}
_COMPARISONS = {
    ast.Eq: ("eq", "oeq"),
    ast.NotEq: ("ne", "une"),
    ast.Lt: ("slt", "olt"),
    ast.LtE: ("sle", "ole"),
    ast.Gt: ("sgt", "ogt"),
    ast.GtE: ("sge", "oge"),
}


def floating(number: float) -> Value:
    return Value(FLOAT, "0x" + struct.pack(">d", number).hex())


def converted(frame: Frame, value: Value, wanted: Type) -> Value:
    """The value as another type, where nothing is lost: bool to int, and int to float."""
    if value.type == wanted:
        return value
    if value.type == BOOL and wanted.is_number:
        return converted(frame, frame.code.widened(value), wanted)
    if value.type == INT and wanted == FLOAT:
        return frame.code.compute(FLOAT, f"sitofp {value} to double")
    frame.refuse(advice.for_mismatch(wanted, value.type))
    return None


def shared_type(frame: Frame, left: Type, right: Type) -> Type:
    if left == right and left.is_single:
        return left
    if not (left.is_number and right.is_number):
        frame.refuse(advice.NO_NONE if STATIC in (left, right) else f"{left} and {right} cannot be mixed")
    return FLOAT if FLOAT in (left, right) else INT


def truth(frame: Frame, value: Value) -> Value:
    if value.type == BOOL:
        return value
    if value.type.kind is Kind.LIST:
        value = frame.code.load(INT, value.ref, frame.module.tag("[length]"))
    return compare(frame, ast.NotEq(), value, integer(0))


def compare(frame: Frame, operator: ast.cmpop, left: Value, right: Value) -> Value:
    if type(operator) not in _COMPARISONS:
        frame.refuse(advice.NO_NONE if right.type == STATIC else "compare with == or !=, not with `is`")
    common = shared_type(frame, left.type, right.type)
    if not (common.is_number or (common == MOVE and isinstance(operator, ast.Eq | ast.NotEq))):
        frame.refuse(f"{common} cannot be compared: compare its fields or items")
    common = INT if common == BOOL else common
    left, right = converted(frame, left, common), converted(frame, right, common)
    on_integers, on_floats = _COMPARISONS[type(operator)]
    if common == FLOAT:
        return frame.code.compute(BOOL, f"fcmp {on_floats} {left}, {right.ref}")
    return frame.code.compare(on_integers, left, right)


def arithmetic(frame: Frame, operator: ast.operator, left: Value, right: Value) -> Value:
    code, kind = frame.code, type(operator)
    if not (left.type.is_number and right.type.is_number):
        frame.refuse(f"arithmetic needs numbers, not {left.type} and {right.type}")
    if kind in (ast.Pow, ast.MatMult):
        frame.refuse("** is not compiled: multiply, or shift with <<")
    if kind is ast.Div or FLOAT in (left.type, right.type):
        if kind not in _FLOATING:
            frame.refuse("floats take only + - * and /")
        if kind is ast.Div:
            frame.fail_if(compare(frame, ast.Eq(), right, integer(0)), "division by zero")
        return code.unchecked(_FLOATING[kind], converted(frame, left, FLOAT), converted(frame, right, FLOAT))
    if kind in _BITWISE and left.type == right.type:
        return code.unchecked(_BITWISE[kind], left, right)
    left, right = code.widened(left), code.widened(right)
    if kind in _BITWISE:
        return code.unchecked(_BITWISE[kind], left, right)
    if kind in _CHECKED:
        pair = code.compute(STATIC, f"call {{i64, i1}} @llvm.{_CHECKED[kind]}.with.overflow.i64({left}, {right})")
        frame.fail_if(code.compute(BOOL, f"extractvalue {{i64, i1}} {pair.ref}, 1"), TOO_LARGE)
        return code.compute(INT, f"extractvalue {{i64, i1}} {pair.ref}, 0")
    if kind in (ast.LShift, ast.RShift):
        return _shift(frame, left, right, upward=kind is ast.LShift)
    return _divide(frame, left, right, for_remainder=kind is ast.Mod)


def _shift(frame: Frame, number: Value, bits: Value, *, upward: bool) -> Value:
    code = frame.code
    frame.fail_if(code.compare("slt", bits, integer(0)), "negative shift count")
    bits = code.select(code.compare("sgt", bits, integer(63)), integer(63), bits)
    if not upward:
        return code.unchecked("ashr", number, bits)
    shifted = code.unchecked("shl", number, bits)
    lost_bits = code.compare("ne", code.unchecked("ashr", shifted, bits), number)
    hit_the_end = code.compare("eq", shifted, integer(-(1 << 63)))
    frame.fail_if(code.unchecked("or", lost_bits, hit_the_end), TOO_LARGE)
    return shifted


def _divide(frame: Frame, left: Value, right: Value, *, for_remainder: bool) -> Value:
    code = frame.code
    frame.fail_if(code.compare("eq", right, integer(0)), "division by zero")
    frame.fail_if(code.compare("eq", left, integer(-(1 << 63))), TOO_LARGE)
    remainder = code.unchecked("srem", left, right)
    # The processor rounds toward zero, and Python rounds down.
    signs_differ = code.compare("slt", code.unchecked("xor", remainder, right), integer(0))
    rounded_up = code.unchecked("and", code.compare("ne", remainder, integer(0)), signs_differ)
    if for_remainder:
        return code.select(rounded_up, code.unchecked("add", remainder, right), remainder)
    return code.unchecked("sub", code.unchecked("sdiv", left, right), code.widened(rounded_up))


def extreme(frame: Frame, first: Value, second: Value, *, largest: bool) -> Value:
    common = shared_type(frame, first.type, second.type)
    first, second = converted(frame, first, common), converted(frame, second, common)
    return frame.code.select(compare(frame, ast.Gt() if largest else ast.Lt(), second, first), second, first)


def absolute(frame: Frame, value: Value) -> Value:
    return extreme(frame, value, arithmetic(frame, ast.Sub(), integer(0), value), largest=True)


def truncated(frame: Frame, value: Value) -> Value:
    if value.type != FLOAT:
        return converted(frame, value, INT)
    fits = compare(frame, ast.Lt(), absolute(frame, value), floating(2.0**63))
    frame.fail_if(frame.code.negated(fits), TOO_LARGE)
    return frame.code.compute(INT, f"fptosi {value} to i64")


def square_root(frame: Frame, value: Value) -> Value:
    frame.fail_if(compare(frame, ast.Lt(), value, integer(0)), "square root of a negative number")
    return frame.code.compute(FLOAT, f"call double @llvm.sqrt.f64({converted(frame, value, FLOAT)})")


def mixed(frame: Frame, digest: Value, number: Value) -> Value:
    """The kit's `mix`, whose multiplication is meant to wrap."""
    code = frame.code
    stirred = code.unchecked("xor", converted(frame, digest, INT), converted(frame, number, INT))
    stirred = code.unchecked("mul", code.unchecked("add", stirred, integer(MIX_OFFSET)), integer(MIX_FACTOR))
    return code.unchecked("xor", stirred, code.unchecked("lshr", stirred, integer(32)))
