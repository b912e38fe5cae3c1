"""Quick answers about an edit, from bots that go on from what they knew. So they depend on the edits before it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Final

from playbench.bots.host.bot_names import LEARNED, brain_for, untrained_bot
from playbench.bots.learning.trained_bot import TrainedBot
from playbench.bots.learning.training.request import TrainingRequest
from playbench.engine.loaded_game import LoadedGame
from playbench.engine.version import Version
from playbench.errors import OutsideSubsetError
from playbench.lab.choices.study import study_choices
from playbench.lab.playtest.run import Playtest, run_playtests
from playbench.lab.workers.batches import Experiment
from playbench.lab.workers.scheduler import Lab
from playbench.lab.workers.training import CannotLearnError
from playbench.services.runs.setup import RunOptions

_GLANCES: Final = (40, 160, 640)
_SHARE_OF_GAMES: Final = 4
_PRACTICE: Final = 1 / 24
"""Of a whole training."""


class EarlyTests:
    """Stopping the lab raises KeyboardInterrupt."""

    def __init__(self) -> None:
        self._usual: str | None = None
        self._bot: TrainedBot | None = None
        self._compiled: LoadedGame | None = None

    def go_on_from(self, lab: Lab, final: Playtest) -> None:
        version, self._usual = final.experiment.version, final.experiment.bots[0]
        self._bot = lab.trainer.own(version) if final.is_by_learned else None

    def run(self, lab: Lab, version: Version, options: RunOptions, show: Callable[[Playtest], None]) -> Playtest:
        """It shows the figures as they sharpen, and gives the findings."""
        experiment, lab.backend = (
            self._experiment(version, options),
            "interpreted" if options.backend == "interpreted" else "compiled",
        )
        try:
            self._glance(lab, experiment, show)
        except (OutsideSubsetError, CannotLearnError, ImportError, OSError):
            lab.drain()
            lab.choose_backend(version, options.backend)
            experiment = replace(options.experiment(version), games=experiment.games)

        [played] = run_playtests(lab, [experiment], "quick", is_judged=False)
        _go_on_unless_stopped(lab)
        show(played)
        if options.depth != "quick":
            study_choices(lab, played, with_cures=False)
        _go_on_unless_stopped(lab)
        return played

    def _experiment(self, version: Version, options: RunOptions) -> Experiment:
        usual = self._usual or (untrained_bot(version.game) if version.game.design.strategy else LEARNED)
        if usual.startswith("heuristic") and not version.game.design.strategy:
            usual = LEARNED
        experiment = replace(options, bots=options.bots or [usual]).experiment(version)
        return replace(experiment, games=max(1, experiment.games // _SHARE_OF_GAMES))

    def _glance(self, lab: Lab, experiment: Experiment, show: Callable[[Playtest], None]) -> None:
        """The first games are played at once, and then any learned bot practises."""
        version = experiment.version
        learns = any(brain_for(version.game, bot) == LEARNED for bot in experiment.bots)
        if learns and (self._bot is None or self._bot.players != version.players):
            is_trained = lab.trainer.is_trained(version)
            request = TrainingRequest(version, effort=lab.effort * (1 if is_trained else _PRACTICE))
            self._bot = lab.trainer.train(request, "Teaching a bot a little")
        bot = self._bot if learns else None
        first = replace(experiment, brains=((LEARNED, bot.brain),) if bot else ())
        backend = lab.backend
        for games in (games for games in _GLANCES if games < first.games):
            is_new = backend == "compiled" and version.game is not self._compiled and games == _GLANCES[0]
            try:
                lab.backend = "drafted" if is_new else backend
                tally = lab.run("Playing", replace(first, games=games))
            finally:
                lab.backend = backend
            _go_on_unless_stopped(lab)
            show(Playtest(first, "quick", tally))
        self._compiled = version.game
        if bot:
            request = TrainingRequest(version, effort=lab.effort * _PRACTICE, start=bot.brain)
            self._bot = lab.trainer.train(request, "Letting the bot adapt")
            lab.trainer.adopt(version, self._bot)


def _go_on_unless_stopped(lab: Lab) -> None:
    if lab.is_stopped:
        raise KeyboardInterrupt
