"""The bots really play: they expand, use all that their faction has, and settle the Nexus."""

from collections import Counter
from functools import cache

import pytest
from scipy.stats import binomtest

from playbench.bots.host.runner import Runner
from playbench.games.chaos_stone.rules import events
from playbench.games.chaos_stone.rules.effects import Trait
from playbench.kit.messages import read_events
from tests.support import version_of

GAMES = 150


@cache
def games_of(players):
    """Each one's outcome and log."""
    runner = Runner(version_of("chaos-stone", players=players), ["heuristic"] * players, "compiled")
    return [(runner.play(seed), runner.log()) for seed in range(GAMES)]


def test_every_unit_building_technology_and_side_game_is_used_and_no_faction_dominates():
    settings, games = version_of("chaos-stone").settings, games_of(4)
    heard = [event for _, log in games[:30] for event in read_events(log)[0]]
    bought = {event.kind for event in heard if isinstance(event, events.Bought)}
    assert bought == {number for number, kind in enumerate(settings.kinds) if not kind.is_main}
    gained = {event.technology for event in heard if isinstance(event, events.Advanced)}
    assert gained == set(range(len(settings.technologies)))
    side_games = {events.Promoted, events.Repaired, events.Boosted, events.Changed, events.Choked, events.Completed}
    assert side_games <= set(map(type, heard))
    wins = Counter(outcome.roles[outcome.winners()[0]] for outcome, _ in games)
    shares = [binomtest(wins[faction], GAMES).proportion_ci() for faction in range(4)]
    assert all(share.high > 0.15 and share.low < 0.35 for share in shares), wins


def test_a_shooter_is_never_changed_into_a_unit_of_less_range():
    ranges = [kind.traits[Trait.RANGE] for kind in version_of("chaos-stone").settings.kinds]
    heard = (event for _, log in games_of(2)[:10] for event in read_events(log)[0])
    changes = [(ranges[event.old], ranges[event.new]) for event in heard if isinstance(event, events.Changed)]
    assert any(old for old, _ in changes)
    assert all(new >= old for old, new in changes)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_few_games_stall_until_the_round_limit(players):
    """Four who share the Nexus evenly can reach it with no stalling, so it is a stall if most rounds scored nothing."""
    assert sum(outcome.rounds == 90 and sum(outcome.scores) < 45 for outcome, _ in games_of(players)) < 0.03 * GAMES


@pytest.mark.parametrize(
    ("stronger", "weaker", "least"),
    [("heuristic", "random", 95), ("normal", "easy", 60), ("easy", "random", 80)],
)
def test_the_stronger_bot_wins_most_two_player_games(stronger, weaker, least):
    runner = Runner(version_of("chaos-stone", players=2), [stronger, weaker], "compiled")
    assert sum(runner.play(seed, seed % 2).winners() == [seed % 2] for seed in range(100)) >= least
