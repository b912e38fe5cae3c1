"""Playbench against OpenSpiel's C++ and PettingZoo, on one core. Run it on an otherwise idle machine.

Run: scripts/python dev benchmarks/peers.py [speed] [environments] [strength]
Pgx is measured too if it is installed: pip install pgx
"""

import sys
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from random import Random
from statistics import median
from time import process_time

import numpy as np
import pyspiel

from playbench.adapters import batched
from playbench.adapters.pettingzoo import env
from playbench.bots.core import joining
from playbench.bots.host.adviser import Adviser
from playbench.bots.host.bot_names import make_bot
from playbench.bots.host.line_up import make_mind
from playbench.bots.host.runner import Runner
from playbench.engine.play.backends import CompiledMachine
from playbench.engine.play.seeds import halves_of_games
from playbench.engine.state.runnable import first_waiting, list_moves
from playbench.engine.version import Version
from playbench.lab.workers.batches import Experiment, play_batch
from playbench.services.runs.variants import Base

CONNECT_FOUR = str(Path(__file__).parent.parent / "examples" / "connect_four")
# With the wrestler never pushed off, both games are: bid at least 1 from 10 coins, and the higher bid scores.
OSHI_ZUMO = "turn_based_simultaneous_game(game=oshi_zumo(coins=10,size=10,min_bid=1))"
SIMULATIONS, GAMES, ROUNDS, BATCH = 1000, 400, 5, 1024
Work = Callable[[], float]
"""Does some work, and says how much."""


def random_games(joined: joining.JoinedGame, games: int) -> int:
    """In the subset. As OpenSpiel's rollouts do: copy a state, then list the moves and make one until the end."""
    moves = 0
    for number in range(games):
        joining.restart(joined, number, 0)
        while not joined.game.over:
            seat = first_waiting(joined.game)
            list_moves(joined.game, seat, joined.legal)
            joined.game.apply(seat, joined.legal[joined.mind.dice.below(len(joined.legal))])
            moves += 1
    return moves


def our_random_play(version: Version) -> Work:
    bot, states = make_bot(version.game, "random"), [version.blank_state() for _ in range(2)]
    joined = joining.JoinedGame(game=states[0], blank=states[1], mind=make_mind(version, [bot]), bot=bot)
    machine = CompiledMachine(joined, version.game.layout, [random_games])
    return lambda: machine.call(random_games, 200_000)


def our_recorded_play(version: Version) -> Work:
    """What a playtest's worker does with a batch: its seeds, its games, every measure and the tally."""
    games = Experiment(version, ("random",) * 2, 0, 100_000)
    moves = len(Runner(version, games.bots, "compiled").play_series(halves_of_games(0, range(games.games))).moves)

    def play() -> int:
        play_batch([games], range(games.games), "compiled", False)
        return moves

    return play


def their_random_play(name: str) -> Work:
    """Its rollouts do not count their moves, so the mean length comes from other random games."""
    game, random, moves = pyspiel.load_game(name), Random(0), 0
    for _ in range(5000):
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(random.choice(state.legal_actions()))
            moves += 1
    # A search of one simulation only evaluates the first position, so all of this runs in C++.
    rollouts = pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(20_000, 0), 2.0, 1, 1000, False, 0, False)

    def roll_out() -> float:
        rollouts.mcts_search(game.new_initial_state())
        return 20_000 * moves / 5000

    return roll_out


def our_search(version: Version) -> Work:
    adviser = Adviser(version, f"search:{SIMULATIONS}", "compiled")

    def think(seed: int) -> int:
        adviser.catch_up(0, ())
        adviser.move_for(0, seed)
        return SIMULATIONS

    return lambda: sum(map(think, range(200)))


def mcts(game: pyspiel.Game, simulations: int, seed: int) -> pyspiel.Bot:
    """With the settings of its own example: an exploration constant of 2, one rollout, and its solver on."""
    return pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(1, seed), 2.0, simulations, 1000, True, seed, False)


def their_search(name: str) -> Work:
    game = pyspiel.load_game(name)
    bot = mcts(game, SIMULATIONS, 0)
    return lambda: sum(bot.mcts_search(game.new_initial_state()).explore_count for _ in range(40))


def environment_steps(environment) -> Work:
    def play(seed: int) -> int:
        environment.reset(seed)
        random, steps = Random(seed), 0
        for _ in environment.agent_iter():
            observation, _, is_over, is_cut, _ = environment.last()
            steps += not (is_over or is_cut)
            environment.step(None if is_over or is_cut else random.choice(observation["action_mask"].nonzero()[0]))
        return steps

    return lambda: sum(map(play, range(200)))


def batched_steps(game: str) -> Work:
    """Choosing the actions, with NumPy, is timed too."""
    games, random = batched.env(game, BATCH), np.random.default_rng(0)

    def play() -> int:
        step = games.reset(0)
        for _ in range(500):
            step = games.step(((1 + random.random(step.action_mask.shape, np.float32)) * step.action_mask).argmax(1))
        return 500 * BATCH

    return play


def pgx_steps() -> Work:
    """As its own examples do it: the choice, the step and the reset of a whole batch in one compiled function."""
    import jax
    import pgx
    from pgx.experimental import act_randomly, auto_reset

    game = pgx.make("connect_four")
    step = jax.vmap(auto_reset(game.step, game.init))

    @jax.jit
    def play_once(state, key):
        key, choice, deal = jax.random.split(key, 3)
        return step(state, act_randomly(choice, state.legal_action_mask), jax.random.split(deal, BATCH)), key

    def play() -> int:
        state, key = first, jax.random.PRNGKey(1)
        for _ in range(200):
            state, key = play_once(state, key)
            np.asarray(state.observation)
        return 200 * BATCH

    first = jax.vmap(game.init)(jax.random.split(jax.random.PRNGKey(0), BATCH))
    play()
    return play


def rate(work: Work) -> float:
    began = process_time()
    return work() / (process_time() - began)


def race(what: str, ours: Work, theirs: Work) -> None:
    """They take turns, so that a change in the machine's speed touches both."""
    pairs = [(rate(ours), rate(theirs)) for _ in range(ROUNDS)]
    mine, other, ratio = (median(column) for column in zip(*((a, b, a / b) for a, b in pairs), strict=True))
    print(f"{what}: {mine:,.0f} against {other:,.0f} a second, {ratio:.1f} times", flush=True)


def speed() -> None:
    four, outbid = Base(CONNECT_FOUR).version(), Base("outbid", players=2).version()
    theirs = their_random_play("connect_four")
    race("Connect Four, random moves", our_random_play(four), theirs)
    race("Connect Four, random moves as a playtest records and measures them (aim: 6)", our_recorded_play(four), theirs)
    race("Connect Four, simulations (aim: 10)", our_search(four), their_search("connect_four"))
    race("Outbid and oshi_zumo, random bids", our_random_play(outbid), their_random_play(OSHI_ZUMO))
    race("Outbid and oshi_zumo, simulations (aim: 3)", our_search(outbid), their_search(OSHI_ZUMO))


def environments() -> None:
    from pettingzoo.classic import connect_four_v3

    theirs, batch = environment_steps(connect_four_v3.env()), batched_steps(CONNECT_FOUR)
    race("Connect Four, PettingZoo steps (aim: 5)", environment_steps(env(CONNECT_FOUR)), theirs)
    race(f"Connect Four, steps of {BATCH} games at once, against PettingZoo's (aim: 100)", batch, theirs)
    if find_spec("pgx"):
        race("The same against Pgx", batch, pgx_steps())


def duel(simulations: int, games: int) -> tuple[list[float], float]:
    """Our score in each game, and our thinking time as a share of theirs."""
    version, game = Base(CONNECT_FOUR).version(), pyspiel.load_game("connect_four")
    adviser = Adviser(version, f"search:{simulations}", "compiled")
    scores, seconds = [], [0.0, 0.0]
    for number in range(games):
        state, rival, seat = game.new_initial_state(), mcts(game, SIMULATIONS, number), number % 2
        while not state.is_terminal():
            is_ours, began = state.current_player() == seat, process_time()
            if is_ours:  # our columns count from 1
                adviser.catch_up(0, ((at % 2, column + 1) for at, column in enumerate(state.history())))
            state.apply_action(adviser.move_for(seat, number) - 1 if is_ours else rival.step(state))
            seconds[is_ours] += process_time() - began
        scores.append((state.returns()[seat] + 1) / 2)
    return scores, seconds[True] / seconds[False]


def strength() -> None:
    simulations = SIMULATIONS
    for what in ("equal simulations (aim: 45%)", "equal time (aim: 60%)"):
        scores, time_share = duel(simulations, GAMES)
        mean = sum(scores) / GAMES
        error = 1.96 * (sum((score - mean) ** 2 for score in scores) / (GAMES - 1) / GAMES) ** 0.5
        print(f"At {what}: search:{simulations} scores {mean:.1%} ± {error:.1%}, in {time_share:.2f} of their time")
        simulations = int(simulations / time_share)


if __name__ == "__main__":
    for part in (speed, environments, strength):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()
