"""All the tables. Each takes one request at a time, and a change is stored before anyone hears of it."""

import asyncio
import logging
import sqlite3
from collections import OrderedDict, defaultdict
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from time import monotonic
from typing import Final
from weakref import WeakValueDictionary

from playbench.bots.host.memory import Memory, PastGame, can_hold
from playbench.engine.loaded_game import LoadedGame
from playbench.errors import BadInputError, RulesError
from playbench.web.bots.bot_pool import BotPool, question_for
from playbench.web.document_types import Company, Frame
from playbench.web.games.catalogue import Catalogue
from playbench.web.games.served_game import ServedGame
from playbench.web.http import limits
from playbench.web.http.refusal import RefusalError
from playbench.web.storage.async_store import AsyncStore
from playbench.web.storage.game_copies import GameCopies
from playbench.web.storage.store import Store
from playbench.web.tables import documents
from playbench.web.tables.game_threads import GameThreads
from playbench.web.tables.live_game import standing_steps
from playbench.web.tables.reopening import replayed
from playbench.web.tables.table import Table
from playbench.web.tables.watchers import Watcher

Frames = dict[int, Frame]
"""One moment, for each seat that is being watched."""

_SECONDS_BEFORE_A_RETRY: Final = 1
_SECONDS_BEFORE_LATER_RETRIES: Final = 10

_logger = logging.getLogger("playbench")


class TableRegistry:
    def __init__(self, catalogue: Catalogue, store: Store, bot_pool: BotPool) -> None:
        self.catalogue, self.bot_pool, self.async_store = catalogue, bot_pool, AsyncStore(store)
        self._threads, self._editions = GameThreads(), GameCopies(store.folder / "editions")
        self.run = self._threads.run
        """For all that calls into a game."""
        for name in store.games_without_an_edition():
            if offer := catalogue.find(name):
                store.give_edition(name, self._editions.keep(offer.game))
        self._stored_tables = store.count()
        self._tables: OrderedDict[str, Table] = OrderedDict()
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._watchers: defaultdict[str, list[Watcher]] = defaultdict(list)
        self._bots: dict[tuple[str, int], asyncio.Task[None]] = {}
        self._stuck: set[str] = set()
        self.after_an_ending: Callable[[str], None] = lambda _game: None

    async def close(self) -> None:
        for task in self._bots.values():
            task.cancel()
        self.bot_pool.stop()
        self._threads.stop()
        await self.async_store.close()

    @asynccontextmanager
    async def at(self, table_id: str) -> AsyncIterator[Table]:
        """A refusal must come before any change. After any other failure, the table is rebuilt from the store."""
        async with self._locks.setdefault(table_id, asyncio.Lock()):
            table = self._tables.get(table_id)
            if table is None or table.offer is not self.catalogue.find(table.setup.game):
                table = await self._reopen(table_id)
            self._keep(table)
            try:
                yield table
            except (RefusalError, BadInputError):
                raise
            except BaseException:
                self._tables.pop(table_id, None)
                raise
            self._wake_bots(table)

    async def refresh(self) -> None:
        """After a reload, bring the open pages up to date. Other tables wait until they are wanted."""
        for table_id in list(self._watchers):
            try:
                async with self.at(table_id) as table:
                    self._announce(table, [await self._frames(table)])
                    self.prepare_bots(table)
            except (RulesError, BadInputError, sqlite3.Error) as error:
                _logger.error("Cannot show a table: %s", error)

    def prepare_bots(self, table: Table) -> None:
        if table.play and table.stored.ending is None:
            self.bot_pool.prepare(table.play.version)

    async def _reopen(self, table_id: str) -> Table:
        stored = await self.async_store.load(table_id)
        if stored is None:
            raise RefusalError(404, "There is no such table on this server.")
        offer = await self.run(self.catalogue.find, stored.setup.game)
        play = await self.run(replayed, stored, offer, self._editions)
        table = await self.run(Table, stored, play)
        table.offer = offer
        if play and play.version.game.design.bots:
            play.memory = await self._recall(table.setup.rematch_of, offer, play.version.game)
        if play and play.fault and stored.ending is None:
            await self.commit(table)
        return table

    async def _recall(self, table_id: str | None, offer: ServedGame | None, game: LoadedGame) -> Memory:
        """Read back through a run of rematches, until the memory is full or the rules were others."""
        games: list[PastGame] = []
        while table_id and (stored := await self.async_store.load(table_id)):
            if not can_hold([len(standing_steps(stored.steps)), *(game.moves for game in games)]):
                break
            earlier = await self.run(replayed, stored, offer, self._editions)
            if earlier is None or earlier.version.game is not game:
                break
            games.insert(0, PastGame.of(earlier.match))
            table_id = stored.setup.rematch_of
        return Memory(games)

    def _keep(self, table: Table) -> None:
        if table.setup.is_upload and table.id not in self._tables:  # each may be far larger than a game in play
            uploads = [other.id for other in self._tables.values() if other.setup.is_upload]
            if len(uploads) >= limits.MOST_UPLOADS_IN_MEMORY:
                del self._tables[uploads[0]]
        self._tables[table.id] = table
        self._tables.move_to_end(table.id)
        if len(self._tables) > limits.MOST_TABLES_IN_MEMORY:
            self._tables.popitem(last=False)

    async def add(self, table: Table, rematch_of: Table | None = None) -> None:
        if self._stored_tables >= limits.MOST_STORED_TABLES:
            raise RefusalError(409, f"This server holds its limit of {limits.MOST_STORED_TABLES:,} tables.")
        table.offer = self.catalogue.find(table.setup.game)
        table.stored.edition = await self.run(self._editions.keep, table.play.version.game) if table.play else ""
        await self.run(table.bring_up_to_date)
        if rematch_of:
            rematch_of.standing.rematch = table.id
        await self.async_store.save(table.stored, *([rematch_of.stored] if rematch_of else []))
        self._stored_tables += not table.setup.is_upload
        self._keep(table)
        self._wake_bots(table)
        if rematch_of:
            self._announce(rematch_of, [])

    async def commit(self, table: Table, earlier: list[Frames] | None = None) -> None:
        """Store the table and show it, after any `earlier` moments. All that can fail in the game comes first."""
        moments = [*(earlier or ()), await self._frames(table, after=table.bring_up_to_date)]
        await self.async_store.save(table.stored)
        self._stuck.discard(table.id)
        self._announce(table, moments)
        if table.stored.ending and any(occupant.key for occupant in table.chairs):
            self.after_an_ending(table.setup.game)

    async def stop(self, table: Table) -> None:
        """Unlike a move, this is stored even if the game's code fails."""
        await self.run(table.stop)
        await self.async_store.save(table.stored)
        self._stuck.discard(table.id)
        moments = []
        with suppress(RulesError):
            moments.append(await self._frames(table))
        self._announce(table, moments)

    async def _frames(self, table: Table, after: Callable[[], None] = lambda: None) -> Frames:
        seats = {watcher.seat for watcher in self._watchers.get(table.id, ())}

        def draw() -> Frames:
            after()
            return {seat: documents.frame(table, seat) for seat in seats}

        return await self.run(draw)

    def company(self, table: Table) -> Company:
        is_stuck = table.id in self._stuck and table.play is not None
        return documents.company(table, self.connected(table.id), is_stuck=is_stuck)

    def _announce(self, table: Table, moments: list[Frames]) -> None:
        company = self.company(table)
        for watcher in self._watchers.get(table.id, ()):
            watcher.show_company(company, table.stored.chat)
            for frames in moments:
                watcher.show_frame(frames[watcher.seat])

    def connected(self, table_id: str) -> set[int]:
        return {seat for watcher in self._watchers.get(table_id, ()) for seat in watcher.seats_held}

    async def watch(self, table: Table, watcher: Watcher) -> None:
        if len(self._watchers.get(table.id, ())) >= limits.MOST_SOCKETS_AT_A_TABLE and not watcher.seats_held:
            raise RefusalError(429, f"This table has its limit of {limits.MOST_SOCKETS_AT_A_TABLE} open pages.")
        frame = await self.run(documents.frame, table, watcher.seat)
        self._watchers[table.id].append(watcher)
        self._announce(table, [])
        watcher.show_frame(frame)

    async def unwatch(self, table_id: str, watcher: Watcher) -> None:
        self._watchers[table_id].remove(watcher)
        if not self._watchers[table_id]:
            del self._watchers[table_id]
        async with self.at(table_id) as table:
            for seat in watcher.seats_held:
                table.last_seen[seat] = monotonic()
            self._announce(table, [])

    def _wake_bots(self, table: Table) -> None:
        for seat in table.bots_to_move():
            if (table.id, seat) not in self._bots:
                self._bots[table.id, seat] = asyncio.create_task(self._run_bot(table.id, seat))

    async def _run_bot(self, table_id: str, seat: int) -> None:
        try:
            while await self._let_bot_move(table_id, seat):
                pass
        except Exception as error:
            _logger.error("A bot could not move: %s", error, exc_info=not isinstance(error, RulesError | sqlite3.Error))
            pause = _SECONDS_BEFORE_LATER_RETRIES if table_id in self._stuck else _SECONDS_BEFORE_A_RETRY
            self._stuck.add(table_id)
            async with self.at(table_id) as table:
                self._announce(table, [])
            await asyncio.sleep(pause)
        finally:
            del self._bots[table_id, seat]
        if table_id in self._stuck and table_id in self._watchers:
            async with self.at(table_id):
                pass  # leaving a table wakes its bots

    async def _let_bot_move(self, table_id: str, seat: int) -> bool:
        async with self.at(table_id) as table:
            if seat not in table.bots_to_move():
                return False
            game, decision, steps = table.live().version.game, table.live().decision(seat), len(table.stored.steps)
            question = question_for(table, seat, table.chairs[seat].bot or "")
        numbers = await self.bot_pool.answer(question)
        async with self.at(table_id) as table:
            if table.play is None or table.play.version.game is not game:
                return True  # reloaded meanwhile, so its moves may have other numbers
            play = table.live()
            if seat in table.bots_to_move() and play.decision(seat) == decision:
                # If someone else has moved meanwhile, only the first move is sure to fit.
                *sure, last = numbers if len(table.stored.steps) == steps else numbers[:1]
                earlier = []

                def make(number: int) -> None:
                    play.make(seat, play.match.move_numbered(seat, number))

                try:
                    for number in sure:
                        earlier.append(await self._frames(table, after=partial(make, number)))
                    await self.run(make, last)
                except BadInputError as error:
                    raise RulesError("a bot's move is not legal at the table") from error
                await self.commit(table, earlier)
        return True
