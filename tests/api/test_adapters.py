"""Each library's own tests, on every game. The long games are shortened by their settings."""

from random import Random

import numpy as np
import pyspiel
import pytest
from pettingzoo.test import api_test, seed_test

import playbench
from playbench.adapters import openspiel, pettingzoo
from playbench.adapters.encoding import UNSEEN
from tests.support import EXAMPLES

SHORT = {
    "chaos-stone": {"victory.round_limit": 1},
    "hunt-or-gather": {"ending.round_track": True, "ending.rounds_for_two": 2},
    "outbid": {},
    "star-trader": {"rounds": 2},
    str(EXAMPLES / "connect_four"): {},
    str(EXAMPLES / "kuhn_poker"): {},
    str(EXAMPLES / "pig"): {"target": 15},
}
every_game = pytest.mark.parametrize("name", SHORT, ids=lambda name: name.rpartition("/")[2])


def short(name):
    return playbench.load(name, players=3 if name == "outbid" else 2, settings=SHORT[name])


def test_no_installed_game_is_left_out():
    assert set(playbench.installed_games()) <= set(SHORT)


@every_game
@pytest.mark.filterwarnings("ignore::UserWarning")  # advice, which it also gives its own board games
def test_pettingzoos_own_tests_pass(name):
    api_test(pettingzoo.env(short(name)), num_cycles=40)
    seed_test(lambda: pettingzoo.env(short(name)), num_cycles=20)


@every_game
def test_openspiels_own_test_passes(name):
    pyspiel.random_sim_test(openspiel.game(short(name)), num_sims=1, serialize=name != "chaos-stone", verbose=False)


def test_an_observation_hides_a_rivals_card_and_a_sealed_bid():
    poker = pettingzoo.env(str(EXAMPLES / "kuhn_poker"))
    poker.reset(3)
    seen = dict(zip(poker.unwrapped.observation_names, poker.observe("player_1")["observation"], strict=True))
    assert (seen["hands[0]"], seen["deck[0]"], seen["hands[1]"] in (0, 1, 2)) == (UNSEEN, UNSEEN, True)
    observations, strings = [], []
    for bid in (1, 7):
        environment, state = pettingzoo.env("outbid"), openspiel.game("outbid").new_initial_state().child(bid)
        environment.reset(0)
        environment.step(bid)
        observations.append(environment.last()[0]["observation"])
        strings.append((state.information_state_string(1), state.information_state_string(0)))
    assert np.array_equal(*observations)
    assert [one == other for one, other in zip(*strings, strict=True)] == [True, False]


def test_a_fold_is_rewarded_and_an_illegal_action_refused():
    environment = pettingzoo.env(str(EXAMPLES / "kuhn_poker"))
    environment.reset(0)
    with pytest.raises(playbench.BadInputError, match="not legal"):
        environment.step(2)
    for action in (0, 1, 0):
        environment.step(action)
    assert list(environment.rewards.values()) == [-1, 1]


def test_scores_as_rewards_keep_the_size_of_the_pot():
    state, random = openspiel.game(str(EXAMPLES / "kuhn_poker"), rewards="scores").new_initial_state(), Random(0)
    while not state.is_terminal():
        state.apply_action(random.randrange(256) if state.is_chance_node() else 1)
    assert sorted(state.returns()) == [-2, 2]
