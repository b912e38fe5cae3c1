"""Copies records, and sweeps the arena. Both move what a record points at to the top of the arena.

The header of an object that has been moved points at its copy, so what was shared stays shared.
"""

from typing import Final

from playbench.compiler.codegen.emitter import Emitter, Word, integer
from playbench.compiler.codegen.module import Module
from playbench.compiler.codegen.storage import Storage
from playbench.compiler.runtime.arena import MOST_BYTES, OUT_OF_MEMORY, SWEPT_AFTER
from playbench.compiler.runtime.arena import Word as ArenaWord
from playbench.compiler.runtime.shapes import COLUMN_STRIDE, DICT_WORDS, LIST_WORDS, SHARED, TEMPLATE, Slot
from playbench.compiler.types.layout import LIST_HEADER
from playbench.compiler.types.model import LASTING, Kind, Type, list_of

_SMALL: Final = 48
"""Up to this many words, copying a list's unused room is quicker than skipping it."""


class Copier:
    def __init__(self, module: Module) -> None:
        self._module, self._shapes = module, module.shapes
        self._functions: dict[object, str] = {}
        self._pointing: dict[tuple[type, bool], bool] = {}

    def copy_record(self, storage: Storage, target: Word, source: Word, owner: type) -> None:
        self._copy_in_place(storage, target, source, owner, self._shapes.plan(owner).links)
        self.unshare(storage, target, owner)

    def unshare(self, storage: Storage, record: Word, owner: type) -> None:
        """Give a record that has been copied word for word its own copy of all that it points at."""
        if self._points(owner, follows_links=False):
            storage.set_arena_word(ArenaWord.COPY_START, storage.arena_word(ArenaWord.TOP))
            self._visit_record(storage, record, owner, follows_links=False)
            is_full = storage.code.compare("ugt", *map(storage.arena_word, (ArenaWord.TOP, ArenaWord.LIMIT)))
            storage.code.fail_if(is_full, OUT_OF_MEMORY)

    def _copy_in_place(self, storage: Storage, target: Word, source: Word, owner: type, skipped: int = 0) -> None:
        """All but the first words. A part keeps its link to its own game."""
        plan, code = self._shapes.plan(owner), storage.code

        def copy_run(start: int, stop: int) -> None:
            if stop > start:
                code.copy_words(code.offset(target, start), code.offset(source, start), integer(stop - start))

        slots, copied = list(plan.slots.values()), skipped or sum(slot.is_home for slot in plan.slots.values())
        for slot, end in zip(slots, [*(slot.offset for slot in slots[1:]), plan.size], strict=False):
            if slot.is_in_place and (end - slot.offset > _SMALL or self._has_home(slot.type)):
                copy_run(copied, slot.offset)
                sides = code.offset(target, slot.offset), code.offset(source, slot.offset)
                if slot.type.kind is Kind.RECORD:
                    self._copy_in_place(storage, *sides, slot.type.of)
                else:
                    self._copy_list(storage, *sides, slot.type)
                copied = end
        copy_run(copied, plan.size)

    def _has_home(self, held: Type) -> bool:
        classes = self._shapes.classes
        records = (one.of for one in classes.in_place_within(held) if one.kind is Kind.RECORD)
        return any(member.is_home for owner in records for member in classes.shape(owner).members.values())

    def _copy_list(self, storage: Storage, target: Word, source: Word, held: Type) -> None:
        code, stride, length = storage.code, self._shapes.stride(held), storage.length(source, held)
        if stride <= _SMALL and not self._has_home(held):
            code.copy_words(target, source, code.unchecked("add nuw", code.times(length, stride), integer(LIST_HEADER)))
            return
        code.copy_words(target, source, integer(LIST_HEADER))
        for position in code.counting(integer(0), length):
            into, out_of = (storage.item_pointer(items, held, position) for items in (target, source))
            self._copy_in_place(storage, into, out_of, held.item.of)

    def write_sweep(self, root: type) -> None:
        """`@sweep`, which does nothing unless the arena has filled up somewhat."""
        storage = self._new_function()
        code = storage.code
        if self._module.allocates:
            work = self._new_function()
            base, other = work.arena_word(ArenaWord.OTHER_BASE), work.arena_word(ArenaWord.BASE)
            limit = work.code.compute("ptr", f"getelementptr i8, {base}, i64 {MOST_BYTES}")
            for which, word in zip(ArenaWord, (base, limit, base, other, base, base), strict=False):
                work.set_arena_word(which, word)
            self._visit_record(work, work.arena_word(ArenaWord.ROOT), root, follows_links=True)
            ends = (work.code.recast(word, "i64") for word in (work.arena_word(ArenaWord.TOP), base))
            due = work.code.unchecked(
                "add", work.code.times(work.code.unchecked("sub", *ends), 2), integer(SWEPT_AFTER)
            )
            work.set_arena_word(ArenaWord.SWEEP_AT, work.code.compute("ptr", f"getelementptr i8, {base}, {due}"))
            self._finish(work, "void @sweep.now(ptr %arena) noinline", "void")
            is_due = code.compare("ugt", *map(storage.arena_word, (ArenaWord.TOP, ArenaWord.SWEEP_AT)))
            code.when(is_due, lambda: code.do("call void @sweep.now(ptr %arena)"))
        self._finish(storage, "void @sweep(ptr %arena) alwaysinline", "void")

    def _new_function(self) -> Storage:
        return Storage(self._module, Emitter(lambda _: 0))

    def _finish(self, storage: Storage, header: str, result: object) -> None:
        storage.code.do(f"ret {result}")
        self._module.texts.append(f"define internal {header} nounwind {storage.code.body()}")

    def _moves(self, held: Type) -> bool:
        """Whether a value of this type may point at something in the arena."""
        if held.is_pointer:
            return held.kind is not Kind.SETTINGS and held.of is not LASTING
        return any(map(self._moves, held.parts))

    def _points(self, owner: type, *, follows_links: bool) -> bool:
        key = (owner, follows_links)
        if key not in self._pointing:
            self._pointing[key] = False
            self._pointing[key] = any(
                self._matters(slot, follows_links) for slot in self._shapes.plan(owner).slots.values()
            )
        return self._pointing[key]

    def _matters(self, slot: Slot, follows_links: bool) -> bool:
        held = slot.type
        if slot.is_home:
            return False
        if slot.is_link and not (follows_links and held.kind in (Kind.RECORD, Kind.BOUNDED)):
            return False
        if not (slot.is_link or slot.is_in_place):
            return self._moves(held)
        if held.kind is Kind.BOUNDED and not self._shapes.holds_in_place(held):
            return self._moves(held.item)
        return self._points(held.of or held.item.of, follows_links=follows_links)

    def _visit_record(self, storage: Storage, record: Word, owner: type, *, follows_links: bool) -> None:
        if not self._points(owner, follows_links=follows_links):
            return
        key = (owner, follows_links)
        if key not in self._functions:
            name = self._functions[key] = f"@visit{len(self._functions)}"
            inner = self._new_function()
            for slot in self._shapes.plan(owner).slots.values():
                if self._matters(slot, follows_links):
                    self._visit_slot(inner, inner.code.offset(Word("ptr", "%record"), slot.offset), slot, follows_links)
            self._finish(inner, f"void {name}(ptr %arena, ptr %record) noinline", "void")
        storage.code.do(f"call void {self._functions[key]}({storage.code.arena}, {record})")

    def _visit_slot(self, storage: Storage, pointer: Word, slot: Slot, follows_links: bool) -> None:
        code = storage.code

        def visit(target: Word) -> None:
            if slot.type.kind is Kind.RECORD:
                self._visit_record(storage, target, slot.type.of, follows_links=follows_links)
            else:
                self._visit_items(storage, target, slot.type, follows_links)

        if slot.is_link:
            linked = code.load("ptr", pointer)
            code.when(code.compare("ne", linked, Word("ptr", "null")), lambda: visit(linked))
        elif slot.is_in_place:
            visit(pointer)
        else:
            self._visit_value(storage, pointer, slot.type)

    def _visit_items(self, storage: Storage, items: Word, held: Type, follows_links: bool = False) -> None:
        if self._moves(held.item):
            for position in storage.code.counting(integer(0), storage.length(items, held)):
                pointer = storage.item_pointer(items, held, position)
                if self._shapes.holds_in_place(held):
                    self._visit_record(storage, pointer, held.item.of, follows_links=follows_links)
                else:
                    self._visit_value(storage, pointer, held.item)

    def _visit_value(self, storage: Storage, pointer: Word, held: Type) -> None:
        code, offset = storage.code, 0
        if not self._moves(held):
            return
        if held.is_pointer:
            moved = code.compute("ptr", f"call ptr {self._mover(held)}({code.arena}, {code.load('ptr', pointer)})")
            code.store(moved, pointer)
        elif held.kind is Kind.UNION:
            for tag, member in enumerate(held.parts):
                if self._moves(member):
                    is_member = code.compare("eq", code.load("i64", pointer), integer(tag))
                    code.when(is_member, lambda: self._visit_value(storage, code.offset(pointer, 1), member))  # noqa: B023
        else:
            for part in held.parts:
                self._visit_value(storage, code.offset(pointer, offset), part)
                offset += self._shapes.width(part)

    def _mover(self, held: Type) -> str:
        """A function from an object to its copy."""
        key = held._replace(cells=tuple(cell.root for cell in held.cells))
        if key in self._functions:
            return self._functions[key]
        name = self._functions[key] = f"@move{len(self._functions)}"
        storage, old = self._new_function(), Word("ptr", "%old")
        code = storage.code

        def give_if(condition: Word, answer: Word) -> None:
            onward = code.new_label()
            code.only_if(condition, onward)
            code.do(f"ret {answer}")
            code.place(onward)

        def is_new(pointer: Word) -> Word:
            start, top = storage.arena_word(ArenaWord.COPY_START), storage.arena_word(ArenaWord.TOP)
            return code.unchecked("and", code.compare("ugt", pointer, start), code.compare("ule", pointer, top))

        give_if(code.unchecked("or", code.compare("eq", old, Word("ptr", "null")), is_new(old)), old)
        header = code.load("i64", code.offset(old, -1))
        give_if(code.compare("eq", header, integer(SHARED)), old)
        give_if(is_new(code.recast(header, "ptr")), code.recast(header, "ptr"))
        size = self._size(storage, old, held)
        made = storage.allocate(size, is_checked=False)
        code.copy_words(made, old, size)
        code.when(code.compare("ne", header, integer(TEMPLATE)), lambda: code.store(made, code.offset(old, -1)))
        self._visit_inside(storage, made, held)
        self._finish(storage, f"ptr {name}(ptr %arena, ptr %old) noinline", made)
        return name

    def _size(self, storage: Storage, old: Word, held: Type) -> Word:
        if held.kind is Kind.SERIES:
            items = storage.code.times(storage.length(old, held), self._shapes.stride(held))
            return storage.code.unchecked("add", items, integer(LIST_HEADER))
        if held.kind in (Kind.LIST, Kind.DICT):
            return integer(LIST_WORDS if held.kind is Kind.LIST else DICT_WORDS)
        return integer(self._shapes.width(held.item) if held.kind is Kind.BOX else self._shapes.plan(held.of).size)

    def _visit_inside(self, storage: Storage, made: Word, held: Type) -> None:
        code = storage.code
        if held.kind is Kind.RECORD:
            self._visit_record(storage, made, held.of, follows_links=False)
        elif held.kind is Kind.BOX:
            self._visit_value(storage, made, held.item)
        elif held.kind is Kind.SERIES:
            self._visit_items(storage, made, held)
        else:
            cells = held.cells if held.kind is Kind.LIST else (*held.cells, self._shapes.classes.index_cell)
            for at, column in enumerate(map(list_of, cells)):
                items = code.offset(made, at * COLUMN_STRIDE)
                length = storage.length(items, column)
                words = code.times(length, self._shapes.stride(column))
                room = storage.arena_word(ArenaWord.TOP)
                storage.set_arena_word(ArenaWord.TOP, code.offset(room, words))
                code.copy_words(room, storage.item_pointer(items, column, integer(0)), words)
                code.store_all([length, room], code.offset(items, 1))
                self._visit_items(storage, items, column)
