"""Asks a game's own bots, which are plain Python, for their moves. Past here a bot has only its seat's knowledge."""

from collections.abc import Iterable, Sequence
from typing import Any

from playbench.bots.core.decision import seed_decision
from playbench.bots.host.memory import Memory
from playbench.engine.play.match import Match, is_told, rules_running
from playbench.engine.play.seeds import halves
from playbench.engine.version import Version
from playbench.errors import RulesError
from playbench.kit.bots.python_bot import Knowledge
from playbench.kit.messages import Event, Move, read_events
from playbench.kit.parts.dice import Dice


class Onlooker:
    """Follows an interpreted match, and keeps what each seat has heard of it."""

    def __init__(self, match: Match, memory: Memory | None = None) -> None:
        self.match, self._memory = match, memory or Memory()
        self._heard: dict[int, tuple[list[Event], int]] = {}

    def follow(self, moves: Iterable[tuple[int, int]]) -> None:
        """Make moves, given as seats and numbers, that are known to be legal."""
        for seat, number in moves:
            self.match.apply(seat, self.match.move_numbered(seat, number))

    def knowledge(self, seat: int) -> Knowledge[Any]:
        words = self.match.state.log.words
        heard, words_read = self._heard.get(seat, ([], 0))
        heard += (event for event, to in zip(*read_events(words[words_read:]), strict=True) if is_told(seat, to))
        self._heard[seat] = heard, len(words)
        return Knowledge(self.match.view(seat), seat, tuple(heard), self._memory.recalled_by(seat))

    def choice(self, seat: int, name: str, moves: Sequence[Move], thinking_seed: int) -> Move:
        """What the bot of this name makes of the seat's legal moves."""
        if len(moves) == 1:
            return moves[0]
        match, dice = self.match, Dice()
        seed_decision(dice, *halves(thinking_seed), seat, sum(mover == seat for mover, _ in match.history))
        with rules_running():
            move = match.version.game.design.bots[name].choose(self.knowledge(seat), tuple(moves), dice)
        if move not in moves:
            raise RulesError(f"the {name} bot chose {move!r}, which is not one of its legal moves")
        return move


class PlainAdviser:
    """As `Adviser`, for one of the game's own bots."""

    def __init__(self, version: Version, name: str, memory: Memory) -> None:
        self._version, self._name, self._memory = version, name, memory

    def catch_up(self, seed: int, moves: Iterable[tuple[int, int]]) -> None:
        self._onlooker = Onlooker(Match(self._version, seed), self._memory)
        self._onlooker.follow(moves)

    def move_for(self, seat: int, thinking_seed: int) -> int | None:
        match = self._onlooker.match
        if not (moves := match.legal_moves(seat)):
            return None
        move = self._onlooker.choice(seat, self._name, moves, thinking_seed)
        match.apply(seat, move)
        return self._version.game.numbering.number(move)
