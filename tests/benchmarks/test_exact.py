"""The exact answers, against cases worked by hand and against the games themselves."""

from itertools import product

import numpy as np
import pytest

import playbench
from benchmarks.learning import exact
from benchmarks.learning.exact import FEINT_START, Position
from tests.support import EXAMPLES, toy, version_of


def uniform(at):
    moves = exact.feint_moves(at.breath)
    return dict.fromkeys(moves, 1 / len(moves))


def position_of(view, seat):
    return Position(view.exchanges_left, view.fencers[seat].breath, view.fencers[1 - seat].breath)


def test_feint_is_fair_and_its_equilibrium_cannot_be_beaten():
    policy, shares = exact.feint_equilibrium()
    assert shares[FEINT_START] == pytest.approx(0.5)
    assert all(shares[at] + shares[at.for_rival()] == pytest.approx(1) for at in shares)
    assert exact.feint_best_reply(policy.get) == pytest.approx(0.5)
    assert min(policy[FEINT_START].values()) > 0.1


def test_the_last_exchange_on_one_breath_each_is_rock_paper_scissors():
    last = Position(1, 1, 1)
    assert exact.feint_equilibrium().policy[last] == pytest.approx(uniform(last))


def test_the_best_reply_punishes_habits():
    assert exact.feint_best_reply(uniform) > 0.7
    assert exact.feint_best_reply(lambda at: {"parry": 1}) == 1
    with pytest.raises(ValueError, match="do not add up"):
        exact.feint_best_reply(lambda at: {"lunge": 1})


def test_the_solver_and_the_game_agree_on_every_exchange():
    policy, shares = exact.feint_equilibrium()
    reached = list(exact.feint_matches(version_of(toy("feint"))))
    assert sorted((at, seat) for at, seat, _ in reached) == sorted(product(policy, (0, 1)))
    for at, seat, match in reached:
        assert match.waiting()[0] == seat
        assert position_of(match.view(seat), seat) == at
        assert [match.text(move) for move in match.legal_moves(seat)] == list(policy[at])
        assert not match.events()
        if seat == 0:
            secured = dict.fromkeys(policy[at.for_rival()], 0.0)
            for mine, theirs in product(policy[at], secured):
                after = match.fork()
                after.play(0, mine)
                after.play(1, theirs)
                winners = after.winners()
                share = (0 in winners) / len(winners) if winners else shares[position_of(after.state, 0)]
                secured[theirs] += policy[at][mine] * share
            assert min(secured.values()) == pytest.approx(shares[at])


def test_pig_to_two_goes_to_the_first_who_does_not_roll_a_one():
    assert exact.pig_optimal(2).shares[0, 0] == pytest.approx(6 / 7)


def test_a_pig_policy_that_may_roll_on_past_the_target():
    rolls = np.zeros((2, 2, 3))
    rolls[:, :, 2] = 0.5
    mine, theirs = 5 / 6 - 1 / 6 * 0.5 * 1 / 6, 5 / 6  # the chances to win in one turn
    first, second = np.array([mine, (1 - theirs) * mine]) / (1 - (1 - mine) * (1 - theirs))
    assert exact.pig_share(rolls) == pytest.approx((first + second) / 2)


def test_optimal_pig_is_even_with_itself_and_beats_every_fixed_limit():
    assert exact.pig_share(exact.pig_optimal(25).rolls) == pytest.approx(0.5)
    own, _, at_risk = np.indices((25, 25, 25))
    shares = [exact.pig_share((at_risk < limit) & (own + at_risk < 25)) for limit in (2, 10, 20)]
    assert shares == sorted(shares)
    assert shares[-1] < 0.5


def test_the_optimal_bot_plays_its_table():
    rolls, pig = exact.pig_optimal(25).rolls, playbench.load(EXAMPLES / "pig", players=2, settings={"target": 25})
    for seed in range(5):
        match = pig.start(seed)
        while match.waiting:
            view, (seat,) = match.view(), match.waiting
            should_roll = (
                view.at_risk < 25 and rolls[view.players[seat].banked, view.players[1 - seat].banked, view.at_risk]
            )
            move = match.suggest(exact.OptimalPig())
            assert move == ("roll" if should_roll else "hold")
            match.play(move)
        assert max(match.scores) >= 25
