"""The six steps, income, the Nexus, and the ways in which a game ends."""

import pytest

from playbench.games.chaos_stone.rules.events import TimeRanOut
from playbench.games.chaos_stone.rules.state import Step
from playbench.games.chaos_stone.rules.tables import Goal
from tests.games.chaos_stone.scene import BLUE, GREEN, GREY, Scene, building, mission, settings_with, technology, unit

MINER = unit("Miner", "mines", attack=0)
PIT = building("Pit", "mines", defence=1)


def test_a_turn_is_six_steps_in_order():
    rows = MINER, building("Lab", "research 1"), technology("Drill", "aim 1"), mission("Far Off", Goal.ARMY, 50)
    scene = Scene(*rows).bury("e2", 2).put("f7", "Lab", "Blue", "Dummy")
    start = len(scene.events())
    scene.do("deploy miner on e1", "end step", "select e1", "go to e2", "end step").fight(1).do("gain drill")
    assert [type(event).__name__ for event in scene.events()[start:]] == [
        *("Bought", "Marched", "Explored", "BattleBegan", "Attacked", "Collected", "Drew", "Advanced", "TurnBegan")
    ]


def test_a_step_offers_only_its_own_moves():
    scene = Scene().put("f3", "Blue", "Dummy")
    words = []
    for _ in range(2):
        words.append({text.split()[0] for text in scene.options()})
        scene.do("end step")
    assert (words, scene.state.turn.step) == ([{"deploy", "end"}, {"select", "end"}], Step.BATTLE)


def test_players_take_turns_clockwise():
    scene = Scene(players=3)
    assert [(scene.pass_turns().state.active, scene.state.round) for _ in range(4)] == [(1, 1), (2, 1), (0, 2), (1, 2)]


def test_a_mine_pays_once_however_many_work_it():
    assert Scene(MINER, PIT).mine(f3=3).put("f3", "Miner", "Miner", "Pit").takings() == 3


def test_a_contested_mine_pays_nothing():
    assert Scene(MINER).mine(f3=3).put("f3", "Miner", "Dummy").takings() == 0


@pytest.mark.parametrize(("face", "stones"), [(1, 3), (6, 0)])
def test_a_contested_mine_pays_while_your_mining_building_stands(face, stones):
    scene = Scene(PIT).mine(f3=3).pass_turns().put("f3", "Pit", "Grey").fight(face)
    assert scene.takings() == stones


def test_a_mine_that_is_cleared_in_battle_pays_in_the_same_turn():
    assert Scene(MINER).mine(f3=3).put("f3", "Miner", "Blue", "Dummy").rolls(6).takings() == 3


@pytest.mark.parametrize(("players", "share"), [(2, 50), (3, 33), (4, 25)])
def test_nobody_holds_more_than_a_share_of_the_100_stones(players, share):
    scene = Scene(building("Bank", "income 9"), players=players).put("f3", "Bank")
    scene.blue.stones = share - 1
    assert scene.takings() == 1


def test_the_sole_occupant_of_the_nexus_gains_a_point_and_a_stone_in_its_own_turn():
    scene = Scene().put("nexus", "Blue")
    assert (scene.takings(), scene.scores()) == (1, [1, 0])
    assert (scene.pass_turns().scores(), scene.pass_turns().scores()) == ([1, 0], [2, 0])


def test_one_surviving_intruder_stops_the_scoring():
    scene = Scene().put("nexus", "Blue", "Dummy").rolls(1)
    assert (scene.takings(), scene.scores()) == (0, [0, 0])


def test_30_points_win_at_once():
    scene = Scene().put("nexus", "Blue")
    scene.blue.points = 28
    assert not scene.pass_turns(2).state.over
    assert (scene.pass_turns().winners(), scene.scores(), scene.state.turns) == ([BLUE], [30, 0], 3)


@pytest.mark.parametrize(("preset", "points"), [(None, 30), ("medium", 25), ("short", 20), ("intro", 10)])
def test_the_presets_set_the_target_and_the_round_limit_is_three_times_that(preset, points):
    settings = settings_with(preset=preset)
    assert (settings.victory.points, settings.last_round) == (points, 3 * points)


@pytest.mark.parametrize(("survivor", "is_out"), [([], True), (["Dummy"], False), (["Den"], False)])
def test_a_faction_with_no_units_and_no_buildings_is_out_and_takes_no_turns(survivor, is_out):
    scene = Scene(building("Den", seat=GREY), players=3).take_off("Grey Keep").put("f7", *survivor)
    scene.put("f3", "Blue", "Dummy").fight(6)
    assert (scene.grey.is_out, scene.state.active, scene.state.over) == (is_out, GREEN if is_out else GREY, False)


def test_a_faction_can_be_wiped_out_in_its_own_turn():
    scene = Scene(players=3).take_off("Blue Keep").put("f3", "Blue", "Grey").fight(1, 1).fight(1, 1)
    scene.pass_turns().fight(6, 6)
    assert scene.blue.is_out
    assert [scene.state.active, scene.pass_turns(2).state.active, scene.state.round] == [GREY, GREY, 3]


def test_the_last_one_left_wins_whatever_the_points():
    scene = Scene().put("d8", "Blue")
    scene.grey.points = 29
    assert scene.fight(6).winners() == [BLUE]


def test_if_the_last_two_fall_together_they_share_the_win():
    scene = Scene(players=3).take_off("Blue Keep", "Grey Keep", "Green Keep").put("f3", "Blue").put("f4", "Grey")
    scene.pass_turns().to_movement().do("select f4", "go to f3").fight(6, 6)
    assert scene.winners() == [BLUE, GREY]


def test_after_the_round_limit_the_most_points_win():
    scene = Scene(victory={"round_limit": 2})
    scene.grey.points = 1
    assert not scene.pass_turns(3).state.over
    assert (scene.pass_turns().winners(), scene.state.turns, scene.events()[-1]) == ([GREY], 4, TimeRanOut(2))


def test_a_tie_at_the_round_limit_goes_to_the_one_who_scored_last():
    scene = Scene(victory={"round_limit": 2}).put("nexus", "Grey").pass_turns(2)
    scene.take_off("Grey").put("nexus", "Blue").pass_turns(2)
    assert (scene.scores(), scene.winners()) == ([1, 1], [BLUE])
