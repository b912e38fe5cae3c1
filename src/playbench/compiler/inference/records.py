"""Making objects: records, dataclasses, moves, events, members of enums, dicts and scratch lists."""

import ast
import dataclasses
from collections.abc import Mapping, Sequence
from enum import Enum, IntEnum
from functools import partial
from typing import Any, Final, get_args, get_origin

from playbench.compiler.frontend import advice
from playbench.compiler.inference import moves
from playbench.compiler.inference.arguments import Default, matched
from playbench.compiler.inference.attributes import attribute, set_attribute, special_method
from playbench.compiler.inference.comparisons import contains, negated
from playbench.compiler.inference.frame import Frame, whole
from playbench.compiler.inference.sequences import append, compare_whole, count, grow
from playbench.compiler.inference.texts import ask
from playbench.compiler.types.classes import is_own_class
from playbench.compiler.types.model import Kind, Type
from playbench.compiler.types.steps import Op, Value
from playbench.kit.messages import Event, Move
from playbench.kit.state.records import Record, filled, up_to
from playbench.kit.state.settings import Settings
from playbench.kit.state.values import is_frozen, part_names

LARGEST_SCRATCH_LIST: Final = 4096


def new_dict(frame: Frame, flavour: object) -> Value:
    return frame.emit(Op.NEW, Type(Kind.DICT, flavour, (), (frame.site("keys"), frame.site("values"))))


def construct(frame: Frame, owner: type, given: Sequence[Value], named: Mapping[str, Value]) -> Value:
    if issubclass(owner, Move):
        return moves.make(frame, owner, _fields(frame, owner, given, named))
    if issubclass(owner, Enum) and len(given) == 1:
        return _member(frame, owner, given[0])
    if issubclass(owner, Settings):
        frame.refuse(f"making a {owner.__name__} is not compiled: settings are only read, so use a dataclass")
    if issubclass(owner, Event) or is_frozen(owner):
        made = frame.pack(_fields(frame, owner, given, named), Kind.TUPLE, owner)
    elif not is_own_class(owner):
        frame.refuse(advice.for_call(owner))
    else:
        frame.classes.shape(owner)
        made = frame.emit(Op.NEW, Type(Kind.RECORD, owner))
        if special_method(made, "__init__") or not dataclasses.is_dataclass(owner):
            frame.apply(attribute(frame, made, "__init__"), given, named)
            return made
        for name, value in zip(part_names(owner), _fields(frame, owner, given, named), strict=True):
            frame.attempt(partial(set_attribute, frame, made, name, value))
    if method := special_method(made, "__post_init__"):
        frame.call(method, made)
    return made


def set_fields(frame: Frame, record: Value, **values: Value) -> None:
    """What `Record.__init__` does to a blank record."""
    for name, value in values.items():
        if name not in frame.classes.shape(record.type.of).declared:
            attribute(frame, record, name)
        frame.attempt(partial(set_attribute, frame, record, name, value))


def _fields(frame: Frame, owner: Any, given: Sequence[Value], named: Mapping[str, Value]) -> list[Value]:
    def default_of(field: Any) -> Default:
        if field.default_factory is not dataclasses.MISSING:
            return partial(_made_by, frame, field)
        return None if field.default is dataclasses.MISSING else partial(frame.constant, field.default)

    if not dataclasses.is_dataclass(owner):
        known = owner._field_defaults
        defaults = {name: partial(frame.constant, known[name]) if name in known else None for name in owner._fields}
        return matched(frame, owner.__name__, defaults, given, named)
    fields, title = dataclasses.fields(owner), getattr(owner, "__name__", "")
    taken = sorted((field for field in fields if field.init), key=lambda field: bool(field.kw_only))
    parameters = {field.name: default_of(field) for field in taken}
    values = dict(zip(parameters, matched(frame, title, parameters, given, named), strict=True))
    return [values.get(one.name) or (default_of(one) or partial(frame.constant, None))() for one in fields]


def _made_by(frame: Frame, field: Any) -> Value:
    """Each field's list is a site of its own."""
    outer, frame.node = frame.node, (frame.node, field)  # type: ignore[assignment]
    try:
        return frame.call(field.default_factory)
    finally:
        frame.node = outer


def _member(frame: Frame, enum: type[Enum], value: Value) -> Value:
    if not issubclass(enum, IntEnum):
        return ask(frame, Type(Kind.MEMBER, enum), enum, value)
    number = frame.as_int(value)
    is_member = contains(frame, frame.constant(tuple(map(int, enum))), number)
    frame.fail_if(negated(frame, is_member), f"that number is not a valid {enum.__name__}")
    return frame.convert(number, Type(Kind.INT, enum))


def append_new(frame: Frame, items: Value, node: ast.expr) -> bool:
    """Make a record in its place in a list with fixed room, if that is what the node asks for."""
    if items.type.kind is not Kind.BOUNDED or items.type.item.kind is not Kind.RECORD:
        return False
    match node:
        case ast.Call(ast.Name() | ast.Attribute(ast.Name()) as maker, [], keywords) if all(k.arg for k in keywords):
            owner = items.type.item.of
            if frame.evaluate(maker).python is owner and owner.__init__ is Record.__init__:
                values = {str(keyword.arg): frame.evaluate(keyword.value) for keyword in keywords}
                set_fields(frame, frame.emit(Op.NEW_ITEM, items.type.item, items, grow(frame, items)), **values)
                return True
    return False


def declared_scratch(frame: Frame, annotation: ast.expr, node: ast.expr) -> Value | None:
    """`name: list[int] = up_to(n)` makes a list with fixed room, which can lie on the stack."""
    if not (isinstance(node, ast.Call) and isinstance(node.func, ast.Name | ast.Attribute) and node.args):
        return None
    if ast.unparse(node.func).rpartition(".")[2] not in ("up_to", "filled"):
        return None
    try:
        declared, capacity = (
            eval(ast.unparse(one), frame.function.origin.__globals__) for one in (annotation, node.args[0])
        )
    except NameError:
        return None
    item = frame.classes.layout.type_of(get_args(declared)[0]) if get_origin(declared) is list else None
    is_usual = (frame.evaluate(node.func).python, len(node.args)) in ((up_to, 1), (filled, 2))
    if not (is_usual and item and (item.is_number or item.kind is Kind.MOVE) and 0 <= capacity <= LARGEST_SCRATCH_LIST):
        return None
    items = frame.emit(Op.NEW, Type(Kind.BOUNDED, None, (item,)), whole(capacity))
    for value in map(frame.evaluate, node.args[1:]):
        goes_on = partial(compare_whole, frame, ast.Gt, whole(capacity))
        count(frame, whole(0), whole(1), goes_on, lambda _: append(frame, items, value))  # noqa: B023
    return items
