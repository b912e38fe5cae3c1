"""Playtests each version in the diary of Hunt or Gather's designer, and writes the README.md beside this file.

Run: scripts/python dev -m benchmarks.case_study
"""

import json
import tempfile
from pathlib import Path
from typing import NamedTuple

from jinja2 import StrictUndefined, Template

import playbench
from benchmarks.case_study.diary import DIARY, Evening

HERE = Path(__file__).parent
OWN_CHECKS = ("stuck_good", "uneven_tracks", "resale_pays", "idle_shop")
"""They were written for this game, by someone who had read the diary."""


class Row(NamedTuple):
    players: int
    raised: list[str]
    missed: list[str]
    others: list[str]


def findings_in(number: int, players: int) -> list[tuple[str, str]]:
    with tempfile.TemporaryDirectory() as folder:
        playbench.load("hunt-or-gather", preset=f"playtest-{number}", players=players).playtest(out=folder)
        findings = json.loads(Path(folder, "results.json").read_bytes())["findings"]
    print(f"Playtest {number}:", *(one["text"] for one in findings), sep="\n  ", flush=True)
    return [(one["kind"], one["subject"]) for one in findings]


def scored(evening: Evening, findings: list[tuple[str, str]]) -> Row:
    row = Row(evening.players, [], [], [])
    for seen in evening.found:
        if kinds := [kind for kind, subject in findings if seen.is_raised_by(kind, subject)]:
            row.raised.append(seen.words + " †" * all(kind in OWN_CHECKS for kind in kinds))
        else:
            row.missed.append(seen.words)
    for kind, subject in findings:
        if not any(seen.is_raised_by(kind, subject) for seen in evening.found):
            row.others.append(f"{kind.replace('_', ' ')} ({subject})" + " †" * (kind in OWN_CHECKS))
    return row


def main() -> None:
    rows = [scored(evening, findings_in(number, evening.players)) for number, evening in enumerate(DIARY, 1)]
    raised, missed, others = ([words for row in rows for words in row[column]] for column in (1, 2, 3))
    page = Template((HERE / "page.md").read_text("utf-8"), undefined=StrictUndefined, trim_blocks=True)
    by_own = sum(words.endswith("†") for words in raised)
    text = page.render(rows=rows, raised=len(raised), missed=len(missed), others=len(others), by_own=by_own)
    (HERE / "README.md").write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
