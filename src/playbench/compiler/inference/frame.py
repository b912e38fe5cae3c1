"""One function while its types are inferred, and the moves that every kind of syntax is made of."""

import ast
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Final, NoReturn

from playbench.compiler.frontend import advice
from playbench.compiler.frontend.functions import Function
from playbench.compiler.inference.flow import NO_VALUE, UNKNOWN_VALUE, Flow, Label, is_void
from playbench.compiler.types.classes import Classes, UnsupportedError
from playbench.compiler.types.joining import DEEPEST, depth_of, is_same, union_of, widen
from playbench.compiler.types.model import BOOL, INT, MIXED, NONE, Cell, Kind, Type, tuple_of
from playbench.compiler.types.steps import Fault, Op, Refusal, Value
from playbench.errors import Place
from playbench.kit.state.values import Unseen, part_names

EachItem = Callable[[Value], Value | None]
"""Writes a loop's body for one item. It is called once for every place that produces items."""

NONE_VALUE: Final = Value(NONE, None)
TRUE: Final = Value(BOOL, True)
FALSE: Final = Value(BOOL, False)
_UNSEEN: Final = Type(Kind.STATIC, Unseen)
USED_UP: Final = "a generator is used up as it is read, so it cannot be kept: put list() around it"


class NoResult(Exception):  # noqa: N818
    """This expression gives nothing. If that is news, it has been noted."""


def usable(value: Value) -> Value:
    if is_void(value):
        raise NoResult
    return value


def whole(number: int) -> Value:
    return Value(INT, number)


def boolean(truth: object) -> Value:
    return TRUE if truth else FALSE


@dataclass(eq=False)
class Frame(ABC):
    """A generator, and a small function of the library, is written into its caller and shares its flow."""

    classes: Classes
    flow: Flow
    function: Function
    key: int
    """Tells its variables from other frames', and is the same each time that the routine is built."""
    line: int
    is_listing: bool
    """Whether to go on after a refusal, to find more."""
    borrowed_place: Place | None = None
    is_lenient: bool = False
    """Whether a mistake here may well never happen, as for one member of a union."""
    node: ast.AST | None = None
    fixed: dict[str, Value] = field(default_factory=dict)
    loops: list[tuple[Label, Label]] = field(default_factory=list)
    """Where `continue` and `break` go."""
    on_yield: EachItem | None = None
    on_return: EachItem | None = None

    @abstractmethod
    def evaluate(self, node: ast.expr) -> Value: ...

    @abstractmethod
    def apply(self, callee: Value, given: Sequence[Value], named: Mapping[str, Value] = {}) -> Value:
        """Call anything that can be called."""

    @abstractmethod
    def enter(self, function: Function, arguments: Sequence[Value]) -> Value:
        """Call a function of the subset, with its captures and then a value for every parameter."""

    @abstractmethod
    def iterate(self, source: Value, each: EachItem) -> None: ...

    @abstractmethod
    def generate(self, function: Function, arguments: Sequence[Value], each: EachItem) -> None:
        """Write a generator's body here, with `each` at every `yield`."""

    @abstractmethod
    def site(self, *purpose: Hashable) -> Cell:
        """For what is made at this point of the source."""

    def call(self, function: object, *given: Value, **named: Value) -> Value:
        return self.apply(self.constant(function), given, named)

    @property
    def place(self) -> Place:
        return self.borrowed_place or Place(self.function.file, self.line)

    def emit(self, op: Op, result: Type | None, *inputs: Value, detail: Any = None) -> Value:
        if not self.flow.here:
            raise NoResult
        if result is not None and result.kind is Kind.NEVER:
            self.fail("there is nothing here to read")
        return self.flow.emit(op, result, inputs, detail, self.place)

    def fail(self, cause: str) -> NoReturn:
        self.emit(Op.FAIL, None, detail=cause)
        raise NoResult

    def fail_if(self, condition: Value, cause: str) -> None:
        if not condition.is_constant:
            self.emit(Op.FAIL_IF, None, condition, detail=cause)
        elif condition.python:
            self.fail(cause)

    def refuse(self, cause: str, fault: Fault = Fault.OUTSIDE) -> NoReturn:
        if self.flow.here:
            self.flow.routine.refusals.append(Refusal(cause, self.place, fault))
        if self.is_listing:
            raise NoResult
        self.fail(cause)

    def mistake(self, cause: str, *culprits: Value, fault: Fault = Fault.TYPE) -> NoReturn:
        """Python would raise here. Code that meets None, or a secret, is usually guarded where types cannot see."""
        if any(map(is_void, culprits)):
            raise NoResult
        if self.is_lenient or any(value.type in (NONE, _UNSEEN) for value in culprits):
            self.fail(cause)
        self.refuse(cause, fault)

    def attempt(self, work: Callable[[], Value | None]) -> Value:
        try:
            return work() or NONE_VALUE
        except UnsupportedError as error:
            return self.attempt(lambda cause=str(error): self.refuse(cause))  # type: ignore[misc]
        except NoResult:
            return UNKNOWN_VALUE if self.flow.here else NO_VALUE

    def constant(self, python: Any) -> Value:
        return Value(self.classes.type_of(python), python)

    def read(self, cell: Cell) -> Type:
        return cell.read(self.flow.routine)

    def item_type(self, sequence: Type) -> Type:
        return self.read(sequence.cells[0]) if sequence.cells else sequence.parts[0]

    def convert(self, value: Value, wanted: Type) -> Value:
        if is_void(value) or wanted.kind is Kind.UNKNOWN:
            raise NoResult
        return value if is_same(value.type, wanted) else self.emit(Op.CONVERT, wanted, value)

    def stored(self, value: Value, cell: Cell) -> Value:
        """The value as the cell holds it, which may take widening."""
        if is_one_shot(value.type):
            self.refuse(USED_UP)
        widen(cell, value.type)
        return self.convert(value, self.read(cell))

    def pack(self, parts: Iterable[Value], kind: Kind = Kind.TUPLE, of: Any = None) -> Value:
        values = tuple(parts)
        held = Type(kind, of, tuple(value.type for value in values))
        if not self.flow.here:
            raise NoResult
        if depth_of(held) > (DEEPEST if kind is Kind.TUPLE else 4 * DEEPEST):
            self.refuse(f"tuples are nested more than {DEEPEST} deep here: keep them in a list")
        is_constant = held == tuple_of(*held.parts) and all(value.is_constant for value in values)
        packed = Value(held, tuple(v.python for v in values)) if is_constant else self.emit(Op.PACK, held, *values)
        self.flow.packed[packed] = values
        return packed

    def parts(self, value: Value) -> Sequence[Value]:
        if value in self.flow.packed:
            return self.flow.packed[value]
        if value.is_constant and value.type.kind is Kind.TUPLE:
            python = value.python
            items = python if isinstance(python, tuple) else [getattr(python, n) for n in part_names(type(python))]
            return list(map(Value, value.type.parts, items))
        if value.is_constant and value.type.kind is Kind.RANGE:
            return [whole(value.python.start), whole(value.python.stop), whole(value.python.step)]
        return [self.emit(Op.PART, held, value, detail=at) for at, held in enumerate(value.type.parts)]

    def merged(self, ways: Iterable[Callable[[], Value | None]]) -> Value:
        """Each way starts where the caller has put the flow, as it is asked for."""
        done: Label = []
        answer = object()

        def follow_each() -> None:
            for way in ways:
                if self.flow.here:
                    self.flow.write(answer, self.attempt(way))
                    self.flow.jump(done)

        self.flow.write(answer, self.attempt(follow_each))
        self.flow.place(done)
        value = self.flow.read(answer)
        self.flow.forget(answer)
        return usable(value)

    def choose(self, condition: Value, if_true: Callable[[], Value], if_false: Callable[[], Value]) -> Value:
        def ways() -> Iterator[Callable[[], Value]]:
            otherwise: Label = []
            self.flow.only_if(condition, otherwise)
            yield if_true
            self.flow.place(otherwise)
            yield if_false

        return self.merged(ways())

    @contextmanager
    def lenient(self) -> Iterator[None]:
        before, self.is_lenient = self.is_lenient, True
        try:
            yield
        finally:
            self.is_lenient = before

    def cases(self, value: Value, each: Callable[[Value], Value | None]) -> Value:
        """Do something for whichever member of its type a value turns out to be."""
        if usable(value).type.kind is not Kind.UNION:
            return each(value) or NONE_VALUE

        def ways() -> Iterator[Callable[[], Value | None]]:
            for position, member in enumerate(value.type.parts):
                others: Label = []
                if position < len(value.type.parts) - 1:
                    self.flow.only_if(self.emit(Op.IS_MEMBER, BOOL, value, detail=position), others)
                yield lambda member=member: each(self.narrowed(value, [member]))  # type: ignore[misc]
                self.flow.place(others)

        with self.lenient():
            return self.merged(ways())

    def all_cases(self, values: Sequence[Value], each: Callable[..., Value | None]) -> Value:
        for at, value in enumerate(values):
            if is_void(value) or value.type.kind is Kind.UNION:
                before, after = values[:at], values[at + 1 :]
                return self.cases(value, lambda one: self.all_cases([*before, one, *after], each))  # noqa: B023
        return each(*values) or NONE_VALUE

    def narrowed(self, value: Value, members: Sequence[Type]) -> Value:
        held = union_of(members)
        return Value(held, held.of) if held.kind is Kind.STATIC else self.convert(value, held)

    def without(self, value: Value, unwanted: Type, cause: str) -> Value:
        """It fails if the value is of that type."""
        members = value.type.members
        if unwanted not in members:
            return value
        if len(members) == 1:
            self.fail(cause)
        self.fail_if(self.emit(Op.IS_MEMBER, BOOL, value, detail=members.index(unwanted)), cause)
        return self.narrowed(value, [member for member in members if member != unwanted])

    def as_int(self, value: Value) -> Value:
        def one(member: Value) -> Value:
            if member.type.is_whole:
                return whole(int(member.python)) if member.is_constant else self.convert(member, INT)
            if member.type == Type(Kind.FLOAT, MIXED):
                return self.emit(Op.NUMERIC, INT, member, detail="exactly_whole")
            self.mistake(advice.for_mismatch("a whole number", member.type), member)

        return value if value.type == INT else self.cases(value, one)


def is_view(held: Type) -> bool:
    """A dict's keys, values or items, which can be read again."""
    return held.kind is Kind.GENERATOR and not held.of.is_inner and held.of.origin.__module__.endswith(".library.dicts")


def is_one_shot(held: Type) -> bool:
    if held.kind is Kind.GENERATOR:
        return not is_view(held)
    return held.kind in (Kind.UNION, Kind.TUPLE) and any(map(is_one_shot, held.parts))
