"""Refuses code that keeps a record after its list is cleared.

A compiled record is a place in its list, so the next `append` writes over it, where Python would make a new one.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from playbench.engine.compiler.layout import Layout, Type
from playbench.engine.errors import OutsideSubsetError, Place


class _Fate(Enum):
    LISTED = auto()
    CLEARED = auto()
    OVERWRITTEN = auto()


class _Change(NamedTuple):
    place: Place
    cleared: frozenset[Type]
    appended: frozenset[Type]


class Reuse:
    """What one function, with all that it calls, does to lists of records. Lists of one type are not told apart."""

    def __init__(self) -> None:
        self.cleared: set[Type] = set()
        self.appended: set[Type] = set()
        self.pointers: dict[str, Type] = {}
        self.variables: dict[str, Type] = {}
        """The places on the stack that hold pointers."""
        self._changes_before: dict[int, list[_Change]] = defaultdict(list)

    def note(self, line: int, place: Place, cleared: Iterable[Type], appended: Iterable[Type]) -> None:
        change = _Change(place, frozenset(cleared), frozenset(appended))
        if change.cleared or change.appended:
            self.cleared |= change.cleared
            self.appended |= change.appended
            self._changes_before[line].append(change)

    def refuse_stale_records(self, lines: Sequence[str], layout: Layout) -> None:
        for record in self.cleared:
            names = {
                name for name, held in (self.pointers | self.variables).items() if layout.lies_within(held, record)
            }
            for line in lines if names else ():
                if (inner := re.match(r"(%v\d+) = getelementptr .* ptr (%v\d+),", line)) and inner[2] in names:
                    names.add(inner[1])
            if names and (place := self._stale_use(lines, names, record)):
                raise OutsideSubsetError(
                    f"a {record} is still in use after a list of them is cleared here: copy its numbers out first",
                    place,
                )

    def _stale_use(self, lines: Sequence[str], names: set[str], record: Type) -> Place | None:
        """Follows each name from each clearing, until it is given a new value."""
        labels = {line[:-1]: number for number, line in enumerate(lines) if line.endswith(":")}
        for start, changes in self._changes_before.items():
            for place in (change.place for change in changes if record in change.cleared):
                to_visit, seen = [(start, _Fate.LISTED, frozenset(names))], dict[tuple[int, _Fate], frozenset[str]]()
                while to_visit:
                    number, fate, old = to_visit.pop()
                    fate = self._fate_at(number, fate, record)
                    if number >= len(lines) or not (old := old - seen.get((number, fate), frozenset())):
                        continue
                    seen[number, fate] = old | seen.get((number, fate), frozenset())
                    if (old_after := self._after(lines[number], fate, old)) is None:
                        return place
                    to_visit += ((onward, fate, old_after) for onward in _next_lines(lines, number, labels))
        return None

    def _fate_at(self, line: int, fate: _Fate, record: Type) -> _Fate:
        for change in self._changes_before.get(line, ()):
            if record in change.cleared and fate is _Fate.LISTED:
                fate = _Fate.CLEARED
            if record in change.appended and fate is _Fate.CLEARED:
                fate = _Fate.OVERWRITTEN
        return fate

    def _after(self, line: str, fate: _Fate, old: frozenset[str]) -> frozenset[str] | None:
        """The names that hold a cleared record after a line. None if it uses an overwritten one, or returns one."""
        names = re.findall(r"%\w+", line)
        if line.startswith("store ptr"):
            given, used = names[-1], names[:-1]
        else:
            given, used = (names[0], names[1:]) if line.startswith("%") else ("", names)
        if old.isdisjoint(used):
            return old - {given}
        if fate is _Fate.OVERWRITTEN or (line.startswith("store ptr") and given not in self.variables):
            return None
        is_pointer = line.startswith("store ptr") or "= getelementptr" in line or "= load ptr" in line
        return old | {given} if is_pointer else old


def _next_lines(lines: Sequence[str], number: int, labels: dict[str, int]) -> Iterator[int]:
    if lines[number].startswith("br "):
        yield from (labels[label] for label in re.findall(r"label %(\w+)", lines[number]) if label in labels)
    elif not lines[number].startswith("ret "):
        yield number + 1
