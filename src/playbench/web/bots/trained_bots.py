"""What the background training has reached so far, as a thinking worker finds it in the cache."""

from functools import lru_cache
from typing import TYPE_CHECKING

from playbench.engine.version import Version

if TYPE_CHECKING:
    from playbench.bots.learning.cache import Shelf
    from playbench.bots.learning.trained_bot import TrainedBot


@lru_cache(maxsize=100)
def _shelf(version: Version, effort: float) -> "Shelf":
    from playbench.bots.learning.cache import Shelf  # here, since it loads numpy
    from playbench.bots.learning.training.request import Assignment

    return Shelf(Assignment(version, effort=effort))


@lru_cache(maxsize=8)
def _read(shelf: "Shelf", _written_at: int) -> "TrainedBot | None":
    return shelf.bot()


class CachedBrains:
    effort = 1.0

    def best_so_far(self, version: Version) -> "TrainedBot | None":
        shelf = _shelf(version, self.effort)
        try:
            return _read(shelf, shelf.path.stat().st_mtime_ns)
        except OSError:
            return None

    def is_complete(self, version: Version) -> bool:
        bot = self.best_so_far(version)
        return bot is not None and bot.history.is_complete
