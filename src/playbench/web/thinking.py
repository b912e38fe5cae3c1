"""What runs in a bot's worker process. Bots play interpreted until their game has compiled in the background."""

import os
import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from statistics import fmean
from time import perf_counter
from typing import Final

from playbench.bots.adviser import Adviser
from playbench.bots.memory import Memory
from playbench.bots.mind import BotKind
from playbench.bots.plain import PlainAdviser
from playbench.bots.roster import make_bot
from playbench.engine.errors import BadInputError, RulesError
from playbench.engine.loading import load_game
from playbench.engine.settings import resolve_settings
from playbench.engine.version import Version
from playbench.lab.pool import settle_in_as_worker
from playbench.web.catalogue import shared_version

MOST_INTERPRETED_SIMULATIONS: Final = 30
_SECONDS_A_TASK: Final = 1.0
_GAMES_FOR_A_LENGTH: Final = 50

VersionKey = tuple[str, str, int]
"""The arguments of `shared_version`."""

_compiled: set[str] = set()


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


def begin_work(references: Sequence[str]) -> None:
    settle_in_as_worker()
    if hasattr(os, "nice"):
        os.nice(3)  # people's moves come first
    threading.Thread(target=_compile, args=(references,), daemon=True).start()


def _compile(references: Sequence[str]) -> None:
    for reference in references:
        game = load_game(reference)
        with suppress(BadInputError, RulesError, ImportError, OSError):  # such a game stays interpreted
            version = Version(game, resolve_settings(game), game.design.usual_players or game.design.players[0])
            Adviser(version, make_bot(game, "random"), "compiled")
            _compiled.add(reference)


@lru_cache(maxsize=32)
def _adviser(key: VersionKey, name: str, is_compiled: bool) -> Adviser:
    version = shared_version(*key)
    bot = make_bot(version.game, name)
    if not is_compiled and bot.kind == BotKind.SEARCH:
        # An interpreted search of full size would keep people waiting.
        bot.kind = BotKind.HEURISTIC if version.game.design.strategy else BotKind.SEARCH
        bot.simulations = min(bot.simulations, MOST_INTERPRETED_SIMULATIONS)
    return Adviser(version, bot, "compiled" if is_compiled else "interpreted")


def answer(question: Question) -> list[int]:
    """The seat's next moves, for as long as it keeps the turn.

    They come together so that the time between them does not show which were forced.
    """
    began, version = perf_counter(), shared_version(*question.version)
    adviser = (
        PlainAdviser(version, question.bot, question.memory)
        if question.bot in version.game.design.bots
        else _adviser(question.version, question.bot, question.version[0] in _compiled)
    )
    adviser.catch_up(question.seed, question.history)
    moves: list[int] = []
    while len(moves) < question.most_moves and not (moves and perf_counter() - began > _SECONDS_A_TASK):
        move = adviser.move_for(question.seat, question.thinking_seed)
        if move is None:
            break
        moves.append(move)
    return moves


def usual_length(key: VersionKey) -> tuple[float, float, int]:
    """The mean rounds and turns of as many games between normal bots as fit in a second, and how many that was."""
    began, adviser = perf_counter(), _adviser(key, "normal", key[0] in _compiled)
    lengths: list[tuple[int, int]] = []
    while len(lengths) < _GAMES_FOR_A_LENGTH and not (lengths and perf_counter() - began > _SECONDS_A_TASK):
        lengths.append(adviser.length_of_game(len(lengths)))
    return fmean(rounds for rounds, _ in lengths), fmean(turns for _, turns in lengths), len(lengths)
