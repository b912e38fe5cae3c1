"""Calls: to the game's own functions, to list methods, and to the built-ins of the subset."""

import ast
import inspect
import math
from collections.abc import Callable
from enum import IntEnum
from functools import reduce

from playbench.compiler.codegen import numbers, storage, vectors
from playbench.compiler.codegen.copies import copy_in_place
from playbench.compiler.codegen.emitter import NONE, Value, boolean, integer
from playbench.compiler.codegen.frame import Frame, Method
from playbench.compiler.codegen.iteration import exists, iterate
from playbench.compiler.codegen.moves import is_of_kind, make_move
from playbench.compiler.codegen.names import bound_arguments, python_call
from playbench.compiler.frontend import advice
from playbench.compiler.runtime import list_methods
from playbench.compiler.runtime.memory import Memory
from playbench.compiler.types.layout import BOOL, FLOAT, INT, Kind, Type
from playbench.kit.flow.messages import Event, Move, write_event
from playbench.kit.maths import TOO_LARGE, mix
from playbench.kit.state.copying import copy_record
from playbench.kit.state.records import Record, fields_of, filled, is_subclass, up_to


def _write_event(frame: Frame, log: Value, audience: Value, event: Value) -> Value:
    if event.type.kind is not Kind.EVENT:
        frame.refuse(f"this needs an event, not {event.type}: declare an Event class, and pass one of those")
    for word in (integer(event.type.of.code), audience, *event.items):
        storage.append(frame, log, word)
    return NONE


_ON_VALUES: dict[object, Callable[..., Value]] = {
    len: storage.length,
    abs: numbers.absolute,
    int: numbers.truncated,
    bool: numbers.truth,
    float: numbers.rounded_to_float,
    isinstance: lambda frame, move, kind: is_of_kind(frame, move, kind.static),
    math.sqrt: numbers.square_root,
    mix: numbers.mixed,
    copy_record: copy_in_place,
    write_event: _write_event,
    **vectors.OPERATIONS,
}


def call(frame: Frame, node: ast.Call) -> Value:
    callee = frame.evaluate(node.func).static
    if isinstance(callee, Method) and isinstance(callee.function, str):
        return _list_method(frame, callee.receiver, callee.function, node)
    if callee in _ON_VALUES:
        return _ON_VALUES[callee](*[frame, *bound_arguments(frame, _ON_VALUES[callee], node, NONE)[1:]])
    if callee in (min, max):
        return _extreme(frame, node, largest=callee is max)
    if callee in (sum, any, all) and len(node.args) == 1 and not node.keywords:
        return _sum(frame, node.args[0]) if callee is sum else _any_or_all(frame, node.args[0], callee is any)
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


def _any_or_all(frame: Frame, source: ast.expr, is_any: bool) -> Value:
    if is_any:
        return exists(frame, source, lambda item: numbers.truth(frame, item))
    code = frame.code
    return code.negated(exists(frame, source, lambda item: code.negated(numbers.truth(frame, item))))


def _sum(frame: Frame, source: ast.expr) -> Value:
    """Only the total has to fit, since the interpreter cannot see inside Python's own `sum`."""
    code = frame.code
    total, wraps = storage.Cell(INT, code.reserve()), storage.Cell(INT, code.reserve())
    total.write(frame, integer(0))
    wraps.write(frame, integer(0))

    def add(item: Value) -> None:
        if item.type == FLOAT:
            frame.refuse("sum() of floats differs between Python versions: add them in a loop")
        item = numbers.converted(frame, item, INT)
        added, has_wrapped = numbers.wrapping(frame, ast.Add, total.read(frame), item)
        total.write(frame, added)
        sign = code.unchecked("or", code.unchecked("ashr", item, integer(63)), integer(1))
        wraps.write(frame, code.unchecked("add", wraps.read(frame), code.select(has_wrapped, sign, integer(0))))

    iterate(frame, source, add)
    frame.fail_if(numbers.truth(frame, wraps.read(frame)), TOO_LARGE)
    return total.read(frame)


def _extreme(frame: Frame, node: ast.Call, *, largest: bool) -> Value:
    if not node.args or any(keyword.arg != "default" for keyword in node.keywords):
        frame.refuse("min() and max() take numbers, or one sequence and a default: for a key, write a loop")
    if len(node.args) > 1:
        values = [frame.evaluate(argument) for argument in node.args]
        return reduce(lambda best, other: numbers.extreme(frame, best, other, largest=largest), values)
    code = frame.code
    default = frame.evaluate(node.keywords[0].value) if node.keywords else None
    pointer, seen_any = code.reserve(), storage.Cell(BOOL, code.reserve())
    code.store(integer(0), pointer)
    seen_any.write(frame, boolean(False))
    cells: list[storage.Cell] = []

    def consider(item: Value) -> None:
        cells.append(cells[0] if cells else storage.Cell(item.type, pointer))
        item = numbers.converted(frame, item, cells[0].type)
        better = numbers.extreme(frame, cells[0].read(frame), item, largest=largest)
        cells[0].write(frame, code.select(seen_any.read(frame), better, item))
        seen_any.write(frame, boolean(True))

    iterate(frame, node.args[0], consider)
    best = cells[0].read(frame) if cells else frame.refuse("this sequence is always empty")
    if default is not None:
        return code.select(seen_any.read(frame), best, numbers.converted(frame, default, best.type))
    frame.fail_if(code.negated(seen_any.read(frame)), "min() or max() of an empty sequence")
    return best
