"""Whether the four games stay fair under strong play.

Run: scripts/python dev -m benchmarks.balance [--effort X] [--size X] PART...
"""

import argparse

from benchmarks.balance import chaos_stone, hunt_or_gather, outbid, star_trader
from benchmarks.balance.bench import Bench
from playbench.lab.workers.pool import Pool
from playbench.lab.workers.process import usable_cores
from playbench.lab.workers.scheduler import Lab, Silence

PARTS = {
    f"{game.__name__.rpartition('.')[2]}/{part.__name__}".replace("_", "-"): part
    for game in (chaos_stone, star_trader, hunt_or_gather, outbid)
    for part in game.PARTS
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="+", choices=sorted({*PARTS, *(name.split("/")[0] for name in PARTS)}))
    parser.add_argument("--effort", type=float, default=1.0)
    parser.add_argument("--size", type=float, default=1.0, help="Multiplies every number of games.")
    parser.add_argument("--seed", type=int, default=310)
    parser.add_argument("--trainings", type=int, default=3)
    asked = parser.parse_args()
    with Pool(usable_cores()) as pool:
        seeds = range(asked.seed, asked.seed + asked.trainings)
        bench = Bench(Lab(pool, Silence(), effort=asked.effort), asked.size, seeds)
        for wanted in asked.parts:
            for part in (part for name, part in PARTS.items() if name.startswith(wanted)):
                part(bench)


if __name__ == "__main__":
    main()
