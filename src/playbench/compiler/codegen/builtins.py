"""The built-in functions of the subset. To add one, write its code here and list it in a table at the end."""

import ast
import math
from collections.abc import Callable
from functools import partial, reduce
from typing import Final

from playbench.compiler.codegen import numbers, storage, vectors
from playbench.compiler.codegen.copies import copy_in_place
from playbench.compiler.codegen.emitter import NONE, Value, boolean, integer
from playbench.compiler.codegen.frame import Frame
from playbench.compiler.codegen.iteration import exists, iterate
from playbench.compiler.codegen.moves import is_of_kind
from playbench.compiler.frontend import advice
from playbench.compiler.types.layout import BOOL, FLOAT, INT, Kind
from playbench.kit.flow.messages import write_event
from playbench.kit.maths import TOO_LARGE, mix
from playbench.kit.state.copying import copy_record


def _only_argument(frame: Frame, node: ast.Call) -> ast.expr:
    if len(node.args) != 1 or node.keywords:
        frame.refuse(advice.for_call(ast.unparse(node.func)))
    return node.args[0]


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


def _write_event(frame: Frame, log: Value, audience: Value, event: Value) -> Value:
    if event.type.kind is not Kind.EVENT:
        frame.refuse(f"this needs an event, not {event.type}: declare an Event class, and pass one of those")
    for word in (integer(event.type.of.code), audience, *event.items):
        storage.append(frame, log, word)
    return NONE


ON_VALUES: Final[dict[object, Callable[..., Value]]] = {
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
"""Each is given the frame, and then the values of its arguments."""

ON_SYNTAX: Final[dict[object, Callable[[Frame, ast.Call], Value]]] = {
    min: partial(_extreme, largest=False),
    max: partial(_extreme, largest=True),
    sum: lambda frame, node: _sum(frame, _only_argument(frame, node)),
    any: lambda frame, node: _any_or_all(frame, _only_argument(frame, node), is_any=True),
    all: lambda frame, node: _any_or_all(frame, _only_argument(frame, node), is_any=False),
}
"""Each is given the call as it is written, since it loops over an argument."""
