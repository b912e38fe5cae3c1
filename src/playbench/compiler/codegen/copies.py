"""The compiled `copy_record`: a block copy that skips the unused room in long lists."""

from typing import Final

from playbench.compiler.codegen.emitter import NONE, Value, integer
from playbench.compiler.codegen.frame import Frame
from playbench.compiler.codegen.iteration import count
from playbench.compiler.codegen.numbers import converted
from playbench.compiler.codegen.storage import length, unchecked_item_cell
from playbench.compiler.types.layout import LIST_HEADER, Kind, Type

_SMALL: Final = 48
"""Up to this many words, copying the unused room is quicker than skipping it."""


def copy_in_place(frame: Frame, target: Value, source: Value) -> Value:
    shape, code = frame.module.layout.shape(target.type.of), frame.code
    source = converted(frame, source, target.type)

    def part(record: Value, held: Type, offset: int) -> Value:
        return Value(held, code.offset(record.ref, offset))

    def copy_run(start: int, stop: int) -> None:
        if stop > start:
            code.copy_words(code.offset(target.ref, start), code.offset(source.ref, start), integer(stop - start))

    slots, copied = list(shape.slots.values()), shape.links
    for slot, end in zip(slots, [*(slot.offset for slot in slots[1:]), shape.size], strict=False):
        if end - slot.offset > _SMALL:
            copy_run(copied, slot.offset)
            copy = _copy_list if slot.type.kind is Kind.LIST else copy_in_place
            copy(frame, part(target, slot.type, slot.offset), part(source, slot.type, slot.offset))
            copied = end
    copy_run(copied, shape.size)
    return NONE


def _copy_list(frame: Frame, target: Value, source: Value) -> Value:
    code, stride, size = frame.code, frame.module.layout.stride(source.type.of), length(frame, source)
    if stride <= _SMALL:
        used = code.unchecked("mul nuw", size, integer(stride))
        code.copy_words(target.ref, source.ref, code.unchecked("add nuw", used, integer(LIST_HEADER)))
        return NONE

    def copy_item(index: Value) -> None:
        copy_in_place(frame, *(unchecked_item_cell(frame, items, index).read(frame) for items in (target, source)))

    code.copy_words(target.ref, source.ref, integer(LIST_HEADER))
    count(frame, integer(0), integer(1), lambda index: code.compare("slt", index, size), copy_item)
    return NONE
