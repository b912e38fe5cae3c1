import pytest

from playbench.bots.runner import Runner
from playbench.conformance.suite import check_version
from playbench.engine.loading import installed_names, load_game
from tests.support import toy, version_of

# Games that are too long to interpret in full at every preset. Their compiled games still run to the real end.
ABRIDGEMENTS = {"chaos-stone": "victory.round_limit=3", "star-trader": "rounds=2"}


def every_version():
    for name in [*installed_names(), toy("high_card"), toy("dice_race"), toy("nim")]:
        game = load_game(name)
        for preset in [None, *game.presets]:
            for players in range(game.design.players[0], game.design.players[1] + 1):
                yield pytest.param(name, preset, players, id=f"{game.design.name}-{preset}-{players}")


@pytest.mark.parametrize(("game", "preset", "players"), list(every_version()))
def test_the_game_conforms(game, preset, players):
    seed = players + 100 * bool(preset)
    version = version_of(game, players=players, preset=preset)
    if game in ABRIDGEMENTS:
        abridged = version_of(game, ABRIDGEMENTS[game], players=players, preset=preset)
        assert check_version(version, seed=seed, compiled_games=30, abridged=abridged) == []
    else:
        assert check_version(version, seed=seed) == []


@pytest.mark.parametrize(
    "changes",
    [
        ["equipment.carry=1", "equipment.kept=4", "equipment.price=0", "gathering.kinds=2", "movement.looks=3"],
        ["board.columns=5", "board.rows=4", "animals.bird.count=5", "danger.hunter_keeps_animals=no"],
    ],
)
def test_hunt_or_gather_conforms_far_from_its_defaults(changes):
    assert check_version(version_of("hunt-or-gather", *changes, players=3), games=1) == []


def test_chaos_stone_conforms_in_a_rich_game_that_is_played_out():
    """Abridged games stop before most of the fighting, and before anyone wins on points."""
    changes = ["economy.first_stones=40", "economy.stone_counters=400", "victory.points=2", "victory.round_limit=9"]
    assert check_version(version_of("chaos-stone", *changes, players=3), games=1, compiled_games=30) == []


def test_star_traders_backends_agree_on_a_whole_game():
    """Abridged games stop before fleets are large enough to pool their holds or fill a trade box."""
    version, played = version_of("star-trader", players=4), []
    for backend in ("compiled", "interpreted"):
        runner = Runner(version, ["heuristic", "heuristic:fleet-builder", "heuristic", "random"], backend, audit=True)
        played.append((runner.play(1), runner.digests(), runner.log()))
    assert played[0] == played[1]
    assert played[0][0].is_finished
