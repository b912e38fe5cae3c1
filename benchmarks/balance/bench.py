"""Games on seeds, and between bots, that no tuning has seen."""

from dataclasses import dataclass
from typing import Final

from playbench.bots.learning.trained_bot import Brain
from playbench.bots.learning.training.request import Rivals, TrainingRequest
from playbench.engine.version import Version
from playbench.lab.playtest.findings import figure, in_words
from playbench.lab.playtest.measuring import Detail
from playbench.lab.statistics.tally import Tally
from playbench.lab.workers.batches import Experiment
from playbench.lab.workers.scheduler import Lab
from playbench.services.runs.variants import Base

SEARCH: Final = "search:8"


@dataclass
class Bench:
    lab: Lab
    size: float
    """Multiplies every number of games."""
    training_seeds: range
    """Two trainings can differ by far more than the luck of the games, so `learned` is several of them in turn."""

    @property
    def games_seed(self) -> int:
        """It moves with the trainings', so that one option leaves behind all that a tuning has seen."""
        return 19_987 + self.training_seeds.start

    @staticmethod
    def version(game: str, players: int, *changes: str, preset: str | None = None) -> Version:
        return Base(game, preset, None, changes, players).version()

    def brain(self, version: Version, seed: int) -> Brain:
        return self.lab.trainer.train(TrainingRequest(version, seed, self.lab.effort), "").brain

    def play(self, version: Version, bots: tuple[str, ...], games: int, detail: Detail = "outcomes") -> list[Tally]:
        """The last of the `bots` fills the other seats. There is a tally for each training."""
        bots += bots[-1:] * (version.players - len(bots))
        seeds = self.training_seeds if "learned" in bots else [None]
        each = version.players * max(1, round(games * self.size / len(seeds) / version.players))
        print(f"{version.game.design.title}: {each * len(seeds):,} games of {', '.join(bots)}", flush=True)
        tallies = []
        for at, seed in enumerate(seeds):
            brains = () if seed is None else (("learned", self.brain(version, seed)),)
            tallies.append(self.lab.run("", Experiment(version, bots, self.games_seed + at, each, (), detail, brains)))
        return tallies

    def best_reply(self, version: Version, games: int) -> None:
        """It starts as the learned bot, and trains as long again against that bot alone."""
        field = self.brain(version, self.training_seeds[0])
        request = TrainingRequest(
            version, self.training_seeds.stop, self.lab.effort, field, Rivals(("learned",), field)
        )
        brains = ("learned", field), ("learned:reply", self.lab.trainer.train(request, "").brain)
        duel = Experiment(
            version, ("learned:reply", "learned"), self.games_seed, games, detail="outcomes", brains=brains
        )
        print(f"{version.game.design.title}: {games:,} games of a best reply against learned")
        show([self.lab.run("", duel)], "bot_wins/learned:reply")


def show(tallies: list[Tally], *measures: str) -> None:
    together = Tally()
    for tally in tallies:
        together.merge(tally)
    for measure in measures:
        found, each = together.estimate(measure), filter(None, (one.estimate(measure) for one in tallies))
        apart = f"; by training, {', '.join(figure(one.mean, one.scale) for one in each)}" * (len(tallies) > 1)
        print(f"  {measure}: {in_words(found) + apart if found else 'never'}", flush=True)


def seats(players: int) -> list[str]:
    return [f"seat_wins/{seat}" for seat in range(players)]
