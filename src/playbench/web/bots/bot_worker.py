"""What runs in a bot's worker process. Bots play interpreted until their game has compiled in the background."""

import os
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from functools import lru_cache
from time import perf_counter, thread_time
from typing import Final

from playbench.bots.core.mind import BotKind
from playbench.bots.host.adviser import Adviser
from playbench.bots.host.bot_names import LEARNED, LEVELS, brain_for, make_bot
from playbench.bots.host.line_up import Brains
from playbench.bots.host.memory import Memory
from playbench.bots.host.python_bots import PlainAdviser
from playbench.bots.host.runner import Activity
from playbench.engine.loaded_game import LoadedGame
from playbench.errors import BadInputError, RulesError
from playbench.lab.workers.process import give_way
from playbench.web.bots.trained_bots import CachedBrains
from playbench.web.games.served_game import shared_version

MOST_INTERPRETED_SIMULATIONS: Final = 30
_SECONDS_A_TASK: Final = 1.0
_GAMES_FOR_A_LENGTH: Final = 50
_SECONDS_WORTH_COMPILING_FOR: Final = 0.2
_SECONDS_FOR_THE_COMPILER: Final = 1.5
"""From when it is asked for. Most games that have been compiled before are ready by then."""

VersionKey = tuple[LoadedGame, str, int]
"""The arguments of `shared_version`."""

_brains = CachedBrains()
_compiler = ThreadPoolExecutor(1)
_compilations: dict[LoadedGame, tuple[Future[bool], float]] = {}
"""Whether each game compiled, and until when that is worth waiting for."""


@dataclass(frozen=True)
class Question:
    version: VersionKey
    seed: int
    history: list[tuple[int, int]]
    seat: int
    bot: str
    thinking_seed: int
    most_moves: int
    memory: Memory
    is_awaited: bool
    """By a person who is playing."""


def begin_work(effort: float, *, is_spare_time: bool = False) -> None:
    _brains.effort = effort
    if is_spare_time:
        give_way()
    elif hasattr(os, "nice"):
        os.nice(3)  # people's moves come first


def prepare(key: VersionKey) -> None:
    game = key[0]
    if game in _compilations:
        return
    for earlier, (compilation, _) in list(_compilations.items()):
        if earlier.reference == game.reference and compilation.cancel():  # it has been edited since
            del _compilations[earlier]
    _compilations[game] = _compiler.submit(_compile, key), perf_counter() + _SECONDS_FOR_THE_COMPILER


def _compile(key: VersionKey) -> bool:
    try:
        Adviser(shared_version(*key), "random", "compiled")
    except (BadInputError, RulesError, ImportError, OSError):
        return False  # such a game stays interpreted
    return True


def is_search(game: LoadedGame, bot: str) -> bool:
    return make_bot(game, bot).kind == BotKind.SEARCH


def _is_compiled(key: VersionKey, bot: str) -> bool:
    """Only a search plays worse interpreted, so only a search asks for the compiler at once, and waits."""
    game = key[0]
    if is_search(game, bot):
        prepare(key)
        compilation, deadline = _compilations[game]
        wait([compilation], max(0.0, deadline - perf_counter()))
    return game in _compilations and (compilation := _compilations[game][0]).done() and compilation.result()


@lru_cache(maxsize=32)
def _adviser(key: VersionKey, name: str, is_compiled: bool) -> Adviser:
    game, bot = key[0], make_bot(key[0], name)
    if not is_compiled and bot.kind == BotKind.SEARCH:
        # An interpreted search of full size would keep people waiting.
        name = "heuristic" if game.design.strategy else f"search:{min(bot.simulations, MOST_INTERPRETED_SIMULATIONS)}"
    return Adviser(shared_version(*key), name, "compiled" if is_compiled else "interpreted")


@lru_cache(maxsize=8)
def _learned_adviser(key: VersionKey, name: str, learnt: Brains) -> Adviser:
    return Adviser(shared_version(*key), name, "compiled", learnt)


def _best_adviser(key: VersionKey, name: str) -> Adviser:
    """Until its training has something to show, a learned bot plays as a level that needs none."""
    if brain_for(key[0], name):
        if bot := _brains.best_so_far(shared_version(*key)):
            return _learned_adviser(key, name, ((LEARNED, bot.brain),))
        name = name if name in LEVELS else "normal"
    return _adviser(key, name, _is_compiled(key, name))


def answer(question: Question) -> list[int]:
    """The seat's next moves, for as long as it keeps the turn.

    They come together so that the time between them does not show which were forced.
    """
    version = shared_version(*question.version)
    adviser = (
        PlainAdviser(version, question.bot, question.memory)
        if question.bot in version.game.design.bots
        else _best_adviser(question.version, question.bot)
    )
    began, worked = perf_counter(), thread_time()
    adviser.catch_up(question.seed, question.history)
    moves: list[int] = []
    while len(moves) < question.most_moves and not (moves and perf_counter() - began > _SECONDS_A_TASK):
        try:
            move = adviser.move_for(question.seat, question.thinking_seed)
        except RulesError:
            if not moves:
                raise
            break  # the table must reach the fault, to report it
        if move is None:
            break
        moves.append(move)
    if isinstance(adviser, Adviser) and thread_time() - worked > _SECONDS_WORTH_COMPILING_FOR:
        prepare(question.version)
    return moves


def timed_answer(question: Question) -> tuple[list[int], float]:
    """With the seconds of work that it took."""
    began = thread_time()
    return answer(question), thread_time() - began


def forecaster(key: VersionKey) -> str:
    """The strongest bot that is quick enough for a chart, and ready."""
    bot = _brains.best_so_far(shared_version(*key))
    if key[0].design.strategy:
        return LEARNED if bot and bot.history.beats_heuristic else "heuristic"
    return LEARNED if bot else "random"


def forecast(question: Question) -> tuple[list[float], int]:
    """Each seat's chance, and from how many imagined endings: `most_moves`, unless the game does not compile."""
    game = question.version[0]
    prepare(question.version)
    is_compiled = _compilations[game][0].result()
    if question.bot == LEARNED:
        adviser = _best_adviser(question.version, LEARNED)
    else:
        adviser = _adviser(question.version, question.bot, is_compiled)
    adviser.catch_up(question.seed, question.history)
    endings = question.most_moves if is_compiled else MOST_INTERPRETED_SIMULATIONS
    return adviser.chances(endings), endings


def usual_games(key: VersionKey) -> tuple[list[Activity], bool]:
    """As many games between normal bots as fit in a second, and whether the bots have done learning."""
    prepare(key)
    adviser, began = _best_adviser(key, "normal"), perf_counter()
    games: list[Activity] = []
    while len(games) < _GAMES_FOR_A_LENGTH and not (games and perf_counter() - began > _SECONDS_A_TASK):
        games.append(adviser.whole_game(len(games)))
    is_firm = key[0].design.strategy is not None or _brains.is_complete(shared_version(*key))
    return games, is_firm
