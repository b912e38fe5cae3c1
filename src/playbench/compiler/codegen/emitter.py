"""Writes the LLVM text of one function.

A compiled function returns true if it failed, and leaves its results behind the pointer `%out`.
On the way out of a failure every caller notes its own site, which gives a stack trace.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Final, NamedTuple

from playbench.compiler.runtime.shapes import WORD_BYTES


class Word(NamedTuple):
    ir: str
    ref: str

    def __str__(self) -> str:
        return f"{self.ir} {self.ref}"


Words = Sequence[Word]
"""A value, as the words that it takes."""

TRUE: Final = Word("i1", "true")


def integer(number: int) -> Word:
    return Word("i64", str(int(number)))


class Emitter:
    def __init__(self, site_for: Callable[[str], int]) -> None:
        self.lines: list[str] = []
        self.block = "entry"
        self.inlined_lines = 0
        self.uses_arena = False
        self._site_for = site_for
        self._stack: list[str] = []
        self._failures: list[str] = []
        self._names = 0

    def new_label(self) -> str:
        self._names += 1
        return f"b{self._names}"

    def new_word(self, ir: str) -> Word:
        self._names += 1
        return Word(ir, f"%v{self._names}")

    def do(self, instruction: str) -> None:
        self.lines.append(instruction)

    def compute(self, ir: str, instruction: str) -> Word:
        word = self.new_word(ir)
        self.lines.append(f"{word.ref} = {instruction}")
        return word

    def reserve(self, words: int = 1) -> Word:
        """Stack space that lasts for the whole call."""
        pointer = self.new_word("ptr")
        self._stack.append(f"{pointer.ref} = alloca [{words} x i64], align 8")
        return pointer

    def jump(self, label: str) -> None:
        self.do(f"br label %{label}")

    def place(self, label: str) -> None:
        self.block = label
        self.do(f"{label}:")

    def only_if(self, condition: Word, otherwise: str) -> None:
        onward = self.new_label()
        self.do(f"br {condition}, label %{onward}, label %{otherwise}")
        self.place(onward)

    def fail_if(self, condition: Word, cause: str) -> None:
        onward = self.new_label()
        self._failures.append(f"[{self._site_for(cause)}, %{self.block}]")
        self.do(f"br {condition}, label %failed, label %{onward}")
        self.place(onward)

    def fail(self, cause: str) -> None:
        self._failures.append(f"[{self._site_for(cause)}, %{self.block}]")
        self.jump("failed")

    def first_of(self, ways: Iterable[tuple[Word | None, Callable[[], Words]]]) -> Words:
        """What the first way whose condition holds gives. The last has none."""
        done, arrivals = self.new_label(), []
        for condition, way in ways:
            otherwise = self.new_label()
            if condition:
                self.only_if(condition, otherwise)
            arrivals.append((way(), self.block))
            self.jump(done)
            self.place(otherwise if condition else done)
        columns = zip(*([(word, block) for word in words] for words, block in arrivals), strict=True)
        return [self.compute(one[0][0].ir, phi(one)) for one in columns]

    def when(self, condition: Word, work: Callable[[], object]) -> None:
        done = self.new_label()
        self.only_if(condition, done)
        work()
        self.jump(done)
        self.place(done)

    def counting(self, start: Word, stop: Word) -> Iterator[Word]:
        """Use it in a `for`, whose body writes the loop's."""
        counter, head, done = self.reserve(), self.new_label(), self.new_label()
        self.store(start, counter)
        self.jump(head)
        self.place(head)
        current = self.load("i64", counter)
        self.only_if(self.compare("slt", current, stop), done)
        yield current
        self.store(self.unchecked("add nsw", current, integer(1)), counter)
        self.jump(head)
        self.place(done)

    def offset(self, pointer: Word, words: int | Word) -> Word:
        if words == 0:
            return pointer
        return self.compute("ptr", f"getelementptr inbounds i64, {pointer}, i64 {getattr(words, 'ref', words)}")

    def load(self, ir: str, pointer: Word, tag: str = "") -> Word:
        if ir == "i1":
            return self.compare("ne", self.load("i64", pointer, tag), integer(0))
        return self.compute(ir, f"load {ir}, {pointer}, align 8{tag}")

    def store(self, word: Word, pointer: Word, tag: str = "") -> None:
        self.do(f"store {self.widened(word)}, {pointer}, align 8{tag}")

    def load_all(self, irs: Sequence[str], pointer: Word, tag: str = "") -> Words:
        return [self.load(ir, self.offset(pointer, at), tag) for at, ir in enumerate(irs)]

    def store_all(self, words: Words, pointer: Word, tag: str = "") -> None:
        for at, word in enumerate(words):
            self.store(word, self.offset(pointer, at), tag)

    def widened(self, word: Word) -> Word:
        return self.compute("i64", f"zext {word} to i64") if word.ir == "i1" else word

    def recast(self, word: Word, ir: str) -> Word:
        """The same bits as another of LLVM's types. One of the two is i64."""
        if word.ir == ir:
            return word
        other = word.ir if ir == "i64" else ir
        operations = {"i1": ("trunc", "zext"), "double": ("bitcast", "bitcast"), "ptr": ("inttoptr", "ptrtoint")}
        return self.compute(ir, f"{operations[other][ir == 'i64']} {word} to {ir}")

    def unchecked(self, operation: str, left: Word, right: Word) -> Word:
        return self.compute(left.ir, f"{operation} {left}, {right.ref}")

    def times(self, count: Word, stride: int) -> Word:
        return count if stride == 1 else self.unchecked("mul nsw", count, integer(stride))

    def compare(self, test: str, left: Word, right: Word) -> Word:
        return self.compute("i1", f"icmp {test} {left}, {right.ref}")

    def negated(self, condition: Word) -> Word:
        return self.unchecked("xor", condition, TRUE)

    def select(self, condition: Word, if_true: Word, if_false: Word) -> Word:
        return self.compute(if_true.ir, f"select {condition}, {if_true}, {if_false}")

    def copy_words(self, target: Word, source: Word, words: Word) -> None:
        size = self.unchecked("mul nuw", words, integer(WORD_BYTES))
        self.do(
            f"call void @llvm.memmove.p0.p0.i64(ptr align 8 {target.ref}, ptr align 8 {source.ref}, {size}, i1 false)"
        )

    @property
    def arena(self) -> Word:
        self.uses_arena = True
        return Word("ptr", "%arena")

    @property
    def size(self) -> int:
        """In lines, with all that is inlined into it."""
        return len(self._stack) + len(self.lines) + self.inlined_lines

    def body(self) -> str:
        failure = [
            "failed:",
            f"%site = phi i64 {', '.join(self._failures)}",
            "call void @note_failure(i64 %site)",
            "ret i1 true",
        ]
        lines = [*self._stack, *filter(None, self.lines), *(failure if self._failures else [])]
        return "\n".join(["{", "entry:", *lines, "}"])


def phi(arrivals: Sequence[tuple[Word, str]]) -> str:
    return f"phi {arrivals[0][0].ir} {', '.join(f'[{word.ref}, %{block}]' for word, block in arrivals)}"
