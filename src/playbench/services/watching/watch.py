"""Answers each edit with early figures, then early findings, and then an ordinary playtest."""

import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from time import monotonic
from typing import Final, Protocol

from playbench.engine.loaded_game import LoadedGame, load_game
from playbench.engine.loading.sources import Sources
from playbench.engine.version import Version
from playbench.errors import BadInputError, RulesError
from playbench.lab.playtest.run import Playtest
from playbench.lab.playtest.summary import opening
from playbench.lab.workers.process import interrupts_handled_by
from playbench.lab.workers.scheduler import FaultyGameError, Lab, Workers
from playbench.services.playtesting import WrittenPlaytest, playtest
from playbench.services.runs.setup import RunOptions, open_lab
from playbench.services.watching.early import EarlyTests
from playbench.services.watching.updates import Stage, Update

_SECONDS_BETWEEN_LOOKS: Final = 0.08


class Watched(Protocol):
    def stamp(self) -> object:
        """It changes with anything but the game's own files. Another thread asks for it."""

    def version(self, game: LoadedGame) -> Version: ...

    def options(self) -> RunOptions: ...

    def show(self, update: Update, final: WrittenPlaytest | None) -> None: ...


class Watch:
    def __init__(self, game: LoadedGame, watched: Watched) -> None:
        self._game, self._watched, self._early = game, watched, EarlyTests()
        self._lock, self._is_edited, self._is_over = threading.RLock(), threading.Event(), threading.Event()
        self._lab: Lab | None = None
        self._edit, self._seen_at = 0, monotonic()
        self._latest: Update | None = None
        self._before: Update | None = None

    def keep_watch(self) -> None:
        """Until `stop`, or Ctrl-C."""
        seen = self._stamp()
        with open_lab(self._watched.options()) as opened, interrupts_handled_by(self.stop):
            threading.Thread(target=self._look_for_edits, args=(seen,), daemon=True).start()
            try:
                while not self._is_over.is_set():
                    self._answer(opened.pool)
                    while not (self._is_edited.wait(_SECONDS_BETWEEN_LOOKS) or self._is_over.is_set()):
                        pass
                    self._edit += 1
            finally:
                self._is_over.set()

    def stop(self, *_signal: object) -> None:
        self._is_over.set()
        if self._lab:
            self._lab.stop()

    def _stamp(self) -> object:
        """An installed game's code cannot be loaded again, but its tables can."""
        with suppress(OSError):
            sources = Sources.read(self._game.sources.main)
            files = {name: one for name, one in sources.extras.items() if name != "rulebook.md"}
            return sources.inputs if self._game.is_installed else sources.import_digest, files, self._watched.stamp()
        return None

    def _look_for_edits(self, taken: object) -> None:
        """A save is taken once two looks agree, since it may be half written."""
        last = taken
        while not self._is_over.wait(_SECONDS_BETWEEN_LOOKS):
            before, last = last, self._stamp()
            if before == last != taken and last is not None:
                with self._lock:
                    taken, self._seen_at = last, monotonic()
                    self._is_edited.set()
                    if self._lab:
                        self._lab.stop()

    def _new_lab(self, workers: Workers, options: RunOptions) -> Lab:
        with self._lock:
            is_stale = self._is_edited.is_set() or self._is_over.is_set()
            self._lab = Lab(workers, options.progress, effort=options.effort, is_stopped=is_stale)
            return self._lab

    def _answer(self, workers: Workers) -> None:
        self._is_edited.clear()
        self._before, options = self._latest, self._watched.options()
        try:
            self._test(lambda: self._new_lab(workers, options), options)
        except KeyboardInterrupt:
            pass
        except (BadInputError, RulesError, FaultyGameError, OSError) as error:
            fault = error.error if isinstance(error, FaultyGameError) else error
            message = f"Fault in the game's code: {fault}" if isinstance(fault, RulesError) else str(fault)
            if not self._is_edited.is_set():
                self._watched.show(Update.of_fault(message, self._edit, monotonic() - self._seen_at), None)
        workers.abandon()

    def _test(self, new_lab: Callable[[], Lab], options: RunOptions) -> None:
        game = self._game
        if not (game.is_installed or game.sources.differs_only_in_tables(Sources.read(game.sources.main))):
            game = self._game = load_game(game.reference)
        early = self._early.run(new_lab(), self._watched.version(game), options, self._show)
        self._show(early, "findings")
        # As a playtest would that knew nothing of earlier edits.
        version, lab = self._watched.version(load_game(game.reference)), new_lab()
        written = playtest(version, replace(options, lab=lab))
        self._early.go_on_from(lab, written.playtest)
        self._show(written.playtest, "final", written)

    def _show(self, played: Playtest, stage: Stage = "figures", final: WrittenPlaytest | None = None) -> None:
        update = self._latest = Update.of(played, stage, self._edit, monotonic() - self._seen_at, self._before)
        if stage != "figures":
            update.sentences = opening(played)[:-1] if stage == "findings" else opening(played)
        self._watched.show(update, final)
