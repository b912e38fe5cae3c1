"""Infers the types of some entry functions, and of all that they call.

A function becomes one routine for each combination of argument types, so shared code such as the search is
specialised to each game. A routine is built again whenever a type that it has read widens, until none does.
"""

import ast
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from types import FunctionType
from typing import Final

from playbench.compiler.frontend.functions import Function, function_of
from playbench.compiler.inference import calls, expressions, iteration, statements
from playbench.compiler.inference.flow import NO_VALUE, UNKNOWN_VALUE, Flow, Label, is_void
from playbench.compiler.inference.frame import NONE_VALUE, EachItem, Frame, NoResult
from playbench.compiler.inference.primitives import each_part
from playbench.compiler.inference.variables import is_library, receive
from playbench.compiler.types.classes import Classes
from playbench.compiler.types.joining import family, is_same, join, widen
from playbench.compiler.types.layout import Layout
from playbench.compiler.types.model import Cell, Kind, Type
from playbench.compiler.types.steps import Fault, Op, Routine, Value, reachable
from playbench.errors import may_be_a_games
from playbench.kit.state.values import named_parts

_MOST_NESTED: Final = 12
"""Routines of one function that call one another, each with other types."""
_MOST_BUILDS: Final = 200
_DEEPEST_BUILD: Final = 24
"""Routines that are being built, one inside another. A deeper one waits its turn, to spare Python's stack."""


@dataclass(eq=False, kw_only=True)
class _Routine(Routine):
    function: Function
    maker: "_Routine | None"
    """The routine that first called it."""
    sites: dict[Hashable, Cell] = field(default_factory=dict)
    frame_keys: dict[Hashable, int] = field(default_factory=dict)
    loop_types: dict[Hashable, Type] = field(default_factory=dict)
    is_being_built: bool = False
    builds: int = 0

    def ancestors(self) -> Iterator["_Routine"]:
        routine: _Routine | None = self
        while routine:
            yield routine
            routine = routine.maker


@dataclass(eq=False, kw_only=True)
class _Frame(Frame):
    program: "Program"
    routine: _Routine
    generators: frozenset[Function] = frozenset()
    """The author's that are being written into the routine around this frame."""

    def evaluate(self, node: ast.expr) -> Value:
        if not self.flow.here:
            return NO_VALUE
        outer = self.line, self.node, self.is_lenient
        self.line, self.node, self.is_lenient = node.lineno, node, is_library(self.function)
        value = self.attempt(partial(expressions.evaluate, self, node))
        self.line, self.node, self.is_lenient = outer
        return value

    def apply(self, callee: Value, given: Sequence[Value], named: Mapping[str, Value] = {}) -> Value:
        return calls.apply(self, callee, given, named)

    def iterate(self, source: Value, each: EachItem) -> None:
        iteration.iterate(self, source, each)

    def site(self, *purpose: Hashable) -> Cell:
        key = (self.key, self.node, *purpose)
        return self.routine.sites.get(key) or self.routine.sites.setdefault(key, Cell())

    def enter(self, function: Function, arguments: Sequence[Value]) -> Value:
        if hasattr(function.origin, "is_inlined") and not function.is_inner:
            return self._inline(function, arguments, None)
        types = [argument.type for argument in arguments]
        callee = self.program.routine_for(function, types, self)
        pairs = zip(arguments, callee.parameters, strict=True)
        passed = [given if is_void(given) else self.convert(given, wanted.type) for given, wanted in pairs]
        result = self.read(callee.result)
        if result.kind is Kind.NEVER:
            self.emit(Op.CALL, None, *passed, detail=callee)
            if self.is_listing and not callee.is_being_built:
                raise NoResult
            self.fail("the function never returns")
        value = self.emit(Op.CALL, result, *passed, detail=callee)
        return Value(result, result.of) if result.kind is Kind.STATIC else value

    def generate(self, function: Function, arguments: Sequence[Value], each: EachItem) -> None:
        if function.origin is named_parts:
            self.cases(arguments[0], lambda record: each_part(self, record, each))
        elif function in self.generators:
            self.refuse("a generator that calls itself is not compiled: make it return a list")
        else:
            self._inline(function, arguments, each)

    def _inline(self, function: Function, arguments: Sequence[Value], each: EachItem | None) -> Value:
        flow, keys = self.flow, self.routine.frame_keys
        identity = (self.key, self.node, function, *(family(argument.type) for argument in arguments))
        inner = _Frame(
            self.classes,
            flow,
            function,
            keys.setdefault(identity, len(keys) + 1),
            function.line,
            self.is_listing,
            None if may_be_a_games(function.file) or not may_be_a_games(self.place.file) else self.place,
            program=self.program,
            routine=self.routine,
            generators=self.generators if is_library(function) else self.generators | {function},
        )
        done: Label = []
        answer = (inner.key, "<answer>")

        def leave(value: Value) -> None:
            flow.write(answer, value)
            flow.jump(done)

        inner.on_yield, inner.on_return = each, leave
        receive(inner, arguments)
        statements.run_block(inner, function.body)
        leave(NONE_VALUE)
        flow.place(done)
        value = NONE_VALUE if each else flow.read(answer)
        for name in (*function.own, *function.captures, "<answer>"):
            flow.forget((inner.key, name))
        return value


class Program:
    def __init__(self, layout: Layout) -> None:
        self.classes = Classes(layout)
        self.entries: list[Routine] = []
        self._routines: dict[Hashable, _Routine] = {}
        self._is_listing = False
        self._depth = 0

    def add_entry(self, function: Callable[..., object], types: Sequence[Type]) -> Routine:
        assert isinstance(function, FunctionType)
        self.entries.append(self.routine_for(function_of(function), types, None))
        self._settle()
        return self.entries[-1]

    def list_refusals(self) -> None:
        """Build it all again, going on after each refusal. Its steps are then of no use."""
        self._is_listing = True
        for routine in self._routines.values():
            routine.is_stale = True
        self._settle()

    def reachable(self) -> list[Routine]:
        return reachable(self.entries)

    def _settle(self) -> None:
        while stale := [routine for routine in reversed(self.reachable()) if routine.is_stale]:
            for routine in stale:
                assert isinstance(routine, _Routine)
                self._build(routine)

    def routine_for(self, function: Function, types: Sequence[Type], caller: _Frame | None) -> _Routine:
        above = [one for one in caller.routine.ancestors() if one.function is function] if caller else []
        if above and not hasattr(function.origin, "is_by_type") and not is_library(function):
            types = self._as_in_recursion(above[0], types)
        key = (function, *types)
        if key not in self._routines:
            if caller and len(above) >= _MOST_NESTED:
                caller.refuse(f"{function.name}() calls itself with ever new kinds of value, which is not compiled")
            parameters = [Value(held, held.of) if held.kind is Kind.STATIC else Value(held) for held in types]
            self._routines[key] = _Routine(
                function.name, parameters, function=function, maker=caller.routine if caller else None
            )
        if self._depth < _DEEPEST_BUILD:
            self._build(self._routines[key])
        return self._routines[key]

    def _as_in_recursion(self, running: _Routine, types: Sequence[Type]) -> list[Type]:
        """Each list that a function makes has a type of its own, so passing one to itself would never end."""
        pairs = [(one.type, join(one.type, given)) for one, given in zip(running.parameters, types, strict=True)]
        return [before if is_same(before, joined) else joined for before, joined in pairs]

    def _build(self, routine: _Routine) -> None:
        self._depth += 1
        while routine.is_stale and not routine.is_being_built:
            routine.is_stale, routine.is_being_built = False, True
            routine.builds += 1
            # What a refusal leaves unknown may hide that refusal the next time round.
            routine.refusals = [one for one in routine.refusals if self._is_listing and one.fault is Fault.OUTSIDE]
            flow, function = Flow(routine, routine.loop_types), routine.function
            frame = _Frame(
                self.classes, flow, function, 0, function.line, self._is_listing, program=self, routine=routine
            )
            frame.on_return = partial(_return, frame)
            frame.attempt(partial(_run, frame))
            routine.is_being_built = False
        self._depth -= 1


def _run(frame: _Frame) -> None:
    function = frame.function
    if frame.routine.builds > _MOST_BUILDS:
        frame.refuse(f"the types in {function.name}() never settle: keep each list to one kind of item")
    receive(frame, frame.routine.parameters)
    statements.run_block(frame, function.body)
    if function.promises_a_value and frame.flow.here:
        frame.fail("the function ended without returning a value")
    _return(frame, NONE_VALUE)


def _return(frame: _Frame, value: Value) -> None:
    """Code generation converts it to the routine's result, whatever that comes to be."""
    if frame.flow.here:
        widen(frame.routine.result, UNKNOWN_VALUE.type if is_void(value) else value.type)
        frame.emit(Op.RETURN, None, value)
