"""Writes the function, in the subset, that puts a view into its places."""

from collections import deque
from collections.abc import Callable, Iterator
from typing import Any, Final

from playbench.adapters.encoding.shapes import PIECES, Shape
from playbench.engine.state.source_writing import define, nest
from playbench.kit.parts.zones.pieces import UNKNOWN, kind_of
from playbench.kit.state.records import NOTHING, Record, has_marks
from playbench.kit.state.secrets import HIDDEN
from playbench.kit.state.values import UNSEEN_TEXT, Unseen, by_type, is_frozen, is_whole_value, number_of, stir

UNSEEN: Final = -2
"""In a vector, in place of what is hidden. -1 is taken, by NOTHING, NOBODY and None."""
UNHEARD_OF: Final = -3
"""In place of a name that the trial never met."""

Writer = Callable[[Any, list[float], int], None]
"""It takes a view, a list of zeros, and where to start in that."""


@by_type
def as_number(value: Any, words: dict[int, int]) -> float:
    if isinstance(value, float):
        return value
    if isinstance(value, int):
        return float(UNSEEN if value == HIDDEN else value)
    return float(words.get(number_of(value), UNHEARD_OF) if is_whole_value(value) else UNHEARD_OF)


def row_of(piece: int) -> float:
    return float(UNSEEN if kind_of(piece) == UNKNOWN else kind_of(piece) + 1)


def writer_for(shape: Shape, words: dict[int, str], title: str) -> Writer:
    numbers = {word: number for number, word in enumerate(sorted(words, key=lambda one: (words[one], one)), start=1)}
    numbers |= {number_of(None): NOTHING, number_of(Unseen): UNSEEN, number_of(UNSEEN_TEXT): UNSEEN}
    names = {"WORDS": numbers, "as_number": as_number, "row_of": row_of, "stir": stir, "deque": deque}
    body = list(_Source(names).lines(shape, "view", "start", 0))
    writer: Writer = define({"write(view, out, start)": body}, f"observation of {title}", names)["write"]
    return writer


class _Source:
    def __init__(self, names: dict[str, Any]) -> None:
        self._names = names

    def _name(self, kind: str, meaning: object = None) -> str:
        self._names[name := f"{kind}{len(self._names)}"] = meaning
        return name

    def lines(self, shape: Shape, value: str, start: str, offset: int) -> Iterator[str]:
        """What lies beyond its room is left out, though the length is right."""
        head, at = f"out[{start} + {offset}]", offset + shape.has_head
        cases: list[tuple[str, list[str]]] = []
        if shape.item:
            index, item, width = self._name("index"), self._name("item"), shape.item.width
            inner = self.lines(shape.item, item, f"{start} + {index} * {width}", at)
            loop = nest([f"for {index}, {item} in enumerate({value}):", f"if {index} < {shape.room}:"], *inner, "pass")
            cases.append(("list | tuple | set | frozenset | deque", [f"{head} = float(len({value}))", *loop]))
            at += shape.room * width
        if shape.entry:
            loop = self._entries(shape, shape.entry, value, start, at) if shape.keys else []
            cases.append(("dict", [f"{head} = float(len({value}))", *loop]))
            at += len(shape.keys) * shape.entry.width
        classes = {}
        for number, (owner, parts) in enumerate(shape.parts.items(), start=1):
            body = classes[owner] = [f"{head} = {number}.0"] * shape.has_head
            for attribute, part in parts.items():
                body += self._part(owner, attribute, part, value, start, at)
                at += part.width
        # A class comes before its bases, of which tuple may be one.
        cases[:0] = [(self._name("Class", one), classes[one]) for one in sorted(classes, key=lambda c: -len(c.__mro__))]
        for number, (kinds, body) in enumerate(cases):
            yield from nest([f"{'elif' if number else 'if'} isinstance({value}, {kinds}):"], *body, "pass")
        if shape.has_head:
            yield from nest(["else:"] * bool(cases), f"{head} = as_number({value}, WORDS)")

    def _entries(self, shape: Shape, held: Shape, value: str, start: str, at: int) -> list[str]:
        places = self._name("PLACES", {digest: place for place, digest in enumerate(shape.keys)})
        key, entry, place = map(self._name, ("key", "entry", "place"))
        inner = nest([f"if {place} >= 0:"], *self.lines(held, entry, f"{start} + {place} * {held.width}", at), "pass")
        return nest([f"for {key}, {entry} in {value}.items():"], f"{place} = {places}.get(stir(0, {key}), -1)", *inner)

    def _part(self, owner: type, attribute: str, shape: Shape, holder: str, start: str, at: int) -> list[str]:
        path, part = f"{holder}.{attribute}", self._name("part")
        if attribute == PIECES:
            loop = f"for {part} in range(min(len({path}), {shape.room})):"
            row = f"out[{start} + {at + 1} + {part}] = row_of({path}[{part}])"
            return [f"out[{start} + {at}] = float(len({path}))", *nest([loop], row)]
        is_certain = issubclass(owner, Record) or has_marks(owner) or is_frozen(owner)
        guard = [] if is_certain else [f"if hasattr({holder}, {attribute!r}):"]
        return nest(guard, f"{part} = {path}", *self.lines(shape, part, start, at))
