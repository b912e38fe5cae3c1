"""Fixed places for the views and the moves of a game that declares no rooms or ranges, from random games."""

from collections.abc import Collection
from random import Random
from typing import Final

from playbench.adapters.encoding.shapes import Shape
from playbench.engine.play.match import Match
from playbench.engine.version import Version
from playbench.kit.messages import Move
from playbench.kit.state.sorted_sets import set_order

_GAMES: Final = 60
_MOVES: Final = 3000
_MOST_ACTIONS: Final = 8192


class Trial:
    def __init__(self, version: Version, unnumbered: Collection[type[Move]]) -> None:
        self.shape, self.words, self.most_legal = Shape(), dict[int, str](), 0
        moves: set[Move] = set()
        left = _MOVES
        for seed in range(_GAMES):
            match, random = Match(version, seed), Random(seed)
            self.shape.make_room_for(match.state, self.words)
            while (left := left - 1) > 0 and (waiting := match.waiting()):
                moves.update(legal := match.legal_moves(waiting[0]))
                self.most_legal = max(self.most_legal, len(legal))
                match.apply(waiting[0], random.choice(legal))
                self.shape.make_room_for(match.state, self.words)
        kinds, met = version.game.numbering.kinds, (move for move in moves if type(move) in unnumbered)
        self.moves = sorted(met, key=lambda one: (kinds.index(type(one)), set_order(tuple(vars(one).values()))))
        del self.moves[_MOST_ACTIONS:]
