"""Runs the experiments on one game's choices, within an allowance of games."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Final

from playbench.engine.play.seeds import game_seed
from playbench.engine.version import Version
from playbench.lab.choices.trials import Player, Results, Trial, play_trial
from playbench.lab.workers.scheduler import Lab

_MOVES: Final = 18_000_000
"""The allowance of moves, for a main batch of the usual size."""
_TIMES_THE_MAIN_BATCH, _SMALL_RUN = 9, 600
"""The allowance of games. The first so many of the main batch count twice."""
_INTERPRETERS_SHARE: Final = 1 / 10
"""For a game that does not compile. One that does gives the same results on either backend."""
_MOVES_A_TASK: Final = 30_000
_ADAPTING, _SETTLING = 1 / 64, 1 / 26
"""Of a whole training."""
_FIRST_STREAM: Final = 1 << 101


@dataclass
class Experiments:
    """Stopping the lab raises KeyboardInterrupt."""

    lab: Lab
    seed: int
    main_games: int
    size: float
    """How much larger than usual the run is."""
    moves_a_game: float
    faults: set[str] = field(default_factory=set)
    _streams_used: int = 0

    def games(self, share: float, most: float = 1.0) -> int:
        """A share of the allowance, but no more than `most` times the main batch."""
        by_moves = self.size * _MOVES / self.moves_a_game
        allowance = min(by_moves, _TIMES_THE_MAIN_BATCH * (self.main_games + min(self.main_games, _SMALL_RUN)))
        allowance *= _INTERPRETERS_SHARE if self.lab.why_interpreted else 1
        return int(min(share * allowance, most * self.main_games))

    def stream(self, number: int) -> int:
        return game_seed(self.seed, _FIRST_STREAM + number)

    def fresh_seed(self) -> int:
        """One whose games no experiment has had."""
        self._streams_used += 1
        return self.stream(self._streams_used)

    def play(self, label: str, trials: Sequence[Trial], *, is_own_game: bool = True) -> list[Results]:
        """A fault is worth a warning only in the designer's own game, and not under numbers that we made up."""
        step = max(1, int(_MOVES_A_TASK / self.moves_a_game))
        parts = [[trial.part(start, start + step) for start in range(0, len(trial.games), step)] for trial in trials]
        flat = [part for some in parts for part in some]
        if flat:
            self.lab.progress.start(label, sum(len(part.games) for part in flat))
        tasks = [(play_trial, (part, self.lab.backend)) for part in flat]
        played = self.lab.run_tasks(tasks, [len(part.games) for part in flat])
        for fault in {part.fault for part in played if part.fault and is_own_game} - self.faults:
            self.faults.add(fault)
            self.lab.progress.warn(f"A steered game met a fault in the game's code, and counts as lost: {fault}")
        in_order = iter(played)
        return [Results(trial, list(islice(in_order, len(some)))) for trial, some in zip(trials, parts, strict=True)]

    def adapt(self, label: str, players: Sequence[Player], version: Version, among: Player) -> list[Player]:
        """Each after practice with its steering, against rivals who stay as they are."""
        return self._adapted(label, [(version, one) for one in players], among.steering.bans, _ADAPTING)

    def settle(self, label: str, wanted: Sequence[tuple[Version, Player]]) -> list[Player]:
        """Each after practice against itself in its version. That takes longer, since a whole game may change."""
        return self._adapted(label, wanted, None, _SETTLING)

    def _adapted(
        self, label: str, wanted: Sequence[tuple[Version, Player]], rivals_bans: tuple[int, ...] | None, share: float
    ) -> list[Player]:
        """A bot that cannot learn stays as it is."""
        if not wanted or wanted[0][1].brain is None:
            return [player for _, player in wanted]
        from playbench.bots.learning.training.adapting import adapted

        effort, seed = self.lab.effort * share * min(1.0, 4 * self.size), self.stream(-1)
        self.lab.progress.start(label, len(wanted), "bots" if wanted[1:] else "bot")
        tasks = [(adapted, (version, one.brain, one.steering, rivals_bans, effort, seed)) for version, one in wanted]
        brains = self.lab.run_tasks(tasks, [1] * len(tasks))
        return [Player(one.name, brain, one.steering) for (_, one), brain in zip(wanted, brains, strict=True)]
