"""A compiled move is its number."""

from collections.abc import Sequence

from playbench.compiler.codegen.emitter import Value, integer
from playbench.compiler.codegen.frame import Frame
from playbench.compiler.codegen.numbers import converted, truth
from playbench.compiler.types.layout import BOOL, INT, MOVE
from playbench.kit.flow.messages import ARGUMENT_OUT_OF_RANGE, Move, argument_ranges, arguments_of
from playbench.kit.state.records import is_subclass


def _block(frame: Frame, kind: type) -> range:
    blocks = frame.module.layout.numbering.blocks
    if kind not in blocks:
        if not is_subclass(kind, Move):
            frame.refuse("only a kind of move can be matched like this, or given to isinstance()")
        listed = ", ".join(known.__name__ for known in (*blocks, kind))
        frame.refuse_name(f"{kind.__name__} is not listed in the game's `moves`: write `moves = ({listed})`")
    return blocks[kind]


def make_move(frame: Frame, kind: type, arguments: Sequence[Value]) -> Value:
    if getattr(kind, "__post_init__", None) is not Move.__post_init__:
        frame.refuse(f"{kind.__name__}.__post_init__ is not compiled: a move only holds its arguments")
    code, number, step = frame.code, integer(_block(frame, kind).start), 1
    for argument, (_, choices) in zip(arguments, argument_ranges(kind), strict=True):
        argument = converted(frame, argument, INT)
        frame.fail_if(code.compare("uge", argument, integer(choices)), ARGUMENT_OUT_OF_RANGE)
        number = code.unchecked("add nsw", number, code.unchecked("mul nsw", argument, integer(step)))
        step *= choices
    return Value(MOVE, number.ref)


def _offset(frame: Frame, move: Value, kind: type) -> Value:
    number = Value(INT, converted(frame, move, MOVE).ref)
    return frame.code.unchecked("sub", number, integer(_block(frame, kind).start))


def is_of_kind(frame: Frame, move: Value, kind: type) -> Value:
    _block(frame, kind)
    for other in frame.module.layout.numbering.blocks:
        if other is not kind and issubclass(other, kind):
            frame.refuse(f"{other.__name__} is also a {kind.__name__}: let each kind of move derive from Move itself")
    return frame.code.compare("ult", _offset(frame, move, kind), integer(len(_block(frame, kind))))


def move_arguments(frame: Frame, move: Value, kind: type) -> dict[str, Value]:
    code, rest, arguments = frame.code, _offset(frame, move, kind), {}
    for declared, (name, choices) in zip(arguments_of(kind), argument_ranges(kind), strict=True):
        value = code.unchecked("urem", rest, integer(choices))
        arguments[name] = truth(frame, value) if frame.module.layout.type_of(declared.type) == BOOL else value
        rest = code.unchecked("udiv", rest, integer(choices))
    return arguments
