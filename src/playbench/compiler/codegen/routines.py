"""Writes the steps of one routine."""

from collections.abc import Callable
from functools import cached_property
from typing import Final, NamedTuple

from playbench.compiler.codegen import moves, numbers, questions, vectors
from playbench.compiler.codegen.conversions import converted, split
from playbench.compiler.codegen.copies import Copier
from playbench.compiler.codegen.emitter import Emitter, Word, Words, integer, phi
from playbench.compiler.codegen.escapes import Escapes
from playbench.compiler.codegen.module import Module
from playbench.compiler.codegen.storage import Storage
from playbench.compiler.runtime.arena import MOST_CALLS, TOO_DEEP, Question
from playbench.compiler.runtime.arena import Word as ArenaWord
from playbench.compiler.runtime.shapes import COLUMN_STRIDE, DICT_WORDS, FRESH, SHARED
from playbench.compiler.types.layout import LIST_HEADER
from playbench.compiler.types.model import Kind, Type
from playbench.compiler.types.steps import CHANGES_A_CONSTANT, Block, Meeting, Op, Routine, Step, Value
from playbench.errors import Place

CALLEE_FAILED: Final = ""


class Callee(NamedTuple):
    name: str
    uses_arena: bool
    lines_in_caller: int
    is_being_written: bool = False
    """If so, this call is a recursion."""


class RoutineWriter:
    def __init__(
        self,
        routine: Routine,
        module: Module,
        copier: Copier,
        escapes: Escapes,
        callee_for: Callable[[Routine], Callee],
    ) -> None:
        self._routine, self._module, self._shapes = routine, module, module.shapes
        self._copier, self._escapes, self._callee_for = copier, escapes, callee_for
        self._place = Place("", 0)
        self.code = Emitter(lambda cause: module.site(self._place, cause))
        self._storage = Storage(module, self.code)
        self._words: dict[Value, Words] = {one: self._new_words(one.type) for one in routine.parameters}
        self.parameters = [word for one in routine.parameters for word in self._words[one]]
        self._labels = {block: self.code.new_label() for block in routine.blocks}
        self._arrivals: dict[Meeting, list[tuple[Words, str]]] = {}
        self._block = routine.blocks[0]

    @cached_property
    def _sweeps(self) -> bool:
        return self._escapes.sweeps(self._routine)

    def _new_words(self, held: Type) -> Words:
        return [self.code.new_word(ir) for ir in self._shapes.words(held)]

    def write(self) -> None:
        code, gaps = self.code, {}
        for block in self._routine.blocks:
            self._block = block
            if block is not self._routine.blocks[0]:
                code.place(self._labels[block])
            for meeting in block.meetings:
                if meeting.same_as:
                    self._words[meeting.value] = self._of(meeting.same_as)
                else:
                    self._words[meeting.value], gaps[meeting] = self._new_words(meeting.value.type), len(code.lines)
                    code.do("")
            for step in block.steps:
                self._place = step.place if step.place.line else self._place
                words = self._step(step)
                if step.result:
                    self._words[step.result] = [words] if isinstance(words, Word) else words or []
        for meeting, line in gaps.items():
            columns = enumerate(self._words[meeting.value])
            arrivals = self._arrivals[meeting]
            lines = (f"{word.ref} = {phi([(words[at], block) for words, block in arrivals])}" for at, word in columns)
            code.lines[line] = "\n".join(lines)

    def _of(self, value: Value) -> Words:
        if value.is_constant and value not in self._words:
            return self._module.constant(value.python, value.type)
        return self._words[value]

    def _as(self, value: Value, wanted: Type) -> Words:
        if value.is_constant and value.type.kind is Kind.TUPLE and value not in self._words:
            return self._module.constant(value.python, wanted)
        return converted(self._storage, self._of(value), value.type, wanted)

    def _step(self, step: Step) -> Word | Words | None:
        code, storage, detail = self.code, self._storage, step.detail
        result = step.result.type if step.result else Type(Kind.NEVER)
        if step.op is Op.CONVERT:
            return self._as(step.inputs[0], result)
        if step.op is Op.RETURN:
            code.store_all(self._as(step.inputs[0], self._routine.result.content), Word("ptr", "%out"))
            code.do("ret i1 false")
            return None
        inputs = [self._of(value) for value in step.inputs]
        flat = [word for words in inputs for word in words]
        held = step.inputs[0].type if inputs else result
        numbering = self._shapes.classes.layout.numbering
        match step.op:
            case Op.GET_FIELD:
                return storage.read_field(flat[0], held.of, detail)
            case Op.JUMP:
                self._jump(flat, detail)
            case Op.COMPARE:
                return numbers.compare(code, detail, *flat)
            case Op.NUMERIC:
                return numbers.FUNCTIONS[detail](code, *flat)
            case Op.LENGTH:
                return storage.length(flat[0], held)
            case Op.GET_ITEM:
                return storage.read_item(flat[0], held, flat[1])
            case Op.PACK:
                return flat
            case Op.ARITHMETIC:
                return numbers.arithmetic(code, detail, *flat)
            case Op.CALL:
                return self._call(detail, flat, result)
            case Op.ADVANCE:
                return numbers.advance(code, flat[0], flat[1], detail)
            case Op.SET_FIELD:
                storage.write_field(flat[0], held.of, detail, inputs[1])
            case Op.SET_ITEM:
                storage.write_item(flat[0], held, flat[1], inputs[2])
            case Op.WILL_CHANGE:
                self._require_own(flat[0], held)
            case Op.SET_LENGTH:
                storage.set_length(*flat)
            case Op.MAKE_ROOM:
                storage.make_room(flat[0], held, flat[1])
            case Op.SHIFT:
                target, source = (storage.item_pointer(flat[0], held, position) for position in flat[1:3])
                code.copy_words(target, source, code.times(flat[3], self._shapes.stride(held)))
            case Op.NOT:
                return code.negated(flat[0])
            case Op.SELECT:
                return [code.select(flat[0], *pair) for pair in zip(inputs[1], inputs[2], strict=True)]
            case Op.SAME_WORD:
                return code.recast(flat[0], self._shapes.words(result)[0])
            case Op.IS_MEMBER:
                return code.compare("eq", flat[0], integer(detail))
            case Op.PART:
                return split(storage, flat, held)[int(detail)]
            case Op.NEW:
                return self._new(result, step.inputs[0].python if inputs else 0, detail)
            case Op.NEW_ITEM:
                return self._new_item(flat[0], held, flat[1])
            case Op.COLUMN:
                return code.offset(flat[0], detail * COLUMN_STRIDE)
            case Op.ASK:
                return questions.ask(storage, Question(detail, step.inputs[1].type, result), flat[0], inputs[1])
            case Op.MAKE_MOVE:
                return moves.make(code, numbering, detail, flat)
            case Op.IS_KIND:
                return moves.is_of_kind(code, numbering, detail, flat[0])
            case Op.MOVE_ARGUMENT:
                return code.recast(
                    moves.argument(code, numbering, detail[0], detail[1], flat[0]), self._shapes.words(result)[0]
                )
            case Op.COPY:
                self._copier.copy_record(storage, flat[0], flat[1], held.of)
            case Op.SWEEP:
                code.do(f"call void @sweep({code.arena})")
            case Op.VECTOR:
                return vectors.OPERATIONS[detail](storage, *flat)
            case Op.FAIL_IF:
                code.fail_if(flat[0], detail)
            case _:
                code.fail(detail)
        return None

    def _jump(self, condition: Words, targets: list[Block]) -> None:
        labels = [f"label %{self._labels[target]}" for target in targets]
        meetings = [one for one in targets[0].meetings if not one.same_as]
        arriving = [self._as(one.sources[self._block], one.value.type) for one in meetings]
        for meeting, words in zip(meetings, arriving, strict=True):
            self._arrivals.setdefault(meeting, []).append((words, self.code.block))
        self.code.do(f"br {', '.join([*map(str, condition), *labels])}")

    def _call(self, routine: Routine, arguments: Words, result: Type) -> Words:
        code, storage, callee = self.code, self._storage, self._callee_for(routine)
        code.inlined_lines += callee.lines_in_caller
        irs = self._shapes.words(result)
        out = code.reserve(len(irs)) if irs else Word("ptr", "null")
        if callee.is_being_written:
            depth = storage.arena_word(ArenaWord.DEPTH, "i64")
            code.fail_if(code.compare("sge", depth, integer(MOST_CALLS)), TOO_DEEP)
            storage.set_arena_word(ArenaWord.DEPTH, code.unchecked("add", depth, integer(1)))
        passed = ", ".join(map(str, [out, *([code.arena] if callee.uses_arena else []), *arguments]))
        code.fail_if(code.compute("i1", f"call i1 {callee.name}({passed})"), CALLEE_FAILED)
        if callee.is_being_written:
            storage.set_arena_word(ArenaWord.DEPTH, depth)
        return code.load_all(irs, out)

    def _require_own(self, changed: Word, held: Type) -> None:
        is_record = held.kind is Kind.RECORD
        if self._shapes.classes.shape(held.of).has_constants if is_record else held.cells[0].root.is_shared:
            header = self.code.load("i64", self.code.offset(changed, -1), self._module.tag("[header]"))
            self.code.fail_if(self.code.compare("eq", header, integer(SHARED)), CHANGES_A_CONSTANT)

    def _room_for(self, held: Type, words: int, is_in_loop: bool) -> Word:
        if self._escapes.fits_the_stack(held, self._routine, is_in_loop):
            return self.code.reserve(words)
        return self._storage.allocate(integer(words))

    def _new(self, held: Type, room: int, is_in_loop: bool) -> Word:
        code, storage = self.code, self._storage
        assert held.kind in (Kind.RECORD, Kind.BOUNDED) or not self._sweeps, "a sweep would lose this"
        if held.kind is Kind.LIST:
            return storage.new_list(held, room)
        if held.kind is Kind.BOX:
            return storage.allocate(integer(self._shapes.width(held.item)))
        if held.kind is Kind.RECORD:
            return self._blank(self._room_for(held, self._shapes.plan(held.of).size, is_in_loop), held.of)
        if held.kind is Kind.BOUNDED:
            storage.start_list(made := self._room_for(held, LIST_HEADER + room, is_in_loop), integer(room))
            return made
        made = storage.allocate(integer(DICT_WORDS))
        for column in range(0, DICT_WORDS, COLUMN_STRIDE):
            code.store(integer(FRESH), code.offset(made, column - 1), self._module.tag("[header]"))
            storage.start_list(code.offset(made, column), integer(0), made)
        return made

    def _new_item(self, items: Word, held: Type, position: Word) -> Word:
        if self._shapes.holds_in_place(held):
            return self._blank(self._storage.item_pointer(items, held, position), held.item.of)
        self._storage.write_item(items, held, position, [made := self._new(held.item, 0, True)])
        return made

    def _blank(self, record: Word, owner: type) -> Word:
        self.code.copy_words(record, self._module.template(owner), integer(self._shapes.plan(owner).size))
        self._copier.unshare(self._storage, record, owner)
        return record
