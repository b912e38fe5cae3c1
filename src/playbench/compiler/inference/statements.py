"""Statements."""

import ast
from collections.abc import Sequence
from functools import partial

from playbench.compiler.frontend import advice
from playbench.compiler.inference import subscripts
from playbench.compiler.inference.attributes import attribute, set_attribute
from playbench.compiler.inference.conditions import only_if, split
from playbench.compiler.inference.expressions import index_of
from playbench.compiler.inference.flow import UNKNOWN_VALUE, Label
from playbench.compiler.inference.frame import NONE_VALUE, TRUE, Frame, whole
from playbench.compiler.inference.operators import arithmetic
from playbench.compiler.inference.patterns import narrow_subject, only_if_it_fits
from playbench.compiler.inference.records import declared_scratch
from playbench.compiler.inference.sequences import compare_whole, count, unpack
from playbench.compiler.inference.variables import bind, is_library
from playbench.compiler.types.model import UNSET, Kind
from playbench.compiler.types.steps import Value
from playbench.errors import ENDLESS_WHILE, MOST_REPEATS


def run_block(frame: Frame, block: Sequence[ast.stmt]) -> None:
    outer = frame.node, frame.is_lenient
    for statement in block:
        if frame.flow.here:
            frame.line, frame.node, frame.is_lenient = statement.lineno, statement, is_library(frame.function)
            frame.attempt(partial(_run, frame, statement))
    frame.node, frame.is_lenient = outer


def _run(frame: Frame, node: ast.stmt) -> None:
    flow = frame.flow
    match node:
        case ast.Pass() | ast.Expr(ast.Constant()) | ast.Nonlocal() | ast.AnnAssign(value=None):
            pass
        case ast.Expr(ast.Yield(value)):
            _yield(frame, frame.evaluate(value) if value else NONE_VALUE)
        case ast.Expr(ast.YieldFrom(source)):
            frame.iterate(frame.evaluate(source), partial(_yield, frame))
        case ast.Expr(value):
            frame.evaluate(value)
        case ast.Assign(targets, value):
            result = frame.evaluate(value)
            for target in targets:
                assign(frame, target, result)
        case ast.AnnAssign(target, annotation, ast.expr() as given):
            scratch = frame.attempt(lambda: declared_scratch(frame, annotation, given))
            assign(frame, target, frame.evaluate(given) if scratch is NONE_VALUE else scratch)
        case ast.AugAssign():
            _update(frame, node)
        case ast.If(test, body, orelse):
            otherwise: Label = []
            done: Label = []
            only_if(frame, test, otherwise)
            run_block(frame, body)
            flow.jump(done)
            flow.place(otherwise)
            run_block(frame, orelse)
            flow.place(done)
        case ast.Match():
            _match(frame, node)
        case ast.For():
            _for(frame, node)
        case ast.While():
            _while(frame, node)
        case ast.Continue() | ast.Break():
            flow.jump(frame.loops[-1][isinstance(node, ast.Break)])
        case ast.Return(value):
            assert frame.on_return
            frame.on_return(frame.evaluate(value) if value else NONE_VALUE)
        case ast.Assert(test, message) if message:
            holds: Label = []
            fails: Label = []
            split(frame, test, holds, fails)
            flow.place(fails)
            frame.attempt(partial(_raise, frame, message))
            flow.place(holds)
        case ast.Raise(message) if message:
            _raise(frame, message)
        case ast.Delete(targets):
            for target in targets:
                _delete(frame, target)
        case _:
            _refuse(frame, node)


def _refuse(frame: Frame, node: ast.stmt) -> None:
    """What lies inside is examined too."""
    frame.attempt(lambda: frame.refuse(advice.for_syntax(node)))
    for inner in ast.walk(node):
        if isinstance(inner, ast.Name) and isinstance(inner.ctx, ast.Store) and inner.id in frame.function.own:
            bind(frame, inner.id, UNKNOWN_VALUE)
    if isinstance(node, ast.Try | ast.With):
        run_block(frame, node.body)


def _raise(frame: Frame, message: ast.expr) -> None:
    cause = message.value if isinstance(message, ast.Constant) else frame.evaluate(message).python
    frame.fail(cause if isinstance(cause, str) else "the game raises an error")


def _yield(frame: Frame, value: Value) -> None:
    assert frame.on_yield
    if frame.flow.here:
        frame.on_yield(value)


def assign(frame: Frame, target: ast.expr, value: Value) -> None:
    match target:
        case ast.Name(name):
            bind(frame, name, value)
        case ast.Tuple(parts) | ast.List(parts):
            star = next((at for at, part in enumerate(parts) if isinstance(part, ast.Starred)), None)
            packed = frame.attempt(lambda: frame.pack(unpack(frame, value, len(parts), star)))
            for part, item in zip(parts, unpack(frame, packed, len(parts), None), strict=True):
                frame.attempt(partial(assign, frame, part.value if isinstance(part, ast.Starred) else part, item))
        case ast.Attribute(owner, name):
            set_attribute(frame, frame.evaluate(owner), name, value)
        case ast.Subscript(container, index):
            subscripts.write(frame, frame.evaluate(container), index_of(frame, index), value)


def _update(frame: Frame, node: ast.AugAssign) -> None:
    def updated(before: Value) -> Value:
        change = frame.evaluate(node.value)
        return frame.attempt(lambda: arithmetic(frame, type(node.op), before, change, in_place=True))

    match node.target:
        case ast.Name(name):
            bind(frame, name, updated(frame.evaluate(node.target)))
        case ast.Attribute(owner_node, name):
            owner = frame.evaluate(owner_node)
            before = frame.attempt(lambda: attribute(frame, owner, name))
            after = updated(before)
            if after is not before or before.type.kind is not Kind.BOUNDED:
                set_attribute(frame, owner, name, after)
        case ast.Subscript(container, index_node):
            items, index = frame.evaluate(container), index_of(frame, index_node)
            subscripts.write(frame, items, index, updated(frame.attempt(lambda: subscripts.read(frame, items, index))))


def _delete(frame: Frame, target: ast.expr) -> None:
    match target:
        case ast.Name(name):
            bind(frame, name, Value(UNSET, None))
        case ast.Subscript(container, index):
            subscripts.delete(frame, frame.evaluate(container), index_of(frame, index))
        case _:
            frame.refuse("deleting a field is not compiled: set it to None")


def _match(frame: Frame, node: ast.Match) -> None:
    subject = frame.evaluate(node.subject)
    done: Label = []
    for case in node.cases:
        frame.line, frame.node = case.pattern.lineno, case
        others: Label = []
        frame.attempt(partial(only_if_it_fits, frame, case.pattern, subject, others))
        narrow_subject(frame, node, case.pattern)
        if case.guard:
            only_if(frame, case.guard, others)
        run_block(frame, case.body)
        frame.flow.jump(done)
        frame.flow.place(others)
    frame.flow.place(done)


def _loop_body(frame: Frame, body: Sequence[ast.stmt], done: Label) -> None:
    frame.loops.append(([], done))
    run_block(frame, body)
    frame.flow.place(frame.loops.pop()[0])


def _for(frame: Frame, node: ast.For) -> None:
    done: Label = []

    def body(item: Value) -> None:
        frame.line, frame.node = node.lineno, node
        frame.attempt(lambda: assign(frame, node.target, item))
        _loop_body(frame, node.body, done)

    frame.attempt(lambda: frame.iterate(frame.evaluate(node.iter), body))
    run_block(frame, node.orelse)
    frame.flow.place(done)


def _while(frame: Frame, node: ast.While) -> None:
    ended: Label = []
    done: Label = []

    def body(repeats: Value) -> None:
        only_if(frame, node.test, ended)
        if not is_library(frame.function):
            frame.fail_if(compare_whole(frame, ast.GtE, repeats, whole(MOST_REPEATS)), ENDLESS_WHILE)
        _loop_body(frame, node.body, done)

    count(frame, whole(0), whole(1), lambda _: TRUE, body)
    frame.flow.place(ended)
    run_block(frame, node.orelse)
    frame.flow.place(done)
