"""Plays one version of a game until something goes wrong, within a ration of moves."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Final

from playbench.bots.host.bot_names import bot_names, can_search
from playbench.bots.host.runner import Backend, Runner
from playbench.compiler.frontend.advice import for_member
from playbench.conformance.checks.announcements import Announcements
from playbench.conformance.checks.positions import misplaced
from playbench.conformance.checks.whole_games import check_own_bots, inspect_game, never_ends
from playbench.conformance.error_messages import explain
from playbench.conformance.problems import BrokenPromiseError, Problem, require
from playbench.conformance.source import Source
from playbench.engine.play.match import Gift, Match, rules_running
from playbench.engine.play.seeds import game_seed
from playbench.engine.version import Version
from playbench.errors import BadInputError, RulesError
from playbench.kit.state.records import NOTHING, Record, fields_of

_SMALL_SEARCH: Final = "search:4"
_MOVES_SHOWN: Final = 8
_INTERPRETER_SHARE: Final = 20
"""A game that cannot be compiled gets one whole game in this many."""


@dataclass(frozen=True)
class Ration:
    """For each line-up of bots. Games are played until either count is reached."""

    games: int
    moves: int
    inspected_games: int
    inspected_moves: int


THOROUGH: Final = Ration(games=400, moves=40_000, inspected_games=12, inspected_moves=200)
BRIEF: Final = Ration(games=100, moves=5_000, inspected_games=2, inspected_moves=20)
GLANCE: Final = Ration(games=20, moves=2_000, inspected_games=1, inspected_moves=2)


class Trial:
    def __init__(self, version: Version, source: Source, backend: Backend, ration: Ration) -> None:
        self._version, self._source, self._backend, self._ration = version, source, backend, ration
        self._announcements = Announcements()
        self._when = ""

    def first_problem(self) -> Problem | None:
        """Only the first, since one mistake tends to fail several checks."""
        rules = self._version.game.design.rules
        try:
            with rules_running(BrokenPromiseError):
                self._run()
        except BrokenPromiseError as error:
            problem = error.problem
        except RulesError as error:
            problem = explain(error, self._source, rules, self._when)
        except BadInputError as error:
            problem = Problem.at(None, "fault", str(error))
        else:
            return None
        if problem.file:
            return problem
        return Problem.at(self._source.usual_place(rules, problem.check), problem.check, problem.message)

    def _run(self) -> None:
        version, players = self._version, self._version.players
        heuristics = [name for name in bot_names(version.game) if name.startswith("heuristic")]
        line_ups = [["random"] * players]
        if heuristics:
            line_ups.append([heuristics[seat % len(heuristics)] for seat in range(players - 1)] + ["random"])
        # Whole games come first: compiled, they stop at the very line of an overflow or an endless loop.
        lengths = [self._play_whole_games(bots) for bots in line_ups]
        for bots, length in zip(line_ups, lengths, strict=True):
            most = self._ration.inspected_moves
            for number in range(min(self._ration.inspected_games, max(1, most // length))):
                inspect_game(version, bots, game_seed(0, number), self._gift(number), [*heuristics[:1], "random"], most)
                self._follow(bots, number)
        if self._backend == "compiled" and can_search(version.game):
            self._play_whole_games([_SMALL_SEARCH, *line_ups[-1][1:]], share=10)
        own = list(version.game.design.bots) if self._backend == "compiled" and self._ration is THOROUGH else []
        for first in range(0, len(own), players):
            check_own_bots(version, [*own[first:], *["random"] * players][:players], game_seed(0, first))

    def _gift(self, number: int) -> Gift | None:
        """Every other game starts with an item, for a seat whose role can use it."""
        version, roles = self._version, self._version.game.design.item_roles
        if not (version.items and number % 2):
            return None
        item = number // 2 % len(version.items)
        role = roles(version.settings)[item] if roles else NOTHING
        if role == NOTHING:
            return Gift(number // 2 % version.players, item)
        state = Match(version, game_seed(0, number)).state
        return next((Gift(seat, item) for seat in range(version.players) if state.role(seat) == role), None)

    def _play_whole_games(self, bots: Sequence[str], share: int = 1) -> int:
        """Gives their usual length."""
        share *= 1 if self._backend == "compiled" else _INTERPRETER_SHARE
        runner, games, moves = Runner(self._version, bots, self._backend), 0, 0
        while games * share < self._ration.games and moves * share < self._ration.moves:
            try:
                outcome = runner.play(game_seed(0, games), 0, self._gift(games))
            except RulesError:
                self._check_fields(runner, games)
                self._when = self._after(runner.moves())
                if _SMALL_SEARCH in bots:
                    self._when = " in a game that a bot imagines"
                raise
            if not outcome.is_finished:
                self._check_fields(runner, games)
                raise BrokenPromiseError("ends", never_ends(self._version))
            if not games:
                self._check_fields(runner, games)
            games, moves = games + 1, moves + len(runner.moves())
        return max(1, moves // games)

    def _check_fields(self, runner: Runner, number: int) -> None:
        """Python lets a misspelt field be assigned, and the compiler, which does not, may have stopped short of it."""
        if self._backend == "compiled":
            return
        with suppress(RulesError):
            match = Match(self._version, game_seed(0, number), self._gift(number))
            with suppress(RulesError):
                for seat, move in zip(runner.movers(), runner.moves(), strict=True):
                    match.apply(seat, self._version.game.numbering.move(move))
            for owner, name in _stray_fields(match.state):
                raise BrokenPromiseError("name", for_member(owner, name), self._source.assignment(name))

    def _after(self, numbers: Sequence[int]) -> str:
        if not numbers:
            return " before the first move"
        version = self._version
        texts = ", ".join(repr(version.move_text(version.game.numbering.move(n))) for n in numbers[-_MOVES_SHOWN:])
        if len(numbers) > _MOVES_SHOWN:
            return f" after {len(numbers):,} moves, the last being {texts}"
        return f" after the move{'s' * (len(numbers) > 1)} {texts}"

    def _follow(self, bots: Sequence[str], number: int) -> None:
        """Make a game's moves again in the interpreter, listening to its events."""
        version, seed = self._version, game_seed(0, number)
        runner = Runner(version, bots, self._backend, audit=True)
        runner.play(seed)
        match = Match(version, seed)
        is_listening = self._ration is not GLANCE
        if is_listening:
            self._announcements.check_setup(match)
        steps = list(zip(runner.movers(), runner.moves(), runner.digests(), strict=True))
        for seat, move_number, digest in steps[: self._ration.inspected_moves]:
            move = version.game.numbering.move(move_number)
            if is_listening:
                self._announcements.check_move(match, seat, move)
            match.apply(seat, move)
            for name, wanted in misplaced(match.state):
                raise BrokenPromiseError("fault", f"{name} holds numbers: store {wanted}", self._source.store_of(name))
            message = f"{match.text(move)!r} has another result when played again: keep all that changes in fields"
            require(match.state.engine_digest() == digest, "backends", message)


def _stray_fields(record: Record) -> Iterator[tuple[type, str]]:
    fields = fields_of(type(record))
    yield from ((type(record), name) for name in sorted(vars(record).keys() - {field.name for field in fields}))
    for field in fields:
        if field.holds_records:
            held = getattr(record, field.name)
            for inner in held if field.is_list else [held]:
                yield from _stray_fields(inner)
