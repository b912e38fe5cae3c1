"""The conditions and the counting in a piece's effects. This is in the subset."""

from typing import Any

from playbench.kit.state.settings import Clause
from playbench.kit.state.values import by_type
from playbench.kit.state.words import Counting


@by_type
def is_a(piece: Any, kind: str) -> bool:
    """Whether a piece has that name, `type` or `suit`, as the `kind` of a `@word` gives it."""
    return kind in getattr(piece, "row", piece)._kinds


def _count(game: Any, me: Any, kind: str) -> int:
    return sum(is_a(piece, kind) for piece in game.counted_pieces(me))


def times_for(game: Any, clause: Clause, me: Any) -> int:
    if clause.needed != "":
        own = _count(game, me, clause.needed)
        if own < max(1, clause.least):
            return 0
        if clause.least == 0 and any(_count(game, rival, clause.needed) > own for rival in game.rivals(me)):
            return 0
    if clause.counting == Counting.ONCE:
        return 1
    if clause.counting == Counting.DIFFERENT:
        return len({piece.name for piece in game.counted_pieces(me) if is_a(piece, clause.counted[0])})
    return min(_count(game, me, kind) for kind in clause.counted) // clause.per
