"""The steps behind the library's primitives, and behind those functions of the kit that are not in the subset."""

import ast
from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Final

from playbench.compiler.inference import sequences, subscripts
from playbench.compiler.inference.attributes import attribute, special_method
from playbench.compiler.inference.comparisons import as_text, compared_parts, equal, negated, precedes, truth
from playbench.compiler.inference.flow import Label
from playbench.compiler.inference.frame import EachItem, Frame, boolean, whole
from playbench.compiler.inference.operators import arithmetic
from playbench.compiler.inference.records import new_dict
from playbench.compiler.inference.texts import ask, shown, within
from playbench.compiler.inference.variables import is_library
from playbench.compiler.library import primitives
from playbench.compiler.runtime import vectors
from playbench.compiler.types.model import FLOAT, INT, NONE, TEXT, UNSET, Kind, list_of
from playbench.compiler.types.steps import Op, Value
from playbench.kit.maths import mix
from playbench.kit.messages import Note, arguments_of, text_for_log, write_event
from playbench.kit.state import values
from playbench.kit.state.copying import copy_record, sweep
from playbench.kit.state.settings import Row

_WHOLES: Final = (
    Kind.STATIC,
    Kind.BOOL,
    Kind.INT,
    Kind.FLOAT,
    Kind.TEXT,
    Kind.MEMBER,
    Kind.MOVE,
    Kind.SETTINGS,
    Kind.CLOSURE,
    Kind.METHOD,
)


def _column(position: int, frame: Frame, table: Value) -> Value:
    cell = table.type.cells[position] if position < 2 else frame.classes.index_cell
    return frame.emit(Op.COLUMN, list_of(cell), table, detail=position)


def _same_kind(frame: Frame, original: Value, items: Value) -> Value:
    if original.type.kind is Kind.LIST:
        return sequences.as_class(frame, items, original.type.of)
    return items if original.type.is_list else sequences.as_series(frame, items)


def _missing(frame: Frame, table: Value) -> Value:
    flavour = table.type.of
    if flavour in (dict, Counter) or flavour == (NONE,):
        return whole(0) if flavour is Counter else frame.fail("that key is not in the dict")
    (factory,) = flavour
    is_lambda = factory.kind is Kind.CLOSURE
    return frame.apply(frame.pack([], factory.kind, factory.of) if is_lambda else frame.constant(factory.of), [])


def _require_key(frame: Frame, key: Value) -> None:
    for held in within(key.type):
        is_by_identity = held.kind is Kind.RECORD and held.of.__hash__ is not None
        fields = getattr(held.of, "__dataclass_fields__", {}).values() if held.kind is Kind.TUPLE else ()
        has_own_equality = special_method(Value(held), "__eq__") or not all(field.compare for field in fields)
        if is_by_identity or has_own_equality or held.kind in (Kind.METHOD, Kind.GENERATOR, Kind.RANGE):
            frame.refuse(f"a {held} as a key, or in a set, is not compiled: use a number, a name or a tuple for it")
    if key.type.kind in (Kind.BOUNDED, Kind.LIST, Kind.DICT, Kind.RECORD) and key.type.of is not frozenset:
        frame.fail(f"a {key.type} can change, so it cannot be a key or be in a set: use a tuple")


def _add_wrapping(frame: Frame, total: Value, item: Value) -> Value:
    """With the carry. Only a sum's total has to fit, since the interpreter cannot see inside Python's own."""
    if total.type.is_whole and item.type.is_whole:
        pair = frame.as_int(total), frame.as_int(item)
        return frame.pack(frame.emit(Op.NUMERIC, INT, *pair, detail=name) for name in ("wrapped_sum", "carry"))
    if total.type.is_number and item.type.is_number:
        frame.refuse("sum() of floats differs between Python versions: add them in a loop")
    return frame.pack([arithmetic(frame, ast.Add, total, item), whole(0)])


def _items_at(frame: Frame, sources: Value, positions: Value) -> Value:
    lists = frame.parts(sources)
    places = [
        positions if positions.type.is_whole else subscripts.read(frame, positions, whole(at))
        for at in range(len(lists))
    ]
    return frame.pack(subscripts.read(frame, *pair) for pair in zip(lists, places, strict=True))


def _picked(frame: Frame, pool: Value, positions: Value, size: Value) -> Value:
    """A tuple whose length is known while compiling needs no memory."""
    if size.is_constant and 0 <= size.python <= 8:
        return _items_at(frame, frame.pack([pool] * size.python), positions)
    picked = sequences.new_list(frame)
    frame.iterate(
        frame.call(range, size),
        lambda at: sequences.append(frame, picked, subscripts.read(frame, pool, subscripts.read(frame, positions, at))),
    )
    return sequences.as_series(frame, picked)


def _runs_code(frame: Frame, source: Value) -> Value:
    generators = (held.of for held in within(source.type) if held.kind is Kind.GENERATOR)
    return boolean(any(not is_library(one) or one.name in ("mapped", "filtered") for one in generators))


def _is_whole_value(frame: Frame, value: Value) -> Value:
    return boolean(value.type.kind in _WHOLES)


def _number_of(frame: Frame, value: Value) -> Value:
    value = as_text(frame, value)
    held = value.type
    if held.is_whole:
        return frame.as_int(value)
    if held.kind is Kind.FLOAT:
        return frame.emit(Op.NUMERIC, INT, value, detail="number_of_float")
    if held.kind in (Kind.TEXT, Kind.MEMBER):
        word = frame.emit(Op.SAME_WORD, INT, value)
        return word if held == TEXT else sequences.advance(frame, word, values.first_number_of(held.of))
    if held.kind is Kind.SETTINGS:
        return _number_of(frame, attribute(frame, value, "name")) if issubclass(held.of, Row) else whole(0)
    if held.kind in (Kind.CLOSURE, Kind.METHOD):
        return whole(values.number_of(len))
    return whole(values.number_of(held.of)) if held.kind is Kind.STATIC else ask(frame, INT, values.number_of, value)


def each_part(frame: Frame, record: Value, each: EachItem) -> None:
    """The kit's `named_parts`."""
    owner = record.type.of
    if record.type.kind is Kind.TUPLE:
        for name in sorted(values.part_names(owner)):
            frame.attempt(lambda: each(frame.pack([frame.constant(name), attribute(frame, record, name)])))  # noqa: B023
        return
    shape = frame.classes.shape(owner)
    frame.read(shape.roster)
    for name, member in sorted(shape.members.items()):
        skipped: Label = []

        def one(value: Value, name: str = name, skipped: Label = skipped) -> None:
            if value.type == UNSET:
                frame.flow.jump(skipped)
            elif values.has_default(owner, name):
                is_default = truth(frame, equal(frame, value, frame.constant(getattr(owner, name))))
                frame.flow.only_if(negated(frame, is_default), skipped)
            if frame.flow.here:
                each(frame.pack([frame.constant(name), value]))

        if not member.is_link:
            held = member.fixed or frame.read(member.cell)
            frame.attempt(lambda: frame.cases(frame.emit(Op.GET_FIELD, held, record, detail=name), one))  # noqa: B023
        frame.flow.place(skipped)


def _copy_record(frame: Frame, target: Value, source: Value) -> None:
    if target.type != source.type or target.type.kind is not Kind.RECORD:
        frame.refuse(f"a {source.type} cannot be copied into a {target.type}")
    frame.emit(Op.COPY, None, target, source)


def _write_event(frame: Frame, log: Value, audience: Value, event: Value) -> None:
    if event.type == TEXT:
        event = frame.pack([event], Kind.TUPLE, Note)
    if event.type.kind is not Kind.TUPLE or not hasattr(event.type.of, "code"):
        frame.refuse(
            f"this needs an event or a string, not {event.type}: declare an Event class, and pass one of those"
        )

    def word(value: Value) -> Value:
        value = frame.call(tuple, value) if value.type.is_sequence else value
        return _number_of(frame, value if value.type == TEXT else shown(frame, text_for_log, value))

    pairs = zip(arguments_of(event.type.of), frame.parts(event), strict=True)
    words = [
        sequences.as_declared(frame, part, INT, f"{event.type}.{one.name}")
        if one.is_number
        else frame.cases(part, word)
        for one, part in pairs
    ]
    start = sequences.grow(frame, log, 2 + len(words))
    for at, one in enumerate((whole(event.type.of.code), frame.as_int(audience), *words)):
        frame.emit(Op.SET_ITEM, None, log, sequences.advance(frame, start, at), one)


def _vector(function: Callable[..., object], frame: Frame, *arguments: Value) -> Value:
    return frame.emit(
        Op.VECTOR, FLOAT if function in (vectors.dot, vectors.item) else NONE, *arguments, detail=function
    )


STEPS: Final[dict[object, Callable[..., Value | None]]] = {
    primitives.keys_of: partial(_column, 0),
    primitives.values_of: partial(_column, 1),
    primitives.index_of: partial(_column, 2),
    primitives.empty_like: lambda frame, table: new_dict(frame, table.type.of),
    primitives.missing: _missing,
    primitives.keeps_missing: lambda frame, table: boolean(isinstance(table.type.of, tuple)),
    primitives.require_key: _require_key,
    primitives.items_of: lambda frame, members: sequences.as_class(frame, members, list),
    primitives.precedes: precedes,
    primitives.compared_parts: lambda frame, record: frame.pack(compared_parts(frame, record)),
    primitives.shift: sequences.shift,
    primitives.expect: sequences.expect,
    primitives.truncate: sequences.truncate,
    primitives.same_kind: _same_kind,
    primitives.plus: lambda frame, counter, stride: frame.emit(Op.ADVANCE, INT, counter, stride),
    primitives.add_wrapping: _add_wrapping,
    primitives.items_at: _items_at,
    primitives.picked: _picked,
    primitives.runs_code: _runs_code,
    primitives.refuse: lambda frame, cause: frame.refuse(cause.python),
    values.is_whole_value: _is_whole_value,
    values.is_unchanging: lambda frame, value: boolean(value.type.kind in (*_WHOLES, Kind.TUPLE, Kind.SERIES)),
    values.number_of: _number_of,
    values.text_of: lambda frame, number: ask(frame, TEXT, values.text_of, frame.as_int(number)),
    mix: lambda frame, digest, number: frame.emit(
        Op.NUMERIC, INT, frame.as_int(digest), frame.as_int(number), detail="mixed"
    ),
    copy_record: _copy_record,
    sweep: lambda frame: frame.emit(Op.SWEEP, NONE),
    write_event: _write_event,
    **{function: partial(_vector, function) for function in vectors.OPERATIONS},
}
ON_ANY_TYPE: Final = (primitives.require_key,)
