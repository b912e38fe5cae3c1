"""A watch, in a process of its own. Each line of its orders is an edit."""

import json
import threading
from pathlib import Path
from typing import Any

from playbench.engine.loaded_game import LoadedGame, load_game
from playbench.engine.play.match import rules_running
from playbench.engine.settings.layers import settings_from
from playbench.engine.version import Version
from playbench.report.buttons import with_buttons
from playbench.services import requests
from playbench.services.playtesting import WrittenPlaytest
from playbench.services.runs.setup import Host, RunOptions
from playbench.services.watching.updates import Update
from playbench.services.watching.watch import Watch
from playbench.web.workbench.jobs.channels import Reporter
from playbench.web.workbench.jobs.process import playtest_outcome
from playbench.web.workbench.models import Job


class _ForTheWorkbench:
    def __init__(self, reporter: Reporter) -> None:
        self._reporter = reporter
        self.latest: dict[str, Any] = json.loads(reporter.orders.readline())

    def follow_orders(self, watch: Watch) -> None:
        for line in self._reporter.orders:
            self.latest = json.loads(line)
        watch.stop()

    def stamp(self) -> object:
        return self.latest["number"]

    def options(self) -> RunOptions:
        """Each edit's final result is a job like any other."""
        orders = self._orders = self.latest
        self._job = Job(**orders["job"], state="finished")
        host = Host(out=Path(orders["folder"], self._job.id).resolve(), is_in_workbench=True, progress=self._reporter)
        return requests.Playtest.model_validate(self._job.options).options(host)

    def version(self, game: LoadedGame) -> Version:
        name = self._job.version
        with rules_running():
            settings = settings_from(game, self._orders["settings"][name], name)
            return Version(game, settings, self._job.players, self._orders["seconds_per_turn"])

    def show(self, update: Update, final: WrittenPlaytest | None) -> None:
        update.sentences = list(map(with_buttons, update.sentences))
        if final:
            self._job.outcome = playtest_outcome(final, self._job.version)
            self._job.outcome.summary = list(map(with_buttons, self._job.outcome.summary))
        self._reporter.send(
            number=self._orders["number"], update=update.model_dump(), job=final and self._job.model_dump()
        )


def main() -> None:
    watched = _ForTheWorkbench(Reporter())
    watch = Watch(load_game(watched.latest["reference"]), watched)
    threading.Thread(target=watched.follow_orders, args=(watch,), daemon=True).start()
    watch.keep_watch()


if __name__ == "__main__":
    main()
