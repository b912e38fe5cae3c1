"""What every zone can do. All but its declaration is in the subset."""

from collections.abc import Iterator
from typing import Any, ClassVar, Final, Generic, Literal, TypeVar

from playbench.kit.names import suggestion
from playbench.kit.parts.part import EVERYBODY, SPECTATOR, Amount, PartOf, Placing
from playbench.kit.parts.player import Player
from playbench.kit.parts.with_state import WithState, row_class_in
from playbench.kit.parts.zones.log_lines import tell_of_moving, tell_of_showing, tell_of_shuffling
from playbench.kit.parts.zones.pieces import UNKNOWN, in_the_open, kind_of
from playbench.kit.parts.zones.stack import Stack
from playbench.kit.state.records import NOBODY, NOTHING, Options, is_subclass, link
from playbench.kit.state.settings import Row, position_of
from playbench.kit.state.values import by_type
from playbench.kit.wording import in_words

T = TypeVar("T", bound=Row)

MOST_IN_A_ZONE: Final = 4096
_UNEXPECTED_LOOK: Final = "call show() by its name, in the game's own files"
SeenBy = Literal["everyone", "owner", "others", "nobody"]


def zone(*, copies: Amount = 0, dealt: Amount = 0, refilled_from: str = "", seen_by: SeenBy | None = None) -> Any:
    """How a zone starts and behaves, as in `deck: Deck[Card] = zone(copies="count")`.

    It starts with `copies` of each row: a number, or the column that gives it. Or it is `dealt` so many, a number or a
    setting's name, from the first `Deck` or `Bag` of its pieces. An empty zone that must give a piece first shuffles in
    the one that it is `refilled_from`. A `Pile` may be `seen_by` only its "owner", or only the "others".
    """
    return Options("zone", {"copies": copies, "dealt": dealt, "refilled_from": refilled_from, "seen_by": seen_by})


class Zone(PartOf, Generic[T]):
    """Pieces from a table, each of which reads as its row. Use `len`, `in`, `for` and `[]`, from the bottom up.

    A piece may also be given by its name. Moving one tells each seat what it may know, in views and in the log.
    """

    item_class: ClassVar[Any]
    usual_sight: ClassVar[SeenBy] = "everyone"

    rows: tuple[T, ...] = link()
    """Its whole table."""
    name: str = link()
    noun: str = link()
    owner: int = link()
    refill: int = link()  # the number of the stack that it is refilled from, or NOTHING
    refill_name: str = link()
    stack: Stack

    @classmethod
    def _specialise(cls, item: Any) -> tuple[tuple[type, ...], dict[str, Any]]:
        if not is_subclass(item, Row):
            reason = (
                "a piece with state can only lie in a Pile" if is_subclass(item, WithState) else "write its Row class"
            )
            raise TypeError(f"{cls.__name__}[{getattr(item, '__name__', item)}] holds no rows of a table: {reason}")
        return (), {"rows": tuple[item, ...]}

    def _attach(self, placing: Placing) -> None:
        row_class, options = row_class_in(self.item_class), placing.options
        self.rows, self.name, self.owner, self.refill = placing.rows(row_class), placing.name, placing.owner, NOTHING
        self.noun = in_words(row_class.__name__).removesuffix(" row")
        self.stack.viewers, self.stack.is_hand = self._viewers(placing), self.usual_sight == "owner"
        self.refill_name = in_words(options.get("refilled_from", ""))
        if source := options.get("refilled_from"):
            if self.stack.is_hand or self._has_state():
                raise TypeError(f"{placing.label} cannot be refilled: only a Deck, a Bag or a Pile of plain rows can")
            self.refill = self._other_zone(placing, source).stack.number
        copies = options.get("copies", 0)
        for row in self.rows:
            count = copies if isinstance(copies, int) else getattr(row, placing.column(row_class, copies))
            for _ in range(min(count, MOST_IN_A_ZONE + 1)):
                self._receive(in_the_open(position_of(row)), EVERYBODY, False, None)

    def _viewers(self, placing: Placing) -> int:
        sight = placing.options.get("seen_by") or self.usual_sight
        if sight != self.usual_sight and (self.usual_sight != "everyone" or hasattr(self.item_class, "row_class")):
            raise TypeError(f"{placing.label} cannot have seen_by: only a Pile of plain rows can")
        if sight in ("owner", "others") and placing.owner == NOBODY:
            raise TypeError(f"{placing.label} belongs to no seat: declare it in your Player class")
        own = 1 << max(0, placing.owner)
        viewers = {"everyone": EVERYBODY, "owner": own, "others": (SPECTATOR - 1) ^ own, "nobody": 0}
        if sight not in viewers:
            raise TypeError(f"{placing.label} cannot be seen by {sight!r}. {suggestion(sight, viewers)}")
        return viewers[sight]

    def _other_zone(self, placing: Placing, name: str) -> "Zone[Any]":
        near = {**vars(placing.game), **vars(placing.holder)}
        alike = {key: one for key, one in near.items() if getattr(one, "item_class", None) is self.item_class}
        alike = {key: one for key, one in alike.items() if one is not self and not hasattr(one, "stock")}
        if name not in alike:
            raise TypeError(f"{placing.label} cannot be refilled from {name!r}. {suggestion(name, alike)}")
        found: Zone[Any] = alike[name]
        return found

    def _plain(self) -> Any:
        return [None if piece is None else piece.name for piece in self.known()]

    def __len__(self) -> int:
        return len(self.stack.pieces)

    def __getitem__(self, position: int) -> T:
        return self._row_of(self.stack.pieces[position])

    def __iter__(self) -> Iterator[T]:
        """Over what it held at the start, so pieces may be moved meanwhile."""
        for piece in self.stack.pieces.copy():
            yield self._row_of(piece)

    def _as_they_lie(self) -> Iterator[T]:
        for piece in self.stack.pieces:
            yield self._row_of(piece)

    def _row_of(self, piece: int) -> T:
        assert kind_of(piece) != UNKNOWN, "this piece is hidden from the seat whose view this is: use known()"
        return self.rows[kind_of(piece)]

    def __contains__(self, piece: T | str) -> bool:
        return self.count(piece) > 0

    @property
    def top(self) -> T:
        """The piece that was put here last. Of a hand, the one that comes last in its table."""
        assert len(self) > 0, "this zone is empty, so it has no top: test it with `if` first"
        return self[len(self) - 1]

    def count(self, piece: T | str) -> int:
        """How many of that row it holds."""
        return self.stack.count(self._kind(piece))

    def kinds(self) -> Iterator[T]:
        """Each different piece once."""
        pieces, met = self.stack.pieces, 0
        for at, piece in enumerate(pieces):
            kind = kind_of(piece)
            if kind < 62 and not met >> kind & 1:
                met |= 1 << kind
            elif kind < 62 or any(kind_of(pieces[earlier]) == kind for earlier in range(at)):
                continue
            yield self[at]

    def known(self) -> list[T | None]:
        """For art and bots: its pieces in a view, with None for each that the seat has not seen."""
        return [None if kind_of(piece) == UNKNOWN else self[at] for at, piece in enumerate(self.stack.pieces)]

    def move(self, piece: T | str, to: "Zone[Any]", *, bottom: bool = False) -> None:
        """Move one piece, from anywhere in this zone, to the top or the bottom of another."""
        at = self._find(piece)
        self.stack.game.trail.has_secret_choice |= self.stack.viewers | to.stack.viewers != EVERYBODY
        self._send(at, to, bottom)
        to.stack.settle()

    def move_at(self, position: int, to: "Zone[Any]", *, bottom: bool = False) -> None:
        """Move the piece at a position, counted from 0 at the bottom."""
        assert -len(self) <= position < len(self), "the zone has no piece at that position"
        self._send(position % len(self), to, bottom)
        to.stack.settle()

    def move_all(self, to: "Zone[Any]", *, bottom: bool = False) -> None:
        """Move every piece, keeping their order."""
        is_whole = self.stack.is_hand and (to.stack.is_hand or to.stack.viewers == EVERYBODY)
        if is_whole:
            self.stack.show_all(to.stack.viewers, len(self))
        if (is_whole or self.stack.viewers == EVERYBODY) and not (bottom or self._has_state()):
            self._pour(to)
        else:
            for left in range(len(self), 0, -1):
                self._send(left - 1 if bottom else 0, to, bottom)
        to.stack.settle()

    def move_random(self, to: "Zone[Any]") -> None:
        """Move a piece that is picked blind, if there is one."""
        if len(self) > 0:
            self.move_at(self.stack.game.shuffler.below(len(self)), to)

    def deal(self, to: "Zone[Any]", count: int = 1, *, bottom: bool = False) -> int:
        """Move pieces from the top, and say how many: fewer if they run out."""
        dealt = 0
        while dealt < count and self._is_ready():
            self._send(len(self) - 1, to, bottom)
            dealt += 1
        to.stack.settle()
        return dealt

    def top_up(self, to: "Zone[Any]", size: int) -> None:
        """Deal until the other zone, such as a market or a hand, holds `size`."""
        self.deal(to, size - len(to))

    def swap(self, other: "Zone[Any]") -> None:
        """Exchange all pieces with another zone."""
        pass_on([self, other])

    def shuffle(self) -> None:
        """Those who cannot see it forget where each piece lies, but not that it is here."""
        assert not self._has_state(), "pieces with state cannot be shuffled: move them to a Deck"
        self.stack.shuffle()
        tell_of_shuffling(self, False)

    def show(self, to: Player | None = None, *, top: int = MOST_IN_A_ZONE) -> None:
        """Let everyone look at it, or at its `top` few. Or let one player, unnoticed by all but its owner."""
        assert self.stack.watchers, _UNEXPECTED_LOOK
        seat = NOBODY if to is None else to.seat
        self.stack.show_all(EVERYBODY if seat == NOBODY else 1 << seat, top)
        tell_of_showing(self, max(0, len(self) - top), len(self), seat)

    def show_one(self, piece: T | str | int, to: Player | None = None) -> None:
        """The same for one piece, or for the one at a position."""
        assert self.stack.watchers, _UNEXPECTED_LOOK
        seat = NOBODY if to is None else to.seat
        self.stack.game.trail.has_secret_choice |= seat != NOBODY
        at = self.stack.show(self._locate(piece), EVERYBODY if seat == NOBODY else 1 << seat)
        tell_of_showing(self, at, at + 1, seat)

    def add(self, piece: T | str, copies: int = 1) -> None:
        """Put new pieces on top, in everyone's sight."""
        kind = self._kind(piece)
        assert kind != NOTHING, "the table has no row of that name"
        for _ in range(copies):
            self._receive(in_the_open(kind), EVERYBODY, False, None)
            tell_of_moving(None, self, in_the_open(kind))

    def remove(self, piece: T | str) -> None:
        """Show a piece to everyone, and put it out of the game."""
        self._remove_at(self._find(piece))

    def take(self) -> T:
        """Show the top piece to everyone, put it out of all zones, and return it: to lay a tile, say."""
        is_ready = self._is_ready()
        assert is_ready, "this zone is empty, so nothing can be taken: test it with `if` first"
        piece = self[len(self) - 1]
        self._remove_at(len(self) - 1)
        return piece

    @by_type
    def _kind(self, piece: Any) -> int:
        if isinstance(piece, str):
            for kind, row in enumerate(self.rows):
                if row.name == piece:
                    return kind
            return NOTHING
        row = piece.row if isinstance(piece, WithState) else piece
        assert isinstance(row, self.item_class), "this zone holds pieces of another table"
        return position_of(row)

    @by_type
    def _locate(self, piece: Any) -> int:
        if isinstance(piece, int):
            assert -len(self) <= piece < len(self), "the zone has no piece at that position"
            return piece % len(self)
        return self._find(piece)

    def _find(self, piece: Any) -> int:
        at = self.stack.position(self._kind(piece))
        assert at != NOTHING, "that piece is not in this zone: test with `in` first"
        return at

    def _is_ready(self) -> bool:
        """To give its top piece."""
        if not self.stack.pieces and self.refill != NOTHING:
            self._reshuffle()
        return len(self) > 0

    def _reshuffle(self) -> None:
        for other in self.stack.game.engine_stacks():
            if other.number == self.refill and other.pieces:
                self.stack.put_all(other)
                other.empty()
                self.stack.shuffle()
                tell_of_shuffling(self, True)

    def _has_state(self) -> bool:
        return False

    def _state_at(self, at: int) -> Any:
        return None

    def _release(self, at: int, witnesses: int) -> int:
        return self.stack.take(at, witnesses)

    def _receive(self, piece: int, informed: int, is_underneath: bool, state: Any) -> None:
        assert len(self.stack.pieces) < MOST_IN_A_ZONE, "a zone can hold 4,096 pieces"
        self.stack.put(piece, informed, is_underneath)

    def _send(self, at: int, to: "Zone[Any]", is_underneath: bool) -> None:
        assert to.noun == self.noun, "these two zones hold pieces of different tables"
        witnesses, state, informed = (
            self.stack.viewers | to.stack.viewers,
            self._state_at(at),
            self.stack.informed | self.stack.watchers,
        )
        piece = self._release(at, witnesses)
        to._receive(piece, informed | witnesses, is_underneath, state)
        tell_of_moving(self, to, piece)

    def _pour(self, to: "Zone[Any]") -> None:
        """All at once, so that nobody loses track of any."""
        assert to.noun == self.noun, "these two zones hold pieces of different tables"
        if to.stack is self.stack:
            return
        is_plain = not (to.stack.is_hand or to._has_state())
        if is_plain:
            to.stack.put_all(self.stack)
            assert len(to.stack.pieces) <= MOST_IN_A_ZONE, "a zone can hold 4,096 pieces"
        for piece in self.stack.pieces:
            if not is_plain:
                to._receive(piece, self.stack.informed | self.stack.watchers, False, None)
            tell_of_moving(self, to, piece)
        self.stack.empty()

    def _remove_at(self, at: int) -> None:
        piece = self._release(at, EVERYBODY)
        tell_of_moving(self, None, piece)


def pass_on(zones: list[Any]) -> None:
    """Each zone's pieces go to the next in the list, and the last one's to the first, as hands do in a draft."""
    count = len(zones)
    for at, source in enumerate(zones):
        assert not source._has_state(), "pieces with state cannot be passed on: use move_all"
        assert source.stack.is_hand == zones[0].stack.is_hand, "a Hand can be swapped only with a Hand"
        source.stack.show_all(zones[(at + 1) % count].stack.viewers, len(source))
    passed = [(source.stack.pieces[:], source.stack.informed | source.stack.watchers) for source in zones]
    for source in zones:
        source.stack.empty()
    for at, (pieces, informed) in enumerate(passed):
        target = zones[(at + 1) % count]
        assert target.noun == zones[at].noun, "these two zones hold pieces of different tables"
        for piece in pieces:
            target._receive(piece, informed, False, None)
            tell_of_moving(zones[at], target, piece)
