"""Gives finished games to a game's analysis, and notes its measures. This is in the subset."""

from typing import Any, Final

from playbench.engine.play.match import as_points
from playbench.kit import Analysis, Event, PlayedGame, Settings
from playbench.kit.state.copying import sweep
from playbench.kit.state.records import Record, link
from playbench.kit.state.values import number_of

COUNT, AVERAGE, SHARE = range(3)
MOST_NOTES: Final = 1 << 20


class Note(Record):
    game: int
    name: int
    kind: int
    total: float
    cases: float


class Notes(Record):
    """A `Measures`."""

    taken: list[Note] = link()
    game: int

    def count(self, name: str, amount: float = 1) -> None:
        self._take(name, COUNT, float(amount), 1.0)

    def average(self, name: str, total: float, cases: float = 1) -> None:
        self._take(name, AVERAGE, float(total), float(cases))

    def share(self, name: str, hits: float, cases: float = 1) -> None:
        self._take(name, SHARE, float(hits), float(cases))

    def _take(self, name: str, kind: int, total: float, cases: float) -> None:
        self.taken.append(Note(game=self.game, name=number_of(name + ""), kind=kind, total=total, cases=cases))


class Reading(Record):
    """Each game has a subclass, which writes the two methods."""

    settings: Settings = link()
    log: list[int] = link()
    facts: list[int] = link()
    """Of each game: its place, its log's ends, its rounds and turns; then the seats' scores, roles and sharers."""
    notes: Notes = link()
    players: int
    score_unit: int

    def new_analysis(self) -> Analysis[Any]:
        raise NotImplementedError

    def events(self, start: int, end: int) -> list[Event]:
        raise NotImplementedError


def read_games(reading: Reading) -> int:
    facts, players = reading.facts, reading.players
    reading.notes.taken.clear()
    for at in range(0, len(facts), 5 + 3 * players):
        sweep()
        reading.notes.game, seats = facts[at], range(at + 5, at + 5 + players)
        scores = [as_points(facts[seat], reading.score_unit) for seat in seats]
        roles = [facts[seat + players] for seat in seats]
        wins = [1 / facts[seat + 2 * players] if facts[seat + 2 * players] else 0.0 for seat in seats]
        game = PlayedGame(
            reading.events(facts[at + 1], facts[at + 2]), scores, wins, facts[at + 3], facts[at + 4], roles
        )
        reading.new_analysis().measure(game, reading.notes)
    return len(reading.notes.taken)
