"""`playtest --watch` in a terminal, where each update takes the last one's place, or in a log."""

from contextlib import redirect_stdout, suppress
from dataclasses import replace
from typing import TextIO

from playbench.cli.terminal import clear_screen, say, say_table, say_wrapped
from playbench.engine.loaded_game import LoadedGame
from playbench.engine.version import Version
from playbench.services.playtesting import WrittenPlaytest
from playbench.services.runs.output_folder import check_unused
from playbench.services.runs.setup import RunOptions
from playbench.services.runs.variants import Base
from playbench.services.watching.updates import Update
from playbench.services.watching.watch import Watch


class _InTheTerminal:
    """It is also the watch's progress, as one line below the figures."""

    def __init__(self, base: Base, options: RunOptions, out: TextIO, as_json: bool) -> None:
        self._base, self._options, self._out, self._as_json = base, replace(options, progress=self), out, as_json
        self._is_live, self._warnings = out.isatty() and not as_json, dict[str, None]()

    def stamp(self) -> object:
        with suppress(OSError):
            return [path.read_bytes() for path in self._base.files()]
        return None

    def version(self, game: LoadedGame) -> Version:
        return replace(self._base, edition=game).version()

    def options(self) -> RunOptions:
        self._warnings.clear()
        return self._options

    def show(self, update: Update, final: WrittenPlaytest | None) -> None:
        if final:
            self._options = replace(self._options, out=final.folder, force=True)
        with redirect_stdout(self._out):
            if self._as_json:
                print(update.model_dump_json(), flush=True)
                return
            if self._is_live:
                clear_screen()
            say(f"\n{update.heading}, after {update.seconds:.1f} s")
            if update.figures:
                columns = 3 if update.before_heading else 2
                rows = [[one.label, one.text, one.before or ""][:columns] for one in update.figures]
                say_table(["", "Now", update.before_heading][:columns], rows, left=range(columns))
            for sentence in (*self._warnings, *update.sentences):
                say_wrapped(sentence)
            if final:
                say(f"Report: {final.folder / 'report.html'}")
            if update.stage in ("final", "fault"):
                say("Waiting for an edit. Ctrl-C stops.")

    def start(self, label: str, total: int | None, unit: str = "") -> None:
        if self._is_live:
            print(f"\r{label[:70]:70}", end="", file=self._out, flush=True)

    def advance(self, games: int) -> None:
        pass

    def warn(self, message: str) -> None:
        self._warnings[message] = None


def watch(base: Base, options: RunOptions, out: TextIO, *, as_json: bool) -> None:
    options.experiment(base.version())  # what is wrong from the start ends the command
    if options.out and options.out.is_dir() and not options.force:
        check_unused(options.out)
    Watch(base.game, _InTheTerminal(base, options, out, as_json)).keep_watch()
