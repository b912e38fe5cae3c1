"""The bots that people play against at a table."""

import pytest

from playbench.bots.host.adviser import Adviser
from playbench.bots.host.runner import Runner
from tests.support import toy, version_of


@pytest.mark.parametrize(
    ("game", "stronger", "weaker"),
    [
        ("hunt-or-gather", "normal", "easy"),
        ("hunt-or-gather", "easy", "random"),
        ("outbid", "normal", "easy"),
        (toy("nim"), "hard", "easy"),
    ],
)
def test_a_higher_level_wins_most_games(game, stronger, weaker):
    runner = Runner(version_of(game, players=2), [stronger, weaker], "compiled")
    assert sum(runner.play(seed, seed % 2).winners() == [seed % 2] for seed in range(200)) > 120


@pytest.mark.parametrize("backend", ["compiled", "interpreted"])
@pytest.mark.parametrize("bot", ["easy", "normal", "search:4"])
def test_a_bot_that_joins_mid_game_makes_the_move_that_it_makes_in_a_playtest(backend, bot):
    version = version_of("hunt-or-gather", players=2)
    runner, adviser = Runner(version, [bot] * 2, "compiled"), Adviser(version, bot, backend)
    runner.play(7)
    moves = list(zip(runner.movers(), runner.moves(), strict=True))
    for made in range(0, len(moves), 23):
        adviser.catch_up(7, moves[:made])
        assert adviser.move_for(moves[made][0], 7) == moves[made][1]
    adviser.catch_up(7, moves)
    assert adviser.move_for(0, 7) is None
