"""How face-down pieces have passed from lot to lot. This is in the subset.

Everyone sees how many pieces go where, so the trail's shape is public, and it never depends on what a piece is. With
the kinds that a seat has seen, it says exactly where the others could be.
"""

from typing import Final

from playbench.kit.parts.part import EVERYBODY, Host, Part
from playbench.kit.parts.zones.pieces import MOST_LOTS, is_open, kind_of, lot_of, next_lot_of, packed
from playbench.kit.state.records import NOTHING, link
from playbench.kit.state.secrets import Public, Tracked

MOST_MIXES: Final = 48
MOST_CROSSINGS: Final = 512
"""Beyond these, the oldest mix that still matters is forgotten."""
_UNUSED: Final = -1


class Trail(Part):
    game: Host = link()
    has_secret_choice: bool = link()
    """Whether the move that is under way has picked a piece out where some could not see it."""

    is_off: Public[bool]
    """While a bot plays an imagined game out, and no seat will be given a view of it."""
    sizes: Public[list[int]]
    """How many pieces of each lot are in zones."""
    crossings: Tracked[list[int]]
    """Each face-down piece that was mixed into a new lot, as it then was. The oldest come first."""
    unseen: Public[list[int]]
    """Only in a view: what each lot must hold, or must have been sent, beyond what the seat has seen."""

    def mix(self, pieces: list[int], witnesses: int) -> None:
        """Put them in a new lot. Only the witnesses still know which is which."""
        if self.crossings:
            self._make_room(len(pieces))
        lot, sizes, size, has_emptied = self._new_lot(), self.sizes, 0, False
        for at, piece in enumerate(pieces):
            if not is_open(piece):
                self.crossings.append(packed(kind_of(piece), lot_of(piece), lot, piece & EVERYBODY))
                sizes[lot_of(piece)] -= 1
                has_emptied |= sizes[lot_of(piece)] == 0
            if not is_open(piece) or witnesses != EVERYBODY:
                pieces[at] = packed(kind_of(piece), lot, 0, piece & witnesses)
                size += 1
        sizes[lot] = size
        for other in range(len(sizes) if has_emptied else 0):
            if sizes[other] == 0:
                self._drop_dead_ends(other)

    def turn_up(self, lot: int) -> None:
        """Everybody sees one of its pieces."""
        self.sizes[lot] -= 1
        if self.sizes[lot] == 0:
            self._drop_dead_ends(lot)

    def _new_lot(self) -> int:
        for lot, size in enumerate(self.sizes):
            if size == _UNUSED:
                self.sizes[lot] = 0
                return lot
        assert len(self.sizes) < MOST_LOTS, "too many face-down pieces"
        self.sizes.append(0)
        return len(self.sizes) - 1

    def _drop_dead_ends(self, lot: int) -> None:
        """If an empty lot is joined to just one other, all can work out what passed between them."""
        while lot != NOTHING and self.sizes[lot] == 0:
            neighbour = NOTHING
            for crossing in self.crossings:
                if lot_of(crossing) == lot or next_lot_of(crossing) == lot:
                    other = lot_of(crossing) + next_lot_of(crossing) - lot
                    if neighbour != NOTHING and neighbour != other:
                        self._drop_all_if_known()
                        return
                    neighbour = other
            self.sizes[lot] = _UNUSED
            if neighbour != NOTHING:
                self._drop_crossings(lot, lot)
            lot = neighbour

    def _drop_all_if_known(self) -> None:
        if all(size <= 0 for size in self.sizes):
            self.crossings.clear()
            for lot in range(len(self.sizes)):
                self.sizes[lot] = _UNUSED

    def _drop_crossings(self, source: int, target: int) -> None:
        """Those out of one lot, or into the other."""
        kept = 0
        for crossing in self.crossings:
            if lot_of(crossing) != source and next_lot_of(crossing) != target:
                self.crossings[kept] = crossing
                kept += 1
        while len(self.crossings) > kept:
            self.crossings.pop()

    def _make_room(self, pieces: int) -> None:
        mixes, last = 0, NOTHING
        for crossing in self.crossings:
            mixes, last = mixes + (next_lot_of(crossing) != last), next_lot_of(crossing)
        while mixes >= MOST_MIXES or (mixes > 0 and len(self.crossings) + pieces > MOST_CROSSINGS):
            self.forget_oldest()
            mixes -= 1

    def forget_oldest(self) -> None:
        """Make one lot of the oldest mix and all that it drew on."""
        oldest = next_lot_of(self.crossings[0])
        for crossing in self.crossings:
            source = lot_of(crossing)
            if next_lot_of(crossing) == oldest and source != oldest:
                self.sizes[oldest] += self.sizes[source]
                self.sizes[source] = _UNUSED
                _relabel(self.crossings, source, oldest)
                _relabel(self.unseen, source, oldest)
                for stack in self.game.engine_stacks():
                    _relabel(stack.pieces, source, oldest)
        self._drop_crossings(NOTHING, oldest)


def _relabel(pieces: list[int], old: int, new: int) -> None:
    for at, piece in enumerate(pieces):
        if lot_of(piece) == old and not is_open(piece):
            pieces[at] = packed(kind_of(piece), new, next_lot_of(piece), piece & EVERYBODY)
