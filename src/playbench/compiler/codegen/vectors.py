"""The compiled form of `engine/vectors.py`: each operation on a row is one of LLVM's vector instructions."""

from collections.abc import Callable
from typing import Final

from playbench.compiler.codegen.emitter import NONE, Value, integer
from playbench.compiler.codegen.frame import Frame
from playbench.compiler.codegen.iteration import count
from playbench.compiler.codegen.numbers import converted
from playbench.compiler.codegen.storage import field_cell, item_cell
from playbench.compiler.runtime import vectors
from playbench.compiler.runtime.vectors import ALIGNMENT, WIDTH
from playbench.compiler.types.layout import FLOAT, STATIC

_ROW: Final = f"<{WIDTH} x float>"


def _compute(frame: Frame, instruction: str) -> str:
    return frame.code.compute(STATIC, instruction).ref


def _pointer(frame: Frame, owner: Value, row: Value) -> str:
    address, count = (field_cell(frame, owner, name).read(frame) for name in ("address", "count"))
    frame.fail_if(frame.code.compare("uge", row, count), "there is no such row of vectors")
    return _compute(frame, f"getelementptr {_ROW}, ptr {_compute(frame, f'inttoptr {address} to ptr')}, {row}")


def _item_pointer(frame: Frame, owner: Value, row: Value, position: Value) -> str:
    frame.fail_if(frame.code.compare("uge", position, integer(WIDTH)), "there is no such item in a vector")
    return _compute(frame, f"getelementptr float, ptr {_pointer(frame, owner, row)}, {position}")


def _load(frame: Frame, owner: Value, row: Value) -> str:
    pointer = _pointer(frame, owner, row)
    return _compute(frame, f"load {_ROW}, ptr {pointer}, align {ALIGNMENT}{frame.module.tag('[vector]')}")


def _store(frame: Frame, owner: Value, row: Value, content: str) -> Value:
    pointer = _pointer(frame, owner, row)
    frame.code.do(f"store {_ROW} {content}, ptr {pointer}, align {ALIGNMENT}{frame.module.tag('[vector]')}")
    return NONE


def _narrowed(frame: Frame, number: Value) -> str:
    return _compute(frame, f"fptrunc {converted(frame, number, FLOAT)} to float")


def _scaled(frame: Frame, content: str, factor: Value) -> str:
    first = _compute(frame, f"insertelement {_ROW} poison, float {_narrowed(frame, factor)}, i32 0")
    each = _compute(frame, f"shufflevector {_ROW} {first}, {_ROW} poison, <{WIDTH} x i32> zeroinitializer")
    return _compute(frame, f"fmul {_ROW} {content}, {each}")


def _clear(frame: Frame, target: Value, row: Value) -> Value:
    return _store(frame, target, row, "zeroinitializer")


def _put(frame: Frame, target: Value, row: Value, source: Value, other: Value, factor: Value) -> Value:
    return _store(frame, target, row, _scaled(frame, _load(frame, source, other), factor))


def _add_to(frame: Frame, target: Value, row: Value, content: str) -> Value:
    return _store(frame, target, row, _compute(frame, f"fadd {_ROW} {_load(frame, target, row)}, {content}"))


def _add(frame: Frame, target: Value, row: Value, source: Value, other: Value, factor: Value) -> Value:
    return _add_to(frame, target, row, _scaled(frame, _load(frame, source, other), factor))


def _each_term(frame: Frame, terms: Value, start: Value, end: Value, each: Callable[[Value, Value], object]) -> None:
    def one(index: Value) -> None:
        term = item_cell(frame, terms, index).read(frame)
        each(*(field_cell(frame, term, name).read(frame) for name in ("row", "factor")))

    count(frame, start, integer(1), lambda index: frame.code.compare("slt", index, end), one)


def _gather(frame: Frame, target: Value, row: Value, source: Value, terms: Value, start: Value, end: Value) -> Value:
    """The sum stays in registers until it is complete."""
    held = frame.code.reserve(WIDTH // 2)

    def total() -> str:
        return _compute(frame, f"load {_ROW}, ptr {held}, align 8")

    def hold(content: str) -> None:
        frame.code.do(f"store {_ROW} {content}, ptr {held}, align 8")

    def add(other: Value, factor: Value) -> None:
        hold(_compute(frame, f"fadd {_ROW} {total()}, {_scaled(frame, _load(frame, source, other), factor)}"))

    hold(_load(frame, target, row))
    _each_term(frame, terms, start, end, add)
    return _store(frame, target, row, total())


def _scatter(frame: Frame, source: Value, row: Value, target: Value, terms: Value, start: Value, end: Value) -> Value:
    content = _load(frame, source, row)
    _each_term(frame, terms, start, end, lambda other, by: _add_to(frame, target, other, _scaled(frame, content, by)))
    return NONE


def _damp(frame: Frame, target: Value, row: Value, source: Value, other: Value, factor: Value) -> Value:
    before = _load(frame, target, row)
    kept = _compute(frame, f"fcmp ogt {_ROW} {_load(frame, source, other)}, zeroinitializer")
    after = _compute(frame, f"select <{WIDTH} x i1> {kept}, {_ROW} {before}, {_ROW} {_scaled(frame, before, factor)}")
    return _store(frame, target, row, after)


def _dot(frame: Frame, one: Value, row: Value, source: Value, other: Value) -> Value:
    sums, width = _compute(frame, f"fmul {_ROW} {_load(frame, one, row)}, {_load(frame, source, other)}"), WIDTH
    while width > 1:
        whole, width = f"<{width} x float>", width // 2
        masks = (", ".join(f"i32 {start + at}" for at in range(width)) for start in (0, width))
        low, high = (
            _compute(frame, f"shufflevector {whole} {sums}, {whole} poison, <{width} x i32> <{mask}>") for mask in masks
        )
        sums = _compute(frame, f"fadd <{width} x float> {low}, {high}")
    total = _compute(frame, f"extractelement <1 x float> {sums}, i32 0")
    return frame.code.compute(FLOAT, f"fpext float {total} to double")


def _item(frame: Frame, source: Value, row: Value, position: Value) -> Value:
    pointer = _item_pointer(frame, source, row, position)
    found = _compute(frame, f"load float, ptr {pointer}, align 4{frame.module.tag('[vector]')}")
    return frame.code.compute(FLOAT, f"fpext float {found} to double")


def _set_item(frame: Frame, target: Value, row: Value, position: Value, value: Value) -> Value:
    pointer = _item_pointer(frame, target, row, position)
    frame.code.do(f"store float {_narrowed(frame, value)}, ptr {pointer}, align 4{frame.module.tag('[vector]')}")
    return NONE


OPERATIONS: Final[dict[object, Callable[..., Value]]] = {
    vectors.clear: _clear,
    vectors.put: _put,
    vectors.add: _add,
    vectors.gather: _gather,
    vectors.scatter: _scatter,
    vectors.damp: _damp,
    vectors.dot: _dot,
    vectors.item: _item,
    vectors.set_item: _set_item,
}
