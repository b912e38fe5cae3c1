"""Each library's own tests, on every game. The long games are shortened by their settings."""

from random import Random

import numpy as np
import pyspiel
import pytest
from open_spiel.python.observation import make_observation
from pettingzoo.test import api_test, seed_test

import playbench
from playbench.adapters import openspiel, pettingzoo
from playbench.adapters.encoding.writing import UNSEEN
from tests.support import EXAMPLES, STARTERS, TOYS

SHORT = {
    "chaos-stone": {"victory.round_limit": 1},
    "hunt-or-gather": {"ending.round_track": True, "ending.rounds_for_two": 2},
    "outbid": {},
    "star-trader": {"rounds": 2},
    str(EXAMPLES / "connect_four"): {},
    str(EXAMPLES / "kuhn_poker"): {},
    str(STARTERS / "co_operative"): {"turns_to_rain": 4},
    str(EXAMPLES / "pig"): {"target": 15},
}
KUHN = str(TOYS / "kuhn_poker")
PRIVATE = pyspiel.PrivateInfoType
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
    poker = pettingzoo.env(KUHN)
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
    environment = pettingzoo.env(KUHN)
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


def dealt(game, luck):
    state = game.new_initial_state()
    while state.is_chance_node():
        state.apply_action(luck)
    return state


def observed(observer, state, player):
    observer.set_from(state, player)
    return observer.string_from(state, player), None if observer.tensor is None else observer.tensor.tobytes()


@pytest.mark.parametrize(
    ("public", "recall", "private", "deals_told_apart", "bets_told_apart"),
    [
        (True, False, PRIVATE.NONE, 1, 2),
        (True, True, PRIVATE.NONE, 1, 2),
        (True, False, PRIVATE.SINGLE_PLAYER, 3, 2),
        (True, True, PRIVATE.SINGLE_PLAYER, 3, 2),
        (True, False, PRIVATE.ALL_PLAYERS, 6, 2),
        (True, True, PRIVATE.ALL_PLAYERS, 6, 2),
        (False, False, PRIVATE.NONE, 1, 1),
        (False, True, PRIVATE.NONE, 1, 1),
        (False, False, PRIVATE.SINGLE_PLAYER, 3, 1),
        (False, False, PRIVATE.ALL_PLAYERS, 6, 1),
    ],
)
def test_an_observer_shows_just_what_is_asked_for(public, recall, private, deals_told_apart, bets_told_apart):
    """Kuhn poker has three cards, so six deals, and two first moves."""
    game = openspiel.game(KUHN)
    kind = pyspiel.IIGObservationType(public_info=public, perfect_recall=recall, private_info=private)
    observer, deals = make_observation(game, kind), [dealt(game, luck) for luck in range(30)]
    for states, count in ((deals, deals_told_apart), ([deals[0].child(bet) for bet in (0, 1)], bets_told_apart)):
        strings, tensors = zip(*(observed(observer, state, 1) for state in states), strict=True)
        assert (len(set(strings)), len(set(tensors))) == (count, 1 if recall else count)
    is_the_same_for_both = observed(observer, deals[0], 0) == observed(observer, deals[0], 1)
    assert is_the_same_for_both == (private != PRIVATE.SINGLE_PLAYER)


def test_a_game_with_no_secrets_has_an_empty_private_observation():
    game = openspiel.game(str(EXAMPLES / "connect_four"))
    observer = make_observation(game, pyspiel.IIGObservationType(public_info=False, perfect_recall=False))
    assert observer.string_from(game.new_initial_state().child(3), 0) == ""


def test_an_observer_that_cannot_be_honoured_is_refused():
    game = openspiel.game(KUHN)
    with pytest.raises(playbench.BadInputError, match="needs public_info"):
        make_observation(game, pyspiel.IIGObservationType(public_info=False, perfect_recall=True))
    with pytest.raises(playbench.BadInputError, match="no parameters"):
        make_observation(game, params={"name": "full"})
    with pytest.raises(playbench.BadInputError, match="no player 2"):
        make_observation(game).string_from(dealt(game, 0), 2)


@pytest.mark.parametrize("action", [999, 256, -2, 0.5, np.float32(1.5), float("nan"), "1", None])
def test_an_action_or_a_chance_outcome_that_does_not_exist_is_refused_and_changes_nothing(action):
    game, environment = openspiel.game(KUHN), pettingzoo.env(KUHN)
    environment.reset(0)
    dealing, playing, over = game.new_initial_state(), dealt(game, 0), dealt(game, 0).child(1).child(1)
    steps = (dealing.apply_action, playing.apply_action, playing.child, over.apply_action, environment.step)
    for step in (*steps, environment.unwrapped.action_text):
        with pytest.raises(playbench.BadInputError):
            step(action)
    assert (dealing.history(), playing.history(), environment.agent_selection) == ([], [0] * 4, "player_0")


def test_a_render_mode_that_is_lacking_is_refused():
    with pytest.raises(playbench.BadInputError, match="ansi, human"):
        pettingzoo.env("outbid", render_mode="rgb_array")
