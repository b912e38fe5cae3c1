"""What both adapters need: views as vectors of one length, moves as numbers, and rewards."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from typing import Any, Final, Literal

import numpy as np
from numpy.typing import NDArray

from playbench.adapters.trial import UNSEEN, Trial
from playbench.engine.play.match import Match
from playbench.engine.state.declarations import spots_in
from playbench.engine.version import Version
from playbench.errors import BadInputError, unknown
from playbench.kit.messages import Move
from playbench.kit.parts.dice import Dice
from playbench.kit.state.records import Field, Record, cached, fields_of
from playbench.kit.state.secrets import HIDDEN

Rewards = Literal["wins", "scores"]
_SPARE_ACTIONS: Final = 256
"""For legal moves with no ranges that the trial never met. Each stands for the next of those, as they are listed."""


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
        is_declared = all(spot.field.is_flat and not spot.field.is_value for spot in spots_in(version.game.rules))
        trial = None if is_declared and not self._numbering.open_kinds else Trial(version)
        self._trial, self._met = None if is_declared else trial, trial.moves if trial else []
        self._ranged = max((block.stop for block in self._numbering.blocks.values()), default=0)
        self._actions_met = {move: action for action, move in enumerate(self._met, start=self._ranged)}
        self.actions = self._ranged + len(self._met) + _SPARE_ACTIONS * bool(self._numbering.open_kinds)
        self.names = ["seat", *(self._trial.places if self._trial else _names(version.game.rules, "", version.players))]

    def __reduce__(self) -> tuple[object, ...]:
        return Encoding, (self.version, self._rewards)

    def observation(self, match: Match, seat: int) -> NDArray[np.float32]:
        if self._trial:
            return np.array([seat, *self._trial.numbers_in(match.view(seat))], np.float32)
        numbers = [seat]
        _write(match.view(seat), numbers, self.version.players)
        vector = np.array(numbers, np.int64)
        return np.where(vector == HIDDEN, UNSEEN, vector).astype(np.float32)

    def _moves(self, match: Match, seat: int) -> dict[int, Move]:
        spare, moves = count(self._ranged + len(self._met)), {}
        for move in match.legal_moves(seat):
            if type(move) in self._numbering.blocks:
                moves[self._numbering.number(move)] = move
            else:
                moves[self._actions_met[move] if move in self._actions_met else next(spare)] = move
        if next(spare) > self.actions:
            raise BadInputError("This game has too many different moves to number: give the moves' arguments ranges.")
        return moves

    def legal_actions(self, match: Match, seat: int) -> list[int]:
        return sorted(self._moves(match, seat))

    def play(self, match: Match, seat: int, action: int) -> None:
        move = self._moves(match, seat).get(action := whole_number(action, "Action"))
        if move is None:
            raise BadInputError(f"Action {action} is not legal for seat {seat}.")
        match.apply(seat, move)

    def text(self, action: int) -> str:
        if not 0 <= (action := whole_number(action, "Action")) < self.actions:
            raise BadInputError(f"There is no action {action}: they count from 0 to {self.actions - 1}.")
        try:
            is_ranged = action < self._ranged
            return self.version.move_text(
                self._numbering.move(action) if is_ranged else self._met[action - self._ranged]
            )
        except IndexError:  # a number that is kept for a row that these settings lack, or a spare one
            return f"{'unused' if is_ranged else 'spare'} action {action}"

    def returns(self, match: Match) -> list[float]:
        """Nothing until the end. For wins, a sole winner gets 1, and they add up to 0. Friends all get 1 or -1."""
        players, winners = self.version.players, match.winners()
        if not match.state.over:
            return [0.0] * players
        if self._rewards == "scores":
            return list(map(float, match.scores()))
        if self.version.is_cooperative or not winners:
            return [1.0 if winners else -1.0 * self.version.is_cooperative] * players
        shares = ((seat in winners) / len(winners) for seat in range(players))
        return [(players * share - 1) / max(1, players - 1) for share in shares]
