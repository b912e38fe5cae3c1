"""A compiled move is its number. If its arguments have no ranges, Python gives the number and takes it apart."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from playbench.compiler.frontend import advice
from playbench.compiler.inference.flow import Label, is_void
from playbench.compiler.inference.frame import FALSE, Frame
from playbench.compiler.inference.texts import ask, within
from playbench.compiler.types.joining import widen
from playbench.compiler.types.model import BOOL, INT, MOVE, Kind
from playbench.compiler.types.move_numbering import MoveNumbering
from playbench.compiler.types.steps import Fault, Op, Value
from playbench.kit.messages import Move, arguments_of
from playbench.kit.state.records import is_subclass


def _require_listed(frame: Frame, kind: type) -> None:
    kinds = frame.classes.layout.numbering.kinds
    if kind not in kinds:
        listed = ", ".join(known.__name__ for known in (*kinds, kind))
        frame.refuse(f"{kind.__name__} is not listed in the game's `moves`: write `moves = ({listed})`", Fault.NAME)


def make(frame: Frame, kind: type[Move], arguments: Sequence[Value]) -> Value:
    _require_listed(frame, kind)
    if kind.__post_init__ is not Move.__post_init__:
        frame.refuse(f"{kind.__name__}.__post_init__ is not compiled: a move only holds its arguments")
    if kind in frame.classes.layout.numbering.blocks:
        return frame.emit(Op.MAKE_MOVE, MOVE, *map(frame.as_int, arguments), detail=kind)
    for cell, argument in zip(frame.classes.arguments(kind), arguments, strict=True):
        for held in within(argument.type):
            if held.kind >= Kind.BOUNDED and held.kind is not Kind.SETTINGS and held.of is not frozenset:
                frame.refuse(f"a move's argument cannot change, and a {held} can: use a tuple, or a frozen dataclass")
        widen(cell, argument.type)
    return Value(MOVE) if frame.is_listing and any(map(is_void, arguments)) else ask(frame, MOVE, kind, *arguments)


def is_of_kind(frame: Frame, move: Value, base: type | tuple[type, ...]) -> Value:
    kinds = [kind for kind in frame.classes.layout.numbering.kinds if issubclass(kind, base)]
    if not kinds and is_subclass(base, Move):
        _require_listed(frame, base)
    test = FALSE
    for kind in kinds:
        this = frame.emit(Op.IS_KIND, BOOL, move, detail=kind)
        test = this if test is FALSE else frame.emit(Op.SELECT, BOOL, this, this, test)
    return test


def _argument_of(position: int, move: Move) -> object:
    return list(vars(move).values())[position]


def argument(frame: Frame, move: Value, kind: type, position: int) -> Value:
    """The move is known to be of that kind."""
    if kind in frame.classes.layout.numbering.blocks:
        declared = frame.classes.layout.type_of(arguments_of(kind)[position].type)
        return frame.emit(Op.MOVE_ARGUMENT, declared or INT, move, detail=(kind, position))
    held = frame.read(frame.classes.arguments(kind)[position])
    return (
        Value(held)
        if is_void(Value(held)) and frame.is_listing
        else ask(frame, held, partial(_argument_of, position), move)
    )


def by_kind(frame: Frame, move: Value, kinds: Sequence[type], each: Callable[[type], Value], otherwise: str) -> Value:
    def ways() -> Iterator[Callable[[], Value]]:
        for kind in kinds:
            others: Label = []
            frame.flow.only_if(frame.emit(Op.IS_KIND, BOOL, move, detail=kind), others)
            yield partial(each, kind)
            frame.flow.place(others)
        yield partial(frame.fail, otherwise)

    with frame.lenient():
        return frame.merged(ways())


def attribute(frame: Frame, move: Value, name: str, from_class: Callable[[type], Value]) -> Value:
    numbering: MoveNumbering = frame.classes.layout.numbering
    names = {kind: [one.name for one in arguments_of(kind)] for kind in numbering.kinds}
    kinds = [kind for kind in names if name in names[kind] or hasattr(kind, name)]
    if not kinds:
        hint = advice.did_you_mean(name, [one for known in names.values() for one in known])
        frame.mistake(f"no kind of move has an argument {name!r}{hint}", fault=Fault.NAME)

    def of_kind(kind: type) -> Value:
        return argument(frame, move, kind, names[kind].index(name)) if name in names[kind] else from_class(kind)

    return by_kind(frame, move, kinds, of_kind, f"this kind of move has no {name!r}: test its kind first")
