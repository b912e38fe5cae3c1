"""The memory in which compiled code makes lists and other objects, and the answers that it has had from Python.

Making an object only moves a pointer. Between moves, what the state still holds is copied to the other half, and the
rest is forgotten.
"""

import ctypes
from collections.abc import Callable, Sequence
from enum import IntEnum
from typing import Final, NamedTuple

from playbench.compiler.runtime.memory import Memory, words_at, zeroed
from playbench.compiler.runtime.shapes import SHARED, WORD_BYTES
from playbench.compiler.types.model import Type

MOST_BYTES: Final = 64 * 2**20
OUT_OF_MEMORY: Final = f"one move makes over {MOST_BYTES // 2**20} MB of lists: look for a loop that never ends"
SWEPT_AFTER: Final = 128 * 2**10
"""Bytes. So little stays in the processor's cache."""
ANSWER_SLOTS: Final = 1 << 17
MOST_CALLS: Final = 400
TOO_DEEP: Final = f"this function calls itself more than {MOST_CALLS} deep"

_CALLBACK: Final = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_int64, ctypes.c_int64, ctypes.c_int64)


class Word(IntEnum):
    """Of the arena's own record, which compiled functions are given."""

    TOP = 0
    LIMIT = 1
    BASE = 2
    OTHER_BASE = 3
    SWEEP_AT = 4
    COPY_START = 5
    ROOT = 6
    DEPTH = 7
    ANSWERS = 8
    ASK = 9


class Question(NamedTuple):
    function: Callable[..., object]
    arguments: Type
    answer: Type


class Arena:
    def __init__(self, memory: Memory, root: int, questions: Sequence[Question], *, is_used: bool) -> None:
        self.error: BaseException | None = None
        """From the last question that Python could not answer."""
        self._memory, self._questions, self._answered = memory, questions, 0
        # Each half has room for a copy of all that fits below its limit, so a copy is checked only when it is done.
        half = 2 * MOST_BYTES + 4096 if is_used else 0
        self._space, self._answers = zeroed(2 * half // WORD_BYTES), zeroed(2 * ANSWER_SLOTS if questions else 0)
        self._callback = _CALLBACK(self._answer)
        base, ask = ctypes.addressof(self._space), ctypes.cast(self._callback, ctypes.c_void_p).value or 0
        words = base, base + MOST_BYTES, base, base + half, base + SWEPT_AFTER, 0, root, 0
        self.record = (ctypes.c_int64 * len(Word))(*words, ctypes.addressof(self._answers), ask)

    def _answer(self, number: int, key: int, arguments: int) -> int:
        """Gives where the answer lies in the table, or 0. One of several words lies elsewhere, behind a pointer."""
        memory, question = self._memory, self._questions[number]
        try:
            given = memory.value(iter(words_at(arguments, memory.shapes.width(question.arguments))), question.arguments)
            answer = question.function(*given)
            words = memory.words(tuple(answer) if isinstance(answer, list) else answer, question.answer, SHARED)
        except BaseException as error:  # it cannot pass through compiled code, so the machine raises it later
            self.error = error
            return 0
        if len(words) != 1:
            memory.fill(address := memory.reserve(len(words)), SHARED, words)
            words = [address]
        self._answered += 1
        if self._answered > ANSWER_SLOTS // 2:
            ctypes.memset(self._answers, 0, ctypes.sizeof(self._answers))
            self._answered = 1
        slot = key >> 32 & (ANSWER_SLOTS - 1)
        while self._answers[2 * slot]:
            slot = (slot + 1) & (ANSWER_SLOTS - 1)
        self._answers[2 * slot : 2 * slot + 2] = [key, words[0]]
        return ctypes.addressof(self._answers) + (2 * slot + 1) * WORD_BYTES
