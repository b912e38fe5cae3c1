"""Fixed places for the views and the moves of a game that declares no rooms or ranges, from random games."""

from collections.abc import Iterator
from random import Random
from typing import Any, Final

from playbench.engine.play.match import Match
from playbench.engine.play.views import snapshot
from playbench.engine.version import Version
from playbench.kit.messages import Move
from playbench.kit.state.sorted_sets import set_order

UNSEEN: Final = -2
"""In a vector, in place of a hidden number. -1 is taken, by NOTHING and NOBODY."""
UNHEARD_OF: Final = -3
"""In place of a name that the trial never met."""

_GAMES: Final = 60
_MOVES: Final = 3000
_MOST: Final = 8192
_STREAMS: Final = ("shuffler", "dice")


def _leaves(value: Any, name: str) -> Iterator[tuple[str, Any]]:
    if isinstance(value, list):
        yield f"len({name})", len(value)
        for at, item in enumerate(value):
            yield from _leaves(item, f"{name}[{at}]")
    elif isinstance(value, dict):
        for key, item in value.items():
            yield from _leaves(item, f"{name}.{key}" if name else key) if name or key not in _STREAMS else ()
    else:
        yield name, value


class Trial:
    def __init__(self, version: Version) -> None:
        places: dict[str, None] = {}
        words: set[str] = set()
        moves: set[Move] = set()
        left = _MOVES
        for seed in range(_GAMES):
            match, random = Match(version, seed), Random(seed)
            while (left := left - 1) > 0 and (waiting := match.waiting()):
                moves.update(legal := match.legal_moves(waiting[0]))
                match.apply(waiting[0], random.choice(legal))
                for name, leaf in _leaves(snapshot(match.state), ""):
                    places[name] = None
                    words.update([leaf] if isinstance(leaf, str) else [])
        kinds = version.game.numbering.open_kinds
        self.places = {name: at for at, name in enumerate(list(places)[:_MOST])}
        self.words = {word: number for number, word in enumerate(sorted(words), start=1)}
        met = (move for move in moves if type(move) in kinds)
        self.moves = sorted(met, key=lambda one: (kinds[type(one)], set_order(tuple(vars(one).values()))))[:_MOST]

    def numbers_in(self, view: object) -> list[float]:
        """A place that the trial never reached is left out, though its list's length is right."""
        numbers = [0.0] * len(self.places)
        for name, leaf in _leaves(snapshot(view), ""):
            if name in self.places:
                number = self.words.get(leaf, UNHEARD_OF) if isinstance(leaf, str) else leaf
                numbers[self.places[name]] = UNSEEN if number is None else number
        return numbers
