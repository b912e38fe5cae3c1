"""Whatever playable settings a designer tries, every bot must get through a game."""

from random import Random

import pytest

from playbench.bots.host.runner import Runner
from playbench.engine.loaded_game import load_game
from playbench.engine.settings.layers import resolve_settings
from playbench.errors import BadInputError
from playbench.kit import Settings
from playbench.kit.state.settings import row_class_of
from tests.support import version_of


def random_changes(group, random, prefix=""):
    for name, field in type(group).model_fields.items():
        value = getattr(group, name)
        if isinstance(value, Settings):
            yield from random_changes(value, random, f"{prefix}{name}.")
        elif row_class_of(field.annotation):
            for row in value:
                yield from random_changes(row, random, f"{prefix}{name}.{row.name}.")
        elif type(value) is bool and random.random() < 0.1:
            yield f"{prefix}{name}={not value}"
        elif type(value) is int and random.random() < 0.25:
            low, high = field.metadata[0].ge, field.metadata[1].le
            yield f"{prefix}{name}={random.choice([low, random.randint(low, min(high, 2 * value + 2))])}"


# Set after the random changes, which would otherwise nearly always leave some price out of bounds.
WIDEST_PRICES = ["prices.lowest=2", "prices.highest=12"]


@pytest.mark.parametrize(
    ("name", "versions", "fixed"), [("hunt-or-gather", 20, []), ("outbid", 60, []), ("star-trader", 15, WIDEST_PRICES)]
)
def test_every_bot_finishes_games_under_random_settings(name, versions, fixed):
    game, random, tried = load_game(name), Random(1), 0
    while tried < versions:
        changes, players = list(random_changes(resolve_settings(game), random)), random.randint(2, 5)
        try:
            version = version_of(name, *changes, *fixed, players=players)
        except BadInputError:
            continue
        tried += 1
        for bots in (["heuristic"] * players, ["search:4", "random", *["heuristic"] * (players - 2)]):
            runner = Runner(version, bots, "compiled")
            assert all(runner.play(seed, seed).is_finished for seed in range(2)), (bots, changes)
