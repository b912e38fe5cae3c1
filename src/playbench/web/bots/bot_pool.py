"""The worker processes in which bots think, as the event loop sees them."""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, Final, TypeVar, cast

from playbench.bots.host.bot_names import brain_for
from playbench.bots.host.memory import Memory
from playbench.bots.host.runner import Activity
from playbench.engine.loaded_game import LoadedGame
from playbench.engine.settings.layers import plain
from playbench.engine.version import Version
from playbench.errors import RulesError
from playbench.lab.workers.pool import Pool
from playbench.lab.workers.process import usable_cores
from playbench.web.bots import bot_worker
from playbench.web.bots.trainer import Trainer
from playbench.web.http import limits
from playbench.web.tables.table import Table

T = TypeVar("T")

_MOST_WORKERS: Final = 4
_MOVES_A_TASK: Final = 20
_PATIENCE_WITH_SPARE_TIME: Final = 5
_SECONDS_OF_A_SLOW_TASK: Final = 1.0
_GAMES_FOR_A_FIRM_LENGTH: Final = 20


def _key(version: Version) -> bot_worker.VersionKey:
    return version.game, json.dumps(plain(version.settings)), version.players


def question_for(table: Table, seat: int, bot: str, thinking_seed: int | None = None) -> bot_worker.Question:
    """With a `thinking_seed` it asks for one move, and that owes nothing to the game's own seed."""
    match = table.live().match
    game = match.version.game
    return bot_worker.Question(
        version=_key(match.version),
        seed=match.seed,
        history=[(mover, game.numbering.number(move)) for mover, move in match.history],
        seat=seat,
        bot=bot,
        thinking_seed=match.seed if thinking_seed is None else thinking_seed,
        most_moves=_MOVES_A_TASK if thinking_seed is None else 1,
        memory=table.live().memory if bot in game.design.bots else Memory(),
        is_awaited=any(occupant.key and not occupant.bot for occupant in table.chairs) or thinking_seed is not None,
    )


async def _run(pool: Pool, function: Callable[[Any], T], argument: object, expected_seconds: float = 0.0) -> T:
    result, _ = await asyncio.wrap_future(pool.run(function, argument, expected_seconds=expected_seconds))
    return cast(T, result)


class BotPool:
    """Tables that have only bots get workers of their own, which use the processor time that people leave."""

    def __init__(self, effort: float = 1.0) -> None:
        begin, seconds = partial(bot_worker.begin_work, effort), limits.MOST_SECONDS_TO_THINK
        self._for_people = Pool(_MOST_WORKERS, begin, seconds)
        self._for_bots_alone = Pool(
            min(_MOST_WORKERS, usable_cores()), partial(begin, is_spare_time=True), _PATIENCE_WITH_SPARE_TIME * seconds
        )
        self._preparations: dict[LoadedGame, asyncio.Task[None]] = {}
        self._trainer = Trainer(effort)
        self._usual_games: dict[bot_worker.VersionKey, list[Activity]] = {}
        self._last_took: dict[tuple[LoadedGame, str], float] = {}

    def stand_by(self) -> None:
        self._for_people.start_workers(1)

    def prepare(self, version: Version) -> None:
        """Have a game compiled before a bot needs it, and learnt if it has no strategy."""
        if not version.game.design.strategy:
            self._trainer.want(_key(version))
        if version.game not in self._preparations:
            self._preparations[version.game] = asyncio.create_task(self._prepare(_key(version)))

    async def _prepare(self, key: bot_worker.VersionKey) -> None:
        with suppress(RulesError):  # the bot's first move will report it
            await _run(self._for_people, bot_worker.prepare, key)

    def stop(self) -> None:
        self._trainer.stop()
        for task in self._preparations.values():
            task.cancel()
        self._for_people.close()
        self._for_bots_alone.close()

    async def answer(self, question: bot_worker.Question) -> list[int]:
        game, pool = question.version[0], self._for_people if question.is_awaited else self._for_bots_alone
        if brain_for(game, question.bot):
            self._trainer.want(question.version)
        expected = self._last_took.get((game, question.bot), 0.0)
        moves, self._last_took[game, question.bot] = await _run(pool, bot_worker.timed_answer, question, expected)
        return moves

    async def forecaster(self, key: bot_worker.VersionKey) -> str:
        if not key[0].design.strategy:
            self._trainer.want(key)
        return await _run(self._for_people, bot_worker.forecaster, key)

    async def forecast(self, question: bot_worker.Question) -> tuple[list[float], int]:
        return await _run(self._for_people, bot_worker.forecast, question, _SECONDS_OF_A_SLOW_TASK)

    async def usual_games(self, version: Version) -> list[Activity]:
        """Enough to tell how long one is."""
        key = _key(version)
        if key in self._usual_games:
            return self._usual_games[key]
        games: list[Activity]
        games, is_firm = await _run(self._for_people, bot_worker.usual_games, key, _SECONDS_OF_A_SLOW_TASK)
        if is_firm and len(games) >= _GAMES_FOR_A_FIRM_LENGTH:
            self._usual_games[key] = games
        return games
