"""The types of compiled values."""

from collections import Counter, defaultdict
from enum import IntEnum, auto
from itertools import count
from typing import Any, Final, NamedTuple, Protocol

_AGES: Final = count()


class Kind(IntEnum):
    NEVER = auto()
    """No value: the code that would make one fails, or has not been met yet."""
    UNKNOWN = auto()
    """What refused code gives, so that the rest can still be examined."""
    UNSET = auto()
    """A variable or an attribute before its first assignment."""
    STATIC = auto()
    """None, a module, a class or a function. `of` is the thing itself, so it takes no room."""
    BOOL = auto()
    INT = auto()
    FLOAT = auto()
    TEXT = auto()
    MEMBER = auto()
    """Of an enum that is not an IntEnum."""
    MOVE = auto()
    TUPLE = auto()
    """A tuple of known length or, with a class, a named tuple, a frozen dataclass or an event."""
    RANGE = auto()
    METHOD = auto()
    """A function, or a built-in method's name, with the object that it was looked up on."""
    CLOSURE = auto()
    GENERATOR = auto()
    """A call that has yet to run. It is written into the loop that uses it."""
    UNION = auto()
    SERIES = auto()
    """A tuple of any length."""
    BOUNDED = auto()
    """A list with fixed room."""
    LIST = auto()
    """A list that grows, a deque or a set."""
    DICT = auto()
    BOX = auto()
    """A variable that an inner function shares."""
    RECORD = auto()
    SETTINGS = auto()


class Reader(Protocol):
    is_stale: bool


class Cell:
    """The type of what a container or a field holds. It widens as inference meets more, and its readers go stale."""

    def __init__(self, content: "Type | None" = None, *, is_shared: bool = False) -> None:
        self.age = next(_AGES)
        self.merged_into: Cell | None = None
        self.held = content or NEVER
        self.readers: list[Reader] = []
        self.is_shared = is_shared
        """The container may be one of a module's, which every game shares and none may change."""
        self.columns: dict[str, Type] | None = None
        """For the values of dicts that are all a module's, and so are rows of a table: what each key has."""

    @property
    def root(self) -> "Cell":
        cell = self
        while cell.merged_into:
            cell = cell.merged_into
        return cell

    @property
    def content(self) -> "Type":
        return self.root.held

    def read(self, reader: Reader) -> "Type":
        root = self.root
        if root.readers[-1:] != [reader]:
            root.readers.append(reader)
        return root.held

    def alert_readers(self) -> None:
        for reader in self.readers:
            reader.is_stale = True
        self.readers = []


class Type(NamedTuple):
    kind: Kind
    of: Any = None
    parts: tuple["Type", ...] = ()
    cells: tuple[Cell, ...] = ()

    @property
    def is_number(self) -> bool:
        return Kind.BOOL <= self.kind <= Kind.FLOAT

    @property
    def is_whole(self) -> bool:
        return Kind.BOOL <= self.kind <= Kind.INT

    @property
    def is_pointer(self) -> bool:
        return self.kind >= Kind.SERIES

    @property
    def is_sequence(self) -> bool:
        """Whether it is stored as a length and a row of items. A set is, in sorted order."""
        return Kind.SERIES <= self.kind <= Kind.LIST

    @property
    def is_container(self) -> bool:
        return Kind.SERIES <= self.kind <= Kind.DICT

    @property
    def is_list(self) -> bool:
        return self.kind is Kind.BOUNDED or (self.kind is Kind.LIST and not self.is_set)

    @property
    def is_set(self) -> bool:
        return self.kind is Kind.LIST and self.of in (set, frozenset)

    @property
    def item(self) -> "Type":
        """Of a sequence or a box, once inference is over."""
        return self.cells[0].content if self.cells else self.parts[0]

    @property
    def members(self) -> tuple["Type", ...]:
        return self.parts if self.kind is Kind.UNION else () if self.kind is Kind.NEVER else (self,)

    @property
    def python_class(self) -> type:
        if self.kind is Kind.STATIC:
            return type(self.of)
        if self.kind is Kind.DICT:
            return self.of if self.of in (dict, Counter) else defaultdict
        return self.of if isinstance(self.of, type) else _CLASSES.get(self.kind, object)

    def mentioned(self) -> list["Type"]:
        """Itself, and all that it can hold short of a record's fields."""
        found = [self]
        for held in found:
            found += (one for one in (*held.parts, *(cell.content for cell in held.cells)) if one not in found)
        return found

    def __str__(self) -> str:
        return self.written()

    def written(self, depth: int = 0) -> str:
        """As an annotation."""
        inner = [] if depth > 4 else [*self.parts, *(cell.content for cell in self.cells)]
        shown = [part.written(depth + 1) for part in inner if part.kind > Kind.UNSET]
        if self.kind is Kind.UNION:
            return " | ".join(sorted(shown, key="None".__eq__))
        if self.kind is Kind.STATIC:
            return "None" if self.of is None else "a class" if isinstance(self.of, type) else "a function"
        if self.kind in _WORDS:
            return _WORDS[self.kind]
        name = self.python_class.__name__
        if name not in ("tuple", "list", "set", "frozenset", "deque", "dict") or not shown or len(shown) < len(inner):
            return name
        return f"{name}[{', '.join(shown)}{', ...' * (self.kind is Kind.SERIES)}]"


_CLASSES: Final[dict[Kind, type]] = {
    Kind.BOOL: bool,
    Kind.INT: int,
    Kind.FLOAT: float,
    Kind.TEXT: str,
    Kind.TUPLE: tuple,
    Kind.SERIES: tuple,
    Kind.RANGE: range,
    Kind.BOUNDED: list,
}
_WORDS: Final = {
    Kind.MOVE: "Move",
    Kind.METHOD: "a method",
    Kind.CLOSURE: "a function",
    Kind.GENERATOR: "a generator",
}

MIXED: Final = "mixed"
"""The `of` of an int that Python may hold as a bool, or of a float that it may hold as an int."""
LASTING: Final = "lasting"
"""The `of` of a series in the settings or a module, which never moves."""

NEVER: Final = Type(Kind.NEVER)
UNKNOWN: Final = Type(Kind.UNKNOWN)
UNSET: Final = Type(Kind.UNSET)
NONE: Final = Type(Kind.STATIC)
BOOL: Final = Type(Kind.BOOL)
INT: Final = Type(Kind.INT)
FLOAT: Final = Type(Kind.FLOAT)
TEXT: Final = Type(Kind.TEXT)
MOVE: Final = Type(Kind.MOVE)
RANGE: Final = Type(Kind.RANGE, None, (INT, INT, INT))


def tuple_of(*parts: Type) -> Type:
    return Type(Kind.TUPLE, None, parts)


def series_of(item: Type, *, is_lasting: bool = False) -> Type:
    return Type(Kind.SERIES, LASTING if is_lasting else None, (item,))


def list_of(cell: Cell, python_class: type = list) -> Type:
    return Type(Kind.LIST, python_class, (), (cell,))
