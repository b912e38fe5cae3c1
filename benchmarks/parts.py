"""How fast games that are written with parts run, beside the same games with lists of numbers, on one core."""

from pathlib import Path
from statistics import median
from time import process_time

from playbench.bots.host.runner import Runner
from playbench.services.runs.variants import Base

ROOT = Path(__file__).parent.parent
SECONDS, ROUNDS = 0.3, 7


def runner_for(path: Path, bot: str) -> Runner:
    version = Base(str(path), players=2).version()
    return Runner(version, [bot] * version.players, "compiled")


def games_a_second(runner: Runner) -> float:
    start, games = process_time(), 0
    while process_time() - start < SECONDS:
        runner.play(games)
        games += 1
    return games / (process_time() - start)


def main() -> None:
    for name in ("fiefdom", "intrigue"):
        for bot in ("random", "search:20"):
            runners = [runner_for(ROOT / folder / name, bot) for folder in ("examples", "tests/toys")]
            rates = [[games_a_second(runner) for runner in runners] for _ in range(ROUNDS)]
            ratio, rate = median(new / old for new, old in rates), median(new for new, _ in rates)
            print(f"{name:9} {bot:10} {rate:9,.0f} games/s, {ratio:.2f} times as fast as with lists")


if __name__ == "__main__":
    main()
