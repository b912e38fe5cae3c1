"""Resources, action spaces and pools of dice."""

import playbench
from tests.engine.board_games.games import play
from tests.support import STARTERS, toy


def mill_town(**settings):
    hut = {"name": "Hut", "count": 9, "cost_wood": 3, "cost_stone": 1, "wood": 5, "points": 2}
    return playbench.load(STARTERS / "worker_placement", players=2, settings={"buildings": [hut], **settings}).start(0)


def test_a_space_takes_only_as_many_workers_as_it_has_room_for():
    match = mill_town()
    play(match, "work at quarry", "work at forest")
    assert [f"work at {site}" in match.moves() for site in ("quarry", "forest")] == [False, True]
    match.play("work at forest")
    assert "work at forest" not in match.moves()


def test_a_row_is_paid_by_its_cost_columns_and_only_by_those_who_can():
    match = mill_town(workers=3)
    play(match, "work at forest", "work at common", "work at market")
    assert "work at builder" not in match.moves()
    play(match, "work at common", "work at builder", "build hut")
    goods = match.view().players[0].goods
    assert (goods.wood, goods.stone, match.scores[0]) == (0, 0, 2)
    assert "Player 1 pays 3 wood and 1 stone." in match.log()


def test_dice_that_are_not_rolled_again_stay_and_secret_ones_are_hidden():
    for seed in range(20):
        match = playbench.load(toy("parts/cups")).start(seed)
        lowest, *rest = match.view().tray
        match.play(f"roll {lowest} again")
        faces = list(match.view().tray)
        assert len(faces) == 4
        assert all(faces.count(face) >= rest.count(face) for face in rest)
    assert [line.count("rolls") for line in match.log(1)[:2]] == [1, 1]
    assert not any(1 <= face <= 6 for face in match.view(1).players[0].cup)
