"""The compiler from end to end: functions in, and LLVM text out."""

import gc
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from inspect import signature
from typing import Final

from playbench.compiler.codegen.program import Generated, generate
from playbench.compiler.inference.program import Program
from playbench.compiler.inference.verdict import refusals_of
from playbench.compiler.types.layout import Layout
from playbench.compiler.types.model import INT, Kind, Type
from playbench.compiler.types.steps import Fault, Refusal, Routine
from playbench.errors import OutsideSubsetError, UnknownNameError
from playbench.garbage import uncollected

_DEEPEST_STACK: Final = 5000

Entry = Callable[..., object]
"""A function of the subset that takes a record and some whole numbers."""


class RefusedError(OutsideSubsetError):
    """It says the first of its refusals, and the gravest comes first."""

    refusals: Sequence[Refusal] = ()

    @classmethod
    def of(cls, refusals: Sequence[Refusal]) -> "RefusedError":
        first = min(refusals, key=lambda refusal: refusal.fault is Fault.OUTSIDE)
        error = cls(first.cause, first.place if first.place.line else None)
        error.refusals = refusals
        return error


class MisnamedError(RefusedError, UnknownNameError):
    pass


def _add(program: Program, entry: Entry, root: type) -> Routine:
    return program.add_entry(entry, [Type(Kind.RECORD, root), *[INT] * (len(signature(entry).parameters) - 1)])


@contextmanager
def _with_room() -> Iterator[None]:
    """The passes recurse deeply. They make many objects and drop few, so collecting would only slow them."""
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(max(limit, _DEEPEST_STACK))
    with uncollected():
        try:
            yield
        finally:
            sys.setrecursionlimit(limit)
            gc.freeze()
            gc.unfreeze()  # which has made them all old, so that the next collection passes them over


@_with_room()
def examine(layout: Layout, root: type, entry: Entry) -> list[Refusal]:
    """All that is wrong with an entry and what it calls."""
    program = Program(layout)
    _add(program, entry, root)
    return refusals_of(program, root)


@_with_room()
def translate(
    layout: Layout, root: type, entries: Sequence[Entry], lessons: Sequence[tuple[Entry, type]] = ()
) -> Generated:
    """`lessons` are never run. They show what fields can hold, where the entries alone might not."""
    program = Program(layout)
    for lesson in lessons:
        _add(program, *lesson)
    routines = {entry.__name__: _add(program, entry, root) for entry in entries}
    if refusals := [refusal for refusal in refusals_of(program, root) if refusal.fault is not Fault.TYPE]:
        raise (RefusedError if all(one.fault is Fault.OUTSIDE for one in refusals) else MisnamedError).of(refusals)
    return generate(routines, root, program.classes)
