"""A bot that can take any seat of a game under way, on either backend. Moves are given as their numbers."""

from collections import Counter
from collections.abc import Iterable

from playbench.bots.core import joining
from playbench.bots.host.line_up import Brains, line_up
from playbench.bots.host.runner import Activity, Backend
from playbench.engine.play.backends import CompiledMachine, InterpretedMachine, Machine
from playbench.engine.play.match import LOG_WORDS, rules_running
from playbench.engine.play.seeds import halves
from playbench.engine.state.runnable import WHOLE_WIN
from playbench.engine.version import Version
from playbench.kit.state.records import NOBODY, NOTHING


class Adviser:
    def __init__(self, version: Version, name: str, backend: Backend, brains: Brains = ()) -> None:
        with rules_running():
            (bot,), mind, layout = line_up(version, [name], brains)
            game = version.blank_state(0 if bot.network == NOTHING else LOG_WORDS)
            joined = joining.JoinedGame(game=game, blank=version.blank_state(), mind=mind, bot=bot)
        machine: Machine = (
            CompiledMachine(joined, layout, joining.ENTRIES)
            if backend == "compiled"
            else InterpretedMachine(joined, layout)
        )
        self._call, self._legal, self._wins = machine.call, machine.reader("legal"), machine.reader("wins")
        self._seats, self._counts = range(version.players), machine.reader("counts")
        self._move_limit = version.game.rules.move_limit
        self._moves_made: Counter[int] = Counter()

    def catch_up(self, seed: int, moves: Iterable[tuple[int, int]]) -> None:
        self._call(joining.restart, *halves(seed))
        self._moves_made.clear()
        for seat, number in moves:
            self.follow(seat, number)

    def follow(self, seat: int, number: int) -> None:
        self._call(joining.list_for, seat)
        self._play(seat, self._legal().index(number))

    def move_for(self, seat: int, thinking_seed: int) -> int | None:
        """Choose and make a move, if the seat has one. With the game's own seed, a playtest would agree."""
        if self._moves_made.total() >= self._move_limit or not self._call(joining.list_for, seat):
            return None
        position = self._call(joining.choose_listed, seat, *halves(thinking_seed), self._moves_made[seat])
        number = self._legal()[position]
        self._play(seat, position)
        return number

    def whole_game(self, seed: int) -> Activity:
        """A game with this bot in every seat."""
        self.catch_up(seed, ())
        while (seat := self._call(joining.next_seat)) != NOBODY and self.move_for(seat, seed) is not None:
            pass
        return Activity(*self._counts())

    def chances(self, endings: int) -> list[float]:
        """Each seat's share of the wins, if this bot plays on for everyone."""
        before = list(self._wins())
        for number in range(endings):
            self._call(joining.imagine_ending, number)
        return [(self._wins()[seat] - before[seat]) / WHOLE_WIN / endings for seat in self._seats]

    def _play(self, seat: int, position: int) -> None:
        self._call(joining.play_listed, seat, position)
        self._moves_made[seat] += 1
