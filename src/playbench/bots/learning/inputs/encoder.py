"""Turns the numbers of a view or a move into a network's inputs. This is in the subset.

An input is a key, which says what was noticed, and an amount. `source/` writes the methods that know the game.
"""

from typing import Final

from playbench.bots.learning.inputs.event_memory import EventMemory, Heard
from playbench.bots.learning.inputs.glossary import NUMBER, PIECE, SEAT, Glossary
from playbench.compiler.runtime.vectors import Term
from playbench.engine.state.runnable import Runnable
from playbench.kit.maths import log, mix
from playbench.kit.messages import Move
from playbench.kit.parts.zones.pieces import MOST_LOTS
from playbench.kit.parts.zones.zone import MOST_IN_A_ZONE
from playbench.kit.state.records import NOTHING, Record, filled, link, up_to
from playbench.kit.state.secrets import HIDDEN

MOST_COUNTED: Final = 1024
"""Different values in a pile. Larger ones are counted together with smaller."""
MOST_TOTALS: Final = 512
_MOST_MENTIONS: Final = 1024
FEW_ROWS: Final = 12
"""So few are quickly learnt by name, and their cells would add nothing."""
_SMALL: Final = 256
_SIZES: Final = tuple(1.7 * log(1.0 + number / 4) for number in range(_SMALL))
"""Nearly in proportion for a few cards or coins, and logarithmic for many."""
_BANDS: Final = tuple(number if number < 24 else 24 + int(10 * log(number / 24)) for number in range(_SMALL))
_FIRST, _LAST, _LENGTH, _AGE, _PLENTY, _AS_SEAT = range(-9999, -9993)


class Argument(Record):
    sort: int
    value: int


class Mention(Record):
    key: int
    sort: int
    value: int
    earlier: int
    """The one before it of the same value, or NOTHING."""


class Encoder(Record):
    glossary: Glossary = link()
    inputs: list[Term] = link()
    """Each holds its key, until the network has looked up its row."""
    seat: int
    seats: int
    is_brief: bool
    """Of a long list it reads only the totals, and the places that a move names."""
    spaces: int
    """On the boards of the view that was last read."""
    counts: list[int] = filled(MOST_COUNTED, 0)
    mentions: list[Mention] = up_to(_MOST_MENTIONS)
    last_mention: list[int] = filled(MOST_COUNTED, NOTHING)
    arguments: list[Argument] = up_to(64)
    """Of the move that was last read."""
    owners: list[int] = up_to(MOST_LOTS)
    kinds: list[int] = up_to(4 * MOST_IN_A_ZONE)
    """Both are scratch space for zones."""

    def begin(self, seat: int, seats: int, is_brief: bool) -> None:
        """Before reading a view."""
        self.seat, self.seats, self.is_brief, self.spaces = seat, seats, is_brief, 0
        for mention in self.mentions:
            self.last_mention[mention.value] = NOTHING
        self.mentions.clear()

    def read_view(self, view: Runnable) -> None:
        raise NotImplementedError

    def read_move(self, view: Runnable, move: Move) -> int:
        """Gives the key of the move's kind."""
        raise NotImplementedError

    def read_changes(self, view: Runnable, after: Runnable) -> None:
        """What a move does to any board."""
        raise NotImplementedError

    def add_up(self, view: Runnable, totals: list[int]) -> None:
        """Sum each field that the seat can see, for itself and for the rest."""
        raise NotImplementedError

    def is_previewed(self, move: Move) -> bool:
        """Whether it is tried in a re-deal, to see what it changes."""
        raise NotImplementedError

    def has_previews(self) -> bool:
        raise NotImplementedError

    def note(self, key: int, amount: float) -> None:
        self.inputs.append(Term(row=key, factor=amount))

    def flag(self, key: int, value: int) -> None:
        if value != HIDDEN:
            self.note(mix(key, value), 1.0)

    def relative(self, seat: int) -> int:
        """Counted from the viewer, so that what is learnt in one seat serves in all."""
        if not 0 <= seat < self.seats:
            return seat
        return seat - self.seat + (self.seats if seat < self.seat else 0)

    def number(self, key: int, value: int) -> None:
        """Both how much it is and just what it is."""
        if value == 0 or value == HIDDEN:
            return
        size, extra = value if value > 0 else ~value + 1, 0
        while size >= _SMALL:
            size, extra = size >> 1, extra + 1
        amount = min(2.5, 0.6 * _SIZES[size] if size > 8 else 0.14 * size) + 0.02 * extra
        self.note(key, amount if value > 0 else -amount)
        self.note(mix(key, (_BANDS[size] + 7 * extra) * (1 if value > 0 else -1)), 0.7 if size <= 12 else 0.3)
        if size > 12 and not extra:
            self.note(mix(key, _PLENTY), min(4.0, (size - 12) / 30) * (1 if value > 0 else -1))

    def mark(self, key: int, value: int) -> None:
        """A bare number that stands for something, perhaps a seat, and is NOTHING where there is none."""
        if value != NOTHING:
            self.flag(key, value)
        if 0 <= value < self.seats:
            self.flag(mix(key, _AS_SEAT), self.relative(value))

    def number_or_mark(self, key: int, value: int) -> None:
        self.number(key, value)
        if 0 < value <= self.seats:
            self.flag(mix(key, self.seat), value)

    def compare(self, key: int, amount: int, value: int) -> None:
        if amount != HIDDEN:
            self.flag(key, max(-3, min(3, max(-999_999, amount) - value)))

    def member(self, key: int, bits: int, place: int) -> None:
        """A very large number may be a set of places, with a bit for each."""
        if bits >= 1 << 16 and bits >> place & 1:
            self.note(key, 1.0)

    def row(self, key: int, table: int, value: int) -> None:
        """Which row it is, and what is in its cells."""
        glossary = self.glossary
        self.flag(key, glossary.name(table, value))
        if glossary.size(table) > FEW_ROWS and 0 <= value < glossary.size(table):
            self.cells(key, table, value, 1.0)

    def cells(self, key: int, table: int, value: int, weight: float) -> None:
        glossary = self.glossary
        row = glossary.rows[glossary.first_rows[table] + value]
        for cell in range(row.first_cell, row.end_cell):
            self.note(mix(key, glossary.cells[cell].key), weight * glossary.cells[cell].amount)

    def pile(self, key: int, sort: int, table: int, items: list[int]) -> None:
        """How many there are of each value. `table` is NOTHING if they have no names."""
        self.number(mix(key, _LENGTH), len(items))
        for value in items:
            self.counts[value & (MOST_COUNTED - 1)] += value != HIDDEN
        for value in items:
            count = self.counts[value & (MOST_COUNTED - 1)]
            if count and value != HIDDEN:
                self.counts[value & (MOST_COUNTED - 1)] = 0
                kind = mix(key, value if table == NOTHING else self.glossary.name(table, value))
                self.note(kind, 0.3 + _SIZES[min(count, _SMALL - 1)])
                if sort != NOTHING:
                    self.mention(mix(key, min(count, 8)), sort, value)
                if count > 1:
                    self.note(mix(kind, count), 0.7)

    def ends(self, key: int, table: int, items: list[int]) -> None:
        """The card that was led, and the one on top."""
        if len(items) > 0 and self.glossary.size(table) > FEW_ROWS:
            self.row(mix(key, _FIRST), table, items[0])
            self.row(mix(key, _LAST), table, items[-1])
        elif len(items) > 0:
            self.flag(mix(key, _LAST), self.glossary.name(table, items[-1]))

    def mention(self, key: int, sort: int, value: int) -> None:
        """Note something about a value, for any move that names it."""
        if 0 <= value < MOST_COUNTED and len(self.mentions) < _MOST_MENTIONS:
            self.mentions.append(Mention(key=key, sort=sort, value=value, earlier=self.last_mention[value]))
            self.last_mention[value] = len(self.mentions) - 1

    def argument(self, key: int, sort: int, value: int) -> None:
        """Of the move that is being read."""
        self.arguments.append(Argument(sort=sort, value=value))
        at = self.last_mention[value] if value < MOST_COUNTED else NOTHING
        while at != NOTHING:
            if self.mentions[at].sort == sort or (self.mentions[at].sort == PIECE and sort != SEAT):
                self.note(mix(key, self.mentions[at].key), 1.0)
            at = self.mentions[at].earlier

    def recall(self, event_memory: EventMemory) -> None:
        for heard in event_memory.events:
            kind = self.glossary.events[heard.kind]
            key = self._key_for(kind.key, heard, event_memory)
            if len(kind.sorts) == (kind.seat_at != NOTHING):
                self.flag(key, _AGE)
            for at, sort in enumerate(kind.sorts):
                value = self.relative(heard.arguments[at]) if sort == SEAT else heard.arguments[at]
                if sort != NUMBER and not heard.is_secret:
                    self.mention(mix(key, at), sort, heard.arguments[at])
                if at != kind.seat_at:
                    self.flag(mix(key, at), max(-32, min(32, value)) if sort == NUMBER else value)

    def recall_about_move(self, move_key: int, event_memory: EventMemory) -> None:
        """Which secrets named what the move names, as when it accuses the very seat of the very card that was seen."""
        for heard in event_memory.events:
            if not heard.is_secret:
                continue
            kind, shared = self.glossary.events[heard.kind], 0
            for at, sort in enumerate(kind.sorts):
                for position, argument in enumerate(self.arguments):
                    if argument.value == heard.arguments[at] and (
                        argument.sort == sort or NUMBER in (argument.sort, sort)
                    ):
                        shared = mix(shared, 64 * at + position)
            if shared:
                key = mix(mix(move_key, shared), kind.key)
                self.note(key, 1.0)
                self.note(self._key_for(key, heard, event_memory), 1.0)

    def _key_for(self, key: int, heard: Heard, event_memory: EventMemory) -> int:
        return mix(mix(key, 2 * event_memory.age(heard) + heard.is_secret), self.relative(heard.seat))
