"""The options of `playtest`, which the other commands that play many games take too."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from typer import Exit

from playbench.cli import options
from playbench.cli.terminal import complain, say, say_json
from playbench.errors import BadInputError

if TYPE_CHECKING:
    from playbench.services.requests import ManyGames
    from playbench.services.runs.setup import Host
    from playbench.services.runs.variants import Base

RequestT = TypeVar("RequestT", bound="ManyGames")


@dataclass(frozen=True)
class Shared(options.GameChoice):
    bots: options.Bots = None
    games: options.Games = None
    seed: options.Seed = 0
    effort: options.Effort = 1.0
    jobs: options.Jobs = None
    scheduler: options.Scheduler = None
    out: options.Out = None
    backend: options.Backend = "auto"
    quick: options.Quick = False
    thorough: options.Thorough = False
    force: options.Force = False
    as_json: options.Json = False

    @contextmanager
    def at_work(self, kind: type[RequestT], **own: Any) -> Iterator[tuple[RequestT, "Base", "Host"]]:
        """`own` are the fields that only this kind of request has."""
        from playbench.bots.host.bot_names import file_of
        from playbench.cli.progress import ProgressDisplay
        from playbench.services.runs.output_folder import check_inputs_survive
        from playbench.services.runs.setup import Host

        if self.quick and self.thorough:
            raise BadInputError("Choose --quick or --thorough, not both.")
        if self.bots is not None and not self.bots.strip():
            raise BadInputError("--bots needs the name of a bot. `games` lists them.")
        own["depth"] = "quick" if self.quick else "thorough" if self.thorough else "usual"
        request = kind(bots=self.bots or "", games=self.games, seed=self.seed, effort=self.effort, **own)
        base = self.base(request.bot_names)
        check_inputs_survive(self.out, [*base.files(), *map(file_of, request.bot_names)], force=self.force)
        with redirect_stdout(sys.stderr), ProgressDisplay() as progress:  # a game's own print() is not output
            host = Host(jobs=self.jobs, scheduler=self.scheduler, backend=self.backend, progress=progress)
            yield request, base, replace(host, out=self.out, force=self.force)


def sign_off(
    shared: Shared, document: object, summarise: Callable[[], None], folder: Path, if_stopped: str = ""
) -> None:
    if shared.as_json:
        say_json(document)
    else:
        summarise()
        say(f"\nReport: {folder / 'report.html'}")
    if if_stopped:
        complain(f"Stopped early. {if_stopped}")
        raise Exit(130)
