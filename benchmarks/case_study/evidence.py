"""The six observations of the designer's diary, each as tests with a bar that was set beforehand."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import median

from playbench.lab.playtest.findings import figure
from playbench.lab.statistics.differences import difference
from playbench.lab.statistics.estimates import FEWEST_GAMES, Estimate
from playbench.lab.statistics.tally import Tally
from playbench.lab.workers.batches import Experiment
from playbench.lab.workers.scheduler import Lab
from playbench.services.runs.variants import Base

PLAYERS, SEED, PAR = 3, 2011, 1 / 3
THIRTEENTHS_ANIMALS = (
    "animals.rabbit.hide=1", "animals.boar.hide=0", "animals.wolf.meat=0", "animals.bear.meat=2", "animals.bear.hide=2",
)  # fmt: skip
NOTHING_FREE = "equipment.prices_by_round=[6,5,4,3,2,2,3,3,4,4,3,3,2,2,2,1,2,1,2,1,1]"
PLAYERS_WHO_NEVER_DEAL = ("", ":designer", ":big-game-hunter", ":forager", ":settler")


@dataclass(frozen=True)
class Result:
    found: Estimate | None
    verdict: str
    aside: str = ""


def judged(found: Estimate | None, bar: float, *, above: bool = True, aside: str = "") -> Result:
    if found is None or found.games < FEWEST_GAMES or found.low <= bar <= found.high:
        return Result(found, "cannot tell", aside)
    return Result(found, "confirmed" if (found.mean > bar) == above else "contradicted", aside)


def ahead_of_the_rest(subject: str, rivals: dict[str, Estimate | None]) -> Result:
    """Confirmed if its interval lies above every other, and contradicted if another lies above it."""
    found = rivals[subject]
    others = {name: value for name, value in rivals.items() if name != subject and value}
    if found is None or not others:
        return Result(found, "cannot tell")
    best = max(others, key=lambda name: others[name].mean)
    aside = f"best of the rest: {best.replace('/', ' with ')}, {figure(others[best].mean, others[best].scale)}"
    if all(found.low > other.high for other in others.values()):
        return Result(found, "confirmed", aside)
    return Result(
        found, "contradicted" if any(other.low > found.high for other in others.values()) else "cannot tell", aside
    )


@dataclass(frozen=True)
class Panel:
    """One kind of bot, and how many games it can afford."""

    lab: Lab
    bot: str
    recall: float
    games: int

    def experiment(self, preset: str, *changes: str, times: float = 1) -> Experiment:
        version = Base("hunt-or-gather", preset, None, [*changes, f"recall={self.recall}"], PLAYERS).version()
        return Experiment(version, (self.bot,) * PLAYERS, SEED, PLAYERS * max(1, round(self.games * times / PLAYERS)))

    def play(self, experiments: Sequence[Experiment]) -> list[Tally]:
        return self.lab.run_all(f"{self.bot}, recall {self.recall}", experiments, paired=True)

    def item_worths(self, preset: str) -> dict[str, Estimate | None]:
        experiment = self.experiment(preset)
        [tally] = self.play([replace(experiment, items=tuple(range(len(experiment.version.items))))])
        return {item: tally.estimate(f"item_worth/{item}") for item in experiment.version.items}

    def results(self) -> Iterator[tuple[str, Result]]:
        if self.bot == "heuristic":
            yield from self._dealing()
            yield from self._pouch()
            yield from self._earlier_markets()
            yield "4c", ahead_of_the_rest("atlatl", self.item_worths("playtest-11"))
        yield from self._last_versions()

    def _dealing(self) -> Iterator[tuple[str, Result]]:
        for key, experiment, personas in (
            ("1a", self.experiment("playtest-3", times=0.15), PLAYERS_WHO_NEVER_DEAL),
            ("1b", self.experiment("playtest-3", NOTHING_FREE, times=0.15), [""]),
            ("1c", self.experiment("playtest-4", times=0.5), [""]),
        ):
            fields = [f"heuristic{persona}[speculation=0]" for persona in personas]
            tallies = self.play([replace(experiment, bots=("heuristic", field, field)) for field in fields])
            rates = [rate for tally in tallies if (rate := tally.estimate("bot_wins/heuristic"))]
            yield key, judged(min(rates, key=lambda rate: rate.mean), PAR + 0.05, above=key != "1c")

    def _pouch(self) -> Iterator[tuple[str, Result]]:
        for key, number in zip(("2a", "2b", "2c"), (5, 6, 7), strict=True):
            worths = self.item_worths(f"playtest-{number}")
            pouch, others = worths.pop("pouch"), [worth.mean for worth in worths.values() if worth]
            rank = 1 + sum(pouch is not None and other > pouch.mean for other in others)
            yield key, judged(pouch, max(0.10, 2 * median(others)), aside=f"rank {rank} of {len(others) + 1}")

    def _earlier_markets(self) -> Iterator[tuple[str, Result]]:
        tallies = self.play([self.experiment(f"playtest-{number}", times=0.5) for number in (6, 7, 8, 10)])
        for key, tally in zip(("3a", "3b", "3c", "3d"), tallies, strict=True):
            yield key, judged(tally.estimate("animal_goods_at_bottom"), 0.5)

    def _last_versions(self) -> Iterator[tuple[str, Result]]:
        times = 2 if self.bot == "heuristic" else 1
        eleventh, revalued = self.play(
            [self.experiment("playtest-11", *changes, times=times) for changes in ((), THIRTEENTHS_ANIMALS)]
        )
        thirteenth, catching_up = self.play(
            [self.experiment(preset, times=times**3) for preset in ("playtest-13", "playtest-13+proposal-catch-up")]
        )
        yield "3e", judged(eleventh.estimate("animal_goods_at_bottom"), 0.5)
        yield "3f", judged(_change(eleventh, revalued, "animal_goods_at_bottom"), -0.05, above=False)
        yield "4a", ahead_of_the_rest("bear/atlatl", _by_kill(eleventh, "winner_killed"))
        yield "4b", ahead_of_the_rest("bear/atlatl", _by_kill(eleventh, "wins_after_kill"))
        yield "5a", judged(eleventh.estimate("bonuses_change_winner"), 0.15)
        yield "5b", judged(thirteenth.estimate("bonuses_change_winner"), 0.15, above=False)
        yield "6a", judged(thirteenth.estimate("last_place_wins/50"), PAR / 3)
        yield "6b", judged(thirteenth.estimate("last_place_wins/80"), PAR / 3)
        yield "6c", judged(_change(thirteenth, catching_up, "last_place_wins/50"), 0.02)


def _change(first: Tally, second: Tally, measure: str) -> Estimate | None:
    change = difference(first, second, measure)
    return change.interval() if change else None


def _by_kill(tally: Tally, family: str) -> dict[str, Estimate | None]:
    """For the bear with the atlatl, and every other kill that is made in at least one game in twenty."""
    kills = [name.removeprefix("kills/") for name in tally.scales if name.startswith("kills/")]
    usual = [
        kill
        for kill in kills
        if (found := tally.estimate(f"wins_after_kill/{kill}")) and found.games * 20 >= tally.games
    ]
    return {kill: tally.estimate(f"{family}/{kill}") for kill in sorted({*usual, "bear/atlatl"})}
