"""Refuses code that keeps a record after its list is cleared.

A compiled record is a place in its list, so the next `append` writes over it, where Python would make a new one.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from playbench.compiler.types.layout import Layout, Type
from playbench.errors import OutsideSubsetError, Place


class Home(NamedTuple):
    """A list of records, by its field's name. That is empty if the list came through a variable."""

    record: Type
    field: str

    def may_be(self, other: "Home") -> bool:
        return self.record == other.record and (self.field == other.field or not (self.field and other.field))


class Change(NamedTuple):
    place: Place
    cleared: frozenset[Home] = frozenset()
    appended: frozenset[Home] = frozenset()
    lists_passed: frozenset[str] = frozenset()
    """To the function that made the change, which may have used them afterwards."""


class _Fate(Enum):
    LISTED = auto()
    CLEARED = auto()
    OVERWRITTEN = auto()


class Reuse:
    """What one function, with all that it calls, does to lists of records. Pointers go by their names in LLVM."""

    def __init__(self) -> None:
        self.cleared: frozenset[Home] = frozenset()
        self.appended: frozenset[Home] = frozenset()
        self.fields: dict[str, str] = {}
        self.items: dict[str, Home] = {}
        self.strangers: dict[str, Type] = {}
        """Records that were passed in or returned, and so may lie anywhere."""
        self._changes_before: dict[int, list[Change]] = defaultdict(list)

    def home(self, pointer: str, record: Type) -> Home:
        return Home(record, self.fields.get(pointer, ""))

    def note(self, line: int, change: Change) -> None:
        if change.cleared or change.appended:
            self.cleared |= change.cleared
            self.appended |= change.appended
            self._changes_before[line].append(change)

    def refuse_stale_records(self, lines: Sequence[str], layout: Layout) -> None:
        for home in self.cleared:
            names = {name for name, its_home in self.items.items() if its_home.may_be(home)}
            names |= {name for name, held in self.strangers.items() if layout.lies_within(held, home.record)}
            while names and (
                derived := {given for given, used in map(_pointer_passed, lines) if used in names} - names
            ):
                names |= derived
            for line, changes in self._changes_before.items() if names else ():
                for change in changes:
                    if home in change.cleared and self._is_used_stale(lines, line, frozenset(names), home):
                        raise OutsideSubsetError(
                            f"a {home.record} is in use after its list is cleared here: copy its numbers out first",
                            change.place,
                        )

    def _is_used_stale(self, lines: Sequence[str], start: int, names: frozenset[str], home: Home) -> bool:
        """Follows each name from a clearing along every path, until it is given a new value."""
        labels = {line[:-1]: number for number, line in enumerate(lines) if line.endswith(":")}
        seen: dict[tuple[int, _Fate], frozenset[str]] = defaultdict(frozenset)
        to_visit = [(start, _Fate.LISTED, names)]
        while to_visit:
            number, fate, old = to_visit.pop()
            for change in self._changes_before.get(number, ()):
                if fate is _Fate.LISTED and home in change.cleared:
                    fate = _Fate.CLEARED
                if fate is _Fate.CLEARED and any(map(home.may_be, change.appended)):
                    fate = _Fate.OVERWRITTEN
                if fate is _Fate.OVERWRITTEN and old & change.lists_passed:
                    return True
            if number < len(lines) and (old := old - seen[number, fate]):
                seen[number, fate] |= old
                if (left := _after(lines[number], fate, old)) is None:
                    return True
                to_visit += ((onward, fate, left) for onward in _next_lines(lines, number, labels))
        return False


def _pointer_passed(line: str) -> tuple[str, str]:
    """The name that a line gives a pointer to, and the name that it takes it from. A variable is a name too."""
    if stored := re.match(r"store ptr (%\w+), ptr (%s\d+)", line):
        return stored[2], stored[1]
    found = re.match(r"(%v\d+) = (?:getelementptr inbounds i64|load ptr), ptr (%\w+)", line)
    return (found[1], found[2]) if found else ("", "")


def _after(line: str, fate: _Fate, old: frozenset[str]) -> frozenset[str] | None:
    """The names that hold a cleared record after a line. None if it uses an overwritten one, or returns one."""
    used = re.findall(r"%\w+", line)
    given = used.pop() if re.match(r"store ptr .*, ptr %s", line) else used.pop(0) if line.startswith("%") else ""
    if old.isdisjoint(used):
        return old - {given}
    if fate is _Fate.OVERWRITTEN or (line.startswith("store ptr") and not given):
        return None
    return old | {given} if _pointer_passed(line)[1] in old else old


def _next_lines(lines: Sequence[str], number: int, labels: dict[str, int]) -> Iterator[int]:
    if lines[number].startswith("br "):
        yield from (labels[label] for label in re.findall(r"label %(\w+)", lines[number]) if label in labels)
    elif not lines[number].startswith("ret "):
        yield number + 1
