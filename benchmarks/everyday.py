"""How much faster the freely written games are compiled than interpreted, between random bots on one core."""

from pathlib import Path
from time import process_time

from playbench.bots.host.runner import Runner
from playbench.services.runs.variants import Base

GAMES = Path(__file__).parent.parent / "tests" / "toys" / "everyday"


def games_a_second(runner: Runner, games: int) -> float:
    """From a cold start, so compiled code's questions to Python about strings are counted."""
    start = process_time()
    for seed in range(games):
        runner.play(seed)
    return games / (process_time() - start)


def main() -> None:
    for path in sorted(GAMES.glob("*.py")):
        version = Base(str(path)).version()
        bots = ["random"] * version.players
        compiled = games_a_second(Runner(version, bots, "compiled"), 6000)
        interpreted = games_a_second(Runner(version, bots, "interpreted"), 100)
        print(f"{path.stem:16} {compiled:8,.0f} games/s {compiled / interpreted:5.0f} times the interpreter")


if __name__ == "__main__":
    main()
