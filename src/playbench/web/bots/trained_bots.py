"""What the background training has reached so far, as a thinking worker finds it in the cache."""

from functools import lru_cache
from typing import TYPE_CHECKING

from playbench.engine.version import Version

if TYPE_CHECKING:
    from playbench.bots.learning.cache import CacheEntry
    from playbench.bots.learning.trained_bot import TrainedBot


@lru_cache(maxsize=100)
def _shelf(version: Version, effort: float) -> "CacheEntry":
    from playbench.bots.learning.cache import CacheEntry  # here, since it loads numpy
    from playbench.bots.learning.training.request import TrainingRequest

    return CacheEntry(TrainingRequest(version, effort=effort))


@lru_cache(maxsize=8)
def _read(cache_entry: "CacheEntry", _written_at: int) -> "TrainedBot | None":
    return cache_entry.bot()


class CachedBrains:
    effort = 1.0

    def best_so_far(self, version: Version) -> "TrainedBot | None":
        cache_entry = _shelf(version, self.effort)
        try:
            return _read(cache_entry, cache_entry.path.stat().st_mtime_ns)
        except OSError:
            return None

    def is_complete(self, version: Version) -> bool:
        bot = self.best_so_far(version)
        return bot is not None and bot.history.is_complete
