"""Expressions."""

import ast
from collections.abc import Callable, Iterator
from functools import partial

from playbench.compiler.frontend import advice
from playbench.compiler.frontend.simplify import Inner, Known
from playbench.compiler.inference import subscripts
from playbench.compiler.inference.attributes import attribute
from playbench.compiler.inference.calls import call, inherited, spread
from playbench.compiler.inference.comparisons import compare, truth
from playbench.compiler.inference.conditions import only_if
from playbench.compiler.inference.flow import Label
from playbench.compiler.inference.frame import NONE_VALUE, Frame, is_view
from playbench.compiler.inference.operators import arithmetic, unary
from playbench.compiler.inference.records import new_dict
from playbench.compiler.inference.sequences import new_list
from playbench.compiler.inference.variables import bind, captured, look_up
from playbench.compiler.library import dicts
from playbench.compiler.types.model import BOOL, NONE, Kind
from playbench.compiler.types.steps import Value


def evaluate(frame: Frame, node: ast.expr) -> Value:
    match node:
        case ast.Name(name):
            return look_up(frame, name)
        case ast.Attribute(ast.Call(ast.Name("super"), []), name):
            return inherited(frame, name)
        case ast.Attribute(owner, name):
            return attribute(frame, frame.evaluate(owner), name)
        case ast.Constant(python) | Known(python):
            return frame.constant(python)
        case ast.Call():
            return call(frame, node)
        case ast.Subscript(container, index):
            return subscripts.read(frame, frame.evaluate(container), index_of(frame, index))
        case ast.BinOp(left, _, right):
            return _binary(frame, node, frame.evaluate(left), frame.evaluate(right))
        case ast.Compare():
            return frame.merged(_comparisons(frame, node)) if node.ops[1:] else _comparison(frame, node)
        case ast.UnaryOp(ast.USub(), ast.Constant(int(number))):
            return frame.constant(-number)
        case ast.UnaryOp(operator, operand):
            return unary(frame, operator, frame.evaluate(operand))
        case ast.BoolOp():
            return frame.merged(_and_or(frame, node))
        case ast.IfExp():
            return frame.merged(_choice(frame, node))
        case ast.Tuple(parts) | ast.List(parts) | ast.Set(parts):
            return _display(frame, node, parts)
        case ast.Dict(keys, values):
            return _dict(frame, keys, values)
        case ast.NamedExpr(ast.Name(name), value):
            bind(frame, name, result := frame.evaluate(value))
            return result
        case Inner():
            return _closure(frame, node)
    frame.refuse(advice.for_syntax(node))


def index_of(frame: Frame, node: ast.expr) -> subscripts.Index:
    if isinstance(node, ast.Slice):
        return [frame.evaluate(bound) if bound else NONE_VALUE for bound in (node.lower, node.upper, node.step)]
    return frame.evaluate(node)


def _binary(frame: Frame, node: ast.BinOp, left: Value, right: Value) -> Value:
    if (
        isinstance(node.op, ast.BitOr)
        and isinstance(left.python, type | tuple)
        and isinstance(right.python, type | None)
    ):
        return frame.constant((left.python, right.python or type(None)))  # isinstance() takes a tuple just as well
    if any(
        is_view(value.type) and isinstance(side, ast.Call) for value, side in ((left, node.left), (right, node.right))
    ):
        left, right = frame.call(set, left), frame.call(set, right)
    return arithmetic(frame, type(node.op), left, right)


def _comparison(frame: Frame, node: ast.Compare) -> Value:
    left, other = frame.evaluate(node.left), node.comparators[0]
    if isinstance(node.ops[0], ast.In | ast.NotIn) and isinstance(other, ast.List):  # no list need be made
        return compare(frame, node.ops[0], left, _display(frame, ast.Tuple([]), other.elts))
    return compare(frame, node.ops[0], left, frame.evaluate(other))


def _comparisons(frame: Frame, node: ast.Compare) -> Iterator[Callable[[], Value]]:
    left = frame.evaluate(node.left)
    for operator, comparator in zip(node.ops, node.comparators, strict=True):
        right = frame.evaluate(comparator)
        answer = frame.attempt(partial(compare, frame, operator, left, right))
        onward: Label = []
        if comparator is not node.comparators[-1]:
            _leave_unless(frame, answer, onward, goes_on_if=True)
        yield lambda: answer  # noqa: B023
        frame.flow.place(onward)
        left = right


def _leave_unless(frame: Frame, value: Value, onward: Label, *, goes_on_if: bool) -> None:
    leaving: Label = []
    frame.flow.branch(
        frame.attempt(lambda: truth(frame, value)), *((onward, leaving) if goes_on_if else (leaving, onward))
    )
    frame.flow.place(leaving)


def _and_or(frame: Frame, node: ast.BoolOp) -> Iterator[Callable[[], Value]]:
    is_and = isinstance(node.op, ast.And)

    def decided(value: Value) -> Value:
        if value.type == BOOL:
            return frame.constant(not is_and)
        return value if is_and else frame.without(value, NONE, "None is not true")

    for part in node.values[:-1]:
        value = frame.evaluate(part)
        onward: Label = []
        _leave_unless(frame, value, onward, goes_on_if=is_and)
        yield partial(decided, value)
        frame.flow.place(onward)
    yield partial(frame.evaluate, node.values[-1])


def _choice(frame: Frame, node: ast.IfExp) -> Iterator[Callable[[], Value]]:
    otherwise: Label = []
    only_if(frame, node.test, otherwise)
    yield partial(frame.evaluate, node.body)
    frame.flow.place(otherwise)
    yield partial(frame.evaluate, node.orelse)


def _display(frame: Frame, node: ast.expr, parts: list[ast.expr]) -> Value:
    items = spread(frame, parts)
    if isinstance(node, ast.Tuple):
        return frame.call(tuple, items) if isinstance(items, Value) else frame.pack(items)
    made = items if isinstance(items, Value) else new_list(frame, items)
    return frame.call(set, made) if isinstance(node, ast.Set) else made


def _dict(frame: Frame, keys: list[ast.expr | None], values: list[ast.expr]) -> Value:
    made = new_dict(frame, dict)
    for key, value in zip(keys, values, strict=True):
        given = [frame.evaluate(node) for node in (key, value) if node]
        frame.attempt(partial(frame.call, dicts.put if key else dicts.update, made, *given))
    return made


def _closure(frame: Frame, node: Inner) -> Value:
    """Its captures, and then its defaults."""
    function = frame.function.inners[node]
    defaults = [frame.evaluate(one) for one in (*node.args.defaults, *node.args.kw_defaults) if one]
    return frame.pack([*(captured(frame, name) for name in function.captures), *defaults], Kind.CLOSURE, function)
