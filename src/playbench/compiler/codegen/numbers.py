"""Arithmetic and comparison that give Python's answers, or fail where 64 bits cannot."""

import ast
import struct

from playbench.compiler.codegen.emitter import Value, integer
from playbench.compiler.codegen.frame import Frame
from playbench.compiler.frontend import advice
from playbench.compiler.types.layout import BOOL, FLOAT, INT, MOVE, STATIC, Kind, Type
from playbench.kit.maths import MIX_FACTOR, MIX_OFFSET, TOO_LARGE

EXACT_QUOTIENT = """
define internal double @exact.quotient(i64 %left, i64 %right) cold noinline nounwind {
entry:
  %top = call i64 @llvm.abs.i64(i64 %left, i1 false)
  %bottom = call i64 @llvm.abs.i64(i64 %right, i1 false)
  %whole = udiv i64 %top, %bottom
  %left_over = urem i64 %top, %bottom
  %signs = xor i64 %left, %right
  %is_negative = icmp slt i64 %signs, 0
  %sign = select i1 %is_negative, double -1.0, double 1.0
  br label %test
test:
  %bits = phi i64 [%whole, %entry], [%more_bits, %divide]
  %rest = phi i64 [%left_over, %entry], [%next_rest, %divide]
  %scale = phi double [%sign, %entry], [%half, %divide]
  %is_inexact = icmp ne i64 %rest, 0
  %has_room = icmp ult i64 %bits, 4611686018427387904
  %goes_on = and i1 %is_inexact, %has_room
  br i1 %goes_on, label %divide, label %round
divide:
  %doubled = shl i64 %rest, 1
  %fits = icmp uge i64 %doubled, %bottom
  %taken = select i1 %fits, i64 %bottom, i64 0
  %next_rest = sub i64 %doubled, %taken
  %bit = zext i1 %fits to i64
  %shifted = shl i64 %bits, 1
  %more_bits = or i64 %shifted, %bit
  %half = fmul double %scale, 0.5
  br label %test
round:
  %sticky = zext i1 %is_inexact to i64
  %marked = or i64 %bits, %sticky
  %size = uitofp i64 %marked to double
  %quotient = fmul double %size, %scale
  ret double %quotient
}
"""
"""Long division. Python rounds the quotient of two whole numbers once, however large they are."""

_MOST_EXACT = 2**53
_LEAST = -(2**63)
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
    if (value.type, wanted) == (BOOL, INT):
        return frame.code.widened(value)
    if not (value.type.is_number and wanted == FLOAT):
        frame.refuse(advice.for_mismatch(wanted, value.type))
    if not _is_surely_exact(value):  # Python would keep it whole
        frame.fail_if(_is_beyond_floats(frame, value), "a whole number beyond 2**53 cannot be kept as a float")
    return rounded_to_float(frame, value)


def rounded_to_float(frame: Frame, value: Value) -> Value:
    if value.type == FLOAT:
        return value
    return frame.code.compute(FLOAT, f"sitofp {converted(frame, value, INT)} to double")


def _is_surely_exact(value: Value) -> bool:
    return value.type != INT or (value.ref.lstrip("-").isdigit() and abs(int(value.ref)) <= _MOST_EXACT)


def _is_beyond_floats(frame: Frame, whole: Value) -> Value:
    code = frame.code
    return code.compare("ugt", code.unchecked("add", whole, integer(_MOST_EXACT)), integer(2 * _MOST_EXACT))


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
    code, (on_integers, on_floats) = frame.code, _COMPARISONS[type(operator)]
    if common != FLOAT:
        return code.compare(on_integers, code.widened(left), code.widened(right))
    sides = [rounded_to_float(frame, left), rounded_to_float(frame, right)]
    if not (_is_surely_exact(left) and _is_surely_exact(right)):
        # Python compares exactly. So if rounding made them level, what it lost decides.
        are_level = code.compute(BOOL, f"fcmp oeq {sides[0]}, {sides[1].ref}")
        sides = [
            code.select(are_level, _lost(frame, *pair), pair[1]) for pair in zip((left, right), sides, strict=True)
        ]
    return code.compute(BOOL, f"fcmp {on_floats} {sides[0]}, {sides[1].ref}")


def _lost(frame: Frame, number: Value, rounded: Value) -> Value:
    """A number less its rounded self, from two parts that floats hold exactly."""
    if number.type != INT:
        return floating(0.0)
    high, low = (rounded_to_float(frame, frame.code.unchecked("and", number, integer(mask))) for mask in (-2048, 2047))
    return frame.code.unchecked("fadd", frame.code.unchecked("fsub", high, rounded), low)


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
        result = code.unchecked(_FLOATING[kind], rounded_to_float(frame, left), rounded_to_float(frame, right))
        return result if FLOAT in (left.type, right.type) else _exact_quotient(frame, left, right, result)
    if kind in _BITWISE and left.type == right.type:
        return code.unchecked(_BITWISE[kind], left, right)
    left, right = code.widened(left), code.widened(right)
    if kind in _BITWISE:
        return code.unchecked(_BITWISE[kind], left, right)
    if kind in _CHECKED:
        result, has_wrapped = wrapping(frame, kind, left, right)
        frame.fail_if(has_wrapped, TOO_LARGE)
        return result
    if kind in (ast.LShift, ast.RShift):
        return _shift(frame, left, right, upward=kind is ast.LShift)
    return _divide(frame, left, right, for_remainder=kind is ast.Mod)


def wrapping(frame: Frame, kind: type[ast.operator], left: Value, right: Value) -> tuple[Value, Value]:
    """The low 64 bits of the result, and whether there were more."""
    code = frame.code
    pair = code.compute(STATIC, f"call {{i64, i1}} @llvm.{_CHECKED[kind]}.with.overflow.i64({left}, {right})")
    part = f"extractvalue {{i64, i1}} {pair.ref}"
    return code.compute(INT, f"{part}, 0"), code.compute(BOOL, f"{part}, 1")


def _exact_quotient(frame: Frame, left: Value, right: Value, of_floats: Value) -> Value:
    code, left, right = frame.code, frame.code.widened(left), frame.code.widened(right)
    answer, done = code.reserve(), code.new_label()
    code.store(of_floats, answer)
    code.only_if(code.unchecked("or", _is_beyond_floats(frame, left), _is_beyond_floats(frame, right)), done)
    code.store(code.compute(FLOAT, f"call double @exact.quotient({left}, {right})"), answer)
    code.place(done)
    return code.load(FLOAT, answer)


def _shift(frame: Frame, number: Value, bits: Value, *, upward: bool) -> Value:
    code = frame.code
    frame.fail_if(code.compare("slt", bits, integer(0)), "negative shift count")
    is_too_far = code.compare("sgt", bits, integer(63))
    bits = code.select(is_too_far, integer(63), bits)
    if not upward:
        return code.unchecked("ashr", number, bits)
    shifted = code.unchecked("shl", number, bits)
    lost_bits = code.compare("ne", code.unchecked("ashr", shifted, bits), number)
    lost_all = code.unchecked("and", is_too_far, truth(frame, number))
    frame.fail_if(code.unchecked("or", lost_bits, lost_all), TOO_LARGE)
    return shifted


def _divide(frame: Frame, left: Value, right: Value, *, for_remainder: bool) -> Value:
    code = frame.code
    frame.fail_if(code.compare("eq", right, integer(0)), "division by zero")
    if not right.ref.isdigit():
        by_minus_one = code.compare("eq", right, integer(-1))
        if for_remainder:  # the processor stops on the least number % -1, which is 0
            right = code.select(by_minus_one, integer(1), right)
        else:
            frame.fail_if(code.unchecked("and", by_minus_one, code.compare("eq", left, integer(_LEAST))), TOO_LARGE)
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
    ends = compare(frame, ast.GtE(), value, floating(_LEAST)), compare(frame, ast.Lt(), value, floating(-_LEAST))
    frame.fail_if(frame.code.negated(frame.code.unchecked("and", *ends)), TOO_LARGE)
    return frame.code.compute(INT, f"fptosi {value} to i64")


def square_root(frame: Frame, value: Value) -> Value:
    frame.fail_if(compare(frame, ast.Lt(), value, integer(0)), "square root of a negative number")
    return frame.code.compute(FLOAT, f"call double @llvm.sqrt.f64({rounded_to_float(frame, value)})")


def mixed(frame: Frame, digest: Value, number: Value) -> Value:
    """The kit's `mix`, whose multiplication is meant to wrap."""
    code = frame.code
    stirred = code.unchecked("xor", converted(frame, digest, INT), converted(frame, number, INT))
    stirred = code.unchecked("mul", code.unchecked("add", stirred, integer(MIX_OFFSET)), integer(MIX_FACTOR))
    return code.unchecked("xor", stirred, code.unchecked("lshr", stirred, integer(32)))
