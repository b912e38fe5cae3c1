from statistics import mean

import pytest

from playbench.bots.host.runner import Runner
from playbench.bots.host.suggestion import bot_move
from playbench.engine.play.match import Match
from playbench.lab.playtest.sides import win_shares
from tests.support import toy, version_of


def duel(version, bots, games):
    runner = Runner(version, bots, "compiled")
    return [(runner.play(seed, seed % len(bots)), seed % len(bots)) for seed in range(games)]


def win_rate(version, bots, games):
    return mean(win_shares(outcome)[seat] for outcome, seat in duel(version, bots, games))


@pytest.mark.parametrize("stones", [5, 6, 7, 9, 10, 11])
def test_search_with_no_strategy_finds_the_winning_move_in_nim(stones):
    match = Match(version_of(toy("nim"), f"stones={stones}"), stones)
    assert match.text(bot_move(match, 0, "search:2000")) == f"take {stones % 4}"


def test_search_is_no_better_for_bidding_after_a_rivals_sealed_bid():
    version = version_of("outbid", players=2)
    first_seat = mean(win_shares(outcome)[0] for outcome, _ in duel(version, ["search:50"] * 2, 2000))
    assert first_seat == pytest.approx(0.5, abs=0.035)


@pytest.mark.parametrize(("bot", "rival", "least"), [("heuristic", "random", 0.8), ("search:200", "heuristic", 0.5)])
def test_outbids_bots_form_a_ladder(bot, rival, least):
    assert win_rate(version_of("outbid", players=2), [bot, rival], 1000) > least


@pytest.mark.parametrize("bot", ["heuristic", "heuristic:designer", "heuristic:forager"])
def test_hunt_or_gathers_heuristics_beat_random_99_times_in_100(bot):
    assert win_rate(version_of("hunt-or-gather", players=2), [bot, "random"], 1000) >= 0.99


def test_the_heuristic_averages_a_base_score_of_15_against_itself():
    games = duel(version_of("hunt-or-gather", players=2), ["heuristic"] * 2, 300)
    assert mean(outcome.parts[seat][0] for outcome, seat in games) >= 15


def test_the_heuristic_reads_the_settings():
    def slings_kept(*settings):
        version, kept = version_of("hunt-or-gather", *settings, players=2), 0
        for seed in range(40):
            match = Match(version, seed)
            for _ in range(3):
                match.play(0, move := bot_move(match, 0, "heuristic"))
                kept += match.text(move) == "keep sling"
        return kept

    assert slings_kept("weapons.sling.damage=6", "weapons.sling.bonus=6") > 3 * slings_kept("weapons.sling.damage=0")


def test_a_bot_plays_the_same_game_at_the_table_as_in_a_playtest():
    version, bots = version_of("outbid", players=3), ["search:30", "heuristic", "random"]
    runner, match = Runner(version, bots, "compiled"), Match(version, 77)
    runner.play(77)
    while waiting := match.waiting():
        match.play(waiting[0], bot_move(match, waiting[0], bots[waiting[0]]))
    assert [version.game.numbering.number(move) for _, move in match.history] == runner.moves()


def test_a_bots_thinking_never_changes_the_deal():
    version = version_of(toy("high_card"))
    deals = []
    for bots in (["random"] * 2, ["search:20"] * 2):
        runner = Runner(version, bots, "compiled")
        runner.play(3)
        deals.append(sorted(zip(runner.movers(), runner.moves(), strict=True)))
    assert deals[0] == deals[1]
