"""Missions and face-down tokens stay out of views and logs."""

import pytest

from playbench.engine.play.views import snapshot
from playbench.engine.state.runnable import redeal
from playbench.games.chaos_stone.rules.events import Drew
from playbench.games.chaos_stone.rules.hexes import NAMES
from playbench.kit import HIDDEN, NOBODY, Dice
from tests.games.chaos_stone.scene import Scene, opening


def after_two_rounds():
    match = opening(players=3)
    while match.state.round < 3:
        match.play(match.state.active, "end step")
    return match


def redealt(match, seat, seed):
    world, dice = match.version.blank_state(), Dice()
    dice.seed(seed, 0, 0)
    redeal(world, match.view(seat), seat, dice)
    return world


def test_you_see_your_own_missions_but_not_your_deck():
    match = after_two_rounds()
    seen = match.view(0).players[0]
    assert (seen.missions, set(seen.deck)) == (match.state.players[0].missions, {HIDDEN})
    assert [event.mission for event in match.events(0) if isinstance(event, Drew)] == seen.missions


@pytest.mark.parametrize("watcher", [1, NOBODY])
def test_a_rivals_missions_show_in_no_view_or_log(watcher):
    match = after_two_rounds()
    rival, seen = match.state.players[0], snapshot(match.view(watcher))
    assert match.view(watcher).players[0].missions == [HIDDEN, HIDDEN]
    for mission in rival.missions:
        name = match.version.settings.missions[mission].name
        assert (name in str(match.log(0)), name in str(match.log(watcher))) == (True, False)
    rival.missions[0], rival.deck[0] = rival.deck[0], rival.missions[0]
    assert snapshot(match.view(watcher)) == seen


def test_a_face_down_token_shows_in_no_view_log_or_choice():
    rich, poor = (Scene().bury("f3", stones, is_mine=stones == 3).put("f3", "Blue") for stones in (3, 1))
    assert rich.options() == poor.options()
    for watcher in (0, 1, NOBODY):
        assert (snapshot(rich.view(watcher)), rich.log(watcher)) == (snapshot(poor.view(watcher)), poor.log(watcher))


def test_an_explored_token_is_seen_by_all():
    scene = Scene().bury("f3", 3).put("f3", "Blue").pass_turns()
    assert scene.view(NOBODY).hexes[NAMES.index("f3")].token == scene.hex("f3").token
    assert any("finds a mine of 3 stones on f3" in line for line in scene.log(NOBODY))


def test_a_redeal_gives_a_rival_any_of_its_own_factions_missions():
    match = after_two_rounds()
    worlds = [redealt(match, 1, seed) for seed in range(10)]
    for world in worlds:
        for seat, player in enumerate(world.players):
            assert sorted([*player.missions, *player.deck, *player.discards]) == list(world.roster(seat).missions)
    assert len({tuple(world.players[0].missions) for world in worlds}) > 5
