"""What the functions of one program share: constants, aliasing tags, failure sites and questions for Python."""

from collections.abc import Sequence
from typing import Any

from playbench.compiler.codegen.emitter import Word, Words
from playbench.compiler.runtime.arena import Question
from playbench.compiler.runtime.shapes import SHARED, TEMPLATE, Shapes
from playbench.compiler.runtime.writing import Writer
from playbench.compiler.types.model import Kind, Type
from playbench.errors import Place

CONSTANT = "[constant]"


class Module(Writer[str]):
    def __init__(self, shapes: Shapes) -> None:
        super().__init__(shapes)
        self.sites: dict[tuple[Place, str], int] = {}
        self.questions: dict[Question, int] = {}
        self.texts: list[str] = []
        self.allocates = False
        self._blocks = 0
        self._templates: dict[type, Word] = {}
        self._tags: dict[str, int] = {}

    def site(self, place: Place, cause: str) -> int:
        return self.sites.setdefault((place, cause), len(self.sites))

    def reserve(self, size: int) -> str:
        self._blocks += 1
        return f"constant{self._blocks}"

    def fill(self, address: str, header: int, words: Sequence[int | str]) -> None:
        """A record is exported, so that a state from Python can hold the very same one."""
        content = ", ".join(f"i64 {_as_number(word)}" for word in (header, *words))
        self.texts.append(f"@{address} = constant [{1 + len(words)} x i64] [{content}], align 8")

    def constant(self, python: Any, held: Type) -> Words:
        irs, raw = self.shapes.words(held), self.words(python, held, SHARED)
        return [Word(ir, _as(ir, word)) for ir, word in zip(irs, raw, strict=True)]

    def template(self, owner: type) -> Word:
        """A blank record, to be copied."""
        if owner not in self._templates:
            address = self.reserve(0)
            self.fill(address, TEMPLATE, self.record(self.shapes.classes.shape(owner).blank, owner, TEMPLATE))
            self._templates[owner] = Word("ptr", _as("ptr", address))
        return self._templates[owner]

    def shared_records(self) -> list[tuple[object, Type, str]]:
        constants = list(self.shapes.classes.constants.values())
        return [(one, held, self.address_of(one, held, SHARED)) for one, held in constants if held.kind is Kind.RECORD]

    def tag(self, name: str) -> str:
        """Tells LLVM that memory with different tags never overlaps, and that constants never change."""
        tag = f", !tbaa !{self._tags.setdefault(name, 2 * len(self._tags) + 1)}"
        return f"{tag}, !invariant.load !{{}}" if name == CONSTANT else tag

    def text(self) -> str:
        lines = [*self.texts, '!0 = !{!"memory"}']
        for number in self._tags.values():
            lines.append(f"!{number} = !{{!{number + 1}, !{number + 1}, i64 0}}")
            lines.append(f'!{number + 1} = !{{!"tag{number}", !0, i64 0}}')
        return "\n".join(lines)


def _as_number(word: int | str) -> str:
    return f"ptrtoint (ptr {_as('ptr', word)} to i64)" if isinstance(word, str) else str(word)


def _as(ir: str, word: int | str) -> str:
    if ir == "ptr":
        return f"getelementptr inbounds (i64, ptr @{word}, i64 1)" if word else "null"
    if ir == "double":
        return f"0x{int(word) % 2**64:016x}"
    return _as_number(word) if ir == "i64" else "true" if word else "false"
