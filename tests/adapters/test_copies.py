"""A copy plays on just as its original does, and leaves it alone."""

import copy
import gc
import pickle
import subprocess
import sys
from pathlib import Path
from random import Random

import pyspiel
import pytest

import playbench
from playbench.adapters import openspiel, pettingzoo
from playbench.engine.play.views import snapshot
from tests.support import EXAMPLES, TOYS, toy

GAMES = ["outbid", str(EXAMPLES / "kuhn_poker"), str(TOYS / "intrigue"), toy("dice_race")]


def step_match(match, random):
    if match.waiting:
        match.play(random.choice(match.moves()))
    return str(match), match.log(0), match.log(1), match.scores


def step_environment(environment, random):
    seen, reward, is_over, _, _ = environment.last()
    if is_over:
        environment.reset()
    else:
        environment.step(random.choice(seen["action_mask"].nonzero()[0]))
    return seen["observation"].tolist(), reward


def step_state(state, random):
    if not state.is_terminal():
        state.apply_action(random.choice(state.legal_actions()))
    return state.information_state_string(0), state.observation_tensor(1), state.returns()


def played_on(thing, steps=12):
    if isinstance(thing, pyspiel.Game):
        thing = thing.new_initial_state()
    steppers = {playbench.Match: step_match, pyspiel.State: step_state, object: step_environment}
    step, random = next(step for kind, step in steppers.items() if isinstance(thing, kind)), Random(steps)
    return [step(thing, random) for _ in range(steps)]


def under_way(version):
    environment = pettingzoo.env(version)
    environment.reset(1)
    things = [version.start(1), environment, openspiel.game(version), openspiel.game(version).new_initial_state()]
    for thing, steps in zip(things, (1, 1, 0, 5), strict=True):
        played_on(thing, steps)
    return things


@pytest.mark.parametrize(
    "copier", [copy.deepcopy, lambda thing: pickle.loads(pickle.dumps(thing))], ids=["deep", "pickle"]
)
@pytest.mark.parametrize("name", GAMES, ids=lambda name: Path(name).stem)
def test_a_copy_plays_on_like_its_original(name, copier):
    originals = under_way(playbench.load(name, players=2))
    copies = list(map(copier, originals))
    gc.collect()
    assert list(map(played_on, copies)) == list(map(played_on, originals))


@pytest.mark.parametrize("name", playbench.installed_games())
def test_a_pickled_match_has_the_whole_state_even_if_no_moves_lead_to_it(name):
    public = playbench.load(name).start(2)
    played_on(public, 20)
    match = public._inner
    match.state.engine_reseed(7)
    other = pickle.loads(pickle.dumps(match))
    assert (repr(other.state), snapshot(other.view(0))) == (repr(match.state), snapshot(match.view(0)))
    assert (other.checksum(), other.history, other.events()) == (match.checksum(), match.history, match.events())


def test_a_fresh_process_plays_on_with_the_rules_as_they_were_loaded(tmp_path):
    source, path = Path(toy("dice_race")).read_text(), tmp_path / "race.py"
    for edit in ("# first", "# second"):  # so that its module has another name here than there
        path.write_text(source + edit)
        version = playbench.load(path, players=3)
    things = [*under_way(version), *under_way(playbench.load("outbid", settings={"purse": 5}))]
    sent = pickle.dumps(things)
    program = f"""
import pathlib, pickle, sys, playbench
playbench.load({str(path)!r})
pathlib.Path({str(path)!r}).write_text("broken")
things = pickle.load(sys.stdin.buffer)
from tests.adapters.test_copies import played_on
pickle.dump(list(map(played_on, things)), sys.stdout.buffer)
"""
    done = subprocess.run([sys.executable, "-c", program], input=sent, capture_output=True, cwd=TOYS.parents[1])
    assert done.returncode == 0, done.stderr.decode()
    assert pickle.loads(done.stdout) == list(map(played_on, things))
