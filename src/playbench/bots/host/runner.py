"""Runs games between bots on either backend, and hands back plain numbers."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from playbench.bots.core.choice_counter import FIGURES, ROW_FIGURES, ChoiceCounter
from playbench.bots.core.game_loop import GameLoop, play_on, set_bans, set_urges, set_watch, start_game
from playbench.bots.core.steering import Steer, Steering
from playbench.bots.host.line_up import Brains, LineUp, line_up
from playbench.bots.host.memory import Memory
from playbench.bots.host.python_bots import Onlooker
from playbench.engine.play.backends import CompiledMachine, InterpretedMachine, Machine
from playbench.engine.play.match import LOG_WORDS, Gift, Match, rules_running
from playbench.engine.play.seeds import halves
from playbench.engine.state.runnable import DEFEATED
from playbench.engine.version import Version
from playbench.kit.state.records import NOBODY, NOTHING, filled, up_to

Backend = Literal["compiled", "interpreted"]


class Activity(NamedTuple):
    """What happened in a game that takes people time."""

    rounds: int
    turns: int
    moves: int
    """Those that the table waits for: of seats that move at the same time, only the last one's."""
    doublings: int
    """The breadth of its decisions: 1 for each with two options, 2 for up to four, 3 for up to eight."""
    rolls: int
    shuffles: int
    """These two count the moves in which there was any."""


class Outcome(NamedTuple):
    """Scores, tie-breaks and parts are per seat, in the game's own units."""

    is_finished: bool
    rounds: int
    turns: int
    decisions: int
    scores: list[int]
    tiebreaks: list[int]
    parts: list[list[int]]
    roles: list[int]
    """Each seat's position in the design's `roles`, or NOTHING."""
    standings: list[int]
    teams: list[int]
    """Without teams, each seat is its own."""
    activity: Activity

    def by_team(self, amounts: Sequence[int]) -> Sequence[int]:
        """For each seat, its team's total."""
        if len(set(self.teams)) == len(amounts):
            return amounts
        return [
            sum(own for own, other in zip(amounts, self.teams, strict=True) if other == team) for team in self.teams
        ]

    def ranks(self, scores: Sequence[int] | None = None) -> list[tuple[int, int, int]]:
        """The highest wins."""
        return list(zip(self.standings, self.by_team(scores or self.scores), self.by_team(self.tiebreaks), strict=True))

    def winners(self, scores: Sequence[int] | None = None) -> list[int]:
        ranks = self.ranks(scores)
        best = max(ranks)
        return [seat for seat, rank in enumerate(ranks) if rank == best and best[0] != DEFEATED]

    def lead(self, seat: int) -> float:
        """Over the rivals' average. With no rivals, the score."""
        scores = self.by_team(self.scores)
        rivals = [score for score, team in zip(scores, self.teams, strict=True) if team != self.teams[seat]]
        return scores[seat] - sum(rivals) / max(1, len(rivals))


class Runner:
    """The readers (`moves`, `log` and so on) describe the last game played, even one that failed."""

    def __init__(
        self, version: Version, bots: Sequence[str], backend: Backend, brains: Brains = (), *, audit: bool = False
    ) -> None:
        self._version, self._bots, self._players = version, bots, version.players
        with rules_running():
            seated = line_up(version, bots, brains)
            loop, layout = _make_arena(version, seated, audit), seated.layout
        self._machine: Machine = (
            CompiledMachine(loop, layout, [start_game, play_on, set_bans, set_urges, set_watch])
            if backend == "compiled"
            else InterpretedMachine(loop, layout)
        )
        read = self._machine.reader
        self.movers, self.moves, self.log = read("movers"), read("moves"), read("game.log.words")
        self.digests, self.leaders = read("digests"), read("leaders")
        self.offered, self.chosen, self._totals = read("offered"), read("chosen"), read("totals")
        self._counts = read("counts")
        self.figures, self.row_figures = read("counter.figures"), read("counter.row_figures")

    def steer(self, steerings: Sequence[Steering]) -> None:
        """One for each bot, until this is called again. A game's own bots cannot be steered."""
        for number, steering in enumerate(steerings):
            steer = steering.as_record()
            self._machine.call(set_bans, number, *steer.bans)
            self._machine.call(set_urges, number, *steer.urges, steer.times, steer.wastes)

    def watch(self, counted_seat: int, patience: int) -> None:
        self._machine.call(set_watch, counted_seat, patience)

    def play(self, seed: int, rotation: int = 0, gift: Gift | None = None, memory: Memory | None = None) -> Outcome:
        """Bot number n sits in seat n + rotation."""
        self._machine.call(start_game, *halves(seed), rotation, *((gift.seat, gift.item) if gift else (NOBODY, 0)))
        seat = self._machine.call(play_on, NOTHING)
        if seat != NOBODY:
            self._play_with_plain_bots(Onlooker(Match(self._version, seed, gift), memory), seat, rotation)
        over, rounds, turns, decisions, *rest = self._totals()
        activity = Activity(*self._counts())
        width = len(rest) // self._players
        parts = [rest[start + 5 : start + width] for start in range(0, len(rest), width)]
        scores, tiebreaks, roles, standings, teams = (rest[at::width] for at in range(5))
        return Outcome(
            bool(over), rounds, turns, decisions, scores, tiebreaks, parts, roles, standings, teams, activity
        )

    def _play_with_plain_bots(self, onlooker: Onlooker, seat: int, rotation: int) -> None:
        """They need a view made of Python objects, so an interpreted match follows the game."""
        match = onlooker.match
        while seat != NOBODY:
            made = len(match.history)
            onlooker.follow(zip(self.movers()[made:], self.moves()[made:], strict=True))
            moves, name = match.legal_moves(seat), self._bots[(seat - rotation) % self._players]
            seat = self._machine.call(play_on, moves.index(onlooker.choice(seat, name, moves, match.seed)))


def _make_arena(version: Version, seated: LineUp, audit: bool) -> GameLoop:
    rules, subjects, rows = version.game.rules, version.subjects.count, version.subjects.row_count
    loop = GameLoop(
        game=version.blank_state(LOG_WORDS),
        blank=version.blank_state(),
        mind=seated.mind,
        movers=up_to(rules.move_limit),
        moves=up_to(rules.move_limit),
        digests=up_to(rules.move_limit),
        leaders=up_to(2 * rules.move_limit),
        offered=filled(len(rules.moves), 0),
        chosen=filled(len(rules.moves), 0),
        counter=ChoiceCounter(
            figures=filled(subjects * FIGURES, 0),
            naming=filled(subjects, 0),
            row_figures=filled(rows * ROW_FIGURES, 0),
            unseen=filled(2 * rows, 0),
            held=filled(version.players * rows, 0),
            now=filled(rows, 0),
        ),
        steers=[Steer() for _ in seated.bots],
        is_audited=audit,
    )
    loop.bots.extend(seated.bots)
    return loop
