"""What several test files share."""

import subprocess
import sys
from pathlib import Path

import playbench
from playbench.services.runs.variants import Base

TOYS = Path(__file__).parent / "toys"
FIXTURES = Path(__file__).parent / "fixtures"
EXAMPLES = Path(__file__).parents[1] / "examples"
COMMAND = [sys.executable, "-m", "playbench"]
STARTERS = Path(playbench.__file__).parent / "starters"
PARTS_GAMES = {"fiefdom": EXAMPLES / "fiefdom", "intrigue": EXAMPLES / "intrigue"} | {
    name: STARTERS / kind
    for name, kind in {
        "scrapyard": "deck_building",
        "picnic": "drafting",
        "high-tide": "trick_taking",
        "mill-town": "worker_placement",
        "wetlands": "tile_laying",
        "gold-pan": "push_your_luck",
        "moon-grove": "duel",
        "wildfire": "co_operative",
    }.items()
}
SHORT = {
    "fiefdom": ["cards.County.supply=1", "cards.County.cost=3"],
    "intrigue": [],
    "scrapyard": ["rounds=4"],
    "picnic": ["rounds=1", "hand=4"],
    "high-tide": ["deals=1"],
    "mill-town": ["rounds=2"],
    "wetlands": ["tiles.Reeds.count=1", "tiles.Pool.count=1", "tiles.Meadow.count=1"],
    "gold-pan": ["rounds=2"],
    "moon-grove": ["rounds=3"],
    "wildfire": ["turns_to_rain=4"],
}
"""For each of those, the changes that make it short."""


def toy(name):
    return str(TOYS / f"{name}.py")


def version_of(game, *assignments, players=None, preset=None):
    return Base(str(game), preset=preset, assignments=assignments, players=players).version()


def edited_toy(folder, name, *replacements):
    """A copy of a toy game with each (old, new) replaced, and the line on which the first new text starts."""
    source = Path(toy(name)).read_text()
    line = source[: source.index(replacements[0][0])].count("\n") + 1
    for old, new in replacements:
        assert source.count(old) == 1, old
        source = source.replace(old, new)
    path = folder / f"{name}.py"
    path.write_text(source)
    return path, line


def run(*arguments, cwd, stdin="", env=None):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)], cwd=cwd, input=stdin, env=env, capture_output=True, text=True, timeout=300
    )


def compare(base, variants, options):
    from playbench.services.comparing import compare_versions, named_versions

    return compare_versions(named_versions(base, variants, options), options)
