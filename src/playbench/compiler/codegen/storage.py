"""Reading and writing variables, fields and list items."""

import ast
from dataclasses import dataclass

from playbench.compiler.codegen.emitter import NONE, Value, integer
from playbench.compiler.codegen.frame import Frame, Variable
from playbench.compiler.codegen.numbers import converted
from playbench.compiler.frontend import advice
from playbench.compiler.types.layout import BOOL, FLOAT, INT, LIST_HEADER, Kind, Type
from playbench.kit.state.records import LIST_IS_FULL


@dataclass(frozen=True)
class Cell:
    """Somewhere in memory that holds a value."""

    type: Type
    pointer: str
    tag: str = ""
    in_place: bool = False
    read_only: bool = False

    def read(self, frame: Frame) -> Value:
        if self.in_place:
            return Value(self.type, self.pointer)
        return frame.code.load(self.type, self.pointer, self.tag)

    def write(self, frame: Frame, value: Value) -> None:
        if self.read_only:
            frame.refuse("settings and tuples cannot be changed: copy the value into a field in setup, and change that")
        if self.in_place:
            frame.refuse("a whole record or list cannot be assigned: set its fields, or clear and extend it")
        frame.code.store(converted(frame, value, self.type), self.pointer, self.tag)


def field_cell(frame: Frame, owner: Value, name: str) -> Cell:
    if owner.type.kind not in (Kind.RECORD, Kind.SETTINGS):
        hint = (
            ": take a move apart with `match move:` and `case Kind(argument):`" if owner.type.kind is Kind.MOVE else ""
        )
        frame.refuse(f"{owner.type} has no field {name!r}{hint}")
    slots = frame.module.layout.shape(owner.type.of).slots
    if name not in slots:
        if name in getattr(owner.type.of, "model_fields", ()):
            frame.refuse(f"rules cannot read the setting {name!r}: make it a number, an IntEnum or a tuple of these")
        frame.refuse_name(advice.for_member(owner.type.of, name))
    slot = slots[name]
    read_only = owner.type.kind is Kind.SETTINGS
    tag = frame.module.tag("[constant]" if read_only else name)
    pointer = frame.code.offset(owner.ref, slot.offset)
    if slot.in_place:
        frame.code.reuse.fields[pointer] = name
    return Cell(slot.type, pointer, tag, slot.in_place, read_only)


def length_cell(frame: Frame, items: Value) -> Cell:
    if items.type.kind is not Kind.LIST:
        frame.refuse(f"this needs a list, not {items.type}")
    tag = frame.module.tag("[constant]" if items.type.read_only else "[length]")
    return Cell(INT, items.ref, tag, read_only=items.type.read_only)


def length(frame: Frame, items: Value) -> Value:
    return length_cell(frame, items).read(frame)


def unchecked_item_cell(frame: Frame, items: Value, index: Value) -> Cell:
    item, code = items.type.of, frame.code
    words = code.unchecked("mul nsw", index, integer(frame.module.layout.stride(item)))
    pointer = code.offset(code.offset(items.ref, LIST_HEADER), words.ref)
    tag = frame.module.tag("[constant]" if items.type.read_only else f"[{item}]")
    if item.kind is Kind.RECORD:
        code.reuse.items[pointer] = code.reuse.home(items.ref, item)
    return Cell(item, pointer, tag, item.kind is Kind.RECORD, items.type.read_only)


def item_cell(frame: Frame, items: Value, index: Value) -> Cell:
    code, size, index = frame.code, length(frame, items), converted(frame, index, INT)
    index = code.select(code.compare("slt", index, integer(0)), code.unchecked("add", index, size), index)
    frame.fail_if(code.compare("uge", index, size), "list index out of range")
    return unchecked_item_cell(frame, items, index)


def grow(frame: Frame, items: Value) -> Cell:
    """Lengthen a list by one, and give the new item's cell."""
    code, size = frame.code, length(frame, items)
    capacity = code.load(INT, code.offset(items.ref, 1), frame.module.tag("[capacity]"))
    frame.fail_if(code.compare("sge", size, capacity), LIST_IS_FULL)
    length_cell(frame, items).write(frame, code.unchecked("add nsw", size, integer(1)))
    return unchecked_item_cell(frame, items, size)


def append(frame: Frame, items: Value, value: Value) -> Value:
    grow(frame, items).write(frame, value)
    return NONE


def clear(frame: Frame, items: Value) -> Value:
    if items.type.of.kind is Kind.RECORD:
        frame.note_reuse(cleared=[frame.code.reuse.home(items.ref, items.type.of)])
    length_cell(frame, items).write(frame, integer(0))
    return NONE


def pop_last(frame: Frame, items: Value) -> Value:
    last = item_cell(frame, items, integer(-1)).read(frame)
    length_cell(frame, items).write(frame, frame.code.unchecked("sub nsw", length(frame, items), integer(1)))
    return last


def bind(frame: Frame, name: str, value: Value) -> None:
    if value is NONE or (value.type.kind is Kind.STATIC and value.static is None):
        frame.refuse(advice.NO_NONE)
    if not value.type.is_single or name in frame.fixed:
        frame.refuse(f"a variable cannot hold {value.type}: unpack a tuple, and announce an event, at once")
    variable = frame.variables.setdefault(name, Variable(value.type, frame.code.reserve()))
    widens = (value.type, variable.type) in ((BOOL, INT), (BOOL, FLOAT), (INT, FLOAT))
    if value.type != variable.type and not widens:
        frame.refuse(f"{name} holds {variable.type}, so it cannot be given {value.type}: use a new variable")
    Cell(variable.type, variable.pointer).write(frame, value)
    frame.assigned.add(name)


def target_cell(frame: Frame, target: ast.expr) -> Cell:
    match target:
        case ast.Attribute(owner, name):
            return field_cell(frame, frame.evaluate(owner), name)
        case ast.Subscript(items, index):
            return item_cell(frame, frame.evaluate(items), frame.evaluate(index))
    frame.refuse("this kind of assignment is not compiled: assign one name at a time")
    return None


def assign(frame: Frame, target: ast.expr, value: Value) -> None:
    match target:
        case ast.Name("_"):
            frame.assigned.discard("_")
        case ast.Name(name):
            bind(frame, name, value)
        case ast.Tuple(parts):
            if value.type.kind is not Kind.TUPLE or len(parts) != len(value.items):
                frame.refuse(f"this {value.type} cannot be unpacked into {len(parts)} parts")
            for part, item in zip(parts, value.items, strict=True):
                assign(frame, part, item)
        case _:
            target_cell(frame, target).write(frame, value)
