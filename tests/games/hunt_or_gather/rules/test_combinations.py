"""Any playable mix of versions, proposals and settings is a game that ends without a fault.

Set PLAYBENCH_COMBINATIONS to try more of them.
"""

import os
from contextlib import suppress
from enum import IntEnum
from random import Random

import pytest

from playbench.bots.host.runner import Runner
from playbench.engine.settings.rulebook import rulebook
from playbench.errors import BadInputError
from tests.conformance.suite import check_version
from tests.games.hunt_or_gather.scene import GAME, PLAYTESTS, PROPOSALS, mechanics
from tests.support import version_of

COMBINATIONS = int(os.environ.get("PLAYBENCH_COMBINATIONS", "40"))


def random_value(group, name, random):
    value = getattr(group, name)
    if isinstance(value, bool):
        return random.choice(["yes", "no"])
    if isinstance(value, IntEnum):
        return random.choice(list(type(value))).name
    if isinstance(value, tuple):
        return [random.randint(0, 8) for _ in range(random.randint(1, 12))]
    limits = type(group).model_fields[name].metadata
    low, high = limits[0].ge, limits[1].le
    return random.choice([low, high, *(random.randint(low, min(high, 2 * value + 2)) for _ in range(6))])


def random_version(seed, *last_changes):
    """And the arguments that make it, to show when it fails."""
    random = Random(seed)
    while True:
        preset = "+".join([random.choice(PLAYTESTS), *random.sample(PROPOSALS, random.randint(0, 4))])
        share, players = random.choice([0.1, 0.3, 0.6]), random.randint(2, 5)
        changes = [
            f"{mechanic}.{name}={random_value(group, name, random)}"
            for mechanic, group in mechanics().items()
            for name in type(group).model_fields
            if random.random() < share
        ]
        changes += [f"recall={random.choice([0, 0.5, 1, 1])}", *last_changes]
        with suppress(BadInputError):
            return version_of(GAME.design.name, *changes, players=players, preset=preset), (preset, players, changes)


@pytest.mark.parametrize("seed", range(COMBINATIONS))
def test_every_bot_plays_a_random_combination_to_its_end(seed):
    version, recipe = random_version(seed)
    heuristics = ["heuristic"] * version.players
    for bots in (["random"] * version.players, heuristics, ["search:2", "random", *heuristics[2:]]):
        assert Runner(version, bots, "compiled").play(seed, seed % 2).is_finished, (bots, recipe)


@pytest.mark.parametrize("seed", range(COMBINATIONS // 20))
def test_a_random_combination_conforms_move_by_move(seed):
    short = ("ending.round_track=yes", *(f"ending.rounds_for_{seats}=6" for seats in ("two", "three", "more")))
    version, recipe = random_version(seed, *short)
    assert check_version(version, seed, games=1, compiled_games=0, with_search=False) == [], recipe
    assert "## The end" in rulebook(GAME, version.settings)


def test_a_bot_with_full_hands_does_not_draw_and_discard_free_cards_for_ever():
    changes = ("equipment.prices_by_round=[0]", "equipment.carry=1")
    version = version_of(GAME.design.name, *changes, players=3, preset="playtest-4")
    runner = Runner(version, ["heuristic"] * 3, "compiled")
    assert all(runner.play(seed).is_finished for seed in range(10))
