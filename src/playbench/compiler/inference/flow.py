"""Builds a routine's blocks, and follows its variables from one to the next."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Final

from playbench.compiler.types.joining import is_same, join, join_all
from playbench.compiler.types.model import NEVER, UNKNOWN, UNSET, Kind, Type
from playbench.compiler.types.steps import Block, Meeting, Op, Routine, Step, Value
from playbench.errors import Place

NO_VALUE: Final = Value(NEVER)
UNKNOWN_VALUE: Final = Value(UNKNOWN)
_UNSET: Final = Value(UNSET, None)
_NOWHERE: Final = Place("", 0)


@dataclass(eq=False)
class _Loop:
    key: Hashable
    unsettled: list[tuple[Hashable, Meeting]] = field(default_factory=list)
    is_closed: bool = False
    end: "_Point | None" = None


@dataclass(eq=False)
class _Point:
    block: Block
    variables: dict[Hashable, Value]
    """Those that are not here are looked for in the sources."""
    sources: list["_Point"]
    loop: _Loop | None = None


Label = list[_Point]
"""A place that code will go on from, as the points that lead there."""


class Flow:
    """`loop_types` outlasts it: when a loop widens a variable, the routine is built again with that type."""

    def __init__(self, routine: Routine, loop_types: dict[Hashable, Type]) -> None:
        self.routine, self._loop_types = routine, loop_types
        self.loop_depth = 0
        self.packed: dict[Value, tuple[Value, ...]] = {}
        self._unchanged: dict[Value, Value] = {}
        routine.blocks, routine.calls = [], []
        self.here: _Point | None = self._point({}, [])

    def _point(self, variables: dict[Hashable, Value], sources: list[_Point]) -> _Point:
        self.routine.blocks.append(Block())
        return _Point(self.routine.blocks[-1], variables, sources)

    def emit(self, op: Op, result: Type | None, inputs: tuple[Value, ...], detail: Any, place: Place) -> Value:
        if not self.here:
            return NO_VALUE
        step = Step(op, result and Value(result), inputs, self.loop_depth > 0 if op is Op.NEW else detail, place)
        self.here.block.steps.append(step)
        if op is Op.CALL:
            self.routine.calls.append(step)
        if op in (Op.RETURN, Op.FAIL):
            self.here = None
        return step.result or NO_VALUE

    def jump(self, label: Label) -> None:
        if self.here:
            label.append(self.here)
        self.here = None

    def branch(self, condition: Value, if_true: Label, if_false: Label) -> None:
        if condition.is_constant:
            self.jump(if_true if condition.python else if_false)
        elif here := self.here:
            sides = [self._point(here.variables.copy(), [here]) for _ in range(2)]
            self.emit(Op.JUMP, None, (condition,), [side.block for side in sides], _NOWHERE)
            if_true.append(sides[0])
            if_false.append(sides[1])
            self.here = None

    def only_if(self, condition: Value, otherwise: Label) -> None:
        onward: Label = []
        self.branch(condition, onward, otherwise)
        self.place(onward)

    def place(self, label: Label) -> None:
        """Go on from a label, and from here too."""
        self.jump(label)
        if len(label) < 2:
            self.here = label[0] if label else None
            return
        agreed = label[0].variables.items()
        for other in label[1:]:
            agreed &= other.variables.items()  # type: ignore[assignment]
        met = self._point({}, list(label))
        self.here = _Point(met.block, dict(agreed), [met])
        for source in label:
            self._link(source, met)

    def _link(self, source: _Point, target: _Point) -> None:
        source.block.steps.append(Step(Op.JUMP, None, (), [target.block], _NOWHERE))

    @contextmanager
    def loop(self, key: Hashable) -> Iterator[None]:
        """Whatever reaches the end of its body goes round again."""
        entry, loop = self.here, _Loop(key)
        self.loop_depth += 1
        if entry:
            head = self._point({}, [entry])
            head.loop, self.here = loop, _Point(head.block, {}, [head])
            self._link(entry, head)
        try:
            yield
        finally:
            self.loop_depth -= 1
        if entry:
            loop.end, loop.is_closed, self.here = self.here, True, None
            if loop.end:
                self._link(loop.end, head)
            for variable, meeting in loop.unsettled:
                self._settle(loop, variable, meeting)

    def write(self, variable: Hashable, value: Value) -> None:
        if self.here:
            self.here.variables[variable] = value

    def forget(self, variable: Hashable) -> None:
        """It will not be read again."""
        if self.here:
            self.here.variables.pop(variable, None)

    def read(self, variable: Hashable) -> Value:
        return self._read(self.here, variable) if self.here else NO_VALUE

    def _read(self, start: _Point, variable: Hashable) -> Value:
        point = start
        while variable not in point.variables and len(point.sources) == 1 and not point.loop:
            point = point.sources[0]
        if variable not in point.variables:
            if point.loop:
                self._meet_in_loop(point, point.loop, variable)
            else:
                point.variables[variable] = self._meet(point, variable)
        return start.variables.setdefault(variable, point.variables[variable])

    def _meet(self, point: _Point, variable: Hashable) -> Value:
        sources = {source.block: self._read(source, variable) for source in point.sources}
        if variable in point.variables:  # a loop has led back here
            return point.variables[variable]
        if len({self._original(value) for value in sources.values()}) < 2:
            return next(iter(sources.values()), _UNSET)
        point.block.meetings.append(Meeting(Value(join_all(value.type for value in sources.values())), sources))
        return point.block.meetings[-1].value

    def _meet_in_loop(self, head: _Point, loop: _Loop, variable: Hashable) -> None:
        first = self._read(head.sources[0], variable)
        if variable in head.variables:
            return
        held = join(first.type, self._loop_types.get((loop.key, variable), NEVER))
        meeting = Meeting(Value(held), {head.sources[0].block: first})
        head.block.meetings.append(meeting)
        head.variables[variable] = meeting.value
        if loop.is_closed:
            self._settle(loop, variable, meeting)
        else:
            loop.unsettled.append((variable, meeting))

    def _settle(self, loop: _Loop, variable: Hashable, meeting: Meeting) -> None:
        (first,), last = meeting.sources.values(), self._read(loop.end, variable) if loop.end else meeting.value
        if self._original(last) is meeting.value and first.type == meeting.value.type:
            meeting.same_as = self._unchanged[meeting.value] = first
        elif loop.end:
            meeting.sources[loop.end.block] = last
            widened = join(meeting.value.type, last.type)
            if not is_same(widened, meeting.value.type):
                self._loop_types[loop.key, variable] = widened
                self.routine.is_stale = True

    def _original(self, value: Value) -> Value:
        while value in self._unchanged:
            value = self._unchanged[value]
        return value


def is_void(value: Value) -> bool:
    return value.type.kind <= Kind.UNKNOWN
