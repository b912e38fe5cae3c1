"""Sets that are looped over in sorted order. A game's code gets these in place of Python's own.

Python's order for strings changes from run to run, so a seed alone would not settle a game.
"""

from collections.abc import Callable, Iterator
from enum import Enum
from typing import Any, Final

from playbench.kit.state.values import is_frozen, is_whole_value, number_of, part_names, stir

_MAKE_SETS: Final = (
    *("__and__", "__or__", "__sub__", "__xor__", "__rand__", "__ror__", "__rsub__", "__rxor__"),
    *("copy", "difference", "intersection", "symmetric_difference", "union"),
)


def set_order(item: Any) -> tuple[int, Any]:
    if isinstance(item, int | float):
        return 0, item
    if isinstance(item, str):
        return 1, item.value if isinstance(item, Enum) else item
    if isinstance(item, frozenset):
        return 2, tuple(sorted(map(set_order, item)))
    if isinstance(item, tuple) or is_frozen(type(item)):
        parts = item if isinstance(item, tuple) else (getattr(item, name) for name in part_names(type(item)))
        return 2, tuple(map(set_order, parts))
    return 3, number_of(item) if is_whole_value(item) else stir(0, item)


def _sorted_class(base: Any) -> Any:
    def in_order(self: Any) -> Iterator[Any]:
        length = len(self)
        for item in sorted(base.__iter__(self), key=set_order):
            yield item
            if len(self) != length:
                raise RuntimeError("the set changes size while it is looped over: loop over list() of it")

    def keeping_order(name: str) -> Callable[..., Any]:
        def method(self: Any, *others: Any) -> Any:
            made = getattr(base, name)(self, *others)
            return made if made is NotImplemented else type(self)(made)

        return method

    def pop(self: Any) -> Any:
        first = min(base.__iter__(self), key=set_order) if self else base.pop(self)
        self.remove(first)
        return first

    def shown(self: Any) -> str:
        return f"{{{', '.join(map(repr, self))}}}" if self else "set()"

    members = {
        "__iter__": in_order,
        "__repr__": shown,
        "__slots__": (),
        **{name: keeping_order(name) for name in _MAKE_SETS},
    }
    made = type(base.__name__, (base,), members | ({"pop": pop} if base is set else {}))
    made.__qualname__ = f"Sorted{base.__name__.title()}"
    return made


SortedSet: Final = _sorted_class(set)
SortedFrozenset: Final = _sorted_class(frozenset)


def plain_class(thing: Any) -> Any:
    return set if thing is SortedSet else frozenset if thing is SortedFrozenset else thing


def sorted_class(thing: Any) -> Any:
    return SortedSet if thing is set else SortedFrozenset if thing is frozenset else thing
