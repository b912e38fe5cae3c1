"""Finds the classes whose records cannot lie in place, since one is still in use after its list is shortened.

A record that lies in a list is only a place there, so the next `append` would write over it.
"""

from collections.abc import Sequence

from playbench.compiler.types.classes import Classes
from playbench.compiler.types.model import Kind, Type
from playbench.compiler.types.steps import Block, Op, Routine, Step, Value


def move_out_stale_records(routines: Sequence[Routine], classes: Classes) -> None:
    shortened = {routine: {held for step in routine.steps if (held := _shortened_by(step))} for routine in routines}
    while more := [
        (one, new) for one in routines for call in one.calls if (new := shortened[call.detail] - shortened[one])
    ]:
        for routine, new in more:
            shortened[routine] |= new
    for routine in routines:
        for held in shortened[routine]:
            shape = classes.shape(held.of)
            if shape.is_in_place and _is_used_stale(routine, held, shortened, classes):
                shape.is_in_place = False


def _shortened_by(step: Step) -> Type | None:
    """The bots' own records are never kept like that, and there are far too many of them to move out."""
    if step.op is Op.SET_LENGTH and step.detail and step.inputs[0].type.kind is Kind.BOUNDED:
        item = step.inputs[0].type.item
        return item if item.kind is Kind.RECORD and not item.of.__module__.startswith("playbench.bots") else None
    return None


def _is_used_stale(routine: Routine, record: Type, shortened: dict[Routine, set[Type]], classes: Classes) -> bool:
    inside = classes.in_place_within(record)
    safe = {one for one in routine.parameters if one.type.kind is Kind.BOUNDED}  # its callers answer for these
    for step in routine.steps:
        is_elsewhere = step.op is Op.GET_FIELD and step.inputs[0].type not in inside
        if step.result and step.result.type in inside and (is_elsewhere or step.op is Op.NEW):
            safe.add(step.result)

    def suspects(values: Sequence[Value]) -> set[Value]:
        return {value for value in values if value not in safe and not inside.isdisjoint(value.type.mentioned())}

    for block in routine.blocks:
        for meeting in block.meetings:
            if safe.issuperset(meeting.sources.values()):
                safe.add(meeting.value)
    needed: dict[Block, set[Value]] = {block: set() for block in routine.blocks}
    has_changed = True
    while has_changed:
        has_changed = False
        for block in reversed(routine.blocks):
            live: set[Value] = set()
            for step in reversed(block.steps):
                for target in step.detail if step.op is Op.JUMP else ():
                    arriving = {one.value: one.sources.get(block, one.value) for one in target.meetings}
                    live |= suspects([arriving.get(value, value) for value in needed[target]])
                live.discard(step.result)
                is_call = step.op is Op.CALL and record in shortened[step.detail]
                if is_call and any(value.type.kind is Kind.BOUNDED for value in suspects(step.inputs)):
                    return True
                if live and (is_call or _shortened_by(step) == record):
                    return True
                live |= suspects(step.inputs)
            has_changed |= live != needed[block]
            needed[block] = live
    return False
