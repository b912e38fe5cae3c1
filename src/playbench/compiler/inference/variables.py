"""What a name means: a variable, something that an inner function has captured, or a constant of a module."""

import builtins
from collections.abc import Sequence

from playbench.compiler.frontend import advice
from playbench.compiler.frontend.functions import Function
from playbench.compiler.inference.frame import USED_UP, Frame, NoResult, is_one_shot, whole
from playbench.compiler.types.joining import widen
from playbench.compiler.types.model import UNSET, Kind, Type
from playbench.compiler.types.steps import Fault, Op, Value

_MISSING = object()


def receive(frame: Frame, arguments: Sequence[Value]) -> None:
    """Start a function, with its captures and then its parameters."""
    function = frame.function
    for name in sorted(function.boxed & function.own):
        cell = frame.site(name)
        frame.fixed[name] = box = frame.emit(Op.NEW, Type(Kind.BOX, None, (), (cell,)))
        if name not in function.parameters:
            frame.emit(Op.SET_ITEM, None, box, whole(0), frame.stored(Value(UNSET, None), cell))
    for name, value in zip((*function.captures, *function.parameters), arguments, strict=True):
        is_fixed = name in function.unchanging and value.type.kind is not Kind.UNION and not is_one_shot(value.type)
        if is_fixed or value.type.kind is Kind.BOX:
            frame.fixed[name] = value
        else:
            frame.attempt(lambda: bind(frame, name, value))  # noqa: B023


def bind(frame: Frame, name: str, value: Value) -> None:
    function = frame.function
    if name in function.boxed:
        box = frame.fixed[name]
        widen(box.type.cells[0], value.type)
        frame.emit(Op.SET_ITEM, None, box, whole(0), frame.stored(value, box.type.cells[0]))
        return
    frame.flow.write((frame.key, name), value)
    if is_one_shot(value.type) and name not in function.read_once and not is_library(function):
        frame.refuse(USED_UP)


def is_library(function: Function) -> bool:
    return function.origin.__module__.startswith("playbench.compiler.library.")


def captured(frame: Frame, name: str) -> Value:
    """As an inner function gets it: its box, or its value, which may yet be unset."""
    function = frame.function
    if function.calls_itself and name == function.name and name not in function.own:
        return frame.pack([captured(frame, other) for other in function.captures], Kind.CLOSURE, function)
    return frame.fixed.get(name) or frame.flow.read((frame.key, name))


def is_variable(frame: Frame, name: str) -> bool:
    function = frame.function
    return name in function.own or name in function.captures or (function.calls_itself and name == function.name)


def look_up(frame: Frame, name: str) -> Value:
    if not is_variable(frame, name):
        return _outside(frame, name)
    value = captured(frame, name)
    if value.type.kind is Kind.BOX:
        value = frame.emit(Op.GET_ITEM, frame.item_type(value.type), value, whole(0))
    cause = f"{name} has no value here: give it one before the `if` or the loop"
    if value.type == UNSET and not frame.flow.loop_depth:
        frame.mistake(cause)
    return frame.without(value, UNSET, cause)


def _outside(frame: Frame, name: str) -> Value:
    function = frame.function
    found = function.origin.__globals__.get(name, getattr(builtins, name, _MISSING))
    found = function.enclosed.get(name, found)
    if found is not _MISSING:
        return frame.constant(found)
    if not frame.flow.here:
        raise NoResult
    owner = frame.fixed.get("self")
    members = frame.classes.shape(owner.type.of).members if owner and owner.type.kind is Kind.RECORD else ()
    frame.refuse(advice.for_name(name, [*function.own, *function.origin.__globals__], members), Fault.NAME)
