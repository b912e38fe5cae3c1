"""Trains a bot, measures it against the others, and saves it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Final

from playbench.bots.host.bot_names import LEARNED, LEVELS, brain_for, file_of
from playbench.bots.host.line_up import Brains
from playbench.bots.learning.cache import CacheEntry
from playbench.bots.learning.trained_bot import BOT_FORMAT, History, TrainedBot, read_bot
from playbench.bots.learning.training.request import TrainingRequest
from playbench.bots.learning.training.train import TrainingStoppedError
from playbench.engine.play.seeds import seed_for_json
from playbench.engine.version import Version
from playbench.files import write_atomically
from playbench.lab.playtest.run import rivals_of
from playbench.lab.playtest.sides import on_trial
from playbench.lab.statistics.estimates import Estimate
from playbench.lab.workers.batches import Experiment
from playbench.lab.workers.scheduler import FaultyGameError, Lab, Progress, Silence
from playbench.lab.workers.training import Bar, CannotLearnError
from playbench.services.runs.example_games import with_record
from playbench.services.runs.output_folder import output_file, output_folder
from playbench.services.runs.setup import RunOptions, folder_stem, open_lab

_GAMES_AGAINST_QUICK_BOTS: Final = 400
_GAMES_AGAINST_SLOW_BOTS: Final = 100
_SILENCE: Final = Silence()
_LATELY: Final[dict[tuple[Version, float], TrainedBot | CannotLearnError]] = {}
"""The last that a match asked for, since it will ask again at each move."""
GAME_ITSELF: Final = "the game"
_FRESH: Final = 1 << 101


@dataclass(frozen=True)
class Learnt:
    bot: TrainedBot
    against: dict[str, Estimate]
    is_interrupted: bool
    par: float
    """A seat's share of the wins among equals, or 1 where there are no rivals."""

    @property
    def document(self) -> dict[str, Any]:
        history = self.bot.history
        return {
            "format": BOT_FORMAT,
            "game": self.bot.game,
            "players": self.bot.players,
            "seed": seed_for_json(int(history.seed)),
            **history.summary(self.par),
            "against": {rival: wins.as_json() for rival, wins in self.against.items()},
            "interrupted": self.is_interrupted,
        }


class _Curve(Bar):
    def __init__(self, progress: Progress, on_stage: Callable[[History], object]) -> None:
        super().__init__(progress, "Teaching a bot to play")
        self._on_stage = on_stage

    def stage_ended(self, history: History) -> None:
        self._on_stage(history)


def learn(
    version: Version,
    options: RunOptions,
    *,
    from_nothing: bool = False,
    on_stage: Callable[[History], object] = lambda _: None,
) -> Learnt:
    """`options.out` is the file to save it in. Ctrl-C keeps the best so far, or raises if there is none."""
    request, against = TrainingRequest(version, options.seed, options.effort, from_nothing=from_nothing), {}
    with output_file(options.out), open_lab(options) as lab:
        try:
            try:
                bot = lab.trainer.train(request, "", _Curve(options.progress, on_stage))
            except TrainingStoppedError as stop:
                bot = stop.best
            if options.out:
                write_atomically(options.out, bot.model_dump_json() + "\n")
            against = _measure(lab, version, bot)
        except FaultyGameError as fault:
            with output_folder(None, folder_stem(version, "learn"), force=False) as folder:
                raise with_record(fault, folder) from fault
    return Learnt(bot, against, lab.is_stopped, 1 / (version.rival_seats + 1))


def _measure(lab: Lab, version: Version, bot: TrainedBot) -> dict[str, Estimate]:
    against = {}
    rivals = ("random", *rivals_of(version, LEARNED)) if version.is_contest else [GAME_ITSELF] * version.is_cooperative
    for rival in rivals:
        games = _GAMES_AGAINST_QUICK_BOTS if rival in ("random", "heuristic", GAME_ITSELF) else _GAMES_AGAINST_SLOW_BOTS
        bots, brains = on_trial(version, LEARNED, rival), ((LEARNED, bot.brain),)
        duel = Experiment(version, bots, _FRESH, games - games % version.players, detail="outcomes", brains=brains)
        if wins := lab.run(f"{LEARNED} against {rival}", duel).estimate(f"bot_wins/{LEARNED}"):
            against[rival] = wins
    return against


def brains_for(version: Version, bots: Sequence[str], effort: float = 1.0, progress: Progress = _SILENCE) -> Brains:
    """For a game outside the lab. Where it does not compile, its levels do without."""
    brains = {}
    for bot in bots:
        if path := file_of(bot):
            brains[bot] = read_bot(path).checked_for(version, path).brain
        elif brain_for(version.game, bot):
            if (version, effort) not in _LATELY:
                _LATELY.clear()
                _LATELY[version, effort] = _trained(version, effort, progress)
            trained = _LATELY[version, effort]
            if isinstance(trained, TrainedBot):
                brains[LEARNED] = trained.brain
            elif bot not in LEVELS:
                raise trained
    return tuple(brains.items())


def _trained(version: Version, effort: float, progress: Progress) -> TrainedBot | CannotLearnError:
    """Workers are started only if there is training to do."""
    options = RunOptions(effort=effort, progress=progress)
    if (known := CacheEntry(TrainingRequest(version, effort=effort)).bot()) and known.history.is_complete:
        return known
    with open_lab(options) as lab:
        try:
            return lab.trainer.own(version)
        except CannotLearnError as error:
            return error
        except FaultyGameError as fault:
            raise fault.error from None
