"""Which scratch records and lists can lie on the stack, where LLVM makes the most of them."""

from functools import cache

from playbench.compiler.types.classes import Classes
from playbench.compiler.types.model import Kind, Type
from playbench.compiler.types.steps import Op, Routine, reachable


class Escapes:
    """It goes by types: a scratch stays on the stack if nothing like it, or like a part of it, is ever stored."""

    def __init__(self, classes: Classes) -> None:
        self._classes = classes
        self._has_sweep = cache(lambda routine: any(step.op is Op.SWEEP for step in routine.steps))
        self._stored: dict[Routine, set[Type]] = {}

    def fits_the_stack(self, scratch: Type, routine: Routine, is_in_loop: bool) -> bool:
        if self.sweeps(routine):  # only the engine's loops do, and they keep nothing
            return True
        if scratch.kind is Kind.RECORD and not self._classes.shape(scratch.of).is_in_place:
            return False
        kept = set(routine.result.content.mentioned()).union(*map(self._stored_by, reachable([routine])))
        if is_in_loop:  # the next pass has the same place
            meetings = (one for block in routine.blocks for one in block.meetings if not one.same_as)
            kept |= {held for one in meetings for held in one.value.type.mentioned()}
        return kept.isdisjoint(self._classes.in_place_within(scratch))

    def sweeps(self, routine: Routine) -> bool:
        """If so, nothing that it makes may lie in the arena."""
        return any(map(self._has_sweep, reachable([routine])))

    def _stored_by(self, routine: Routine) -> set[Type]:
        if routine not in self._stored:
            values = (step.inputs[-1] for step in routine.steps if step.op in (Op.SET_FIELD, Op.SET_ITEM))
            self._stored[routine] = {held for one in values if not one.type.is_number for held in one.type.mentioned()}
        return self._stored[routine]
