"""The tasks that a worker does for a training. Each is a pure function, so it may run anywhere."""

import threading
from array import array
from functools import lru_cache
from pathlib import PurePath
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from playbench.bots.core.mind import Bot, BotKind
from playbench.bots.core.steering import Steering
from playbench.bots.host.bot_names import LEARNED, make_bot, weights_for
from playbench.bots.host.line_up import make_mind
from playbench.bots.learning.network import MOST_ROWS, NOISE_ROWS
from playbench.bots.learning.trained_bot import KEY, WEIGHT, Brain
from playbench.bots.learning.training.compiled import self_play
from playbench.bots.learning.training.compiled.gradients import SCRATCH_ROWS, Gradients
from playbench.bots.learning.training.compiled.workspace import TrainingSpace
from playbench.bots.learning.training.request import Rivals
from playbench.bots.learning.training.round_plan import RoundPlan
from playbench.bots.learning.workspace import empty_network, make_evaluator, make_intuition, manner_of, written_for
from playbench.compiler.runtime.vectors import WIDTH, new_vectors
from playbench.compiler.types.layout import LIST_HEADER
from playbench.engine.play.backends import CompiledMachine, Entry
from playbench.engine.play.match import LOG_WORDS, rules_running
from playbench.engine.version import Version
from playbench.errors import OutsideSubsetError, RulesError
from playbench.kit.state.records import filled, up_to

_FREE: Final = Steering()
_FEW_FAULTS: Final = 8
_FIRST_WEIGHTS: Final = 0.15
_PREPARING: Final = threading.Lock()
_OF_THIS_THREAD: Final = threading.local()


class Totals(NamedTuple):
    """Of a task's games, in the order of `TrainingSpace.totals`."""

    games: int
    finished: int
    moves: int
    decisions: int
    thoughts: int
    work: int
    drilling: int
    leads: int
    scores: int
    lucky: int
    wins: int


class Practised(NamedTuple):
    keys: NDArray[np.int64]
    weights: NDArray[np.float32]
    squares: NDArray[np.float64]
    totals: Totals
    fault: str = ""


class TrainingFaultError(RulesError):
    """A fault in a game's code, with the game that met it."""

    seed: int
    movers: "array[int]"
    moves: "array[int]"


def uniform(seed: int, rows: int, reach: float) -> NDArray[np.float32]:
    """From the generator's raw bits, which NumPy promises not to change."""
    bits = np.random.PCG64(seed).random_raw(rows * WIDTH) >> np.uint64(40)
    return ((bits / 2.0**23 - 1.0) * reach).astype(np.float32).reshape(rows, WIDTH)


class _Compiled:
    def __init__(self, version: Version, rivals: tuple[str, ...], guides: tuple[str, str]) -> None:
        self.networks = [empty_network(MOST_ROWS) for _ in range(2)]
        self.noise = self.networks[0].noise = new_vectors(NOISE_ROWS)
        with rules_running():
            space = self._gym(version, rivals, guides)
        try:
            self.machine = CompiledMachine(space, written_for(version.game).layout, self_play.ENTRIES)
        except (ImportError, OSError) as error:
            raise OutsideSubsetError(f"the compiler's library, llvmlite, cannot be loaded ({error})") from error

    def _gym(self, version: Version, rivals: tuple[str, ...], guides: tuple[str, str]) -> TrainingSpace:
        learner, limit = (
            Bot(kind=BotKind.LEARNED, network=0, weights=weights_for(version.game, guides[0])),
            version.game.rules.move_limit,
        )
        bots = [make_bot(version.game, name, has_brain=True) for name in rivals]
        for bot in bots:
            if bot.kind == BotKind.LEARNED:
                bot.network, bot.weights = 1, weights_for(version.game, guides[1])
        evaluator = make_evaluator(version, self_play.MOST_THOUGHTS_HELD, self_play.MOST_ROWS_HELD)
        mind = make_mind(version, [learner], make_intuition(version, self.networks, evaluator))
        return TrainingSpace(
            game=version.blank_state(LOG_WORDS),
            blank=version.blank_state(),
            mind=mind,
            intuition=mind.intuition,
            own_judge=evaluator,
            rivals_judge=make_evaluator(version),
            gradients=Gradients(
                sums=new_vectors(MOST_ROWS),
                scratch=new_vectors(SCRATCH_ROWS),
                squares=up_to(MOST_ROWS),
                is_touched=filled(MOST_ROWS, 0),
            ),
            learner=learner,
            rivals=bots,
            own_network=self.networks[0],
            rivals_network=self.networks[1],
            movers=up_to(limit),
            moves=up_to(limit),
        )

    def items(self, path: str, length: int | None = None) -> NDArray[np.int64]:
        words = np.asarray(self.machine.list_at(path))
        words[0] = words[0] if length is None else length
        return words[LIST_HEADER : LIST_HEADER + words[0]]

    def load(self, brain: Brain, rivals: Rivals, plan: RoundPlan, steering: Steering) -> None:
        self.machine.write("steer", steering.as_record())
        self.machine.write("rivals_steer", Steering(rivals.bans).as_record())
        self.machine.write("plan", plan)
        for at, (path, one) in enumerate((("own_network", brain), ("rivals_network", rivals.brain))):
            if one is not None:
                self.items(f"{path}.keys", one.rows)[:] = np.frombuffer(one.keys, KEY)
                self.networks[at].weights.array[: one.rows] = np.frombuffer(one.weights, WEIGHT).reshape(-1, WIDTH)
                self.items(f"{path}.slots", min(2 * MOST_ROWS, max(8192, 4 << one.rows.bit_length())))
                self.machine.write(f"{path}.manner", manner_of(one))
                self.machine.call(self_play.index_network, at)

    def run(self, entry: Entry, *numbers: int) -> tuple[Totals, str]:
        """With the first fault in the game's code, if any.

        Practice plays as no person would, and in millions of games. So only a fault that is common stops it.
        """
        totals, faults = self.items("totals"), list[RulesError]()
        totals[:] = 0
        while True:
            try:
                self.machine.call(entry, *numbers)
            except RulesError as error:
                faults.append(error)
                if len(faults) > _FEW_FAULTS + Totals(*totals).finished:
                    _OF_THIS_THREAD.compiled.cache_clear()  # it holds half a gradient
                    raise self._with_its_game(error) from None
            else:
                return Totals(*totals.tolist()), _in_brief(faults[0]) if faults else ""

    def _with_its_game(self, error: RulesError) -> TrainingFaultError:
        fault, (low, high) = TrainingFaultError(error.cause, error.place), self.items("seed_of_game").tolist()
        fault.seed = low % 2**64 + (high << 64)
        fault.movers, fault.moves = array("b", self.items("movers").tolist()), array("q", self.items("moves").tolist())
        return fault


def _in_brief(error: RulesError) -> str:
    """Without the folder, which differs from one machine to the next."""
    return f"{PurePath(error.place.file).name}, line {error.place.line}: {error.cause}" if error.place else error.cause


def _compiled(version: Version, brain: Brain, rivals: Rivals) -> _Compiled:
    """A cluster's worker may have several threads."""
    if not hasattr(_OF_THIS_THREAD, "compiled"):
        _OF_THIS_THREAD.compiled = lru_cache(maxsize=2)(_Compiled)
    with _PREPARING:
        compiled: _Compiled = _OF_THIS_THREAD.compiled(
            version, rivals.names, (brain.guide, (rivals.brain or brain).guide)
        )
    return compiled


def prepare(version: Version, brain: Brain) -> None:
    _compiled(version, brain, Rivals((LEARNED,) * version.rival_seats))


def practise(
    version: Version,
    brain: Brain,
    squares: bytes,
    rivals: Rivals,
    plan: RoundPlan,
    seed: int,
    work: int,
    noise: int,
    steering: Steering = _FREE,
) -> Practised:
    space = _compiled(version, brain, rivals)
    space.load(brain, rivals, plan, steering)
    space.noise.array[:] = _noise(noise)
    held = space.items("gradients.squares", MOST_ROWS).view(np.float64)
    held[: brain.rows], held[brain.rows :] = np.frombuffer(squares, "<f8"), 0.0
    totals, fault = space.run(self_play.practise, seed, work)
    keys = space.items("own_network.keys").copy()
    return Practised(keys, space.networks[0].weights.array[: len(keys)].copy(), held[: len(keys)].copy(), totals, fault)


@lru_cache(maxsize=2)
def _noise(seed: int) -> NDArray[np.float32]:
    return uniform(seed, NOISE_ROWS, _FIRST_WEIGHTS)


def examine(version: Version, brain: Brain, rivals: Rivals, plan: RoundPlan, seed: int, deals: int) -> int:
    """The brain's wins, each of which counts `WHOLE_WIN`."""
    space = _compiled(version, brain, rivals)
    space.load(brain, rivals, plan, _FREE)
    return space.run(self_play.examine, seed, deals)[0].wins
