"""Every limit on what a client may ask. `docs/reference/limits.md` lists them."""

from collections import OrderedDict
from collections.abc import Hashable
from dataclasses import dataclass
from time import monotonic
from typing import Final

from playbench.web.http.refusal import RefusalError

MOST_BODY_BYTES: Final = 2**16
MOST_UPLOAD_BYTES: Final = 4 * 2**20
MOST_OWNERS_FILE_BYTES: Final = 100 * 2**20
"""A picture, a sheet or a whole game."""
MOST_UPLOADED_MOVES: Final = 20_000
MOST_UPLOADED_LOG_LINES: Final = 50_000
MOST_UPLOADS: Final = 1000
MOST_BYTES_OF_UPLOADS: Final = 100 * 2**20
MOST_UPLOADS_IN_MEMORY: Final = 5
DAYS_AN_UPLOAD_IS_KEPT: Final = 30
MOST_SECONDS_TO_THINK: Final = 60
MOST_SECONDS_TO_CHECK_AN_UPLOAD: Final = 10
MOST_SOCKET_MESSAGE_BYTES: Final = 2**12
MOST_STORED_TABLES: Final = 100_000
MOST_TABLES_IN_MEMORY: Final = 500
MOST_SOCKETS: Final = 2000
MOST_SOCKETS_AT_A_TABLE: Final = 50
MOST_UNSENT_MESSAGES: Final = 500
MOST_UNDOS: Final = 1000
MOST_SIMULATIONS: Final = 5000
MOST_NAME_LETTERS: Final = 24
MOST_CHAT_LETTERS: Final = 500
MOST_CHAT_LINES: Final = 2000
MOST_NOTE_LETTERS: Final = 1000
MOST_DIARY_LETTERS: Final = 10_000
MOST_NOTES: Final = 100
MOST_SUMMARIES: Final = 200

SECONDS_UNTIL_ABSENT: Final = 20.0
"""Since a seat's last connection or request."""
SECONDS_UNTIL_IDLE: Final = 120.0
"""Since the table last did anything in public."""

_MOST_BUCKETS: Final = 10_000


@dataclass(frozen=True)
class Rate:
    of: str
    burst: int
    a_second: float


REQUESTS: Final = Rate("requests from this address", 3000, 600)
NEW_TABLES: Final = Rate("new tables from this address", 500, 1)
UPLOADS: Final = Rate("uploads from this address", 20, 0.2)
ACTIONS: Final = Rate("actions by this seat", 1000, 50)
HINTS: Final = Rate("hints for this seat", 20, 0.5)
CHARTS: Final = Rate("new charts from this address", 20, 0.1)
CHAT: Final = Rate("messages from this seat", 10, 1)


class RateLimiter:
    """Token buckets: a burst at once, and then so many a second."""

    def __init__(self) -> None:
        self._buckets: OrderedDict[tuple[Rate, Hashable], tuple[float, float]] = OrderedDict()

    def spend(self, rate: Rate, who: Hashable) -> None:
        now = monotonic()
        left, then = self._buckets.pop((rate, who), (rate.burst, now))
        left = min(rate.burst, left + (now - then) * rate.a_second)
        self._buckets[rate, who] = (left - 1 if left >= 1 else left, now)
        if len(self._buckets) > _MOST_BUCKETS:
            self._buckets.popitem(last=False)
        if left < 1:
            raise RefusalError(429, f"Too many {rate.of}. Wait a moment, and try again.")
