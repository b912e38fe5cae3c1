"""Search guesses a secret rightly, or not at all."""

import pytest

import playbench
from playbench.bots.host.suggestion import bot_move
from playbench.engine.loaded_game import load_game
from playbench.engine.play.match import Match
from playbench.engine.state.derived_methods import can_redeal
from playbench.errors import BadInputError
from playbench.services.checking import check_game
from playbench.services.runs.variants import Base
from tests.support import edited_toy, run, toy, version_of

SCORE = "    def score("
GUESS = "    def guess(self, seat, dice):\n        {}\n\n" + SCORE
FILLS = "for at in range(len(self.deck)):\n            self.deck[at] = 7 + dice.below(3)"


def test_search_refuses_to_guess_and_check_names_the_field():
    with pytest.raises(BadInputError, match=r"G\.deck is hidden"):
        playbench.load(toy("hidden_numbers")).start(seed=0).suggest("search:50")
    assert [(problem.check, problem.message[:6]) for problem in check_game(Base(toy("hidden_numbers")))] == [
        ("redeal", "G.deck")
    ]


def test_a_default_playtest_needs_no_guess_and_its_bots_draw(tmp_path):
    result = run("playtest", toy("hidden_numbers"), "--games", 100, "--effort", 0.01, "--jobs", 1, cwd=tmp_path)
    assert result.returncode == 0, result.stderr
    (rows,) = tmp_path.rglob("games.csv")
    assert rows.read_text().count(",learned,5,0.5,") == 0 < rows.read_text().count("learned")


def test_with_a_guess_search_always_draws(tmp_path):
    version = version_of(edited_toy(tmp_path, "hidden_numbers", (SCORE, GUESS.format(FILLS)))[0])
    assert all(bot_move(Match(version, seed), 0, "search:30").draws for seed in range(20))


@pytest.mark.parametrize(
    ("edit", "is_sound"),
    [
        ((SCORE, GUESS.format("self.round = 1")), False),
        (("self.shuffler.shuffle(self.deck)", "pass"), False),
        (("self.deck.pop() if", "len(self.deck) if"), True),
    ],
)
def test_only_a_secret_that_play_reads_and_no_guess_sets_stops_search(tmp_path, edit, is_sound):
    assert can_redeal(load_game(str(edited_toy(tmp_path, "hidden_numbers", edit)[0])).design.rules) == is_sound
