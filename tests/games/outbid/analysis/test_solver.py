"""The solver, against a brute force that shares nothing with it.

The brute force plays out every game by the real rules, lists every complete plan of each player, and lets the two
learn in that one great table by regret matching. It has no positions, no induction and no linear program.
"""

import json
from collections import Counter
from itertools import product

import numpy as np
import pytest
from typer.testing import CliRunner

from playbench.bots.host.suggestion import bot_move
from playbench.cli.main import app
from playbench.engine.play.match import Match
from playbench.errors import BadInputError
from playbench.games.outbid.analysis import reply
from playbench.games.outbid.analysis.policies import policies
from playbench.services.runs.variants import Base
from playbench.services.solving import read_puzzle, solve_game, version_to_solve
from tests.support import version_of


def solved(purses, *changes, against=None, game="outbid", players=None):
    puzzle = read_puzzle(purses and ",".join(map(str, purses)), against)
    return solve_game(version_to_solve(Base(game, assignments=changes, players=players), puzzle), puzzle)


def dealt(purses, *changes):
    match = Match(version_of("outbid", "purse=1", *changes, players=len(purses)), 0)
    for seat, purse in enumerate(purses):
        match.state.give(seat, purse - 1)
    return match


def bids(match, seat):
    return [move.amount for move in match.legal_moves(seat)] or [None]


def after(match, made):
    match = match.fork()
    for seat, bid in enumerate(made):
        if bid is not None:
            match.play(seat, f"bid {bid}")
    return match


def every_game(match, leads):
    """A tree of each round's pairs of bids. A leaf is a position in `leads`."""
    if match.state.over:
        leads.append(match.scores()[0] - match.scores()[1])
        return len(leads) - 1
    return {made: every_game(after(match, made), leads) for made in product(bids(match, 0), bids(match, 1))}


def every_plan(tree, seat):
    """Each plan's first bid, and the games that it can lead to."""
    if isinstance(tree, int):
        return [(None, [tree])]
    return [
        (bid, [leaf for _, leaves in answers for leaf in leaves])
        for bid in dict.fromkeys(made[seat] for made in tree)
        for answers in product(*(every_plan(rest, seat) for made, rest in tree.items() if made[seat] == bid))
    ]


def table_of_plans(purses, *changes):
    leads = []
    tree = every_game(dealt(purses, *changes), leads)
    plans = [every_plan(tree, seat) for seat in (0, 1)]
    rows, columns = (np.array([np.bincount(leaves, minlength=len(leads)) for _, leaves in each]) for each in plans)
    return np.array([bid for bid, _ in plans[0]]), (rows * np.array(leads, float)) @ columns.T.astype(float)


def bounds_on_value(table, groups):
    """What each side can guarantee. The first side must give each group of rows its share of the chances."""
    sides = [(table, groups), (-table.T, [(np.ones(table.shape[1], bool), 1.0)])]
    regrets = [np.zeros(len(payoffs)) for payoffs, _ in sides]
    mixes, totals = [np.ones(len(r)) / len(r) for r in regrets], [np.zeros(len(r)) for r in regrets]
    for step in range(1, 501):
        for side, (payoffs, shares) in enumerate(sides):
            gains, mix = payoffs @ mixes[1 - side], np.zeros(len(payoffs))
            for rows, share in shares:
                usual = np.average(gains[rows], weights=mixes[side][rows])
                regrets[side][rows] = np.maximum(1e-12, regrets[side][rows] + gains[rows] - usual)
                mix[rows] = share * regrets[side][rows] / regrets[side][rows].sum()
            mixes[side] = mix
            totals[side] += step**2 * mix
    first, second = (total / total.sum() for total in totals)
    return (first @ table).min(), sum(share * (table @ second)[rows].max() for rows, share in groups)


SMALL_GAMES = [
    *((purses, "min_bid=1") for purses in [(1, 1), (2, 2), (3, 3), (1, 4), (3, 2), (4, 2), (3, 4)]),
    *((purses, "min_bid=2") for purses in [(4, 4), (6, 6), (5, 4), (4, 6), (6, 5), (3, 5), (7, 4)]),
    *((purses, "min_bid=3") for purses in [(7, 7), (8, 6), (6, 7), (8, 7), (2, 7)]),
    *((purses, "min_bid=0 idle_rounds=1") for purses in [(2, 2), (3, 1), (1, 2)]),
    ((1, 1), "min_bid=0 idle_rounds=2"),
]


@pytest.mark.parametrize(("purses", "changes"), SMALL_GAMES)
def test_the_value_and_the_opening_agree_with_a_brute_force(purses, changes):
    solution, (openings, table) = solved(purses, *changes.split()), table_of_plans(purses, *changes.split())
    free = [(np.ones(len(table), bool), 1.0)]
    as_told = [(openings == int(bid), chance) for bid, chance in solution.strategy.items()]
    for groups in (free, as_told):
        low, high = bounds_on_value(table, groups)
        assert low - 1e-7 <= solution.value <= high + 1e-7
        assert high - low < 0.005


def test_some_of_those_games_need_a_mixed_opening():
    assert sum(len(solved(purses, *changes.split()).strategy) > 1 for purses, changes in SMALL_GAMES) >= 3


@pytest.mark.parametrize("purses", [(50, 50), (50, 1), (37, 50), (0, 4)])
def test_with_a_least_bid_of_one_each_extra_coin_is_a_point(purses):
    assert solved(purses).value == pytest.approx(purses[0] - purses[1])


def lead_against_dice(match, faces, choose):
    """By the real rules, over every roll of every rival."""
    if match.state.over:
        mine, *others = match.scores()
        return mine - np.mean(others)

    def rolls(seat):
        legal = bids(match, seat)
        return legal if legal == [None] else [min(legal, key=lambda bid: abs(bid - face)) for face in faces]

    theirs = Counter(product(*map(rolls, range(1, match.version.players))))
    leads = {
        bid: sum(n * lead_against_dice(after(match, (bid, *made)), faces, choose) for made, n in theirs.items())
        / theirs.total()
        for bid in bids(match, 0)
    }
    return choose(leads, rolls(0))


@pytest.mark.parametrize(
    ("purses", "bot", "faces", "changes"),
    [
        ((4, 3, 4), "one-to-three", (1, 2, 3), ()),
        ((6, 5, 4), "one-to-three", (1, 2, 3), ("min_bid=2",)),
        ((5, 5, 3, 6), "always-2", (2,), ()),
        ((3, 2, 1), "always-1", (1,), ("min_bid=0", "idle_rounds=2")),
    ],
)
def test_the_best_reply_and_its_gain_agree_with_trying_everything(purses, bot, faces, changes):
    match, solution = dealt(purses, *changes), solved(purses, *changes, against=bot)
    best = lead_against_dice(match, faces, lambda leads, _: max(leads.values()))
    alike = lead_against_dice(match, faces, lambda leads, rolls: np.mean([leads[bid] for bid in rolls]))
    assert (solution.value, solution.gain) == pytest.approx((best, best - alike))


@pytest.mark.parametrize("bot", ["heuristic", "heuristic:bully", "heuristic:miser", "random", "one-to-three"])
def test_the_reply_is_to_the_bot_as_it_really_bids(bot):
    match, counts = dealt((5, 2, 4)), Counter()
    for match.seed in range(200):
        counts[bot_move(match, 0, bot).amount] += 1 / 200
    chances = policies(match.version.settings, match.version.blank_state())[bot](5, (2, 4))
    assert counts == pytest.approx(chances, abs=0.08)


def test_the_command_prints_the_value_and_an_opening():
    arguments = ["solve", "outbid", "--purses", "10,9", "--set", "min_bid=3"]
    document, solution = (
        json.loads(CliRunner().invoke(app, [*arguments, "--json"]).stdout),
        solved((10, 9), "min_bid=3"),
    )
    assert document["value"] == pytest.approx(solution.value)
    assert document["strategy"] == pytest.approx(solution.strategy)
    assert f"final lead: {solution.value:.4g}\n" in CliRunner().invoke(app, arguments).stdout


@pytest.mark.parametrize(
    ("purses", "changes", "options", "message"),
    [
        ((51, 3), (), {}, "up to 50, not 51"),
        (None, ("purse=60",), {}, "up to 50, not 60"),
        ((3, 3), ("hidden_purses=yes",), {}, "only with open purses"),
        ((3, 3, 3), (), {}, "--against"),
        ((3,), (), {}, "a whole number for each seat"),
        ((3, -1), (), {}, "a whole number for each seat"),
        ((3, 3), (), {"players": 4}, "2 purses for 4 players"),
        ((3, 3), (), {"against": "predictor"}, "known from the purses"),
        ((3, 3), (), {"against": "heuristc"}, "Did you mean 'heuristic'"),
        (None, (), {"game": "hunt-or-gather"}, "no solver"),
    ],
)
def test_what_cannot_be_solved_is_refused_with_the_reason(purses, changes, options, message):
    with pytest.raises(BadInputError, match=message):
        solved(purses, *changes, **options)


def test_a_reply_that_would_take_too_long_is_refused(monkeypatch):
    monkeypatch.setattr(reply, "MOST_STEPS", 1000)
    with pytest.raises(BadInputError, match="fewer players or smaller purses"):
        solved(None, against="random")
