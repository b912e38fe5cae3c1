"""Puts the routines of a program together as one LLVM module."""

from collections import Counter
from collections.abc import Mapping
from typing import Final, NamedTuple

from playbench.compiler.codegen.copies import Copier
from playbench.compiler.codegen.emitter import Emitter, Word
from playbench.compiler.codegen.escapes import Escapes
from playbench.compiler.codegen.module import Module
from playbench.compiler.codegen.numbers import EXACT_QUOTIENT
from playbench.compiler.codegen.questions import RECALL
from playbench.compiler.codegen.routines import Callee, RoutineWriter
from playbench.compiler.codegen.storage import GROW
from playbench.compiler.runtime.arena import Question
from playbench.compiler.runtime.shapes import Shapes
from playbench.compiler.types.classes import Classes
from playbench.compiler.types.model import Type
from playbench.compiler.types.steps import Routine, reachable
from playbench.errors import Place

TRACE_DEPTH: Final = 64
_ALWAYS_INLINED: Final = 140
_LARGEST_INLINED: Final = 300
_MOST_COPIED: Final = 1000
"""Lines of text, the last over all of a routine's callers. Less makes games slower, and more makes compiling slower."""

_PRELUDE = f"""
@trace = global [{TRACE_DEPTH + 1} x i64] zeroinitializer, align 8
define internal void @note_failure(i64 %site) cold noinline nounwind {{
  %depth = load i64, ptr @trace
  %deeper = add i64 %depth, 1
  %kept = call i64 @llvm.smin.i64(i64 %deeper, i64 {TRACE_DEPTH})
  store i64 %kept, ptr @trace
  %cell = getelementptr i64, ptr @trace, i64 %kept
  store i64 %site, ptr %cell
  ret void
}}
"""


class Generated(NamedTuple):
    text: str
    shapes: Shapes
    sites: list[tuple[Place, str]]
    questions: list[Question]
    shared_records: list[tuple[object, Type, str]]
    allocates: bool


def generate(entries: Mapping[str, Routine], root: type, classes: Classes) -> Generated:
    """Each entry is exported as `name(arena, root, numbers, out)`, which returns 1 on failure."""
    writer = _ProgramWriter(
        classes, Counter(call.detail for routine in reachable(entries.values()) for call in routine.calls)
    )
    for name, routine in entries.items():
        writer.export(name, routine)
    writer.copier.write_sweep(root)
    module = writer.module
    shared = module.shared_records()
    text = "\n".join([_PRELUDE, EXACT_QUOTIENT, GROW, RECALL, module.text()])
    return Generated(text, module.shapes, list(module.sites), list(module.questions), shared, module.allocates)


class _ProgramWriter:
    def __init__(self, classes: Classes, callers: Counter[Routine]) -> None:
        self._callers = callers
        self.module = Module(Shapes(classes))
        self.copier, self._escapes = Copier(self.module), Escapes(classes)
        self._callees: dict[Routine, Callee] = {}
        self._by_text: dict[str, str] = {}
        self._recursive: set[Routine] = set()

    def export(self, name: str, routine: Routine) -> None:
        code, callee = Emitter(lambda _: 0), self._callee_for(routine)
        numbers = code.load_all(["i64"] * (len(routine.parameters) - 1), Word("ptr", "%numbers"))
        passed = ["ptr %out", *["ptr %arena"] * callee.uses_arena, "ptr %root", *map(str, numbers)]
        code.do("call void @sweep(ptr %arena)")
        failed = code.compute("i1", f"call i1 {callee.name}({', '.join(passed)})")
        code.do(f"ret {code.widened(failed)}")
        self.module.texts.append(f"define i64 @{name}(ptr %arena, ptr %root, ptr %numbers, ptr %out) {code.body()}")

    def _callee_for(self, routine: Routine) -> Callee:
        if routine in self._callees:
            if self._callees[routine].is_being_written:
                self._recursive.add(routine)
            return self._callees[routine]
        name = f'@"{routine.name}.{len(self._callees)}"'
        self._callees[routine] = Callee(name, True, 0, is_being_written=True)
        writer = RoutineWriter(routine, self.module, self.copier, self._escapes, self._callee_for)
        writer.write()
        is_recursive = routine in self._recursive
        uses_arena, size = writer.code.uses_arena or is_recursive, writer.code.size
        is_cheap = size <= _ALWAYS_INLINED or (
            size <= _LARGEST_INLINED and size * self._callers[routine] <= _MOST_COPIED
        )
        lines = size if is_cheap and not is_recursive else 0
        signature = ", ".join(["ptr noalias %out", *["ptr %arena"] * uses_arena, *map(str, writer.parameters)])
        text = f"({signature}) nounwind {'alwaysinline' if lines else 'noinline'} {writer.code.body()}"
        if self._by_text.setdefault(text, name) == name:  # routines for types that are stored alike are one function
            self.module.texts.append(f"define internal i1 {name}{text}")
        self._callees[routine] = Callee(self._by_text[text], uses_arena, lines)
        return self._callees[routine]
