"""Minutes at the table, from what happens in a game."""

from dataclasses import replace

import pytest

from playbench.bots.host.runner import Activity, Runner
from playbench.lab.playtest.table_time import Costs, estimated_seconds, minutes_at_table, minutes_in_words
from playbench.services.runs.variants import Base

EVENING = Activity(rounds=10, turns=30, moves=100, doublings=200, rolls=20, shuffles=3)
COSTS = Costs(move=1, doubling=10, roll=100, shuffle=1000, round=10_000)


@pytest.mark.parametrize(("players", "new", "thinking"), [(2, 0, 2000), (3, 0, 1000), (3, 1, 2000), (3, 0.5, 1500)])
def test_those_who_know_the_game_think_in_their_rivals_turns(players, new, thinking):
    assert estimated_seconds(EVENING, players, new, COSTS) == 100 + thinking + 2000 + 3000 + 100_000


def test_a_stated_or_measured_turn_replaces_the_estimate():
    pig = Base("examples/pig", players=2).version()
    assert minutes_at_table(pig, EVENING) == 30 * 15 / 60
    assert minutes_at_table(replace(pig, seconds_per_turn=4), EVENING) == 2


@pytest.mark.parametrize("backend", ["compiled", "interpreted"])
def test_sealed_bids_are_waited_for_once_a_round(backend):
    happened = Runner(Base("outbid", players=4).version(), ["always-1"] * 4, backend).play(1).activity
    assert (happened.moves, happened.rolls, happened.shuffles) == (10, 0, 0)
    assert happened.doublings == 4 * sum((coins - 1).bit_length() for coins in range(1, 11))


def test_an_estimate_is_given_as_a_range():
    assert minutes_in_words(50, 55) == "40 to 60 min"
    assert minutes_in_words(50, 80) == "40 to 60 min (about 80 with new players)"
    assert minutes_in_words(50, None) == "about 50 min"
