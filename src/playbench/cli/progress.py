"""Progress on standard error: a live bar in a terminal, and plain lines in a log."""

from time import monotonic
from typing import Self

from rich import progress
from rich.console import Console

from playbench.cli.terminal import complain

_SECONDS_BETWEEN_LINES = 10


class ProgressDisplay:
    def __init__(self, unit: str = "games") -> None:
        self._unit = unit
        console = Console(stderr=True)
        self._is_live = console.is_terminal
        self._bar = progress.Progress(
            progress.SpinnerColumn(),
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(),
            progress.TaskProgressColumn(),
            progress.TimeElapsedColumn(),
            progress.TimeRemainingColumn(),
            console=console,
            transient=True,
            redirect_stdout=False,
            disable=not self._is_live,
        )
        self._task = self._bar.add_task("Starting", total=None)
        self._last_line = monotonic()
        self._labels: set[str] = set()
        """Some steps come round dozens of times, which would flood a log."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        if self._is_live:
            self._bar.stop()

    def start(self, label: str, total: int | None, unit: str = "") -> None:
        if self._is_live:
            self._bar.start()  # no sooner, since its thread would keep the workers from being forked
        self._bar.remove_task(self._task)
        self._task = self._bar.add_task(label, total=total)
        if label not in self._labels or monotonic() - self._last_line > _SECONDS_BETWEEN_LINES:
            self._line(f"{label}: {total:,} {unit or self._unit}" if total else f"{label}...")
        self._labels.add(label)

    def advance(self, games: int) -> None:
        self._bar.advance(self._task, games)
        if monotonic() - self._last_line > _SECONDS_BETWEEN_LINES:
            task = self._bar.tasks[0]
            self._line(f"  {task.percentage:.0f}%, about {task.time_remaining or 0:,.0f} s to go")

    def warn(self, message: str) -> None:
        if self._is_live:
            self._bar.console.print(message, markup=False, highlight=False)
        else:
            complain(message)

    def _line(self, text: str) -> None:
        self._last_line = monotonic()
        if not self._is_live:
            complain(text)
