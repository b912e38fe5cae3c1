"""Forgetting face-down tiles."""

import pytest

from playbench.bots.host.runner import Runner
from tests.games.hunt_or_gather.scene import Scene
from tests.support import version_of


def having_seen(tile, recall):
    return Scene(f"recall={recall}").meet("hunter", tile).do("leave it")


@pytest.mark.parametrize(("recall", "remembered"), [(0, None), (1, "3 nuts")])
def test_a_tile_is_forgotten_only_as_its_seats_next_turn_begins(recall, remembered):
    game = having_seen("3 nuts", recall).do("end turn")
    assert game.remembered(0, "e3") == "3 nuts"
    assert game.pass_turns().remembered(0, "e3") == remembered


def test_an_animal_in_plain_view_is_never_forgotten():
    assert having_seen("bear", 0).do("end turn").pass_turns(3).remembered(0, "e3") == "bear"


def test_recall_is_the_share_of_tiles_that_survive_each_round():
    game, kept = Scene("recall=0.8", "ending.idle_rounds=50"), 0
    memory = game.state.players[0].memory
    for _ in range(20):
        memory[:] = [0] * 70
        game.pass_turns(4)
        kept += memory.count(0)
    assert kept / 1400 == pytest.approx(0.8**2, abs=0.04)


def test_a_redeal_no_longer_knows_a_forgotten_tile():
    game = having_seen("3 nuts", 0).do("end turn").pass_turns()
    e3 = game.space_names.index("e3")
    assert len({game.redealt(0, seed).spaces[e3].tile for seed in range(10)}) > 1


@pytest.mark.parametrize(("bot", "is_alike"), [("random", True), ("heuristic", False)])
def test_recall_changes_a_bots_choices_and_no_shuffle_or_roll(bot, is_alike):
    logs = []
    for recall in (0, 1):
        runner = Runner(version_of("hunt-or-gather", f"recall={recall}", players=3), [bot] * 3, "compiled")
        runner.play(1)
        logs.append(runner.log())
    assert (logs[0] == logs[1]) == is_alike
