"""Compares the two backends on many random programs: `scripts/python dev scripts/fuzz.py 100000`."""

import argparse
import os
import sys
from collections import Counter
from multiprocessing import Pool
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).parent.parent))

from playbench.compiler.runtime import native
from tests.compiler.fuzzing.comparing import compare

AT_ONCE = 100


def begin(is_unoptimised: bool) -> None:
    native.OPTIMISES = not is_unoptimised


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", type=int)
    parser.add_argument("--first", type=int, default=0, help="the first program's seed")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument(
        "--unoptimised", action="store_true", help="leave out LLVM's optimiser, which takes most of the time"
    )
    wanted = parser.parse_args()
    end, totals = wanted.first + wanted.programs, Counter[str]()
    batches = [range(start, min(end, start + AT_ONCE)) for start in range(wanted.first, end, AT_ONCE)]
    with TemporaryDirectory() as cache:
        os.environ["PLAYBENCH_CACHE"] = cache
        with Pool(wanted.jobs, begin, [wanted.unoptimised], maxtasksperchild=5) as pool:
            for counts, reports in pool.imap(compare, batches):
                totals += counts + Counter(faults=len(reports))
                print(*reports, dict(totals), sep="\n", flush=True)
    return 1 if totals["faults"] else 0


if __name__ == "__main__":
    sys.exit(main())
