"""The values that one cell may take, from the nearest to the furthest, and a search among them by halving."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from statistics import median
from typing import Final, Literal

from playbench.engine.board_games.vocabulary import word_columns
from playbench.engine.version import Version
from playbench.errors import BadInputError, RulesError
from playbench.lab.choices.cures.rewording import Rewording, rewordings
from playbench.lab.choices.rows import TableRow
from playbench.lab.choices.trials import Player
from playbench.lab.compare.varied_settings import with_changes

Outcome = Literal["not enough", "fair", "too far", "out of reach"]
_MOST_PHRASES: Final = 2


@dataclass(eq=False)
class Ladder:
    row: TableRow
    column: str
    values: Sequence[int]
    first_try: int
    """A position among the values, as are the keys below."""
    outcomes: dict[int, Outcome] = field(default_factory=dict)
    tables: dict[int, tuple[Version, Player]] = field(default_factory=dict)

    @property
    def is_of_cost(self) -> bool:
        return self.column in self.row.cost_columns

    @property
    def best(self) -> int | None:
        return min((at for at, outcome in self.outcomes.items() if outcome == "fair"), default=None)

    @property
    def _open(self) -> range:
        """Between the furthest that is not enough, and the nearest that is."""
        stop = min((at for at, one in self.outcomes.items() if one != "not enough"), default=len(self.values))
        return range(max((at + 1 for at in self.outcomes if at < stop), default=0), stop)

    def next_try(self) -> int | None:
        left = self._open
        if not (left and self.outcomes):
            return max(0, min(self.first_try, len(left) - 1)) if left else None
        if left.stop == len(self.values):  # nothing has been enough, so take a longer stride
            return min(left[-1], 2 * left.start)
        return left[len(left) // 2]

    def change(self, at: int) -> dict[str, object]:
        return {self.row.key(self.column): self.values[at]}

    def version(self, base: Version, at: int) -> Version | None:
        """None if it makes no playable game."""
        try:
            return with_changes(base, self.change(at))
        except (BadInputError, RulesError):
            self.outcomes[at] = "out of reach"
            return None

    def size_of_change(self, at: int) -> float:
        old, new = (abs(value) + 1 for value in (self.row.value(self.column), self.values[at]))
        return max(old, new) / min(old, new)

    def words(self, at: int, owner: str) -> str:
        old, new = self.row.value(self.column), self.values[at]
        return f"{'raising' if new > old else 'lowering'} {owner} {self.column.replace('_', ' ')} from {old} to {new}"

    def prices(self) -> tuple[int, int, int] | None:
        """The whole cost at which it is ordinary, and the least and the most that the search leaves open for that.

        Where it tips from one fault straight into the other, that is the first cost past the edge.
        """
        past = ("fair", "too far") if self._open else ("fair", "too far", "out of reach")
        enough = [at for at in self.tables if self.outcomes[at] in past]
        if not (enough and self.is_of_cost):
            return None
        fair = [at for at in enough if self.outcomes[at] == "fair"] or [min(enough)]
        nearest = self._open.start if self._open else min(fair)
        others = (self.row.cost or 0) - self.row.value(self.column)
        low, high = sorted(others + self.values[at] for at in (min(nearest, *fair), max(fair)))
        return others + self.values[min(fair)], low, high


@dataclass(eq=False)
class EffectLadder(Ladder):
    """For a cell of words."""

    cells: Sequence[Rewording] = ()

    def change(self, at: int) -> dict[str, object]:
        return {self.row.key(self.column): self.cells[at][0]}

    def size_of_change(self, at: int) -> float:
        return self.cells[at][1]

    def words(self, at: int, owner: str) -> str:
        return f"changing {owner} {self.column.replace('_', ' ')} to “{self.cells[at][0]}”"


def _effect_ladders(row: TableRow, *, weaker: bool) -> list[Ladder]:
    """The phrases with most room to change. A designer's own text would go on saying the old numbers."""
    columns = () if getattr(row.cells, "text", "") else word_columns(type(row.cells))
    found = [(column, cells) for column in columns for cells in rewordings(getattr(row.cells, column), weaker=weaker)]
    found.sort(key=lambda one: -len(one[1]))
    return [EffectLadder(row, column, range(len(cells)), 0, cells=cells) for column, cells in found[:_MOST_PHRASES]]


def _ladder(row: TableRow, column: str, end: int, guess: float) -> Iterator[Ladder]:
    start = row.value(column)
    step = 1 if end > start else -1
    values = range(start + step, end + step, step) if end != start else range(0)
    if values:
        yield Ladder(row, column, values, round((guess - start) * step) - 1)


def _dearest_column(row: TableRow) -> list[str]:
    return sorted(row.cost_columns, key=row.value)[-1:]


def _for_its_price(row: TableRow, column: str) -> float:
    return row.value(column) / ((row.cost or 0) + 2)


def ways_to_weaken(row: TableRow, others: Sequence[TableRow], times_too_strong: float) -> Iterator[Ladder]:
    """A higher cost, a lesser effect, and a lower number in the column that most stands out."""
    yield from _effect_ladders(row, weaker=True)
    for column in _dearest_column(row):
        rise = ((row.cost or 0) + 2) * (times_too_strong ** (2 / 3) - 1)
        yield from _ladder(row, column, row.limits(column)[1], row.value(column) + rise)

    def usual(column: str) -> float:
        rates = [
            abs(_for_its_price(one, column)) for one in others if column in one.effects and (one.cost or not row.cost)
        ]
        return max(rates, default=abs(_for_its_price(row, column)) / min(times_too_strong, abs(row.value(column))))

    for column in sorted(row.effects, key=lambda one: -abs(_for_its_price(row, one)) / max(1e-9, usual(one)))[:1]:
        in_line = usual(column) * ((row.cost or 0) + 2) * (1 if row.value(column) > 0 else -1)
        least = row.nothing(column) + (1 if row.value(column) > 0 else -1) * (len(row.effects) == 1)  # never a blank
        yield from _ladder(row, column, least, in_line)


def ways_to_strengthen(row: TableRow, others: Sequence[TableRow]) -> Iterator[Ladder]:
    """A lower cost, a greater effect, and a higher number in its own columns, or else in those that most rows have."""
    yield from _effect_ladders(row, weaker=False)
    for column in _dearest_column(row):
        costs = [one.value(column) for one in others if one.cost]
        guess = min(row.value(column) / 2, median(costs) if costs else 0)
        yield from _ladder(row, column, row.nothing(column), guess)
    users = {column: [one for one in others if column in one.effects] for column in row.effect_columns}
    likely = sorted((one for one in users if users[one]), key=lambda one: (one not in row.effects, -len(users[one])))
    for column in likely[:2]:
        in_line = median(_for_its_price(one, column) for one in users[column]) * ((row.cost or 0) + 2)
        # Bots are slow to see how good a new card is, so a cure may go only a little past the table's best bargain.
        best = max(abs(_for_its_price(one, column)) for one in users[column]) * ((row.cost or 0) + 2)
        end = min(row.limits(column)[1], max(1, int(1.3 * best + 0.25)))
        yield from _ladder(row, column, max(end, row.value(column)), in_line)
