"""The kinds of zone. All but their declarations is in the subset."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from playbench.kit.parts.part import Placing
from playbench.kit.parts.with_state import WithState
from playbench.kit.parts.zones.pieces import in_the_open, kind_of
from playbench.kit.parts.zones.zone import T, Zone
from playbench.kit.state.records import NOTHING, is_subclass
from playbench.kit.state.secrets import Public
from playbench.kit.state.values import by_type


class Deck(Zone[T]):
    """A face-down `Zone`, which is shuffled at the start. Moving a named piece out of it shuffles it too."""

    usual_sight = "nobody"

    def _find(self, piece: Any) -> int:
        self.shuffle()  # first, so that the piece's place shows nothing
        return super()._find(piece)


class Bag(Deck[T]):
    """A face-down `Zone` with no order: each piece that is dealt is drawn at random."""

    def _is_ready(self) -> bool:
        if not super()._is_ready():
            return False
        self.stack.stir()
        return True


class Hand(Zone[T]):
    """A `Zone` that only its player sees. It is kept in the table's order."""

    usual_sight = "owner"


class _WithStates:
    """What a pile of pieces with state does differently."""

    if TYPE_CHECKING:
        item_class: Any
        rows: Any
        stack: Any
        states: list[Any]

    def _plain(self) -> Any:
        return list(self.states)

    def __getitem__(self, position: int) -> Any:
        return self.states[position]

    def __iter__(self) -> Iterator[Any]:
        yield from self.states.copy()

    def _as_they_lie(self) -> Iterator[Any]:
        yield from self.states

    @by_type
    def __contains__(self, piece: Any) -> bool:
        if isinstance(piece, WithState):
            return any(one is piece for one in self.states)
        return bool(self.stack.count(self._kind(piece)) > 0)

    def kinds(self) -> Iterator[Any]:
        yield from self.states

    @by_type
    def _kind(self, piece: Any) -> int:
        name = piece if isinstance(piece, str) else piece.name
        for kind, row in enumerate(self.rows):
            if row.name == name:
                return kind
        return NOTHING

    @by_type
    def _find(self, piece: Any) -> int:
        for at, one in enumerate(self.states):
            if one is piece if isinstance(piece, WithState) else one.kind == self._kind(piece):
                return at
        raise AssertionError("that piece is not in this zone: test with `in` first")

    def _has_state(self) -> bool:
        return True

    def _state_at(self, at: int) -> Any:
        return self.states[at]

    def _release(self, at: int, witnesses: int) -> int:
        self.states.pop(at)
        return int(self.stack.take(at, witnesses))

    @by_type
    def _receive(self, piece: int, informed: int, is_underneath: bool, state: Any) -> None:
        kept = state if isinstance(state, self.item_class) else self._fresh(kind_of(piece))
        self.stack.put(piece, informed, is_underneath)
        self.states.insert(0 if is_underneath else len(self.states), kept)

    def _fresh(self, kind: int) -> Any:
        taken = [
            one.serial
            for one in self.stack.game.engine_pieces_in_play()
            if isinstance(one, self.item_class) and one.kind == kind
        ]
        serial = 0
        while serial in taken:
            serial += 1
        return self.item_class(row=self.rows[kind], kind=kind, serial=serial)


class Pile(Zone[T]):
    """A face-up `Zone` in order: discards, a market, a trick, or a tableau, whose pieces may be `with_state`."""

    @classmethod
    def _specialise(cls, item: Any) -> tuple[tuple[type, ...], dict[str, Any]]:
        if is_subclass(item, WithState):
            return (_WithStates,), {"rows": tuple[item.row_class, ...], "states": list[item]}
        return super()._specialise(item)


class Supply(Zone[T]):
    """A face-up `Zone` with a heap for each row, such as the cards for sale. It has no order, and no top."""

    stock: Public[list[int]]

    def _attach(self, placing: Placing) -> None:
        self.stock += [0] * len(placing.rows(self.item_class))
        super()._attach(placing)

    def _plain(self) -> Any:
        return {row.name: left for row, left in zip(self.rows, self.stock, strict=True)}

    def __len__(self) -> int:
        return sum(self.stock)

    def __getitem__(self, position: int) -> T:
        return list(self)[position]

    def __iter__(self) -> Iterator[T]:
        for kind, left in enumerate(self.stock[:]):
            for _ in range(left):
                yield self.rows[kind]

    def _as_they_lie(self) -> Iterator[T]:
        yield from self

    def count(self, piece: T | str) -> int:
        kind = self._kind(piece)
        return 0 if kind == NOTHING else self.stock[kind]

    def kinds(self) -> Iterator[T]:
        for kind, left in enumerate(self.stock):
            if left > 0:
                yield self.rows[kind]

    def known(self) -> list[T | None]:
        return list(self)

    @property
    def empty_heaps(self) -> int:
        """How many rows it has none of."""
        return self.stock.count(0)

    def _find(self, piece: Any) -> int:
        assert piece in self, "the supply has none of that piece: test with `in` first"
        return self._kind(piece)

    def _is_ready(self) -> bool:
        raise AssertionError("a Supply has no top: use move(piece, to)")

    def move_at(self, position: int, to: Zone[Any], *, bottom: bool = False) -> None:
        self.move(self[position], to, bottom=bottom)

    def move_all(self, to: Zone[Any], *, bottom: bool = False) -> None:
        for piece in self:
            self.move(piece, to, bottom=bottom)

    def _has_state(self) -> bool:
        return True

    def _release(self, at: int, witnesses: int) -> int:
        self.stock[at] -= 1
        return in_the_open(at)

    def _receive(self, piece: int, informed: int, is_underneath: bool, state: Any) -> None:
        self.stock[kind_of(piece)] += 1
