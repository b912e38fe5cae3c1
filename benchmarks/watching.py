"""How soon `playtest --watch` answers an edit of Fiefdom. Run it on an otherwise idle machine.

Run: scripts/python dev benchmarks/watching.py
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from time import perf_counter

FIEFDOM = Path(__file__).parent.parent / "examples" / "fiefdom"
CARD, CARD_CHANGED = "Dragon Hoard,Action,10,,3,", "Dragon Hoard,Action,10,,5,"
RULE, RULE_CHANGED = "empty_heaps >= 3", "empty_heaps >= 2"


def answers(lines: Iterator[str], edit: int, last: str) -> None:
    began, seen = perf_counter(), set()
    for update in map(json.loads, lines):
        if update["edit"] == edit and update["stage"] not in seen:
            seen.add(update["stage"])
            print(f"  {perf_counter() - began:5.1f} s: {update['heading']}", *update["sentences"][:1], flush=True)
        if seen & {last, "fault"}:
            return


def change(path: Path, old: str, new: str) -> None:
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), "utf-8")


def main(scratch: Path) -> None:
    game = shutil.copytree(FIEFDOM, scratch / "fiefdom")
    command = [sys.executable, "-m", "playbench", "playtest", game, "--watch", "--json", "--out", scratch / "out"]
    variables = os.environ | {"PLAYBENCH_CACHE": str(scratch / "cache")}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=variables) as process:
        try:
            print("The start, with an empty cache:")
            answers(process.stdout, 0, "final" if "--whole" in sys.argv else "findings")
            print("An edit of a spreadsheet (aims: 2 s and 20 s):")
            change(game / "data" / "cards.csv", CARD, CARD_CHANGED)
            answers(process.stdout, 1, "findings")
            print("An edit of the code:")
            change(game / "__init__.py", RULE, RULE_CHANGED)
            answers(process.stdout, 2, "findings")
        finally:
            process.terminate()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
