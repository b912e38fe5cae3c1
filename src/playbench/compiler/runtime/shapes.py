"""Where each value lies in memory, once its type is known. All of it is in 64-bit words.

A tuple is its parts, and a union a tag and then the widest member. A list that grows is its length, its capacity and a
pointer to its items. A dict is three such lists. A series, and a list with fixed room, have their items in place.
"""

from typing import Final, NamedTuple

from playbench.compiler.types.classes import Classes, Member
from playbench.compiler.types.layout import LIST_HEADER
from playbench.compiler.types.model import Kind, Type

WORD_BYTES: Final = 8
LIST_WORDS: Final = 3
COLUMN_STRIDE: Final = LIST_WORDS + 1
DICT_WORDS: Final = 3 * COLUMN_STRIDE - 1

FRESH, SHARED, TEMPLATE = 0, -1, -2
"""The word before an object. One that is shared is never copied or changed, and a template is always copied."""

_SCALARS: Final = {
    Kind.BOOL: "i1",
    Kind.FLOAT: "double",
    **dict.fromkeys((Kind.INT, Kind.TEXT, Kind.MEMBER, Kind.MOVE), "i64"),
}


class Slot(NamedTuple):
    offset: int
    type: Type
    is_in_place: bool
    """Whether the list or record itself lies here, rather than a pointer to it."""
    is_link: bool
    capacity: int
    is_home: bool = False


class Plan(NamedTuple):
    slots: dict[str, Slot]
    links: int
    """Links come first, so that a copy can skip them."""
    size: int


def _links_first(pair: tuple[str, Member]) -> tuple[bool, bool]:
    return not pair[1].is_link, not pair[1].is_home


class Shapes:
    def __init__(self, classes: Classes) -> None:
        self.classes = classes
        self._plans: dict[type, Plan] = {}
        self._words: dict[Type, tuple[str, ...]] = {}

    def words(self, held: Type) -> tuple[str, ...]:
        """LLVM's type for each."""
        if held not in self._words:
            if held.kind is Kind.UNION:
                found = ("i64",) * (1 + max(map(self.width, held.parts)))
            elif held.is_pointer or held.kind in _SCALARS:
                found = (_SCALARS.get(held.kind, "ptr"),)
            else:
                found = tuple(word for part in held.parts for word in self.words(part))
            self._words[held] = found
        return self._words[held]

    def width(self, held: Type) -> int:
        return len(self.words(held))

    def holds_in_place(self, sequence: Type) -> bool:
        item = sequence.item
        return sequence.kind is Kind.BOUNDED and item.kind is Kind.RECORD and self.classes.shape(item.of).is_in_place

    def stride(self, sequence: Type) -> int:
        return self.plan(sequence.item.of).size if self.holds_in_place(sequence) else self.width(sequence.item)

    def plan(self, owner: type) -> Plan:
        if owner not in self._plans:
            slots, size = {}, 0
            members = sorted(self.classes.shape(owner).members.items(), key=_links_first)
            for name, member in members:
                held, words = member.type, self.width(member.type)
                is_owned = member.fixed is not None and not member.is_link
                is_in_place = is_owned and held.kind is Kind.BOUNDED
                if is_in_place:
                    words = LIST_HEADER + member.capacity * self.stride(held)
                elif is_owned and held.kind is Kind.RECORD and self.classes.shape(held.of).is_in_place:
                    is_in_place, words = True, self.plan(held.of).size
                slots[name] = Slot(size, held, is_in_place, member.is_link, member.capacity, member.is_home)
                size += words
            self._plans[owner] = Plan(slots, sum(member.is_link for _, member in members), size)
        return self._plans[owner]
