"""Reading and writing fields and items, and taking room from the arena."""

from typing import Final

from playbench.compiler.codegen.emitter import Emitter, Word, Words, integer
from playbench.compiler.codegen.module import CONSTANT, Module
from playbench.compiler.runtime.arena import OUT_OF_MEMORY
from playbench.compiler.runtime.arena import Word as ArenaWord
from playbench.compiler.runtime.shapes import FRESH, LIST_WORDS, WORD_BYTES
from playbench.compiler.types.layout import LIST_HEADER
from playbench.compiler.types.model import LASTING, Kind, Type
from playbench.kit.state.records import LIST_IS_FULL
from playbench.kit.state.settings import Settings

_LEAST_ROOM: Final = 4

GROW: Final = f"""
define internal i1 @grow(ptr %arena, ptr %list, i64 %needed, i64 %stride) noinline nounwind {{
entry:
  %doubled = shl i64 %needed, 1
  %capacity = call i64 @llvm.smax.i64(i64 %doubled, i64 {2 * _LEAST_ROOM})
  %item = mul i64 %stride, {WORD_BYTES}
  %size = mul i64 %capacity, %item
  %items = load ptr, ptr %arena
  %top = getelementptr i8, ptr %items, i64 %size
  %limit_at = getelementptr i64, ptr %arena, i64 {ArenaWord.LIMIT}
  %limit = load ptr, ptr %limit_at
  %is_full = icmp ugt ptr %top, %limit
  br i1 %is_full, label %full, label %move
full:
  ret i1 true
move:
  store ptr %top, ptr %arena
  %length = load i64, ptr %list
  %used = mul i64 %length, %item
  %capacity_at = getelementptr i64, ptr %list, i64 1
  %items_at = getelementptr i64, ptr %list, i64 2
  %old = load ptr, ptr %items_at
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %items, ptr align 8 %old, i64 %used, i1 false)
  store i64 %capacity, ptr %capacity_at
  store ptr %items, ptr %items_at
  ret i1 false
}}
"""


class Storage:
    def __init__(self, module: Module, code: Emitter) -> None:
        self.module, self.code, self.shapes = module, code, module.shapes

    def arena_word(self, which: ArenaWord, ir: str = "ptr") -> Word:
        return self.code.load(ir, self.code.offset(self.code.arena, int(which)), self.module.tag("[arena]"))

    def set_arena_word(self, which: ArenaWord, word: Word) -> None:
        self.code.store(word, self.code.offset(self.code.arena, int(which)), self.module.tag("[arena]"))

    def allocate(self, words: Word, *, is_checked: bool = True) -> Word:
        """Room for an object, after a fresh header."""
        code, self.module.allocates = self.code, True
        header = self.arena_word(ArenaWord.TOP)
        made = code.offset(header, 1)
        top = code.compute("ptr", f"getelementptr i64, {made}, {words}")
        if is_checked:
            code.fail_if(code.compare("ugt", top, self.arena_word(ArenaWord.LIMIT)), OUT_OF_MEMORY)
        self.set_arena_word(ArenaWord.TOP, top)
        code.store(integer(FRESH), header, self.module.tag("[header]"))
        return made

    def _field(self, record: Word, owner: type, name: str) -> tuple[Word, str]:
        tag = self.module.tag(CONSTANT if issubclass(owner, Settings) else name)
        return self.code.offset(record, self.shapes.plan(owner).slots[name].offset), tag

    def read_field(self, record: Word, owner: type, name: str) -> Words:
        slot, (pointer, tag) = self.shapes.plan(owner).slots[name], self._field(record, owner, name)
        return [pointer] if slot.is_in_place else self.code.load_all(self.shapes.words(slot.type), pointer, tag)

    def write_field(self, record: Word, owner: type, name: str, words: Words) -> None:
        self.code.store_all(words, *self._field(record, owner, name))

    def length(self, items: Word, held: Type) -> Word:
        return self.code.load("i64", items, self.module.tag(CONSTANT if held.of is LASTING else "[length]"))

    def set_length(self, items: Word, length: Word) -> None:
        self.code.store(length, items, self.module.tag("[length]"))

    def start_list(self, items: Word, capacity: Word, elsewhere: Word | None = None) -> None:
        self.set_length(items, integer(0))
        self.code.store(capacity, self.code.offset(items, 1), self.module.tag("[capacity]"))
        if elsewhere:
            self.code.store(elsewhere, self.code.offset(items, 2), self.module.tag("[items]"))

    def new_list(self, held: Type, room: int) -> Word:
        room = max(room, _LEAST_ROOM)
        made = self.allocate(integer(LIST_WORDS + room * self.shapes.stride(held)))
        self.start_list(made, integer(room), self.code.offset(made, LIST_WORDS))
        return made

    def new_series(self, held: Type, length: Word) -> Word:
        code = self.code
        made = self.allocate(code.unchecked("add", code.times(length, self.shapes.stride(held)), integer(LIST_HEADER)))
        self.set_length(made, length)
        return made

    def make_room(self, items: Word, held: Type, needed: Word) -> None:
        code = self.code
        is_full = code.compare("sgt", needed, code.load("i64", code.offset(items, 1), self.module.tag("[capacity]")))
        if held.kind is Kind.BOUNDED:
            code.fail_if(is_full, LIST_IS_FULL)
            return
        self.module.allocates = True
        call = f"call i1 @grow({code.arena}, {items}, {needed}, i64 {self.shapes.stride(held)})"
        code.when(is_full, lambda: code.fail_if(code.compute("i1", call), OUT_OF_MEMORY))

    def item_pointer(self, items: Word, held: Type, position: Word) -> Word:
        code = self.code
        if held.kind is Kind.BOX:
            return items
        first = code.offset(items, LIST_HEADER)
        first = code.load("ptr", first, self.module.tag("[items]")) if held.kind is Kind.LIST else first
        return code.offset(first, code.times(position, self.shapes.stride(held)))

    def _item_tag(self, held: Type) -> str:
        return self.module.tag(CONSTANT if held.of is LASTING else f"[{held.item.kind.name}]")

    def read_item(self, items: Word, held: Type, position: Word) -> Words:
        pointer = self.item_pointer(items, held, position)
        if self.shapes.holds_in_place(held):
            return [pointer]
        return self.code.load_all(self.shapes.words(held.item), pointer, self._item_tag(held))

    def write_item(self, items: Word, held: Type, position: Word, words: Words) -> None:
        self.code.store_all(words, self.item_pointer(items, held, position), self._item_tag(held))
