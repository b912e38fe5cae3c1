"""Tests the diary of Hunt or Gather's designer against bots, and writes the README.md beside this file.

Run: scripts/python dev -m benchmarks.case_study [--games N] [--out FILE]
"""

import argparse
from pathlib import Path
from time import perf_counter

from jinja2 import StrictUndefined, Template

from benchmarks.case_study.evidence import SEED, Panel, Result
from playbench.cli.progress import ProgressDisplay
from playbench.lab.playtest.findings import in_words
from playbench.lab.workers.pool import Pool
from playbench.lab.workers.process import usable_cores
from playbench.lab.workers.scheduler import Lab

HERE = Path(__file__).parent
SEARCH, SEARCH_SHARE, POOR_RECALL = "search:16", 8, 0.5


def cell(result: Result | None) -> str:
    if result is None:
        return "not run"
    figure = in_words(result.found).replace(" percentage points", "") if result.found else "no data"
    return f"**{result.verdict}**: {figure}" + f"; {result.aside}" * bool(result.aside)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2400)
    parser.add_argument("--out", type=Path, default=HERE / "README.md")
    options, began = parser.parse_args(), perf_counter()
    with Pool(usable_cores()) as pool, ProgressDisplay() as progress:
        lab = Lab(pool, progress)
        panels = (
            Panel(lab, "heuristic", 1.0, options.games),
            Panel(lab, "heuristic", POOR_RECALL, options.games),
            Panel(lab, SEARCH, 1.0, options.games // SEARCH_SHARE),
        )
        results = [dict(panel.results()) for panel in panels]
    page = Template(
        (HERE / "page.md").read_text(encoding="utf-8"), undefined=StrictUndefined, keep_trailing_newline=True
    )
    text = page.render(
        cells=lambda key: " | ".join(cell(found.get(key)) for found in results),
        changed_by_recall=[key for key in sorted(results[0]) if results[0][key].verdict != results[1][key].verdict],
        games=options.games,
        search=SEARCH,
        search_games=panels[2].games,
        poor_recall=POOR_RECALL,
        seed=SEED,
    )
    options.out.write_text(text, encoding="utf-8")
    print(f"Wrote {options.out} in {(perf_counter() - began) / 60:.1f} minutes.")


if __name__ == "__main__":
    main()
