"""Writes the LLVM text of one function.

A compiled function returns true if it failed, and leaves its results behind the pointer `%out`.
On the way out of a failure every caller notes its own site, which gives a stack trace.
"""

from typing import Any, Final, NamedTuple

from playbench.compiler.frontend.stale_records import Reuse
from playbench.compiler.types.layout import BOOL, INT, STATIC, Kind, Type

_LARGEST_INLINED: Final = 400
"""Lines of text. Less makes games slower, and more makes compiling slower."""


class Value(NamedTuple):
    type: Type
    ref: str = ""
    items: tuple["Value", ...] = ()
    """The parts of a tuple or an event."""
    static: Any = None

    def __str__(self) -> str:
        return f"{self.type.ir} {self.ref}"


NONE = Value(STATIC)


def integer(number: int) -> Value:
    return Value(INT, str(int(number)))


def boolean(truth: bool) -> Value:
    return Value(BOOL, "true" if truth else "false")


class Emitter:
    def __init__(self) -> None:
        self.has_scratch_record = False
        self.inlined_lines = 0
        self.loop_depth = 0
        self.reuse = Reuse()
        self._stack: list[str] = []
        self.lines: list[str] = []
        self._names = 0
        self._block = "entry"
        self._targets: set[str] = set()
        self._failures: list[str] = []
        self.reachable = True

    def new_label(self) -> str:
        self._names += 1
        return f"b{self._names}"

    def do(self, instruction: str) -> None:
        if self.reachable:
            self.lines.append(instruction)

    def compute(self, result: Type, instruction: str) -> Value:
        self._names += 1
        self.do(f"%v{self._names} = {instruction}")
        return Value(result, f"%v{self._names}")

    def reserve(self, words: int = 1) -> str:
        """Stack space that lasts for the whole call."""
        self._names += 1
        self._stack.append(f"%s{self._names} = alloca [{words} x i64], align 8")
        return f"%s{self._names}"

    def jump(self, label: str) -> None:
        self._leave(f"br label %{label}", label)

    def branch(self, condition: Value, if_true: str, if_false: str) -> None:
        self._leave(f"br {condition}, label %{if_true}, label %{if_false}", if_true, if_false)

    def only_if(self, condition: Value, otherwise: str) -> None:
        onward = self.new_label()
        self.branch(condition, onward, otherwise)
        self.place(onward)

    def place(self, label: str) -> None:
        """Start a block, falling into it from the current one. A block that nothing reaches is dropped."""
        self.jump(label)
        self.reachable = label in self._targets
        self._block = label
        self.do(f"{label}:")

    def fail_if(self, condition: Value, site: int) -> None:
        if self.reachable:
            onward = self.new_label()
            self._failures.append(f"[{site}, %{self._block}]")
            self.branch(condition, "failed", onward)
            self.place(onward)

    def fail(self, site: int) -> None:
        if self.reachable:
            self._failures.append(f"[{site}, %{self._block}]")
            self.jump("failed")

    def finish(self) -> None:
        self._leave("ret i1 false")

    def _leave(self, instruction: str, *targets: str) -> None:
        if self.reachable:
            self._targets.update(targets)
            self.do(instruction)
        self.reachable = False

    def offset(self, pointer: str, words: int | str) -> str:
        return self.compute(STATIC, f"getelementptr inbounds i64, ptr {pointer}, i64 {words}").ref

    def load(self, held: Type, pointer: str, tag: str = "") -> Value:
        if held.kind is Kind.BOOL:
            return self.compare("ne", self.load(INT, pointer, tag), integer(0))
        return self.compute(held, f"load {held.ir}, ptr {pointer}, align 8{tag}")

    def store(self, value: Value, pointer: str, tag: str = "") -> None:
        self.do(f"store {self.widened(value)}, ptr {pointer}, align 8{tag}")

    def widened(self, value: Value) -> Value:
        return self.compute(INT, f"zext {value} to i64") if value.type.kind is Kind.BOOL else value

    def unchecked(self, operation: str, left: Value, right: Value) -> Value:
        return self.compute(left.type, f"{operation} {left}, {right.ref}")

    def compare(self, test: str, left: Value, right: Value) -> Value:
        return self.compute(BOOL, f"icmp {test} {left}, {right.ref}")

    def negated(self, condition: Value) -> Value:
        return self.unchecked("xor", condition, boolean(True))

    def select(self, condition: Value, if_true: Value, if_false: Value) -> Value:
        return self.compute(if_true.type, f"select {condition}, {if_true}, {if_false}")

    def copy_words(self, target: str, source: str, words: Value) -> None:
        size = self.unchecked("mul nuw", words, integer(8))
        self.do(f"call void @llvm.memmove.p0.p0.i64(ptr align 8 {target}, ptr align 8 {source}, {size}, i1 false)")

    @property
    def lines_in_caller(self) -> int:
        """What inlining this function adds to a caller: nothing, if it is too large to be inlined."""
        lines = len(self._stack) + len(self.lines) + self.inlined_lines
        return lines if lines <= _LARGEST_INLINED else 0

    def text(self, header: str) -> str:
        failure = [
            "failed:",
            f"%site = phi i64 {', '.join(self._failures)}",
            "call void @note_failure(i64 %site)",
            "ret i1 true",
        ]
        body = [*self._stack, *self.lines, *(failure if self._failures else [])]
        return "\n".join([f"{header} {{", "entry:", *body, "}"])
