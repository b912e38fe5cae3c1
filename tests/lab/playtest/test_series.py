"""The quick ways to play and measure a batch give what the plain ways give."""

import pytest

from playbench.bots.host.runner import Runner
from playbench.engine.play.seeds import game_seed, halves_of_games
from playbench.lab.workers import batches
from playbench.lab.workers.batches import Experiment, play_batch, prepared
from tests.support import toy, version_of


@pytest.mark.parametrize("backend", ["compiled", "interpreted"])
def test_a_series_is_its_games_one_after_another(backend):
    runner = Runner(version_of(toy("dice_race"), players=3), ["heuristic", "random", "random"], backend)
    series, moves = runner.play_series(halves_of_games(7, range(5, 25)), 5), []
    for number in range(5, 25):
        runner.play(game_seed(7, number), number % 3)
        moves += zip(runner.movers(), runner.moves(), strict=True)
    assert list(zip(series.movers, series.moves, strict=True)) == moves


def test_a_games_own_measures_are_the_same_compiled_and_in_python(monkeypatch):
    games, tallies = Experiment(version_of("outbid", players=3), ("heuristic",) * 3, 0, 200), []
    for worth_compiling in (201, 0):
        monkeypatch.setattr(batches, "_WORTH_COMPILING", worth_compiling)
        tallies.append(play_batch([games], range(games.games), "compiled", False)[0].tally)
    assert vars(prepared(games.version, games.bots, "compiled")[1].own)["_machine"]
    assert tallies[0] == tallies[1]
