"""Calls: to the game's own functions, to list methods, and to make moves, events and records."""

import ast
import inspect
from collections.abc import Callable
from enum import IntEnum

from playbench.compiler.codegen import numbers, storage
from playbench.compiler.codegen.builtins import ON_SYNTAX, ON_VALUES
from playbench.compiler.codegen.emitter import NONE, Value, integer
from playbench.compiler.codegen.frame import Frame, Method
from playbench.compiler.codegen.iteration import exists
from playbench.compiler.codegen.moves import make_move
from playbench.compiler.codegen.names import bound_arguments, python_call
from playbench.compiler.frontend import advice
from playbench.compiler.runtime import list_methods
from playbench.compiler.runtime.memory import Memory
from playbench.compiler.types.layout import INT, Kind, Type
from playbench.kit.flow.messages import Event, Move
from playbench.kit.state.records import Record, fields_of, filled, is_subclass, up_to


def call(frame: Frame, node: ast.Call) -> Value:
    callee = frame.evaluate(node.func).static
    if isinstance(callee, Method) and isinstance(callee.function, str):
        return _list_method(frame, callee.receiver, callee.function, node)
    if callee in ON_VALUES:
        return ON_VALUES[callee](*[frame, *bound_arguments(frame, ON_VALUES[callee], node, NONE)[1:]])
    if callee in ON_SYNTAX:
        return ON_SYNTAX[callee](frame, node)
    if is_subclass(callee, Move):
        return make_move(frame, callee, bound_arguments(frame, callee, node))
    if is_subclass(callee, Event):
        arguments = (numbers.converted(frame, value, INT) for value in bound_arguments(frame, callee, node))
        return Value(Type(Kind.EVENT, callee), items=tuple(arguments))
    if is_subclass(callee, IntEnum) and len(node.args) == 1:
        number = numbers.converted(frame, frame.evaluate(node.args[0]), INT)
        is_member = exists(frame, node.func, lambda member: frame.code.compare("eq", member, number))
        frame.fail_if(frame.code.negated(is_member), f"that number is not a valid {callee.__name__}")
        return number
    if is_subclass(callee, Record):
        return _scratch_record(frame, callee, node)
    if callee in (up_to, filled):
        frame.refuse("a scratch list needs a line of its own: `name: list[int] = up_to(n)`")
    if inspect.isgeneratorfunction(getattr(callee, "function", callee)):
        frame.refuse("a function with `yield` can only be looped over: use it in `for`, `yield from` or any()")
    found = python_call(frame, callee, node)
    return frame.call(*found) if found else frame.refuse(advice.for_call(ast.unparse(node.func)))


def _list_method(frame: Frame, items: Value, name: str, node: ast.Call) -> Value:
    if name == "clear":
        return storage.clear(frame, items)
    if items.type.of.kind is Kind.RECORD:
        if name != "append" or len(node.args) != 1:
            frame.refuse("records stay where they are: a list of them takes only append() and clear()")
        return _append_record(frame, items, node.args[0])
    if name == "append" and len(node.args) == 1:
        return storage.append(frame, items, frame.evaluate(node.args[0]))
    if name == "pop" and not node.args:
        return storage.pop_last(frame, items)
    method = vars(list_methods).get(name) or frame.refuse(advice.for_list_method(name))
    return frame.call(method, bound_arguments(frame, method, node, items))


def _append_record(frame: Frame, items: Value, node: ast.expr) -> Value:
    record_class = items.type.of.of
    if not isinstance(node, ast.Call) or node.args or frame.evaluate(node.func).static is not record_class:
        frame.refuse(f"append a new record, as in append({record_class.__name__}(field=value))")

    def place(_: int) -> Value:
        frame.note_reuse(appended=[frame.code.reuse.home(items.ref, items.type.of)])
        return storage.grow(frame, items).read(frame)

    _make_record(frame, record_class, node, place)
    return NONE


def _scratch_record(frame: Frame, record_class: type[Record], node: ast.Call) -> Value:
    """It lies on the stack, so one made in a loop would be the same record each time round."""
    if frame.loops or node.args or any(field.is_link for field in fields_of(record_class)):
        frame.refuse(f"a scratch {record_class.__name__} has no links, takes keywords, and is made outside loops")
    frame.code.has_scratch_record = True
    held = Type(Kind.RECORD, record_class)
    frame.note_scratch(held)
    return _make_record(frame, record_class, node, lambda words: Value(held, frame.code.reserve(words)))


def _make_record(frame: Frame, record_class: type[Record], node: ast.Call, place: Callable[[int], Value]) -> Value:
    if record_class.__init__ is not Record.__init__:
        frame.refuse(f"{record_class.__name__}.__init__ is not compiled: give its fields defaults, or use a method")
    values = {keyword.arg or "**": frame.evaluate(keyword.value) for keyword in node.keywords}
    defaults = Memory(frame.module.layout).words_of(record_class(), record_class)
    record = place(len(defaults))
    frame.code.copy_words(record.ref, frame.module.constant(defaults), integer(len(defaults)))
    for name, value in values.items():
        storage.field_cell(frame, record, name).write(frame, value)
    return record
