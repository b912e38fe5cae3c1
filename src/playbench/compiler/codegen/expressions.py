"""Expressions."""

import ast

from playbench.compiler.codegen import names, numbers
from playbench.compiler.codegen.calls import call
from playbench.compiler.codegen.emitter import Value, integer
from playbench.compiler.codegen.frame import Frame
from playbench.compiler.codegen.iteration import exists, tuple_of
from playbench.compiler.codegen.storage import target_cell
from playbench.compiler.frontend import advice
from playbench.compiler.types.layout import BOOL, FLOAT


def evaluate(frame: Frame, node: ast.expr) -> Value:
    match node:
        case ast.Constant(python):
            return names.constant(frame, python)
        case ast.Name(name):
            return names.look_up(frame, name)
        case ast.Attribute(owner, name):
            return names.attribute(frame, frame.evaluate(owner), name)
        case ast.Subscript():
            return target_cell(frame, node).read(frame)
        case ast.Call():
            return call(frame, node)
        case ast.BinOp(left, operator, right):
            return numbers.arithmetic(frame, operator, frame.evaluate(left), frame.evaluate(right))
        case ast.UnaryOp(ast.Not(), operand):
            return frame.code.negated(condition(frame, operand))
        case ast.UnaryOp(ast.USub(), ast.Constant(int(number))):
            return names.constant(frame, -number)
        case ast.UnaryOp(operator, operand):
            return _signed(frame, operator, frame.evaluate(operand))
        case ast.BoolOp():
            return _and_or(frame, node, as_condition=False)
        case ast.Compare():
            return _comparisons(frame, node)
        case ast.IfExp():
            return _choice(frame, node)
        case ast.Tuple(parts):
            return tuple_of(*(frame.evaluate(part) for part in parts))
    frame.refuse(advice.for_syntax(node))
    return None


def condition(frame: Frame, node: ast.expr) -> Value:
    if isinstance(node, ast.BoolOp):
        return _and_or(frame, node, as_condition=True)
    return numbers.truth(frame, frame.evaluate(node))


def _signed(frame: Frame, operator: ast.unaryop, operand: Value) -> Value:
    if isinstance(operator, ast.Invert):
        return numbers.arithmetic(frame, ast.BitXor(), operand, integer(-1))
    if isinstance(operator, ast.USub) and operand.type == FLOAT:
        return frame.code.compute(FLOAT, f"fneg {operand}")
    return numbers.arithmetic(frame, ast.Sub() if isinstance(operator, ast.USub) else ast.Add(), integer(0), operand)


def _and_or(frame: Frame, node: ast.BoolOp, *, as_condition: bool) -> Value:
    code = frame.code
    answer, done = code.reserve(), code.new_label()
    for part in node.values:
        value = condition(frame, part) if as_condition else frame.evaluate(part)
        if value.type != BOOL:
            frame.refuse("as a value, `and` and `or` need bools: compare with 0, or use `if ... else`")
        code.store(value, answer)
        code.only_if(value if isinstance(node.op, ast.And) else code.negated(value), done)
    code.place(done)
    return code.load(BOOL, answer)


def _comparisons(frame: Frame, node: ast.Compare) -> Value:
    code, left = frame.code, frame.evaluate(node.left)
    if len(node.ops) == 1 and isinstance(node.ops[0], ast.In | ast.NotIn):
        wanted = left
        found = exists(frame, node.comparators[0], lambda item: numbers.compare(frame, ast.Eq(), wanted, item))
        return found if isinstance(node.ops[0], ast.In) else code.negated(found)
    if len(node.ops) == 1:
        return numbers.compare(frame, node.ops[0], left, frame.evaluate(node.comparators[0]))
    answer, done = code.reserve(), code.new_label()
    for operator, comparator in zip(node.ops, node.comparators, strict=True):
        right = frame.evaluate(comparator)
        holds = numbers.compare(frame, operator, left, right)
        code.store(holds, answer)
        code.only_if(holds, done)
        left = right
    code.place(done)
    return code.load(BOOL, answer)


def _choice(frame: Frame, node: ast.IfExp) -> Value:
    code = frame.code
    answer, otherwise, done = code.reserve(), code.new_label(), code.new_label()
    code.only_if(condition(frame, node.test), otherwise)
    # The type is known only once both sides are, so each side is stored in a later block of its own.
    sides = []
    for side in (node.body, node.orelse):
        sides.append((frame.evaluate(side), code.new_label()))
        code.jump(sides[-1][1])
        if side is node.body:
            code.place(otherwise)
    common = numbers.shared_type(frame, sides[0][0].type, sides[1][0].type)
    for value, label in sides:
        code.place(label)
        code.store(numbers.converted(frame, value, common), answer)
        code.jump(done)
    code.place(done)
    return code.load(common, answer)
