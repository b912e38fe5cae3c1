"""The typed form of a function: blocks of steps, in which each value is given once."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, Final, NamedTuple

from playbench.compiler.types.model import Cell, Type
from playbench.errors import Place

VARYING: Final[Any] = object()
CHANGES_A_CONSTANT: Final = "this changes something of a module's, which all games share: change a copy of it"


class Value:
    """`python` is the value itself, if that is known while compiling."""

    __slots__ = ("python", "type")

    def __init__(self, held: Type, python: Any = VARYING) -> None:
        self.type = held
        self.python = python

    @property
    def is_constant(self) -> bool:
        return self.python is not VARYING


class Op(Enum):
    """After each: its inputs, and then its detail."""

    ARITHMETIC = auto()  # two numbers; the operator's class
    ADVANCE = auto()  # a counter and its stride, added without failing; whether it surely cannot overflow
    COMPARE = auto()  # two numbers, or two of one word each; the operator's class
    NOT = auto()
    SELECT = auto()  # a bool and two values of one type
    CONVERT = auto()  # to a type that it joins into, or to some of a union's members
    NUMERIC = auto()  # numbers; the name of one of the functions in `codegen/numbers.py`
    SAME_WORD = auto()  # read as another type of one word
    IS_MEMBER = auto()  # a union; the member's position
    PACK = auto()  # the parts
    PART = auto()  # a packed value; the position
    NEW = auto()  # nothing, or a sequence's room; whether it is in a loop
    GET_FIELD = auto()  # a record or settings; the name
    SET_FIELD = auto()  # a record and a value; the name
    LENGTH = auto()
    SET_LENGTH = auto()  # a list and a length within its room
    MAKE_ROOM = auto()  # a list and a length
    GET_ITEM = auto()  # a sequence or a box, and a position within it
    SET_ITEM = auto()  # the same, and a value
    SHIFT = auto()  # a list, two positions and a count: that many items go from the second to the first
    NEW_ITEM = auto()  # a list with fixed room, and a position: a blank record there
    COLUMN = auto()  # a dict; 0 for its keys, 1 for its values, 2 for its index
    WILL_CHANGE = auto()  # a list, dict or record, which must not be a module's
    CALL = auto()  # the arguments; the routine
    ASK = auto()  # a digest of the arguments, and then those; the Python function
    MAKE_MOVE = auto()  # the arguments, within their ranges; the kind
    MOVE_ARGUMENT = auto()  # a move; its kind and the argument's position
    IS_KIND = auto()  # a move; the kind
    COPY = auto()  # two records
    SWEEP = auto()
    VECTOR = auto()  # the arguments; the function in `runtime/vectors.py`
    FAIL_IF = auto()  # a bool; the cause
    JUMP = auto()  # nothing, or a bool; the blocks
    RETURN = auto()
    FAIL = auto()  # nothing; the cause


class Step(NamedTuple):
    op: Op
    result: Value | None
    inputs: tuple[Value, ...]
    detail: Any
    place: Place


@dataclass(eq=False)
class Meeting:
    """A value that depends on where its block was entered from. Each is converted to its type on the way in."""

    value: Value
    sources: dict["Block", Value]
    same_as: Value | None = None
    """What it was before a loop that turns out not to change it."""


@dataclass(eq=False)
class Block:
    meetings: list[Meeting] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)


class Fault(Enum):
    OUTSIDE = auto()
    """Python can run it, but it is not compiled."""
    NAME = auto()
    """Misspelt, so that Python would fail too."""
    UNDECLARED = auto()
    TYPE = auto()
    """Python would fail if it got there. Compiled code does the same, so this alone stops nothing."""


class Refusal(NamedTuple):
    cause: str
    place: Place
    fault: Fault = Fault.OUTSIDE


@dataclass(eq=False)
class Routine:
    """A function, for one combination of argument types. A block comes after those that must run before it."""

    name: str
    parameters: list[Value]
    result: Cell = field(default_factory=Cell)
    blocks: list[Block] = field(default_factory=list)
    refusals: list[Refusal] = field(default_factory=list)
    calls: list[Step] = field(default_factory=list)
    is_stale: bool = True

    @property
    def steps(self) -> Iterator[Step]:
        return (step for block in self.blocks for step in block.steps)


def reachable(entries: Iterable[Routine]) -> list[Routine]:
    found = dict.fromkeys(entries)
    waiting = list(found)
    for routine in waiting:
        waiting += (new := {call.detail: None for call in routine.calls if call.detail not in found})
        found |= new
    return waiting
