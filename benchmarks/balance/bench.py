"""Games on seeds, and between bots, that no tuning has seen."""

from dataclasses import dataclass
from typing import Final

from playbench.bots.learning.trained_bot import Brain
from playbench.bots.learning.training.request import Rivals, TrainingRequest
from playbench.engine.version import Version
from playbench.lab.playtest.findings import in_words
from playbench.lab.playtest.measuring import Detail
from playbench.lab.statistics.tally import Tally
from playbench.lab.workers.batches import Experiment
from playbench.lab.workers.scheduler import Lab
from playbench.services.runs.variants import Base

GAMES_SEED: Final = 20_271
SEARCH: Final = "search:8"


@dataclass
class Bench:
    lab: Lab
    size: float
    """Multiplies every number of games."""
    training_seed: int

    @staticmethod
    def version(game: str, players: int, *changes: str, preset: str | None = None) -> Version:
        return Base(game, preset, None, changes, players).version()

    def brain(self, version: Version) -> Brain:
        return self.lab.trainer.train(TrainingRequest(version, self.training_seed, self.lab.effort), "").brain

    def play(self, version: Version, bots: tuple[str, ...], games: int, detail: Detail = "outcomes") -> Tally:
        """The last of the `bots` fills the other seats."""
        bots += bots[-1:] * (version.players - len(bots))
        brains = (("learned", self.brain(version)),) if any(bot.startswith("learned") for bot in bots) else ()
        games = version.players * max(1, round(games * self.size / version.players))
        print(f"{version.game.design.title}: {games:,} games of {', '.join(bots)}", flush=True)
        return self.lab.run("", Experiment(version, bots, GAMES_SEED, games, detail=detail, brains=brains))

    def best_reply(self, version: Version, games: int) -> None:
        """It starts as the learned bot, and trains as long again against that bot alone."""
        field = self.brain(version)
        request = TrainingRequest(version, self.training_seed + 1, self.lab.effort, field, Rivals(("learned",), field))
        brains = ("learned", field), ("learned:reply", self.lab.trainer.train(request, "").brain)
        duel = Experiment(version, ("learned:reply", "learned"), GAMES_SEED, games, detail="outcomes", brains=brains)
        print(f"{version.game.design.title}: {games:,} games of a best reply against learned")
        show(self.lab.run("", duel), "bot_wins/learned:reply")


def show(tally: Tally, *measures: str) -> None:
    for measure in measures:
        print(f"  {measure}: {in_words(found) if (found := tally.estimate(measure)) else 'never'}", flush=True)


def seats(players: int) -> list[str]:
    return [f"seat_wins/{seat}" for seat in range(players)]
