"""What the parts of the compiler share: the module being written, and one function's scope."""

import ast
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from types import FunctionType
from typing import Final, NoReturn

from playbench.compiler.codegen.emitter import Emitter, Value
from playbench.compiler.frontend.stale_records import Change, Home
from playbench.compiler.types.layout import Layout, Type
from playbench.errors import OutsideSubsetError, Place, UnknownNameError

EachItem = Callable[[Value], None]
"""Writes a loop's body for one item. It is called once for every place that produces items."""

CALLEE_FAILED: Final = ""


class Module:
    """The constants, aliasing tags and failure sites of one compiled program."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.sites: dict[tuple[Place, str], int] = {}
        self._constants: dict[tuple[int, ...], str] = {}
        self._tags: dict[str, int] = {}

    def site(self, place: Place, cause: str) -> int:
        return self.sites.setdefault((place, cause), len(self.sites))

    def constant(self, words: Sequence[int]) -> str:
        return self._constants.setdefault(tuple(words), f"@constant{len(self._constants)}")

    def tag(self, name: str) -> str:
        """Tells LLVM that memory with different tags never overlaps, and that constants never change."""
        tag = f", !tbaa !{self._tags.setdefault(name, 2 * len(self._tags) + 1)}"
        return f"{tag}, !invariant.load !{{}}" if name == "[constant]" else tag

    def text(self) -> str:
        lines = ['!0 = !{!"memory"}']
        for number in self._tags.values():
            lines.append(f"!{number} = !{{!{number + 1}, !{number + 1}, i64 0}}")
            lines.append(f'!{number + 1} = !{{!"tag{number}", !0, i64 0}}')
        for words, name in self._constants.items():
            content = ", ".join(f"i64 {word}" for word in words)
            lines.append(f"{name} = private constant [{len(words)} x i64] [{content}], align 8")
        return "\n".join(lines)


@dataclass(frozen=True)
class Variable:
    type: Type
    pointer: str


@dataclass(frozen=True)
class Method:
    """A function with the object that it was looked up on. A list's methods have only a name."""

    function: FunctionType | str
    receiver: Value


@dataclass
class Frame(ABC):
    """One function being compiled. A generator is written into its consumer, and shares its emitter."""

    module: Module
    code: Emitter
    function: FunctionType
    local_names: frozenset[str]
    line: int
    variables: dict[str, Variable] = field(default_factory=dict)
    fixed: dict[str, Value] = field(default_factory=dict)
    """Parameters that are tuples or events, which cannot be reassigned."""
    assigned: set[str] = field(default_factory=set)
    """The variables that have a value on every path to here."""
    loops: list[tuple[str, str]] = field(default_factory=list)
    """Where `continue` and `break` go."""
    result: Type | None = None
    on_yield: EachItem | None = None
    generator_end: str = ""
    reused_scratch: list[Type] = field(default_factory=list)
    """The scratch records and lists of a generator that runs inside a loop."""

    @property
    def place(self) -> Place:
        return Place(self.function.__code__.co_filename, self.line)

    def refuse(self, reason: str) -> NoReturn:
        raise OutsideSubsetError(reason, self.place)

    def refuse_name(self, reason: str) -> NoReturn:
        raise UnknownNameError(reason, self.place)

    def note_scratch(self, held: Type) -> None:
        if self.code.loop_depth:
            self.reused_scratch.append(held)

    def note_reuse(
        self, cleared: Iterable[Home] = (), appended: Iterable[Home] = (), lists: Iterable[str] = ()
    ) -> None:
        change = Change(self.place, frozenset(cleared), frozenset(appended), frozenset(lists))
        self.code.reuse.note(len(self.code.lines), change)

    def fail_if(self, condition: Value, cause: str) -> None:
        self.code.fail_if(condition, self.module.site(self.place, cause))

    def fail(self, cause: str) -> None:
        self.code.fail(self.module.site(self.place, cause))

    @abstractmethod
    def evaluate(self, node: ast.expr) -> Value: ...

    @abstractmethod
    def call(self, function: Callable[..., object], arguments: Sequence[Value]) -> Value:
        """Call a function of the subset, with a value for every parameter."""

    @abstractmethod
    def generate(self, function: FunctionType, arguments: Sequence[Value], each: EachItem) -> None:
        """Write a generator's body here, with `each` at every `yield`."""
