"""Conditions as jumps. A test of a variable's type narrows it on each side."""

import ast
from collections.abc import Callable

from playbench.compiler.inference.comparisons import truth
from playbench.compiler.inference.flow import Label
from playbench.compiler.inference.frame import Frame
from playbench.compiler.inference.variables import is_variable
from playbench.compiler.types.model import MIXED, NONE, UNSET, Kind, Type
from playbench.kit.state.sorted_sets import sorted_class

_Verdict = Callable[[Type], bool | None]
"""What the test gives for any value of a type, or None if that depends on the value."""


def split(frame: Frame, node: ast.expr, if_true: Label, if_false: Label) -> None:
    flow = frame.flow
    match node:
        case ast.UnaryOp(ast.Not(), operand):
            split(frame, operand, if_false, if_true)
        case ast.BoolOp(operator, [*earlier, last]):
            for part in earlier:
                onward: Label = []
                split(frame, part, *((onward, if_false) if isinstance(operator, ast.And) else (if_true, onward)))
                flow.place(onward)
            split(frame, last, if_true, if_false)
        case _ if flow.here:
            sides: tuple[Label, Label] = [], []
            flow.branch(frame.attempt(lambda: truth(frame, frame.evaluate(node))), *sides)
            for side, label, outcome in zip(sides, (if_true, if_false), (True, False), strict=True):
                flow.place(side)
                _narrow(frame, node, outcome)
                flow.jump(label)


def only_if(frame: Frame, node: ast.expr, otherwise: Label) -> None:
    onward: Label = []
    split(frame, node, onward, otherwise)
    frame.flow.place(onward)


def _narrow(frame: Frame, node: ast.expr, outcome: bool) -> None:
    subject = (
        node.left
        if isinstance(node, ast.Compare)
        else node.args[0]
        if isinstance(node, ast.Call) and node.args
        else node
    )
    subject = subject.target if isinstance(subject, ast.NamedExpr) else subject
    if not isinstance(subject, ast.Name) or not is_variable(frame, subject.id) or subject.id in frame.fixed:
        return
    value = frame.flow.read((frame.key, subject.id))
    if value.type.kind is Kind.UNION and (verdict := _verdict(frame, node)):
        possible = [one for one in value.type.parts if one != UNSET and verdict(one) in (outcome, None)]
        if possible:
            frame.flow.write((frame.key, subject.id), frame.narrowed(value, possible))


def _verdict(frame: Frame, node: ast.expr) -> _Verdict | None:
    match node:
        case ast.Name() | ast.NamedExpr():
            return lambda held: False if held == NONE else None
        case ast.Compare(_, [ast.Is() | ast.IsNot() as operator], [ast.Constant() | ast.Name() as other]):
            if (wanted := frame.evaluate(other).type).kind is Kind.STATIC:
                return lambda held: (held == wanted) == isinstance(operator, ast.Is)
        case ast.Call(ast.Name("isinstance"), [_, ast.Name() | ast.Tuple() as classes]):
            if (wanted_classes := frame.evaluate(classes)).is_constant:
                return lambda held: is_instance_of(held, wanted_classes.python)
    return None


def is_instance_of(held: Type, classes: type | tuple[type, ...]) -> bool | None:
    """None for a move, and for a number that may be held in two ways."""
    if held.kind is Kind.MOVE:
        return None
    answer = issubclass(sorted_class(held.python_class), classes)
    others = [bool] * (held.kind is not Kind.BOOL) + [int] * (held.kind is Kind.FLOAT) if held.of is MIXED else []
    return answer if all(issubclass(other, classes) == answer for other in others) else None
