from collections import Counter
from random import Random

import pytest
from typer.testing import CliRunner

from playbench.bots.host.memory import Memory, PastGame
from playbench.bots.host.python_bots import Onlooker
from playbench.bots.host.runner import Runner
from playbench.bots.host.suggestion import bot_move
from playbench.cli.main import app
from playbench.engine.play.match import Match
from playbench.games.outbid.strategy.habits import Habits
from playbench.games.outbid.strategy.history import rounds_in
from playbench.games.outbid.strategy.predictor import expectation
from playbench.lab.playtest.sides import win_shares
from playbench.web.tables.frames import FrameMaker
from playbench.web.tables.live_game import LiveGame
from tests.games.outbid.rules.test_rules import after
from tests.support import version_of


def expected_of(match, seat, memory=None):
    return expectation(Onlooker(match, memory).knowledge(seat))


@pytest.mark.parametrize("rival", ["always-1", "always-2", "one-to-three", "heuristic"])
def test_with_no_memory_it_wins_most_games_against_three_copies(rival):
    runner = Runner(version_of("outbid", players=4), ["predictor", *[rival] * 3], "compiled")
    assert sum(win_shares(runner.play(seed, seed % 4))[seed % 4] for seed in range(20)) >= 0.6 * 20


@pytest.mark.parametrize(
    ("theirs", "mine"),
    [
        pytest.param([4] * 4, [1] * 4, id="a favourite"),
        pytest.param([1, 5, 2] * 3, [1] * 9, id="a cycle"),
        pytest.param([1, 3, 5, 7, 9, 11], [1] * 6, id="rising"),
        pytest.param([1, 6, 10, 15, 21, 23], [5, 9, 14, 20, 22, 1], id="one more than the last winner"),
    ],
)
def test_it_learns_a_habit_within_a_game(theirs, mine):
    assert expected_of(after(list(zip(theirs, mine, strict=True)), "purse=100"), 0).likeliest == theirs[-1]


def test_it_just_outbids_a_habit_that_it_can_afford_to_and_saves_when_it_cannot():
    match = after([(1, 4, 4)] * 5, "purse=40")
    assert bot_move(match, 0, "predictor").amount == 1
    match = after([(20, 23)] * 5, "purse=400", "min_bid=20")
    assert bot_move(match, 0, "predictor").amount == 24


def test_it_knows_a_person_again_in_their_next_seat():
    memory = Memory().after(PastGame.of(after([(7, 1, 2), (3, 9, 8)])))
    rematch = after([(1, 1, 1)])
    assert [expected_of(rematch, seat, memory).likeliest for seat in range(3)] == [1, 2, 7]


def test_memory_lets_it_beat_a_routine_that_it_only_draws_with_at_first():
    runner, memory, wins = Runner(version_of("outbid", players=2), ["predictor", "always-2"], "compiled"), Memory(), []
    for game in range(6):
        wins.append(win_shares(runner.play(game, game % 2, None, memory))[game % 2])
        memory = memory.after(PastGame(runner.log(), len(runner.moves()), 2))
    assert wins[0] < 1 == min(wins[3:])


def test_the_forecast_that_is_shown_is_the_one_that_it_plans_by():
    match, random = after([(1, 2), (3, 1), (1, 4), (3, 3)], "purse=30"), Random(0)
    habits = Habits(match.version.settings, [(0, rounds_in(match.events(1)))])
    drawn = Counter(min(6, habits.draw(habits.pick_habit(random), habits.cue, [], random)) for _ in range(10_000))
    assert {bid: count / 10_000 for bid, count in drawn.items()} == pytest.approx(habits.forecast(6), abs=0.015)


def test_what_it_expected_owes_nothing_to_the_bid_itself():
    one, other = (expected_of(after([(2, 1), (2, 3), (bid, 1)]), 0) for bid in (1, 6))
    assert (one.bid, other.bid, one.round) == (1, 6, 3)
    assert one.chances == other.chances


def test_with_hidden_purses_it_expects_only_what_the_winning_bids_suggest():
    one, other = (expected_of(after([(*lost, 6), (1, 1, 1)], "hidden_purses=yes"), 0) for lost in [(1, 5), (4, 2)])
    assert one == other


def panel_after(moves, bots=(None, "predictor"), seat=0):
    version = version_of("outbid", players=2)
    play = LiveGame(version, 0, None, [])
    for mover, bid in moves:
        play.make(mover, f"bid {bid}")
    panels = FrameMaker(version, has_memory_aid=False).picture(play, seat, ["Ann", "Bo"], bots)["panels"]
    return next((panel["svg"] for panel in panels if "predictor" in panel["label"]), None)


def test_the_table_shows_the_expectation_only_after_the_reveal():
    first_round = [(0, 3), (1, 1)]
    assert panel_after([]) == panel_after([(0, 3)]) == panel_after([(1, 1)]) != panel_after(first_round)
    assert panel_after(first_round) == panel_after([*first_round, (0, 2)]) == panel_after([*first_round, (1, 5)])
    assert "but you bid 3" in panel_after(first_round)
    assert panel_after(first_round, bots=(None, "normal")) is panel_after(first_round, seat=-1) is None


def test_the_terminal_shows_it_and_offers_a_rematch():
    arguments = ["play", "outbid", "--bots", "human,predictor", "--seed", "1"]
    output = CliRunner().invoke(app, arguments, input="7\n3\ny\n7\n3\nn\n").stdout
    first, rematch, _ = output.split("Play again")
    assert "Round 1: the predictor expected you to bid 1 (44%). You bid 7." in first
    assert "Round 1: the predictor expected you to bid 7" in rematch
    assert "Player 2 (human)" in rematch


@pytest.mark.parametrize(
    ("players", "changes"),
    [
        (12, ("purse=1000", "hidden_purses=yes")),
        (2, ("purse=1000", "min_bid=0")),
        (3, ("purse=1000", "min_bid=400")),
        (4, ("purse=3", "min_bid=5")),
        (3, ("purse=4", "min_bid=0", "idle_rounds=1", "hidden_purses=yes")),
    ],
)
def test_it_makes_legal_bids_at_the_edges_of_the_settings(players, changes):
    match = Match(version_of("outbid", *changes, players=players), 0)
    while (waiting := match.waiting()) and match.state.round < 8:
        match.play(waiting[0], bot_move(match, waiting[0], "random" if waiting[0] else "predictor"))
    assert match.state.turns >= players


def test_it_does_not_let_idle_rounds_end_a_game_that_it_can_win():
    match = after([(0, 0)] * 2, "min_bid=0")
    assert bot_move(match, 0, "predictor").amount > 0
