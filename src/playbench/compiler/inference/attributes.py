"""What a dotted name means, and setting one."""

from enum import Enum
from functools import cached_property
from types import FunctionType, MemberDescriptorType, MethodDescriptorType, MethodType, WrapperDescriptorType
from typing import Any, Final

from playbench.compiler.frontend import advice
from playbench.compiler.inference import moves
from playbench.compiler.inference.frame import Frame
from playbench.compiler.inference.sequences import as_declared, read_item, will_change
from playbench.compiler.inference.texts import ask
from playbench.compiler.types.classes import Member
from playbench.compiler.types.layout import readable_settings
from playbench.compiler.types.model import INT, MOVE, TEXT, UNSET, Kind
from playbench.compiler.types.steps import Fault, Op, Value
from playbench.kit.state.records import cached, is_subclass
from playbench.kit.state.values import Unseen, has_default, part_names

MISSING: Final[Any] = object()


@cached
def class_attribute(owner: type, name: str) -> Any:
    return next((vars(base)[name] for base in owner.__mro__ if name in vars(base)), MISSING)


def special_method(value: Value, name: str) -> FunctionType | None:
    """One that the value's class has written out, such as `__lt__`."""
    owner = value.type.of
    if value.type.kind not in (Kind.RECORD, Kind.TUPLE, Kind.MEMBER, Kind.SETTINGS) or owner is None:
        return None
    found = class_attribute(owner, name)
    is_written = isinstance(found, FunctionType) and not found.__code__.co_filename.startswith("<string")
    return found if is_written and not found.__module__.startswith(("pydantic", "enum", "dataclasses")) else None


def attribute(frame: Frame, owner: Value, name: str) -> Value:
    return frame.cases(owner, lambda one: _attribute(frame, one, name))


def _attribute(frame: Frame, owner: Value, name: str) -> Value:
    held = owner.type
    if held.kind in (Kind.RECORD, Kind.SETTINGS):
        return _of_record(frame, owner, name)
    if held.kind is Kind.STATIC:
        if not hasattr(held.of, name):
            cause = f"None has no {name!r}" if held.of is None else advice.for_member(held.of, name)
            frame.mistake(cause, owner, fault=Fault.NAME)
        return frame.constant(getattr(held.of, name))
    if held.kind is Kind.METHOD and isinstance(held.of, FunctionType):
        if name not in vars(held.of):
            frame.mistake(advice.for_mark(held.of.__name__, name), fault=Fault.NAME)
        return frame.constant(vars(held.of)[name])
    if held == MOVE:
        return moves.attribute(frame, owner, name, lambda kind: from_class(frame, owner, kind, name))
    if is_subclass(held.of, Enum):
        return _of_member(frame, owner, name)
    if held.kind is Kind.TUPLE and held.of:
        if name in part_names(held.of):
            return frame.parts(owner)[part_names(held.of).index(name)]
        if name not in ("_replace", "index", "count"):
            return from_class(frame, owner, held.of, name)
    if held.kind is Kind.RANGE and name in ("start", "stop", "step"):
        return frame.parts(owner)[("start", "stop", "step").index(name)]
    if not hasattr(held.python_class, name):
        frame.mistake(advice.for_member(held.python_class, name), fault=Fault.NAME)
    if not callable(getattr(held.python_class, name)):
        frame.refuse(f"a {held.python_class.__name__}'s {name} is not compiled: keep it in a variable of your own")
    return frame.pack([owner], Kind.METHOD, name)


def _of_record(frame: Frame, owner: Value, name: str) -> Value:
    record_class = owner.type.of
    shape = frame.classes.shape(record_class)
    if member := shape.members.get(name):
        value = frame.emit(Op.GET_FIELD, member.fixed or frame.read(member.cell), owner, detail=name)
        return frame.without(value, UNSET, f"{record_class.__name__}.{name} is read before it is set")
    if owner.type.kind is Kind.SETTINGS and name in record_class.model_fields:
        frame.refuse(f"rules cannot read the setting {name!r}: make it a number, a string, an enum or a tuple of these")
    if owner.type.kind is Kind.SETTINGS and name in readable_settings(record_class):
        frame.refuse(advice.for_member(record_class, name))
    frame.read(shape.roster)
    return from_class(frame, owner, record_class, name)


def from_class(frame: Frame, owner: Value, owner_class: type, name: str, found: Any = MISSING) -> Value:
    found = class_attribute(owner_class, name) if found is MISSING else found
    if name == "__class__":
        return frame.constant(owner_class)
    if found is MISSING or isinstance(found, MemberDescriptorType):
        frame.mistake(advice.for_member(owner_class, name), fault=Fault.NAME)
    if isinstance(found, property):
        return frame.call(found.fget, owner)
    if isinstance(found, staticmethod | classmethod):
        return frame.constant(found.__get__(None, owner_class))
    if isinstance(found, cached_property):
        frame.refuse(f"{name} is a cached_property, which a copy of the game would not renew: make it a property")
    if isinstance(found, FunctionType | MethodDescriptorType | WrapperDescriptorType):
        return frame.pack([owner], Kind.METHOD, found)
    if hasattr(type(found), "__get__"):
        frame.refuse(f"{name} has a decorator that is not compiled: make it a plain method or a property")
    return frame.constant(found)


@cached
def _name_in(enum: type) -> Any:
    return lambda number: enum(number).name


def _of_member(frame: Frame, member: Value, name: str) -> Value:
    enum, found = member.type.of, class_attribute(member.type.of, name)
    is_data = name in ("name", "value") or all(name in vars(one) for one in enum)
    if not is_data and found is not MISSING and not isinstance(found, FunctionType | MethodType | property):
        return frame.pack([member], Kind.METHOD, name) if callable(found) else frame.constant(getattr(enum, name))
    if not is_data:
        return from_class(frame, member, enum, name)
    if member.is_constant:
        return frame.constant(getattr(enum(member.python), name))
    if member.type.kind is Kind.INT:
        return ask(frame, TEXT, _name_in(enum), frame.as_int(member)) if name == "name" else frame.as_int(member)
    column = frame.constant(tuple(getattr(one, name) for one in enum))
    return read_item(frame, column, frame.emit(Op.SAME_WORD, INT, member))


def set_attribute(frame: Frame, owner: Value, name: str, value: Value) -> None:
    frame.cases(owner, lambda one: _set(frame, one, name, value))


def _set(frame: Frame, owner: Value, name: str, value: Value) -> None:
    if owner.type.kind is Kind.SETTINGS:
        frame.refuse("settings and tuples cannot be changed: copy the value into a field in setup, and change that")
    if owner.type.kind is Kind.STATIC and owner.type.of not in (None, Unseen):
        frame.refuse("this changes a class or a module, which all games share: keep all that changes in fields")
    if owner.type.kind is not Kind.RECORD:
        frame.mistake(f"a {owner.type} cannot be changed", owner)
    shape, found = frame.classes.shape(owner.type.of), class_attribute(owner.type.of, name)
    if isinstance(found, property):
        frame.call(found.fset or frame.mistake(f"the property {name} cannot be set"), owner, value)
        return
    if hasattr(type(found), "__set__") and has_default(shape.owner, name):
        frame.refuse(f"{name} has a decorator that is not compiled: make it a plain field or a property")
    member = shape.members.get(name) or frame.classes.add_member(shape, name)
    member.first_set = member.first_set or frame.place
    stored = _fitted(frame, value, member, f"{shape.owner.__name__}.{name}")
    will_change(frame, owner)
    frame.emit(Op.SET_FIELD, None, owner, stored, detail=name)


def _fitted(frame: Frame, value: Value, member: Member, label: str) -> Value:
    if not member.fixed:
        return frame.stored(value, member.cell)
    if member.fixed.kind is Kind.BOUNDED and not member.is_link:
        frame.refuse(f"{label} has fixed room, so it cannot be replaced: remove its up_to(n), or assign to it with [:]")
    if member.fixed.kind is Kind.RECORD and not member.is_link:
        if hasattr(member.fixed.of, "stays_put"):
            frame.refuse(f"{label} cannot be replaced: use its own methods, such as move_all or reset", Fault.NAME)
        frame.classes.shape(member.fixed.of).is_in_place = False
    return as_declared(frame, value, member.fixed, label)
