"""What the library is built on. These are only ever compiled: `inference/primitives.py` has their steps."""

from typing import Any, NoReturn, TypeVar

T = TypeVar("T")


class Absent:
    """Stands for an argument that was left out, where None would be a value."""


def inlined(function: T) -> T:
    """Marks a small function to be written into each caller, which then sees its constants."""
    vars(function)["is_inlined"] = True
    return function


def keys_of(table: Any) -> Any:
    """A dict's own list of keys, in the order that they came."""


def values_of(table: Any) -> Any:
    """Its own list of values."""


def index_of(table: Any) -> Any:
    """Its own list of positions by hash, which is empty while it is small."""


def empty_like(table: Any) -> Any:
    """A new dict, Counter or defaultdict."""


def missing(table: Any) -> Any:
    """What a dict gives for a key that it lacks."""


def keeps_missing(table: Any) -> Any:
    """Whether it is a defaultdict."""


def require_key(key: Any) -> Any:
    """Refuse what cannot be hashed."""


def items_of(members: Any) -> Any:
    """A set's own sorted list."""


def precedes(one: Any, other: Any) -> Any:
    """Whether one comes before the other in a set."""


def compared_parts(record: Any) -> Any:
    """A tuple of the fields by which it is compared."""


def truncate(items: Any, length: int) -> Any:
    """Shorten a list."""


def shift(items: Any, target: int, source: int, count: int) -> Any:
    """Move some of a list's items along it. Nothing is checked."""


def expect(items: Any, source: Any) -> Any:
    """Make room in a list for the source's items, if it is known how many they are."""


def same_kind(original: Any, items: Any) -> Any:
    """A new list as a tuple, a deque or a set, if the original is one."""


def plus(counter: int, stride: int) -> Any:
    """A sum that cannot overflow."""


def add_wrapping(total: Any, item: Any) -> Any:
    """The low 64 bits of a sum, and its carry."""


def items_at(sources: Any, positions: Any) -> Any:
    """A tuple with one item of each source: at one position, or each at its own."""


def picked(pool: Any, positions: Any, size: int) -> Any:
    """A tuple of the items at the first few positions."""


def runs_code(source: Any) -> Any:
    """Whether reading it runs the game's own code."""


def refuse(cause: str) -> NoReturn:
    raise NotImplementedError(cause)
