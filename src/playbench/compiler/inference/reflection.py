"""Attributes that are named by a string, and all the attributes of an object."""

import ast
from collections.abc import Callable, Iterator
from functools import partial
from types import FunctionType

from playbench.compiler.frontend.definitions import words_in
from playbench.compiler.inference import moves
from playbench.compiler.inference.attributes import MISSING, attribute, class_attribute, set_attribute
from playbench.compiler.inference.comparisons import contains, equal
from playbench.compiler.inference.flow import Label
from playbench.compiler.inference.frame import FALSE, TRUE, Frame
from playbench.compiler.types.model import MIXED, MOVE, TEXT, Kind, Type
from playbench.compiler.types.steps import Op, Value
from playbench.errors import may_be_a_games
from playbench.kit.messages import arguments_of
from playbench.kit.state.sorted_sets import sorted_class
from playbench.kit.state.values import part_names


def class_of(frame: Frame, value: Value) -> Value:
    if value.type == MOVE:
        return moves.by_kind(frame, value, frame.classes.layout.numbering.kinds, frame.constant, "this is no move")
    if value.type.of is MIXED or value.type.python_class is object:
        frame.refuse("type() of this is not compiled: use isinstance()")
    return frame.constant(sorted_class(value.type.python_class))


def _names(frame: Frame, held: Type) -> list[str]:
    if held.kind in (Kind.RECORD, Kind.SETTINGS):
        frame.read(frame.classes.shape(held.of).roster)
        return list(dict.fromkeys([*frame.classes.shape(held.of).members, *dir(held.of)]))
    return list(
        dict.fromkeys([*(part_names(held.of) if held.kind is Kind.TUPLE and held.of else ()), *dir(held.python_class)])
    )


def _likely_names(frame: Frame, owner: Value) -> list[str]:
    """Those that the game has as strings, and its methods that it never calls outright. Trying all would mix types."""
    words = words_in(frame.function.file)
    strings = words[ast.Constant] | set(_strings_in(list(frame.function.origin.__globals__.values()), set()))

    def is_likely(name: str) -> bool:
        found = class_attribute(owner.type.python_class, name)
        if isinstance(found, FunctionType):
            inherited = sum(name in vars(base) for base in owner.type.python_class.__mro__) > 1
            is_own = may_be_a_games(found.__code__.co_filename) and not inherited
            return is_own and (name in strings or name not in words[ast.Attribute])
        return name in strings or (found is MISSING and owner.type.kind is not Kind.RECORD)

    return [name for name in _names(frame, owner.type) if not name.startswith("__") and is_likely(name)]


def _strings_in(value: object, seen: set[int]) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | tuple | set | frozenset | dict) and id(value) not in seen:
        seen.add(id(value))
        for item in (*value, *value.values()) if isinstance(value, dict) else value:
            yield from _strings_in(item, seen)
    elif hasattr(type(value), "__dataclass_fields__"):
        yield from _strings_in([getattr(value, name) for name in part_names(type(value))], set())


def _by_name(
    frame: Frame, owner: Value, name: Value, each: Callable[[str], Value | None], default: Value | None
) -> Value:
    def ways() -> Iterator[Callable[[], Value | None]]:
        for candidate in [name.python] if name.is_constant else _likely_names(frame, owner):
            others: Label = []
            frame.flow.only_if(equal(frame, name, frame.constant(candidate)), others)
            if default is None or has_by_name(frame, owner, frame.constant(candidate)) is TRUE:
                yield partial(each, candidate)
            frame.flow.place(others)
        yield otherwise

    def otherwise() -> Value:
        cause = f"this {owner.type} has no attribute of that name, or the game never has it as a string"
        frame.fail_if(has_by_name(frame, owner, name) if default else TRUE, cause)
        return default or FALSE

    if name.type != TEXT:
        frame.mistake("an attribute's name must be a string", name)
    return frame.merged(ways())


def get_by_name(frame: Frame, owner: Value, name: Value, default: Value | None = None, /) -> Value:
    if owner.type == MOVE and default and name.is_constant:
        return frame.choose(
            has_by_name(frame, owner, name), lambda: attribute(frame, owner, name.python), lambda: default
        )
    with frame.lenient():
        return _by_name(frame, owner, name, partial(attribute, frame, owner), default)


def set_by_name(frame: Frame, owner: Value, name: Value, value: Value, /) -> Value:
    def set_one(one: Value, known: str) -> None:
        if not isinstance(class_attribute(one.type.python_class, known), FunctionType):
            set_attribute(frame, one, known, value)

    return frame.all_cases([owner, name], lambda one, text: _by_name(frame, one, text, partial(set_one, one), None))


def has_by_name(frame: Frame, owner: Value, name: Value, /) -> Value:
    if owner.type != MOVE:
        names = _names(frame, owner.type)
        return (
            (TRUE if name.python in names else FALSE)
            if name.is_constant
            else contains(frame, frame.constant(tuple(names)), name)
        )
    if not name.is_constant:
        frame.refuse("hasattr() of a move needs the name written out")
    kinds = frame.classes.layout.numbering.kinds
    having = (
        kind for kind in kinds if hasattr(kind, name.python) or name.python in [one.name for one in arguments_of(kind)]
    )
    return moves.is_of_kind(frame, owner, tuple(having))


def shallow_copy(frame: Frame, record: Value) -> Value:
    shape = frame.classes.shape(record.type.of)
    frame.read(shape.roster)
    made = frame.emit(Op.NEW, record.type)
    for name, member in list(shape.members.items()):
        value = frame.emit(Op.GET_FIELD, member.fixed or frame.read(member.cell), record, detail=name)
        set_attribute(frame, made, name, value)
    return made
