"""What it learns, against answers that are known. Trainings here are short: benchmarks measure the usual ones."""

import pytest

from benchmarks.learning import habits
from playbench.bots.host import game_size
from playbench.bots.host.runner import Runner
from playbench.bots.host.suggestion import advice, bot_move
from playbench.bots.learning.inputs.event_memory import EventMemory
from playbench.bots.learning.training.request import TrainingRequest
from playbench.bots.learning.training.train import train
from playbench.conformance.problems import BrokenPromiseError
from playbench.engine.play.match import Match
from playbench.kit.flow.game import EVERYONE
from playbench.kit.messages import read_events, write_event
from tests.bots.learning.trained import brain_for, brains_for, game
from tests.conformance.learned import check_learned_bot
from tests.support import edited_toy, version_of


def test_in_nim_it_leaves_a_multiple_of_four_alone_and_with_search():
    brains = brains_for(version := game("nim"), 0.1)
    for taken, best in (([], 2), ([1], 1), ([3], 3), ([1, 2], 3), ([2, 3], 1), ([2, 1, 1], 2)):
        match = Match(version, 0)
        for turn, stones in enumerate(taken):
            match.play(turn % 2, f"take {stones}")
        for bot in ("learned", "learned-search:50"):
            assert match.text(advice(match, len(taken) % 2, bot, brains=brains)) == f"take {best}"


def test_in_a_deck_builder_it_beats_the_first_plan_that_anyone_finds_and_easy_does_worse():
    brain = brain_for(version := game("fiefdom"), 0.1)
    assert habits.duel(version, brain, "learned", "plain-money", 60).mean > 0.9
    assert habits.duel(version, brain, "normal", "easy", 400).low > 0.6


def test_it_names_the_card_that_its_spy_saw():
    version = game("intrigue")
    assert habits.spy_is_heeded(version, brain_for(version, 0.25), 2000).mean > 0.85


def test_it_mixes_its_sealed_moves_so_that_the_best_reply_gains_little():
    """Against an even mix the best reply wins 73.5%, and against any one plan more."""
    version = game("feint")
    assert habits.best_reply_in_feint(version, brain_for(version, 0.3)) < 0.57


def test_a_seat_that_has_lost_does_not_put_off_the_end():
    version = game("standoff")
    runner = Runner(version, ["learned"] * 2, "compiled", brains_for(version, 0.1))
    assert sum(runner.play(seed).decisions for seed in range(200)) < 200 * 1.6  # a random bot takes 2


def test_a_brain_that_would_wait_for_ever_runs_out_of_patience(tmp_path):
    reversed_rules, _ = edited_toy(tmp_path, "standoff", ("isinstance(move, Concede)", "isinstance(move, Wait)"))
    stubborn = brain_for(version_of(reversed_rules), 0.1).changed(sharpness=100.0, patience=50)
    runner = Runner(game("standoff"), ["learned"] * 2, "compiled", (("learned", stubborn),))
    assert all(50 < runner.play(seed).decisions < 120 for seed in range(20))


@pytest.mark.parametrize("players", [1, 12])
def test_alone_or_among_twelve_it_learns_to_score_the_most(players):
    version = game("oddments", players=players)
    runner = Runner(version, ["learned"] * players, "compiled", brains_for(version, 0.05))
    assert sum(sum(runner.play(seed).scores) for seed in range(20)) > 0.9 * 9 * 20 * players


@pytest.mark.parametrize(
    ("name", "players", "bot"),
    [
        ("intrigue", 3, "learned"),
        ("intrigue", 2, "learned-search:8"),
        ("feint", 2, "learned"),
        ("fiefdom", 2, "easy"),
        ("oddments", 12, "learned"),
    ],
)
def test_it_passes_the_checks_for_bots(name, players, bot):
    version = game(name, players=players)
    for seed in range(3):
        check_learned_bot(version, bot, brains_for(version), seed, positions=8)


def test_a_large_game_is_learnt_by_drills_with_its_best_weights_as_the_guide(monkeypatch):
    """In Homestead mining pays, and the heuristic never mines."""
    monkeypatch.setattr(game_size, "_LARGE", 0)
    brain = train(TrainingRequest(version := game("homestead"), seed=5, effort=0.003)).brain
    assert (brain.trusts_strategy, "mining=" in brain.guide) == (True, True)
    assert habits.duel(version, brain, "learned", "heuristic", 200).mean > 0.85
    check_learned_bot(version, "learned", (("learned", brain),), 0)


@pytest.mark.parametrize(("name", "is_large"), [("hunt-or-gather", True), ("star-trader", True), ("outbid", False)])
def test_which_games_are_large(name, is_large):
    assert game_size.is_large(game(name)) == is_large


def test_the_checks_catch_a_bot_that_overhears_a_rivals_secrets(monkeypatch):
    brains, listen = brains_for(version := game("intrigue"), 0.25), EventMemory.listen
    check_learned_bot(version, "learned", brains, 0)  # compiled before the leak is planted

    def eavesdrop(self, log, seat, glossary):
        aloud = []
        for event in read_events(log)[0]:
            write_event(aloud, EVERYONE, event)
        listen(self, aloud, seat, glossary)

    monkeypatch.setattr(EventMemory, "listen", eavesdrop)
    with pytest.raises(BrokenPromiseError):
        _check_many(version, brains)


def _check_many(version, brains):
    for seed in range(200):
        check_learned_bot(version, "learned", brains, seed)


def test_until_it_has_a_brain_a_level_is_a_search():
    match = Match(game("nim"), 0)
    assert bot_move(match, 0, "normal") == bot_move(match, 0, "search:100")
