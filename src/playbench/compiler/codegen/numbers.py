"""Arithmetic and comparison that give Python's answers, or fail where 64 bits cannot."""

import ast
import struct
from collections.abc import Callable
from typing import Final

from playbench.compiler.codegen.emitter import Emitter, Word, integer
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


def floating(number: float) -> Word:
    return Word("double", "0x" + struct.pack(">d", number).hex())


def kept_as_float(code: Emitter, number: Word) -> Word:
    if not _is_surely_exact(number):  # Python would keep it whole
        code.fail_if(_is_beyond_floats(code, number), "a whole number beyond 2**53 cannot be kept as a float")
    return rounded_to_float(code, number)


def rounded_to_float(code: Emitter, number: Word) -> Word:
    return number if number.ir == "double" else code.compute("double", f"sitofp {code.widened(number)} to double")


def _is_surely_exact(number: Word) -> bool:
    return number.ir != "i64" or (number.ref.lstrip("-").isdigit() and abs(int(number.ref)) <= _MOST_EXACT)


def _is_beyond_floats(code: Emitter, whole: Word) -> Word:
    return code.compare("ugt", code.unchecked("add", whole, integer(_MOST_EXACT)), integer(2 * _MOST_EXACT))


def compare(code: Emitter, operator: type[ast.cmpop], left: Word, right: Word) -> Word:
    on_integers, on_floats = _COMPARISONS[operator]
    if "double" not in (left.ir, right.ir):
        return code.compare(on_integers, code.widened(left), code.widened(right))
    sides = [rounded_to_float(code, left), rounded_to_float(code, right)]
    if not (_is_surely_exact(left) and _is_surely_exact(right)):
        # Python compares exactly. So if rounding made them level, what it lost decides.
        are_level = code.compute("i1", f"fcmp oeq {sides[0]}, {sides[1].ref}")
        sides = [code.select(are_level, _lost(code, *pair), pair[1]) for pair in zip((left, right), sides, strict=True)]
    return code.compute("i1", f"fcmp {on_floats} {sides[0]}, {sides[1].ref}")


def _lost(code: Emitter, number: Word, rounded: Word) -> Word:
    """A number less its rounded self, from two parts that floats hold exactly."""
    if number.ir != "i64":
        return floating(0.0)
    high, low = (rounded_to_float(code, code.unchecked("and", number, integer(mask))) for mask in (-2048, 2047))
    return code.unchecked("fadd", code.unchecked("fsub", high, rounded), low)


def arithmetic(code: Emitter, operator: type[ast.operator], left: Word, right: Word) -> Word:
    has_float = "double" in (left.ir, right.ir)
    if operator is ast.Div or has_float:
        if operator is ast.Div:
            code.fail_if(compare(code, ast.Eq, right, integer(0)), "division by zero")
        result = code.unchecked(_FLOATING[operator], rounded_to_float(code, left), rounded_to_float(code, right))
        return result if has_float else _exact_quotient(code, code.widened(left), code.widened(right), result)
    if operator in _BITWISE:
        return code.unchecked(_BITWISE[operator], left, right)
    left, right = code.widened(left), code.widened(right)
    if operator in _CHECKED:
        result, has_wrapped = _wrapping(code, operator, left, right)
        code.fail_if(has_wrapped, TOO_LARGE)
        return result
    if operator in (ast.LShift, ast.RShift):
        return _shift(code, left, right, upward=operator is ast.LShift)
    return _divide(code, left, right, for_remainder=operator is ast.Mod)


def advance(code: Emitter, counter: Word, stride: Word, is_safe: bool) -> Word:
    if is_safe or stride.ref in ("1", "-1"):
        return code.unchecked("add nsw", counter, stride)
    return code.compute("i64", f"call i64 @llvm.sadd.sat.i64({counter}, {stride})")  # it could leap past the end


def _wrapping(code: Emitter, operator: type[ast.operator], left: Word, right: Word) -> tuple[Word, Word]:
    """The low 64 bits of the result, and whether there were more."""
    pair = code.compute("{i64, i1}", f"call {{i64, i1}} @llvm.{_CHECKED[operator]}.with.overflow.i64({left}, {right})")
    return code.compute("i64", f"extractvalue {pair}, 0"), code.compute("i1", f"extractvalue {pair}, 1")


def _carry(code: Emitter, total: Word, item: Word) -> Word:
    sign = code.unchecked("or", code.unchecked("ashr", item, integer(63)), integer(1))
    return code.select(_wrapping(code, ast.Add, total, item)[1], sign, integer(0))


def _exact_quotient(code: Emitter, left: Word, right: Word, of_floats: Word) -> Word:
    is_large = code.unchecked("or", _is_beyond_floats(code, left), _is_beyond_floats(code, right))
    exact = f"call double @exact.quotient({left}, {right})"
    return code.first_of([(is_large, lambda: [code.compute("double", exact)]), (None, lambda: [of_floats])])[0]


def _shift(code: Emitter, number: Word, bits: Word, *, upward: bool) -> Word:
    is_too_far = None
    if not (bits.ref.isdigit() and int(bits.ref) < 64):
        code.fail_if(code.compare("slt", bits, integer(0)), "negative shift count")
        is_too_far = code.compare("sgt", bits, integer(63))
        bits = code.select(is_too_far, integer(63), bits)
    if not upward:
        return code.unchecked("ashr", number, bits)
    shifted = code.unchecked("shl", number, bits)
    lost = code.compare("ne", code.unchecked("ashr", shifted, bits), number)
    if is_too_far:
        lost = code.unchecked("or", lost, code.unchecked("and", is_too_far, code.compare("ne", number, integer(0))))
    code.fail_if(lost, TOO_LARGE)
    return shifted


def _divide(code: Emitter, left: Word, right: Word, *, for_remainder: bool) -> Word:
    if not right.ref.isdigit() or right.ref == "0":
        code.fail_if(code.compare("eq", right, integer(0)), "division by zero")
        by_minus_one = code.compare("eq", right, integer(-1))
        if for_remainder:  # the processor stops on the least number % -1, which is 0
            right = code.select(by_minus_one, integer(1), right)
        else:
            code.fail_if(code.unchecked("and", by_minus_one, code.compare("eq", left, integer(_LEAST))), TOO_LARGE)
    remainder = code.unchecked("srem", left, right)
    # The processor rounds toward zero, and Python rounds down.
    signs_differ = code.compare("slt", code.unchecked("xor", remainder, right), integer(0))
    rounded_up = code.unchecked("and", code.compare("ne", remainder, integer(0)), signs_differ)
    if for_remainder:
        return code.select(rounded_up, code.unchecked("add", remainder, right), remainder)
    return code.unchecked("sub", code.unchecked("sdiv", left, right), code.widened(rounded_up))


def _fits(code: Emitter, number: Word) -> Word:
    ends = compare(code, ast.GtE, number, floating(_LEAST)), compare(code, ast.Lt, number, floating(-_LEAST))
    return code.unchecked("and", *ends)


def _truncated(code: Emitter, number: Word) -> Word:
    code.fail_if(code.negated(_fits(code, number)), TOO_LARGE)
    return code.compute("i64", f"fptosi {number} to i64")


def _exactly_whole(code: Emitter, number: Word) -> Word:
    whole = _truncated(code, number)
    code.fail_if(compare(code, ast.NotEq, whole, number), "this needs int, not float: divide with //, or use int()")
    return whole


def _exactly_bool(code: Emitter, number: Word) -> Word:
    code.fail_if(code.compare("ugt", number, integer(1)), "this needs bool, not int: compare it with 0")
    return code.recast(number, "i1")


def _number_of_float(code: Emitter, number: Word) -> Word:
    whole = code.compute("i64", f"call i64 @llvm.fptosi.sat.i64.f64({number})")
    is_whole = code.unchecked("and", _fits(code, number), compare(code, ast.Eq, whole, number))
    return code.select(is_whole, whole, code.recast(number, "i64"))


def _square_root(code: Emitter, number: Word) -> Word:
    code.fail_if(compare(code, ast.Lt, number, integer(0)), "square root of a negative number")
    return _intrinsic("sqrt")(code, rounded_to_float(code, number))


def _intrinsic(name: str) -> Callable[[Emitter, Word], Word]:
    return lambda code, number: code.compute("double", f"call double @llvm.{name}.f64({number})")


def mixed(code: Emitter, digest: Word, number: Word) -> Word:
    """The kit's `mix`, whose multiplication is meant to wrap."""
    stirred = code.unchecked("add", code.unchecked("xor", digest, number), integer(MIX_OFFSET))
    stirred = code.unchecked("mul", stirred, integer(MIX_FACTOR))
    return code.unchecked("xor", stirred, code.unchecked("lshr", stirred, integer(32)))


def _position(code: Emitter, index: Word, length: Word) -> Word:
    if index.ref.startswith("-"):
        index = code.unchecked("add", index, length)
    elif not index.ref.isdigit():
        index = code.select(code.compare("slt", index, integer(0)), code.unchecked("add", index, length), index)
    code.fail_if(code.compare("uge", index, length), "list index out of range")
    return index


FUNCTIONS: Final[dict[str, Callable[..., Word]]] = {
    "carry": _carry,
    "ceiling": _intrinsic("ceil"),
    "exactly_bool": _exactly_bool,
    "exactly_whole": _exactly_whole,
    "floor": _intrinsic("floor"),
    "magnitude": _intrinsic("fabs"),
    "mixed": mixed,
    "nearest": _intrinsic("rint"),
    "number_of_float": _number_of_float,
    "position": _position,
    "rounded_to_float": rounded_to_float,
    "square_root": _square_root,
    "truncated": _truncated,
    "wrapped_sum": lambda code, total, item: code.unchecked("add", total, item),
}
