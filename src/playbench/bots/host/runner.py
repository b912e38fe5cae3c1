"""Runs games between bots on either backend, and hands back plain numbers."""

from array import array
from collections.abc import Sequence
from itertools import accumulate
from typing import Literal, NamedTuple

from playbench.bots.core.choice_counter import FIGURES, ROW_FIGURES, ChoiceCounter
from playbench.bots.core.game_loop import (
    FACTS_OF_A_SEAT,
    SERIES_WORDS,
    STAGES,
    GameLoop,
    play_on,
    play_series,
    set_bans,
    set_urges,
    set_watch,
    start_game,
)
from playbench.bots.core.mind import BotKind
from playbench.bots.core.steering import Steer, Steering
from playbench.bots.host.line_up import Brains, LineUp, line_up
from playbench.bots.host.memory import Memory
from playbench.bots.host.python_bots import Onlooker
from playbench.engine.play.backends import CompiledMachine, InterpretedMachine, Machine
from playbench.engine.play.match import LOG_WORDS, Gift, Match, rules_running
from playbench.engine.play.seeds import halves
from playbench.engine.state.derived_methods import score_parts
from playbench.engine.state.runnable import DEFEATED
from playbench.engine.version import Version
from playbench.kit.state.records import NOBODY, NOTHING, filled, up_to

Backend = Literal["compiled", "drafted", "interpreted"]
"""Drafted is compiled in haste. All give the same games."""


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

    def ranks(self) -> list[tuple[int, int, int]]:
        """The highest wins."""
        return list(zip(self.standings, self.by_team(self.scores), self.by_team(self.tiebreaks), strict=True))

    def winners(self) -> list[int]:
        ranks = self.ranks()
        best = max(ranks)
        return [seat for seat, rank in enumerate(ranks) if rank == best and best[0] != DEFEATED]

    def lead(self, seat: int) -> float:
        """Over the rivals' average. With no rivals, the score."""
        scores = self.by_team(self.scores)
        rivals = [score for score, team in zip(scores, self.teams, strict=True) if team != self.teams[seat]]
        return scores[seat] - sum(rivals) / max(1, len(rivals))


class Places:
    """Where each fact lies among a game's totals."""

    OVER, ROUNDS, TURNS, DECISIONS, MOVES, LOG_WORDS = range(6)

    def __init__(self, version: Version) -> None:
        rules = version.game.design.rules
        self.seat_width = FACTS_OF_A_SEAT + len(score_parts(rules))
        sizes = len(Activity._fields), *[len(rules.moves)] * 2, 2 * len(STAGES) + 2, version.players * self.seat_width
        ends = list(accumulate(sizes, initial=6))
        self.activity, self.offered, self.chosen, self.leaders, self.seats = map(slice, ends, ends[1:])
        self.width = ends[-1]


class Series(NamedTuple):
    """Several games, end to end."""

    totals: "array[int]"
    movers: "array[int]"
    moves: "array[int]"
    logs: "array[int]"


class Runner:
    """The readers (`moves`, `log` and so on) describe the game last given to `play`, even if it failed."""

    def __init__(
        self, version: Version, bots: Sequence[str], backend: Backend, brains: Brains = (), *, audit: bool = False
    ) -> None:
        self._version, self._bots, self._players = version, bots, version.players
        with rules_running():
            seated = line_up(version, bots, brains)
            loop, layout = _make_arena(version, seated, audit), seated.layout
        self._machine: Machine = (
            CompiledMachine(
                loop,
                layout,
                [start_game, play_on, play_series, set_bans, set_urges, set_watch],
                is_draft=backend == "drafted",
            )
            if backend != "interpreted"
            else InterpretedMachine(loop, layout)
        )
        read = self._machine.reader
        self.movers, self.moves, self.log = read("movers"), read("moves"), read("game.log.words")
        self.digests, self._totals, self.places = read("digests"), read("totals"), Places(version)
        self._has_plain_bots = any(bot.kind == BotKind.PLAIN for bot in seated.bots)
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
        totals, places = self._totals(), self.places
        seats, width = totals[places.seats], places.seat_width
        parts = [seats[start + FACTS_OF_A_SEAT : start + width] for start in range(0, len(seats), width)]
        scores, tiebreaks, roles, standings, teams = (seats[at::width] for at in range(FACTS_OF_A_SEAT))
        (over, rounds, turns, decisions), activity = totals[:4], Activity(*totals[places.activity])
        return Outcome(
            bool(over), rounds, turns, decisions, scores, tiebreaks, parts, roles, standings, teams, activity
        )

    def play_series(self, seeds: "array[int]", rotation: int = 0, *, keeps_logs: bool = False) -> Series:
        """From the halves of their seeds, with the bots one seat on in each. Python has no part in most."""
        series, played = Series(*(array("q") for _ in Series._fields)), 0
        while left := seeds[2 * played : 2 * played + (2 if self._has_plain_bots else SERIES_WORDS)]:
            if self._has_plain_bots:
                self.play(left[0] % 2**64 + (left[1] % 2**64 << 64), rotation + played)
                played += 1
            else:
                self._machine.fill("seeds", left)
                played += self._machine.call(play_series, rotation + played, keeps_logs)
            for name, words in series._asdict().items():
                words.frombytes(memoryview(self._machine.words(name)).cast("B"))
        return series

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
        movers=up_to(SERIES_WORDS + rules.move_limit),
        moves=up_to(SERIES_WORDS + rules.move_limit),
        logs=up_to(SERIES_WORDS + LOG_WORDS),
        seeds=up_to(SERIES_WORDS),
        totals=up_to(SERIES_WORDS + Places(version).width),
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
