"""Teams, co-operation and elimination: who wins, and what the reports say of it."""

import pytest

import playbench
from playbench.adapters import pettingzoo
from playbench.bots.host.runner import Runner
from playbench.engine.play.game_records import result_of
from playbench.lab.playtest.sides import win_shares
from tests.engine.board_games.games import CARDS, play, started, written
from tests.support import STARTERS, toy, version_of

RACE = """
    @move("take {amount}")
    def take(self, me, amount: int):
        require(amount in range(4))
        me.points += amount
        if amount == 0:
            self.eliminate(me)
        self.make_last_round()

    def score(self, me):
        return me.points + 100 * me.is_out
"""
TEAMS = CARDS + '    teams = ("Red", "Blue")\n'
# Each of three turns has one chance in so many of keeping the game alive.
VIGIL = CARDS.replace(
    "class Rules(Settings):", "class Rules(Settings):\n    sides: int = setting(2, 'Of a die.', 1, 9)"
)
VIGIL += """    is_cooperative = True

    @move("wait")
    def wait(self, me):
        if self.dice.roll(1, self.settings.sides) == 1:
            self.lose()
        elif self.turns == 2:
            self.win()
"""


def verdict(match):
    return result_of(match._inner).verdict(["Ann", "Bo", "Cy", "Di"])


def test_whoever_is_out_cannot_win_on_points_and_the_last_one_left_wins_at_once(tmp_path):
    play(match := started(tmp_path, RACE, players=3), "take 0", "take 1", "take 2")
    assert match.winners == [2]
    play(match := started(tmp_path, RACE, players=3), "take 0", "take 0")
    assert (match.winners, verdict(match)) == ([2], "Cy wins!")


def test_team_mates_add_their_scores_and_win_together(tmp_path):
    play(match := started(tmp_path, RACE, TEAMS, 4), "take 3", "take 2", "take 1", "take 3")
    assert (match.winners, verdict(match)) == ([1, 3], "A win for Blue: Bo and Di.")
    play(match := started(tmp_path, RACE, TEAMS, 4), "take 3", "take 2", "take 1", "take 2")
    assert (match.winners, result_of(match._inner).share(0)) == ([0, 1, 2, 3], 0.5)


def test_hidden_teams_are_known_only_to_the_traitors_and_each_winner_has_a_whole_win():
    version = version_of(toy("parts/plot"))
    match = playbench.load(toy("parts/plot")).start(0)
    for seat in range(5):
        known = [one.name for player in match.view(seat).players for one in player.role.known() if one]
        assert known in (["Knight"], ["Spy", "Spy"])
    runner = Runner(version, ["random"] * 5, "compiled")
    assert {tuple(sorted(win_shares(runner.play(seed)))) for seed in range(40)} == {(0, 0, 0, 1, 1), (0, 0, 1, 1, 1)}


@pytest.mark.parametrize(("sides", "finding"), [(2, "too_hard"), (4, None)])
def test_a_cooperative_games_report_gives_its_difficulty_and_nothing_of_seats(tmp_path, sides, finding):
    version = playbench.load(written(tmp_path, "", VIGIL), settings={"sides": sides})
    results = version.playtest(bots=["random"], games=3000, quick=True, jobs=1, out=tmp_path / "out")
    rate = results.results["metrics"]["win_rate"]
    assert rate["low"] < (1 - 1 / sides) ** 3 < rate["high"]
    assert [one["kind"] for one in results.results["findings"]] == [finding] * bool(finding)
    assert "How often the players win" in (page := results.report.read_text())
    assert "How often each seat wins" not in page


def test_friends_are_all_rewarded_alike(tmp_path):
    environment, rewards = pettingzoo.env(playbench.load(written(tmp_path, "", VIGIL), settings={"sides": 4})), set()
    for seed in range(12):
        environment.reset(seed)
        while not any(environment.terminations.values()):
            environment.step(0)
        rewards.add(tuple(environment.rewards.values()))
    assert rewards == {(1, 1), (-1, -1)}


def test_search_plays_for_the_shared_result_even_alone():
    def rounds_survived(bot):
        runner = Runner(version_of(STARTERS / "co_operative", players=1), [bot], "compiled")
        return sum(runner.play(seed).rounds for seed in range(40))

    assert rounds_survived("search:40") > 1.15 * rounds_survived("random")
