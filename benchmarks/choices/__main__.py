"""Plants one fault at a time in a game's table, and counts how often a playtest names that row.

    python -m benchmarks.choices [GAME ...] [--seeds N] [--effort X] [--games N]

The games in `unseen/` were written, with their faults, without sight of the method.
"""

import argparse
import tomllib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter

from playbench.lab.choices.study import study_choices
from playbench.lab.playtest.findings import Finding
from playbench.lab.playtest.run import DEFAULT_GAMES, run_playtest
from playbench.lab.workers.batches import Experiment
from playbench.lab.workers.scheduler import Lab
from playbench.services.runs.setup import RunOptions, open_lab
from playbench.services.runs.variants import Base

HERE = Path(__file__).parent
FOLDERS = {HERE / "faults.toml": HERE.parents[1] / "tests" / "toys", HERE / "unseen" / "faults.toml": HERE / "unseen"}
KINDS = {"too_strong": "overpowered_item", "worthless": "useless_item"}


@dataclass(frozen=True)
class Case:
    game: Path
    changes: list[str]
    fault: str = "healthy"
    row: str = ""


def cases() -> Iterator[Case]:
    for path, folder in FOLDERS.items():
        for name, planted in tomllib.loads(path.read_text(encoding="utf-8")).items():
            healthy = planted.get("healthy", [])
            yield Case(folder / name, healthy)
            for fault in KINDS:
                yield from (Case(folder / name, healthy + more, fault, row) for row, more in planted[fault].items())


def rows_named(lab: Lab, case: Case, seed: int, asked: argparse.Namespace) -> dict[tuple[str, str], Finding]:
    version = Base(str(case.game), assignments=case.changes, players=asked.players).version()
    played = run_playtest(lab, Experiment(version, ("learned",) * version.players, seed, asked.games), "quick")
    study_choices(lab, played, with_cures=asked.cures)
    return {(one.check.concern.kind, one.check.concern.subject): one for one in played.findings if one.rows}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="GAME")
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--effort", type=float, default=1.0)
    parser.add_argument("--games", type=int, default=DEFAULT_GAMES)
    parser.add_argument("--players", type=int, help="Without it, each game's usual number.")
    parser.add_argument("--cures", action="store_true", help="Look for each one's cure too.")
    parser.add_argument("--only", choices=["healthy", *KINDS])
    asked, runs, right, strays = parser.parse_args(), Counter[str](), Counter[str](), 0
    with open_lab(RunOptions(effort=asked.effort)) as lab:
        for case in cases():
            if case.game.name not in (asked.names or [case.game.name]) or asked.only not in (None, case.fault):
                continue
            for seed in range(asked.first_seed, asked.first_seed + asked.seeds):
                started, named = perf_counter(), rows_named(lab, case, seed, asked)
                if lab.is_stopped:
                    return
                planted = (KINDS.get(case.fault, ""), case.row)
                is_right = planted in named if case.row else not named
                runs[case.fault] += 1
                right[case.fault] += is_right
                strays += bool(case.row and named.keys() - {planted})
                others = ", ".join(f"{row} ({kind})" for kind, row in sorted(named.keys() - {planted}))
                if asked.cures and planted in named:
                    cure = named[planted].cure
                    runs["cures found"] += 1
                    right["cures found"] += cure is not None
                    others += f" [{cure.options if cure else named[planted].what_was_tried}]"
                about = f"{case.game.name}, {case.fault} {case.row}".strip()
                verdict = "right" if is_right else "WRONG"
                print(f"{about:45} seed {seed} {perf_counter() - started:4.0f} s  {verdict}  {others}", flush=True)
    for fault, count in runs.items():
        print(f"{fault}: {right[fault]} of {count}")
    print(f"Runs with a planted fault that named another row too: {strays}")


if __name__ == "__main__":
    main()
