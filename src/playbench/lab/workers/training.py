"""Gives learned bots their brains: from a file, from the cache, or by training on the lab's workers."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING, Final

from playbench.bots.host import game_size
from playbench.bots.host.bot_names import LEARNED, LEVELS, brain_for, file_of
from playbench.bots.host.line_up import Brains
from playbench.bots.learning.cache import CacheEntry
from playbench.bots.learning.trained_bot import TrainedBot, read_bot
from playbench.bots.learning.training.request import TrainingRequest
from playbench.bots.learning.training.tasks import TrainingFaultError
from playbench.bots.learning.training.train import Watcher, train
from playbench.engine.version import Version
from playbench.errors import BadInputError, OutsideSubsetError, RulesError
from playbench.kit.messages import MAX_SEATS
from playbench.lab.playtest.sides import fair_share
from playbench.lab.statistics.tally import Example
from playbench.lab.workers.batches import MOST_AT_ONCE, Experiment

if TYPE_CHECKING:
    from playbench.lab.workers.scheduler import Lab, Progress

_SEED: Final = 1 << 102
_FEWEST_TRIALS, _MOST_TRIALS = 400, 4000
_STEPS_SHOWN: Final = 100
_MOST_ADAPTING, _LEAST_ADAPTING = 1 / 4, 1 / 32


class Bar(Watcher):
    """Shows a training as the lab's progress."""

    def __init__(self, progress: "Progress", label: str) -> None:
        self._progress, self._label, self._shown = progress, label, 0

    def begin(self) -> None:
        self._progress.start(self._label, _STEPS_SHOWN, "steps")

    def advance(self, done: float) -> None:
        self._progress.advance(round(done * _STEPS_SHOWN) - self._shown)
        self._shown = round(done * _STEPS_SHOWN)


class BotTrainer:
    """Stopping the lab raises KeyboardInterrupt."""

    def __init__(self, lab: "Lab") -> None:
        self._lab, self._adopted = lab, dict[Version, TrainedBot]()
        self._bots = lru_cache(maxsize=2 * MOST_AT_ONCE)(lambda version, name, _variants: self._bot(version, name))
        self.own = lru_cache(maxsize=MAX_SEATS)(self._own)

    def adopt(self, version: Version, bot: TrainedBot) -> None:
        """In place of one that is trained for it. Call this before any is wanted."""
        self._adopted[version] = bot

    def is_trained(self, version: Version) -> bool:
        known = CacheEntry(TrainingRequest(version, effort=self._lab.effort)).bot()
        return known is not None and known.history.is_complete

    def remembered(self, version: Version, work_out: Callable[[], int]) -> int:
        """A verdict on the version's own bot, which is kept beside it."""
        return CacheEntry(TrainingRequest(version, effort=self._lab.effort)).remembered(work_out)

    def brains(self, experiment: Experiment) -> Brains:
        """Where a game does not compile, its levels do without."""
        game, given = experiment.version.game, dict(experiment.brains)
        names = (brain_for(game, bot) for bot in experiment.bots if not (bot in LEVELS and self._lab.why_interpreted))
        return tuple(
            (name, given.get(name) or self.bot(experiment.version, name).brain) for name in dict.fromkeys(names) if name
        )

    def bot(self, version: Version, name: str) -> TrainedBot:
        return self._bots(version, name, self._lab.variants)

    def _bot(self, version: Version, name: str) -> TrainedBot:
        lab = self._lab
        base = replace(lab.base, players=version.players) if lab.base else version
        if path := file_of(name):
            return read_bot(path).checked_for(base, path)
        if lab.base is None:
            return self.own(version)
        adapted = self._adapted(version, base)
        if version.settings == base.settings:  # it practises too, so that no version's bot has had more than another's
            return adapted
        control = self.bot(base, LEARNED)
        return adapted if not version.is_contest or self._clearly_beats(version, adapted, control) else control

    def _adapted(self, version: Version, base: Version) -> TrainedBot:
        share = max(_LEAST_ADAPTING, min(_MOST_ADAPTING, 2 / self._lab.variants))
        adapting = TrainingRequest(version, effort=self._lab.effort * share, start=self.own(base).brain)
        return self.train(adapting, "Letting the bot adapt to a version")

    def _clearly_beats(self, version: Version, bot: TrainedBot, other: TrainedBot) -> bool:
        """Two trainings differ by luck, and where the rules give no cause for that it would look like their doing."""
        rival, players = f"{LEARNED}:base", version.players
        games = max(_FEWEST_TRIALS, min(_MOST_TRIALS, bot.history.games // 2)) // players * players
        brains = ((LEARNED, bot.brain), (rival, other.brain))
        duel = Experiment(version, (LEARNED, *[rival] * (players - 1)), _SEED, games, detail="outcomes", brains=brains)
        tally = self._lab.run("Seeing whether that helped", duel)
        wins = tally.estimate(f"bot_wins/{LEARNED}")
        if self._lab.is_stopped:
            raise KeyboardInterrupt
        return wins is None or wins.low > fair_share(version, tally)

    def _own(self, version: Version) -> TrainedBot:
        """Trained for this version, from the start."""
        request = TrainingRequest(version, effort=self._lab.effort)
        return self._adopted.get(version) or self.train(request, "Teaching a bot to play")

    def is_large(self, version: Version) -> bool:
        with self._finding_its_game(version):
            return bool(self._lab.run_tasks([(game_size.is_large, (version,))])[0])

    @contextmanager
    def _finding_its_game(self, version: Version) -> Iterator[None]:
        """The games that size a game up keep no record. After a fault in one, the lab plays them, and does."""
        try:
            yield
        except RulesError as error:
            if type(error) is RulesError and version.game.design.strategy:
                self._lab.run(
                    "Looking for the fault", Experiment(version, ("heuristic",) * version.players, 0, game_size.GAMES)
                )
            raise

    def train(self, request: TrainingRequest, label: str, watcher: Watcher | None = None) -> TrainedBot:
        from playbench.lab.workers.scheduler import FaultyGameError

        version = request.version
        try:
            with self._finding_its_game(version):
                return train(request, self._lab.run_tasks, watcher or Bar(self._lab.progress, label))
        except OutsideSubsetError as error:
            raise CannotLearnError(str(error)) from error
        except TrainingFaultError as fault:
            bots = (LEARNED,) * version.players
            example = Example(0, fault.seed, None, bots, fault.movers, fault.moves)
            raise FaultyGameError(fault, Experiment(version, bots, 0, 0), example) from fault


class CannotLearnError(BadInputError):
    def __init__(self, reason: str) -> None:
        super().__init__(f"A bot can learn only a game that compiles, and this one does not: {reason}")
