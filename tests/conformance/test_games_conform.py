"""Every game and preset keeps the kit's promises.

A game's defaults are checked at every number of players, and each preset at one. Only the defaults at the fewest
players are checked with search. With PLAYBENCH_FULL_CONFORMANCE=1, every version is, at every number of players.
"""

import os

import pytest

from playbench.bots.host.runner import Runner
from playbench.engine.loaded_game import installed_names, load_game
from tests.conformance.suite import check_version
from tests.support import toy, version_of

IS_FULL = os.environ.get("PLAYBENCH_FULL_CONFORMANCE") == "1"
# Abridgements shorten only the interpreted checks. Compiled games still run to the real end.
ABRIDGED = {"chaos-stone": ["victory.round_limit=3"], "star-trader": ["rounds=3"]}
ABRIDGED_PRESETS = {
    **ABRIDGED,
    "hunt-or-gather": ["ending.round_track=yes", *(f"ending.rounds_for_{n}=4" for n in ("two", "three", "more"))],
}


def check_lightly(version, **options):
    """One game of each kind and no search, which takes most of the interpreter's time."""
    return check_version(version, games=1, compiled_games=30, with_search=False, **options)


def versions():
    for name in [*installed_names(), toy("high_card"), toy("dice_race"), toy("nim")]:
        game = load_game(name)
        counts = range(game.design.players[0], game.design.players[1] + 1)
        for number, preset in enumerate([None, *sorted(game.presets)], start=-1):
            for players in counts if IS_FULL or preset is None else [counts[number % len(counts)]]:
                yield pytest.param(name, preset, players, id=f"{game.design.name}-{preset}-{players}")


@pytest.mark.parametrize(("game", "preset", "players"), list(versions()))
def test_the_game_conforms(game, preset, players):
    version, seed = version_of(game, players=players, preset=preset), players + 100 * bool(preset)
    abridgement = (ABRIDGED_PRESETS if preset and not IS_FULL else ABRIDGED).get(game, [])
    abridged = version_of(game, *abridgement, players=players, preset=preset)
    if IS_FULL or (preset is None and players == version.game.design.players[0]):
        assert check_version(version, seed, games=2 if IS_FULL else 1, abridged=abridged) == []
    else:
        assert check_lightly(version, seed=seed, abridged=abridged) == []


@pytest.mark.parametrize(
    "changes",
    [
        ["equipment.carry=1", "equipment.kept=4", "equipment.price=0", "gathering.kinds=2", "movement.looks=3"],
        ["board.columns=5", "board.rows=4", "animals.bird.count=5", "danger.hunter_keeps_animals=no"],
    ],
)
def test_hunt_or_gather_conforms_far_from_its_defaults(changes):
    assert check_lightly(version_of("hunt-or-gather", *changes, players=3)) == []


def test_chaos_stone_conforms_in_a_rich_game_that_is_played_out():
    """Abridged games stop before most of the fighting, and before anyone wins on points."""
    changes = ["economy.first_stones=40", "economy.stone_counters=400", "victory.points=2", "victory.round_limit=9"]
    assert check_lightly(version_of("chaos-stone", *changes, players=3)) == []


def test_star_traders_backends_agree_on_a_whole_game():
    """Abridged games stop before fleets are large enough to pool their holds or fill a trade box."""
    version, played = version_of("star-trader", players=4), []
    for backend in ("compiled", "interpreted"):
        runner = Runner(version, ["heuristic", "heuristic:fleet-builder", "heuristic", "random"], backend, audit=True)
        played.append((runner.play(1), runner.digests(), runner.log()))
    assert played[0] == played[1]
    assert played[0][0].is_finished
