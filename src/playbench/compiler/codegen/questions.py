"""Asks Python what a pure function gives, unless the answer is already in the arena's table."""

from typing import Final

from playbench.compiler.codegen.emitter import Word, Words, integer
from playbench.compiler.codegen.numbers import mixed
from playbench.compiler.codegen.storage import Storage
from playbench.compiler.runtime.arena import ANSWER_SLOTS, Question
from playbench.compiler.runtime.arena import Word as ArenaWord

UNANSWERED: Final = "Python could not work this out"

RECALL: Final = f"""
define internal ptr @recall(ptr %answers, i64 %key) noinline nounwind memory(argmem: read) {{
entry:
  %first = lshr i64 %key, 32
  br label %probe
probe:
  %count = phi i64 [%first, %entry], [%next, %other]
  %slot = and i64 %count, {ANSWER_SLOTS - 1}
  %cell = getelementptr [2 x i64], ptr %answers, i64 %slot
  %known = load i64, ptr %cell
  %is_found = icmp eq i64 %known, %key
  br i1 %is_found, label %found, label %other
other:
  %next = add i64 %count, 1
  %is_empty = icmp eq i64 %known, 0
  br i1 %is_empty, label %absent, label %probe
found:
  %answer = getelementptr i64, ptr %cell, i64 1
  ret ptr %answer
absent:
  ret ptr null
}}
"""


def ask(storage: Storage, question: Question, digest: Word, arguments: Words) -> Words:
    """Arguments with a container in them are known by their digest alone, since it may move or change."""
    code, known = storage.code, storage.module.questions
    number = known.setdefault(question, len(known))
    key = mixed(code, integer(number), digest)
    if not any(held.is_container for held in question.arguments.mentioned()):
        for word in arguments:
            key = mixed(code, key, code.recast(word, "i64"))
    key = code.unchecked("or", key, integer(1))
    recalled = code.compute("ptr", f"call ptr @recall({storage.arena_word(ArenaWord.ANSWERS)}, {key})")

    def from_python() -> Words:
        code.store_all(arguments, given := code.reserve(max(1, len(arguments))))
        callback = storage.arena_word(ArenaWord.ASK)
        cell = code.compute("ptr", f"call ptr {callback.ref}(i64 {number}, {key}, {given}) cold")
        code.fail_if(code.compare("eq", cell, Word("ptr", "null")), UNANSWERED)
        return [cell]

    (cell,) = code.first_of(
        [(code.compare("eq", recalled, Word("ptr", "null")), from_python), (None, lambda: [recalled])]
    )
    irs = storage.shapes.words(question.answer)
    return code.load_all(irs, cell if len(irs) == 1 else code.load("ptr", cell))
