"""What both adapters need: views as vectors of one length, moves as numbers, and rewards."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, Final, Literal

import numpy as np
from numpy.typing import NDArray

from playbench.engine.play.match import Match
from playbench.engine.version import Version
from playbench.errors import BadInputError, unknown
from playbench.kit.parts.dice import Dice
from playbench.kit.state.records import Field, Record, cached, fields_of
from playbench.kit.state.secrets import HIDDEN

Rewards = Literal["wins", "scores"]
UNSEEN: Final = -2
"""In a vector, in place of a hidden number. -1 is taken, by NOTHING and NOBODY."""


@cached
def _shown(record_class: type) -> tuple[Field, ...]:
    return tuple(field for field in fields_of(record_class) if not field.is_link and field.type is not Dice)


def _room(field: Field, players: int) -> int:
    return players if field.default.is_per_seat else int(field.default.capacity)


def _names(record_class: type, prefix: str, players: int) -> Iterator[str]:
    for field in _shown(record_class):
        name = prefix + field.name
        if field.is_list:
            yield f"len({name})"
        for item in (f"{name}[{at}]" for at in range(_room(field, players))) if field.is_list else (name,):
            yield from _names(field.type, f"{item}.", players) if field.holds_records else (item,)


@cached
def _width(record_class: type, players: int) -> int:
    return sum(1 for _ in _names(record_class, "", players))


def _write(record: Record, numbers: list[int], players: int) -> None:
    for field in _shown(type(record)):
        value = getattr(record, field.name)
        items = value if field.is_list else [value]
        if field.is_list:
            numbers.append(len(items))
        if field.holds_records:
            for item in items:
                _write(item, numbers, players)
        else:
            numbers += items
        if field.is_list:
            spare = _room(field, players) - len(items)
            numbers += [0] * (spare * (_width(field.type, players) if field.holds_records else 1))


def whole_number(given: Any, what: str) -> int:
    """Of any numeric type, such as NumPy's."""
    with suppress(TypeError, ValueError, OverflowError):
        if int(given) == given:
            return int(given)
    raise BadInputError(f"{what} {given!r} is not legal: it must be a whole number.")


class Encoding:
    def __init__(self, version: Version, rewards: Rewards) -> None:
        if rewards not in ("wins", "scores"):
            raise unknown("rewards", str(rewards), ("wins", "scores"))
        self.version, self._rewards = version, rewards
        self._numbering = version.game.numbering
        self.actions = max(block.stop for block in self._numbering.blocks.values())
        self.names = ["seat", *_names(version.game.rules, "", version.players)]

    def __reduce__(self) -> tuple[object, ...]:
        return Encoding, (self.version, self._rewards)

    def observation(self, match: Match, seat: int) -> NDArray[np.float32]:
        numbers = [seat]
        _write(match.view(seat), numbers, self.version.players)
        vector = np.array(numbers, np.int64)
        return np.where(vector == HIDDEN, UNSEEN, vector).astype(np.float32)

    def legal_actions(self, match: Match, seat: int) -> list[int]:
        return sorted(map(self._numbering.number, match.legal_moves(seat)))

    def play(self, match: Match, seat: int, action: int) -> None:
        action = whole_number(action, "Action")
        move = self._numbering.move(action) if 0 <= action < self.actions else None
        if move is None or move not in match.legal_moves(seat):
            raise BadInputError(f"Action {action} is not legal for seat {seat}.")
        match.apply(seat, move)

    def text(self, action: int) -> str:
        if not 0 <= (action := whole_number(action, "Action")) < self.actions:
            raise BadInputError(f"There is no action {action}: they count from 0 to {self.actions - 1}.")
        try:
            return self.version.move_text(self._numbering.move(action))
        except IndexError:  # a number that is kept for a row that these settings lack
            return f"unused action {action}"

    def returns(self, match: Match) -> list[float]:
        """Nothing until the end. For wins, a sole winner gets 1, and they add up to 0."""
        players, winners = self.version.players, match.winners()
        if not winners:
            return [0.0] * players
        if self._rewards == "scores":
            return list(map(float, match.scores()))
        shares = ((seat in winners) / len(winners) for seat in range(players))
        return [(players * share - 1) / max(1, players - 1) for share in shares]
