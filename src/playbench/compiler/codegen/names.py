"""What names and dotted names mean, and which arguments a call gives to which parameters."""

import ast
import builtins
import inspect
from collections.abc import Callable
from types import FunctionType
from typing import Any

from playbench.compiler.codegen.emitter import Value, boolean, integer
from playbench.compiler.codegen.frame import Frame, Method
from playbench.compiler.codegen.numbers import floating
from playbench.compiler.codegen.storage import field_cell
from playbench.compiler.frontend import advice
from playbench.compiler.runtime.memory import Memory
from playbench.compiler.types.layout import FLOAT, INT, STATIC, Kind, Type
from playbench.kit.maths import TOO_LARGE
from playbench.kit.state.records import cached

_MISSING = object()
signature_of = cached(inspect.signature)


def constant(frame: Frame, python: Any) -> Value:
    if isinstance(python, bool):
        return boolean(python)
    if isinstance(python, int):
        return integer(python) if -(1 << 63) <= python < 1 << 63 else frame.refuse(TOO_LARGE)
    if isinstance(python, float):
        return floating(python)
    if isinstance(python, tuple) and all(isinstance(item, int | float) for item in python):
        item = FLOAT if any(isinstance(item, float) for item in python) else INT
        words = [Memory(frame.module.layout).word_of(number, item) for number in python]
        return Value(Type(Kind.LIST, item, read_only=True), frame.module.constant([len(words)] * 2 + words))
    if isinstance(python, list | dict | set | str | tuple):
        frame.refuse(advice.for_value(python))
    return Value(STATIC, static=python)


def look_up(frame: Frame, name: str) -> Value:
    if name in frame.fixed:
        return frame.fixed[name]
    if name in frame.assigned:
        return frame.code.load(frame.variables[name].type, frame.variables[name].pointer)
    if name in frame.local_names:
        frame.refuse(f"{name} may have no value here: give it one before the `if` or the loop")
    found = frame.function.__globals__.get(name, getattr(builtins, name, _MISSING))
    if found is _MISSING:
        owner = frame.variables.get("self")
        members = frame.module.layout.shape(owner.type.of).slots if owner else ()
        frame.refuse_name(advice.for_name(name, [*frame.local_names, *frame.function.__globals__], members))
    return constant(frame, found)


def attribute(frame: Frame, owner: Value, name: str) -> Value:
    kind = owner.type.kind
    if kind is Kind.STATIC:
        found = getattr(owner.static, name, _MISSING)
        if found is _MISSING:
            frame.refuse_name(advice.for_member(owner.static, name))
        return constant(frame, found)
    if kind is Kind.LIST:
        return Value(STATIC, static=Method(name, owner))
    if kind in (Kind.RECORD, Kind.SETTINGS) and name not in frame.module.layout.shape(owner.type.of).slots:
        member = inspect.getattr_static(owner.type.of, name, _MISSING)
        if isinstance(member, property) and member.fget:
            return frame.call(member.fget, [owner])
        if isinstance(member, FunctionType):
            return Value(STATIC, static=Method(member, owner))
        if isinstance(member, int | float | tuple | str | list | dict | set):
            return constant(frame, member)
    return field_cell(frame, owner, name).read(frame)


def bound_arguments(frame: Frame, callee: Callable[..., object], node: ast.Call, *first: Value) -> list[Value]:
    """A value for each of the callee's parameters, in their order."""
    positional = [*first, *(frame.evaluate(argument) for argument in node.args)]
    named = {keyword.arg or "**": frame.evaluate(keyword.value) for keyword in node.keywords}
    try:
        bound = signature_of(callee).bind(*positional, **named)
    except TypeError as error:
        frame.refuse(f"{ast.unparse(node.func)}() is given the wrong arguments: {error}")
    bound.apply_defaults()
    return [given if isinstance(given, Value) else constant(frame, given) for given in bound.arguments.values()]


def python_call(frame: Frame, callee: object, node: ast.Call) -> tuple[FunctionType, list[Value]] | None:
    """The function and its arguments, if the callee is a function or method written in Python."""
    if isinstance(callee, Method) and isinstance(callee.function, FunctionType):
        return callee.function, bound_arguments(frame, callee.function, node, callee.receiver)
    if isinstance(callee, FunctionType):
        return callee, bound_arguments(frame, callee, node)
    return None
