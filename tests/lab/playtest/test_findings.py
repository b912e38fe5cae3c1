import pytest

from playbench.lab.playtest.run import run_playtest, run_playtests
from playbench.lab.workers.batches import Experiment
from tests.support import toy, version_of


def playtest(lab, *settings, game=None, players=3, games=2000, seed=0, depth="usual", bots=None):
    version = version_of(game or toy("dice_race"), *settings, players=players)
    return run_playtest(lab, Experiment(version, bots or ("heuristic",) * players, seed, games), depth)


def found(played, *kinds):
    concerns = (finding.check.concern for finding in played.findings)
    return {(concern.kind, concern.subject) for concern in concerns if concern.kind in kinds}


@pytest.mark.parametrize(
    ("game", "players"),
    [pytest.param("outbid", 4, marks=pytest.mark.slow), (toy("dice_race"), 2)],
    ids=["outbid", "dice-race"],
)
def test_a_symmetric_game_gets_a_seat_finding_in_at_most_10_of_100_seeds(lab, game, players):
    runs = (playtest(lab, game=game, players=players, games=150, seed=seed, depth="quick") for seed in range(100))
    alarms = sum(bool(found(played, "seat_advantage", "seat_disadvantage")) for played in runs)
    print(f"false alarms: {alarms}")
    assert alarms <= 10


@pytest.mark.slow
def test_a_whole_sweep_of_small_runs_gets_a_false_seat_finding_in_at_most_4_of_40_seeds(lab):
    versions = [version_of(toy("long_walk"), f"wasted_rolls={rolls}", players=4) for rolls in range(20)]
    alarms = 0
    for seed in range(40):
        swept = run_playtests(lab, [Experiment(one, ("random",) * 4, seed, 24) for one in versions], "quick")
        alarms += any(found(played, "seat_advantage", "seat_disadvantage") for played in swept)
    print(f"false alarms: {alarms}")
    assert alarms <= 4


def test_a_planted_seat_bonus_is_found_with_a_game_that_shows_it(lab):
    played = playtest(lab, "head_start=1")
    assert found(played, "seat_advantage", "seat_disadvantage") == {("seat_advantage", "seat 0")}
    (finding,) = (finding for finding in played.findings if finding.check.concern.kind == "seat_advantage")
    assert 0 < finding.effect.low < finding.effect.mean == pytest.approx(finding.found.mean - 1 / 3)
    assert len(finding.example.moves) == 12


def test_planted_items_are_found_and_a_fair_one_is_not(lab):
    played = playtest(lab, "item_points=[0,1,8]")
    assert found(played, "useless_item", "overpowered_item") == {
        ("useless_item", "lamp"),
        ("overpowered_item", "sword"),
    }
    assert found(playtest(lab, "item_points=[2,2,2]"), "useless_item", "overpowered_item") == set()


@pytest.mark.slow
def test_planted_cards_are_found_in_hunt_or_gather(lab):
    changes = ("weapons.club.bonus=12", "cards.club.count=2", "weapons.sling.damage=0", "trading.allowed=no")
    played = playtest(lab, *changes, game="hunt-or-gather", players=2, games=2400)
    assert {("overpowered_item", "club"), ("useless_item", "sling")} <= found(
        played, "overpowered_item", "useless_item"
    )


def test_an_items_worth_matches_the_exact_answer(lab):
    # One roll of 2d6 each. A point turns a tie (146 in 1296) or a loss by one (140) half a win better.
    worth = playtest(lab, "rounds=1", players=2, games=8000).items.estimate("item_worth/lamp")
    assert worth.mean == pytest.approx((146 + 140) / 2 / 1296, abs=3 * worth.error)


def test_a_bonus_that_decides_and_a_move_that_nobody_makes_are_found(lab):
    played = playtest(lab, "jackpot=50")
    assert found(played, "bonuses_decide", "dead_option") == {
        ("bonuses_decide", "end bonuses"),
        ("dead_option", "rest"),
    }
    assert played.main.estimate("bonuses_change_winner").mean == pytest.approx(2 / 3, abs=0.06)


def test_a_leader_who_cannot_be_caught_is_found(lab):
    played = playtest(lab, "head_start=50", depth="quick")
    assert found(played, "runaway_leader") == {("runaway_leader", "halfway")}
    assert (played.main.estimate("leader_wins/50").mean, played.main.estimate("lead_changes").mean) == (1, 0)


def test_games_that_hit_the_cap_are_counted_apart(lab):
    played = playtest(lab, "rounds=50", games=100)
    assert (played.main.games, played.main.finished, played.main.estimate("seat_wins/0")) == (100, 0, None)
    assert [finding.check.concern.kind for finding in played.findings] == ["cut_short"]


def test_bots_rotate_so_that_skill_is_not_mistaken_for_a_seat(lab):
    played = playtest(lab, players=2, bots=("heuristic", "random"), depth="quick")
    assert played.main.estimate("bot_wins/heuristic").low > 0.8
    assert found(played, "seat_advantage") == set()


def test_thorough_tells_a_finding_that_holds_from_one_that_does_not_and_from_too_few_games(lab):
    def verdicts(games):
        played = playtest(lab, "head_start=10", games=games, depth="thorough", bots=("random",) * 3)
        return {finding.check.concern.kind: finding.verdict for finding in played.findings}

    assert verdicts(3000)["seat_advantage"] == "holds"
    assert verdicts(300)["seat_advantage"] == "too few games"
    misers = playtest(lab, game="outbid", players=2, games=3000, depth="thorough", bots=("heuristic:miser",) * 2)
    assert {f.check.concern.kind: f.verdict for f in misers.findings}["frequent_ties"] != "too few games"
