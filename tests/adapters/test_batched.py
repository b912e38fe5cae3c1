"""A batch plays the games that the interpreter plays, and shows each seat no more than its view."""

import pickle
from random import Random

import numpy as np
import pytest

import playbench
from playbench.adapters import batched, pettingzoo
from playbench.adapters.encoding.encoding import encoding_of
from playbench.adapters.encoding.writing import UNSEEN
from playbench.engine.play.backends import InterpretedMachine
from playbench.engine.play.match import Match
from playbench.engine.play.seeds import game_seed
from tests.support import EXAMPLES, STARTERS, TOYS, edited_toy

FOUR = str(EXAMPLES / "connect_four")


def follows_the_interpreter(version, steps):
    games, encoding, random = batched.env(version, 3), encoding_of(version._inner), Random(0)
    step, dealt = games.reset(5), 3
    matches = [Match(encoding.version, game_seed(5, number)) for number in range(dealt)]
    for _ in range(steps):
        actions, winners = [], {}
        for table, match in enumerate(matches):
            seat = match.waiting()[0]
            legal = encoding.legal_actions(match, seat)
            assert (step.seat[table], step.action_mask[table].nonzero()[0].tolist()) == (seat, legal)
            assert np.array_equal(step.observation[table], encoding.observation(match, seat))
            actions.append(random.choice(legal))
            encoding.play(match, seat, actions[-1])
            if not match.waiting():
                winners[table], matches[table] = match.winners(), Match(encoding.version, game_seed(5, dealt))
                dealt += 1
        step = games.step(actions)
        assert step.terminated.nonzero()[0].tolist() == list(winners)
        for table, rewards in enumerate(step.rewards):
            best = np.flatnonzero(rewards == rewards.max()).tolist()
            assert best == winners[table] if table in winners else not rewards.any()
    assert dealt > 3


@pytest.mark.parametrize("path", [STARTERS / "duel", TOYS / "everyday" / "ferrymen.py"], ids=lambda path: path.stem)
def test_a_batch_follows_the_interpreter_through_several_deals(path):
    follows_the_interpreter(playbench.load(path), 150)


def test_rules_that_do_not_compile_are_stepped_too(tmp_path):
    setup = "    def setup(self) -> None:\n"
    path, _ = edited_toy(tmp_path, "dice_race", (setup, setup + "        vars()\n"))
    version = playbench.load(path)
    assert isinstance(batched.env(version, 1)._machine, InterpretedMachine)
    follows_the_interpreter(version, 100)


def test_four_in_a_column_wins_and_the_table_is_dealt_anew():
    games = batched.env(FOUR, 2)
    first = games.reset(0)
    for actions in ([1, 1], [2, 1], [1, 1], [2, 1], [1, 1], [2, 1], [1, 2]):
        step = games.step(np.array(actions))
    assert (step.rewards.tolist(), step.terminated.tolist()) == ([[1, -1], [0, 0]], [True, False])
    assert np.array_equal(step.observation[0], first.observation[0])
    assert [games.action_text(action) for action in np.flatnonzero(~step.action_mask[1])[1:]] == [games.action_text(1)]


def test_a_seat_sees_its_own_cards_by_their_rows_and_only_the_number_of_its_rivals():
    version = playbench.load(STARTERS / "duel")
    games, match = batched.env(version, 1), Match(version._inner, game_seed(1, 0))
    step = games.reset(1)
    seen, me = dict(zip(games.observation_names, step.observation[0], strict=True)), step.seat[0]
    own, theirs = (match.state.players[seat].hand for seat in (me, 1 - me))
    assert [own.rows[int(seen[f"players[{me}].hand[{at}]"]) - 1] for at in range(len(own))] == list(own)
    assert seen[f"len(players[{1 - me}].hand)"] == len(theirs) > 0
    assert {seen[f"players[{1 - me}].hand[{at}]"] for at in range(len(theirs))} == {UNSEEN}
    assert games.actions < 5000


@pytest.mark.parametrize("actions", [[1, 0], [1, 99], [1, -1], [1, 1.5], [1], "ab", [[1, 1]], [None, 1]])
def test_an_illegal_action_in_one_game_changes_none(actions):
    games, twin = batched.env(FOUR, 2), batched.env(FOUR, 2)
    games.reset(0)
    twin.reset(0)
    with pytest.raises(playbench.BadInputError):
        games.step(actions)
    assert np.array_equal(games.step([3, 4]).observation, twin.step([3, 4]).observation)


@pytest.mark.parametrize(
    ("misuse", "message"),
    [
        (lambda: batched.env(FOUR, 0), "1 to 16,384"),
        (lambda: batched.env(FOUR, 1, rewards="points"), "Unknown rewards"),
        (lambda: batched.env(FOUR, 1).step([1]), "reset"),
        (lambda: pettingzoo.env(FOUR).step(1), "reset"),
        (lambda: pickle.dumps(batched.env(FOUR, 1)), "each process"),
    ],
)
def test_a_misuse_is_named(misuse, message):
    with pytest.raises(playbench.BadInputError, match=message):
        misuse()
