"""The pieces in one zone, and who has seen each. This is in the subset.

Onlookers can follow a piece in an ordered stack by its place. In a hand they cannot, so they know only that some piece
of a kind is there.
"""

from playbench.kit.parts.part import EVERYBODY, Host
from playbench.kit.parts.zones.pieces import in_the_open, is_open, kind_of, lot_of
from playbench.kit.state.records import NOTHING, Record, link
from playbench.kit.state.secrets import Public, Tracked


class Stack(Record):
    game: Host = link()
    number: int = link()
    viewers: int = link()
    """Who sees all that lies here."""
    is_hand: bool = link()
    """A hand is kept in the table's order, so its order tells nothing."""
    watchers: int = link()
    """EVERYBODY if the rules ever show it, or else 0. A look can be secret, so nothing public may depend on one."""

    pieces: Tracked[list[int]]
    """The top is last."""
    informed: Public[int]
    """Who may have seen some of them. Who really has can depend on a secret."""

    def position(self, kind: int) -> int:
        """Of the topmost, or NOTHING."""
        for at in range(len(self.pieces) - 1, -1, -1):
            if kind_of(self.pieces[at]) == kind:
                return at
        return NOTHING

    def count(self, kind: int) -> int:
        found = 0
        for piece in self.pieces:
            found += kind_of(piece) == kind
        return found

    def put(self, piece: int, informed: int, is_underneath: bool) -> None:
        """Its viewers have seen the piece."""
        pieces = self.pieces
        self.informed |= informed | self.viewers
        at = len(pieces)
        pieces.append(piece)
        while at > 0 and (kind_of(pieces[at - 1]) > kind_of(piece) if self.is_hand else is_underneath):
            pieces[at] = pieces[at - 1]
            at -= 1
        pieces[at] = piece

    def take(self, at: int, witnesses: int) -> int:
        """The witnesses, among whom are its own viewers, see the piece go."""
        pieces = self.pieces
        if self.is_hand and not self.game.trail.is_off:
            at = self._single_out(at, witnesses)
        piece = self._seen_by(pieces.pop() if at == len(pieces) - 1 else pieces.pop(at), witnesses)
        if not pieces:
            self.informed = 0
        return piece

    def _single_out(self, at: int, witnesses: int) -> int:
        if witnesses != EVERYBODY and len(self.pieces) > 1:
            self.blur(witnesses)
        return self.show(at, witnesses)

    def show(self, at: int, witnesses: int) -> int:
        """Gives the position of the piece that was shown, which in a hand may be another of its kind."""
        pieces, piece = self.pieces, self.pieces[at]
        if self.is_hand:
            first = end = at
            while first > 0 and kind_of(pieces[first - 1]) == kind_of(piece):
                first -= 1
            while end < len(pieces) and kind_of(pieces[end]) == kind_of(piece):
                if is_open(pieces[end]):
                    return end
                end += 1
            for other in range(first, at):
                if is_open(pieces[other]):
                    return other
            self.unite()
            # Whoever knew of such a card must suppose that this is it.
            unaware = witnesses & ~piece
            for other in range(first, end):
                aware = pieces[other] & unaware
                pieces[other] ^= aware
                unaware ^= aware
        pieces[at] = self._seen_by(pieces[at], witnesses)
        return at

    def show_all(self, witnesses: int, count: int) -> None:
        """The top ones."""
        if self.is_hand:
            self.unite()
        for at in range(max(0, len(self.pieces) - count), len(self.pieces)):
            self.pieces[at] = self._seen_by(self.pieces[at], witnesses)

    def _seen_by(self, piece: int, witnesses: int) -> int:
        return piece | witnesses if is_open(piece) or witnesses != EVERYBODY else self._turned_up(piece)

    def _turned_up(self, piece: int) -> int:
        if not self.game.trail.is_off:
            self.game.trail.turn_up(lot_of(piece))
        return in_the_open(kind_of(piece))

    def blur(self, witnesses: int) -> None:
        """All but the witnesses lose track of which piece is which."""
        if not self.game.trail.is_off and ((self.informed | self.watchers) & ~witnesses or self._has_many_lots()):
            self.game.trail.mix(self.pieces, witnesses)
            self.informed &= witnesses

    def unite(self) -> None:
        """So that a card from a hand does not show which draw it came from."""
        if not self.game.trail.is_off and self._has_many_lots():
            self.game.trail.mix(self.pieces, EVERYBODY)

    def settle(self) -> None:
        """After pieces arrive. A look would unite a hand, so one that may be looked at is kept united."""
        if self.is_hand and self.watchers:
            self.unite()

    def _has_many_lots(self) -> bool:
        lot = NOTHING
        for piece in self.pieces:
            if not is_open(piece):
                if lot != NOTHING and lot != lot_of(piece):
                    return True
                lot = lot_of(piece)
        return False

    def shuffle(self) -> None:
        if len(self.pieces) > 1 and not self.is_hand:
            if self.viewers != EVERYBODY:
                self.blur(self.viewers)
            self.game.shuffler.shuffle(self.pieces)

    def empty(self) -> None:
        """Once its pieces have all been put elsewhere."""
        self.pieces.clear()
        self.informed = 0

    def put_all(self, other: "Stack") -> None:
        """On top, in their order."""
        pieces, viewers = self.pieces, self.viewers
        for piece in other.pieces:
            pieces.append(self._seen_by(piece, viewers))
        self.informed |= other.informed | other.watchers | viewers

    def stir(self) -> None:
        """As good as a shuffle, for whoever then takes the top piece."""
        if len(self.pieces) > 1:
            self.blur(self.viewers)
            pieces, at = self.pieces, self.game.shuffler.below(len(self.pieces))
            pieces[at], pieces[-1] = pieces[-1], pieces[at]
