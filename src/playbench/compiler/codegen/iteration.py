"""Everything that a `for` can loop over."""

import ast
import dataclasses
import inspect
from collections.abc import Callable
from enum import IntEnum

from playbench.compiler.codegen.emitter import Value, integer
from playbench.compiler.codegen.frame import EachItem, Frame
from playbench.compiler.codegen.names import constant, python_call
from playbench.compiler.codegen.numbers import converted, truth
from playbench.compiler.codegen.storage import assign, item_cell, length, unchecked_item_cell
from playbench.compiler.types.layout import INT, Kind, Type
from playbench.kit.state.records import is_subclass


def tuple_of(*items: Value) -> Value:
    return Value(Type(Kind.TUPLE, tuple(item.type for item in items)), items=items)


def iterate(frame: Frame, node: ast.expr, each: EachItem) -> None:
    match node:
        case ast.GeneratorExp():
            _generator_expression(frame, node, each)
        case ast.Call():
            _over_call(frame, node, each)
        case _:
            _over_value(frame, frame.evaluate(node), each)


def count(frame: Frame, start: Value, step: Value, goes_on: Callable[[Value], Value], each: EachItem) -> None:
    code = frame.code
    counter, head, done = code.reserve(), code.new_label(), code.new_label()
    code.store(start, counter)
    code.place(head)
    current = code.load(INT, counter)
    code.only_if(goes_on(current), done)
    code.loop_depth += 1
    each(current)
    code.loop_depth -= 1
    if step in (integer(1), integer(-1)):
        code.store(code.unchecked("add nsw", current, step), counter)
    else:  # a long step could leap past the last number, and wrap
        code.store(code.compute(INT, f"call i64 @llvm.sadd.sat.i64({current}, {step})"), counter)
    code.jump(head)
    code.place(done)


def _over_value(frame: Frame, source: Value, each: EachItem) -> None:
    if is_subclass(source.static, IntEnum):
        source = constant(frame, tuple(source.static))
    if source.type.kind is Kind.TUPLE:
        for item in source.items:
            each(item)
        return
    count(
        frame,
        integer(0),
        integer(1),
        lambda index: frame.code.compare("slt", index, length(frame, source)),
        lambda index: each(unchecked_item_cell(frame, source, index).read(frame)),
    )


def _over_call(frame: Frame, node: ast.Call, each: EachItem) -> None:
    code, callee = frame.code, frame.evaluate(node.func).static
    is_plain_call = not node.keywords
    if callee is range and is_plain_call and 1 <= len(node.args) <= 3:
        _over_range(frame, [converted(frame, frame.evaluate(bound), INT) for bound in node.args], each)
    elif callee is enumerate and is_plain_call and len(node.args) == 1:
        counter = code.reserve()
        code.store(integer(0), counter)

        def numbered(item: Value) -> None:
            number = code.load(INT, counter)
            code.store(code.unchecked("add nsw", number, integer(1)), counter)
            each(tuple_of(number, item))

        iterate(frame, node.args[0], numbered)
    elif callee is reversed and is_plain_call and len(node.args) == 1:
        items = frame.evaluate(node.args[0])
        count(
            frame,
            code.unchecked("sub", length(frame, items), integer(1)),
            integer(-1),
            lambda index: code.compare("ult", index, length(frame, items)),
            lambda index: each(item_cell(frame, items, index).read(frame)),
        )
    elif inspect.isgeneratorfunction(getattr(callee, "function", callee)):
        function, arguments = python_call(frame, callee, node) or frame.refuse("this cannot be looped over")
        frame.generate(function, arguments, each)
    else:
        _over_value(frame, frame.evaluate(node), each)


def _over_range(frame: Frame, bounds: list[Value], each: EachItem) -> None:
    code = frame.code
    start, stop = (integer(0), bounds[0]) if len(bounds) == 1 else bounds[:2]
    step = bounds[2] if len(bounds) == 3 else integer(1)
    frame.fail_if(code.compare("eq", step, integer(0)), "a range's step must not be zero")
    upward = code.compare("sgt", step, integer(0))

    def goes_on(current: Value) -> Value:
        return code.select(upward, code.compare("slt", current, stop), code.compare("sgt", current, stop))

    count(frame, start, step, goes_on, each)


def _generator_expression(frame: Frame, node: ast.GeneratorExp, each: EachItem) -> None:
    targets = (name for clause in node.generators for name in ast.walk(clause.target))
    own = {name.id for name in targets if isinstance(name, ast.Name)}
    inner = dataclasses.replace(
        frame,
        variables={name: variable for name, variable in frame.variables.items() if name not in own},
        assigned=frame.assigned - own,
    )

    def run_clause(depth: int) -> None:
        if depth == len(node.generators):
            each(inner.evaluate(node.elt))
            return
        clause = node.generators[depth]

        def body(item: Value) -> None:
            skip = frame.code.new_label()
            assign(inner, clause.target, item)
            for condition in clause.ifs:
                # Under `not`, an `and` or an `or` is read as a condition, so its parts may be numbers.
                fails = inner.evaluate(ast.copy_location(ast.UnaryOp(ast.Not(), condition), condition))
                frame.code.only_if(frame.code.negated(fails), skip)
            run_clause(depth + 1)
            frame.code.place(skip)

        iterate(inner if depth else frame, clause.iter, body)

    run_clause(0)


def exists(frame: Frame, source: ast.expr, test: Callable[[Value], Value]) -> Value:
    """Whether any item passes the test. It stops at the first that does."""
    code = frame.code
    found, done = code.reserve(), code.new_label()
    code.store(integer(0), found)

    def check(item: Value) -> None:
        passes = test(item)
        code.store(passes, found)
        code.only_if(code.negated(passes), done)

    iterate(frame, source, check)
    code.place(done)
    return truth(frame, code.load(INT, found))
