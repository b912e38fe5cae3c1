"""The compiled form of `runtime/vectors.py`: each operation on a row is one of LLVM's vector instructions."""

from collections.abc import Callable
from typing import Final

from playbench.compiler.codegen.emitter import Word, Words, integer
from playbench.compiler.codegen.numbers import FUNCTIONS, rounded_to_float
from playbench.compiler.codegen.storage import Storage
from playbench.compiler.runtime import vectors
from playbench.compiler.runtime.vectors import ALIGNMENT, WIDTH, Term, Vectors
from playbench.compiler.types.model import Kind, Type

_ROW: Final = f"<{WIDTH} x float>"
_TERMS: Final = Type(Kind.BOUNDED, None, (Type(Kind.RECORD, Term),))


def _compute(storage: Storage, instruction: str) -> str:
    return storage.code.compute("", instruction).ref


def _pointer(storage: Storage, owner: Word, row: Word) -> str:
    address, count = (storage.read_field(owner, Vectors, name)[0] for name in ("address", "count"))
    storage.code.fail_if(storage.code.compare("uge", row, count), "there is no such row of vectors")
    return _compute(storage, f"getelementptr {_ROW}, ptr {_compute(storage, f'inttoptr {address} to ptr')}, {row}")


def _item_pointer(storage: Storage, owner: Word, row: Word, position: Word) -> str:
    storage.code.fail_if(storage.code.compare("uge", position, integer(WIDTH)), "there is no such item in a vector")
    return _compute(storage, f"getelementptr float, ptr {_pointer(storage, owner, row)}, {position}")


def _load(storage: Storage, owner: Word, row: Word) -> str:
    pointer = _pointer(storage, owner, row)
    return _compute(storage, f"load {_ROW}, ptr {pointer}, align {ALIGNMENT}{storage.module.tag('[vector]')}")


def _store(storage: Storage, owner: Word, row: Word, content: str) -> Words:
    pointer = _pointer(storage, owner, row)
    storage.code.do(f"store {_ROW} {content}, ptr {pointer}, align {ALIGNMENT}{storage.module.tag('[vector]')}")
    return []


def _narrowed(storage: Storage, number: Word) -> str:
    return _compute(storage, f"fptrunc {rounded_to_float(storage.code, number)} to float")


def _scaled(storage: Storage, content: str, factor: Word) -> str:
    first = _compute(storage, f"insertelement {_ROW} poison, float {_narrowed(storage, factor)}, i32 0")
    each = _compute(storage, f"shufflevector {_ROW} {first}, {_ROW} poison, <{WIDTH} x i32> zeroinitializer")
    return _compute(storage, f"fmul {_ROW} {content}, {each}")


def _clear(storage: Storage, target: Word, row: Word) -> Words:
    return _store(storage, target, row, "zeroinitializer")


def _put(storage: Storage, target: Word, row: Word, source: Word, other: Word, factor: Word) -> Words:
    return _store(storage, target, row, _scaled(storage, _load(storage, source, other), factor))


def _add_to(storage: Storage, target: Word, row: Word, content: str) -> Words:
    return _store(storage, target, row, _compute(storage, f"fadd {_ROW} {_load(storage, target, row)}, {content}"))


def _add(storage: Storage, target: Word, row: Word, source: Word, other: Word, factor: Word) -> Words:
    return _add_to(storage, target, row, _scaled(storage, _load(storage, source, other), factor))


def _each_term(storage: Storage, terms: Word, start: Word, end: Word, each: Callable[[Word, Word], object]) -> None:
    for index in storage.code.counting(start, end):
        position = FUNCTIONS["position"](storage.code, index, storage.length(terms, _TERMS))
        (term,) = storage.read_item(terms, _TERMS, position)
        each(*(storage.read_field(term, Term, name)[0] for name in ("row", "factor")))


def _gather(storage: Storage, target: Word, row: Word, source: Word, terms: Word, start: Word, end: Word) -> Words:
    """The sum stays in registers until it is complete."""
    held = storage.code.reserve(WIDTH // 2).ref

    def total() -> str:
        return _compute(storage, f"load {_ROW}, ptr {held}, align 8")

    def hold(content: str) -> None:
        storage.code.do(f"store {_ROW} {content}, ptr {held}, align 8")

    def add(other: Word, factor: Word) -> None:
        hold(_compute(storage, f"fadd {_ROW} {total()}, {_scaled(storage, _load(storage, source, other), factor)}"))

    hold(_load(storage, target, row))
    _each_term(storage, terms, start, end, add)
    return _store(storage, target, row, total())


def _scatter(storage: Storage, source: Word, row: Word, target: Word, terms: Word, start: Word, end: Word) -> Words:
    content = _load(storage, source, row)
    _each_term(
        storage, terms, start, end, lambda other, by: _add_to(storage, target, other, _scaled(storage, content, by))
    )
    return []


def _damp(storage: Storage, target: Word, row: Word, source: Word, other: Word, factor: Word) -> Words:
    before = _load(storage, target, row)
    kept = _compute(storage, f"fcmp ogt {_ROW} {_load(storage, source, other)}, zeroinitializer")
    after = _compute(
        storage, f"select <{WIDTH} x i1> {kept}, {_ROW} {before}, {_ROW} {_scaled(storage, before, factor)}"
    )
    return _store(storage, target, row, after)


def _dot(storage: Storage, one: Word, row: Word, source: Word, other: Word) -> Words:
    sums, width = _compute(storage, f"fmul {_ROW} {_load(storage, one, row)}, {_load(storage, source, other)}"), WIDTH
    while width > 1:
        whole, width = f"<{width} x float>", width // 2
        masks = (", ".join(f"i32 {start + at}" for at in range(width)) for start in (0, width))
        low, high = (
            _compute(storage, f"shufflevector {whole} {sums}, {whole} poison, <{width} x i32> <{mask}>")
            for mask in masks
        )
        sums = _compute(storage, f"fadd <{width} x float> {low}, {high}")
    total = _compute(storage, f"extractelement <1 x float> {sums}, i32 0")
    return [storage.code.compute("double", f"fpext float {total} to double")]


def _item(storage: Storage, source: Word, row: Word, position: Word) -> Words:
    pointer = _item_pointer(storage, source, row, position)
    found = _compute(storage, f"load float, ptr {pointer}, align 4{storage.module.tag('[vector]')}")
    return [storage.code.compute("double", f"fpext float {found} to double")]


def _set_item(storage: Storage, target: Word, row: Word, position: Word, value: Word) -> Words:
    pointer = _item_pointer(storage, target, row, position)
    storage.code.do(f"store float {_narrowed(storage, value)}, ptr {pointer}, align 4{storage.module.tag('[vector]')}")
    return []


OPERATIONS: Final[dict[object, Callable[..., Words]]] = {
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
