"""Training is a function of its assignment, and its results are data."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from playbench.bots.host.suggestion import bot_move
from playbench.bots.learning.cache import CacheEntry
from playbench.bots.learning.trained_bot import MOST_BYTES, read_bot
from playbench.bots.learning.training import loop, tasks
from playbench.bots.learning.training.request import TrainingRequest
from playbench.bots.learning.training.train import TrainingStoppedError, Watcher, in_this_process, train
from playbench.engine.play.match import Match
from playbench.errors import BadInputError
from playbench.lab.workers.pool import Pool
from playbench.lab.workers.scheduler import Lab, Silence
from tests.bots.learning.trained import BRIEF, game
from tests.support import FIXTURES, edited_toy, version_of

SAVED = FIXTURES / "bot-format-1.json"


def afresh(request, *how):
    CacheEntry(request).path.unlink(missing_ok=True)
    return train(request, *how)


def never(_tasks):
    raise AssertionError("it trained again")


def test_workers_and_the_cache_make_no_difference_but_the_seed_does():
    request = TrainingRequest(game("intrigue"), seed=11, effort=BRIEF)
    alone = afresh(request)
    assert train(request, never) == alone
    with Pool(2) as pool:
        assert afresh(request, Lab(pool, Silence()).run_tasks) == alone
    CacheEntry(request).path.write_text("damaged")
    assert train(request, lambda some: in_this_process(some[::-1])[::-1]) == alone
    assert train(TrainingRequest(request.version, seed=12, effort=BRIEF)).brain != alone.brain


def test_other_code_settings_players_or_effort_never_get_a_cached_bot(tmp_path):
    edited, _ = edited_toy(tmp_path, "nim", ("self.heap == 0", "self.heap <= 1"))
    versions = [game("nim"), game("nim", "stones=9"), version_of(edited), game("intrigue"), game("intrigue", players=3)]
    assignments = [
        *map(TrainingRequest, versions),
        TrainingRequest(versions[0], effort=2),
        TrainingRequest(versions[0], seed=1),
    ]
    assert len({CacheEntry(request).path for request in assignments}) == len(assignments)


def test_a_stopped_training_keeps_its_best_and_goes_on_to_the_same_end():
    class Impatient(Watcher):
        def advance(self, done):
            if done > 0.45:
                raise KeyboardInterrupt

    request, rounds = TrainingRequest(game("intrigue"), seed=13, effort=BRIEF), []
    whole = afresh(request)
    with pytest.raises(TrainingStoppedError) as stop:
        afresh(request, in_this_process, Impatient())
    assert (len(stop.value.best.history.stages), stop.value.best.history.is_complete) == (3, False)

    def counting(some):
        rounds.append(some[0][0] is tasks.practise)
        return in_this_process(some)

    assert train(request, counting) == whole
    assert sum(rounds) == 5


def test_a_pupil_that_gets_worse_is_not_kept(monkeypatch):
    averaged, stages = loop.averaged, []

    def spoilt_from_the_fifth(brains):
        stages.append(brain := averaged(brains))
        return brain if len(stages) < 5 else brain.changed(weights=bytes(len(brain.weights)))

    monkeypatch.setattr(loop, "averaged", spoilt_from_the_fifth)
    bot = train(TrainingRequest(game("nim"), seed=14, effort=0.05))
    assert [stage.is_kept for stage in bot.history.stages[4:]] == [False] * 4
    assert bot.brain.weights in [brain.weights for brain in stages[:4]]


def test_a_rare_fault_in_the_game_costs_only_its_games_and_is_named(tmp_path):
    fault = "self.heap -= stones + 0 // (self.turns - 7)"  # only if nearly every move takes one stone
    edited, line = edited_toy(tmp_path, "nim", ("self.heap -= stones", fault))
    history = train(TrainingRequest(version_of(edited), effort=0.1)).history
    assert (history.is_complete, history.fault) == (True, f"nim.py, line {line}: division by zero")


def test_a_bot_of_format_1_still_plays_nim_perfectly():
    version = game("nim")
    brains = (("learned", read_bot(SAVED).checked_for(version, SAVED).brain),)
    for seed in range(5):
        match = Match(version, seed)
        while waiting := match.waiting():
            match.play(waiting[0], bot_move(match, waiting[0], "random" if waiting[0] else "learned", brains=brains))
            assert waiting[0] or match.state.heap % 4 == 0


@pytest.mark.parametrize(
    ("version", "words"),
    [(("intrigue",), "the game 'nim', not 'intrigue'"), (("nim", "stones=9"), "other rules: the settings")],
)
def test_a_bot_for_other_rules_is_refused(version, words):
    with pytest.raises(BadInputError, match=words):
        read_bot(SAVED).checked_for(game(*version), SAVED)


def test_a_bot_for_other_code_is_refused(tmp_path):
    edited, _ = edited_toy(tmp_path, "nim", ("self.heap == 0", "self.heap <= 1"))
    with pytest.raises(BadInputError, match="code has changed"):
        read_bot(SAVED).checked_for(version_of(edited), SAVED)


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda text: text[: len(text) // 2], "damaged"),
        (lambda _: "\x80\x04cos\nsystem\n", "damaged"),
        (lambda _: "[" * 100_000, "damaged"),
        (lambda text: text.replace('"sharpness":1.0', '"sharpness":2.0'), "checksum"),
        (lambda text: json.dumps(json.loads(text) | {"format": 2}), "later Playbench"),
        (lambda _: " " * (MOST_BYTES + 1), "over 16 MB"),
    ],
)
def test_a_damaged_bot_gets_a_message(tmp_path, spoil, words):
    (path := tmp_path / "bot").write_text(spoil(SAVED.read_text()))
    with pytest.raises(BadInputError, match=words):
        read_bot(path)


@given(st.floats(0, 1, exclude_max=True), st.integers(1, 255))
def test_no_changed_byte_gives_another_brain(tmp_path_factory, where, bits):
    content, path = bytearray(SAVED.read_bytes()), tmp_path_factory.getbasetemp() / "changed-bot"
    content[int(where * len(content))] ^= bits
    path.write_bytes(content)
    try:
        brain = read_bot(path).brain
    except BadInputError as error:
        brain = read_bot(SAVED).brain if "changed-bot" in str(error) else None
    assert brain == read_bot(SAVED).brain
