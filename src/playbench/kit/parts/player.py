"""What one seat has."""

from collections.abc import Iterator
from typing import Any, ClassVar

from playbench.kit.messages import player_name
from playbench.kit.state.records import Record, link
from playbench.kit.state.secrets import Public


class Player(Record):
    """What each seat of a `BoardGame` has. Subclass it with their zones and fields. It has `seat` and `is_out`."""

    stays_put: ClassVar[bool] = True

    seat: int = link()
    is_out: Public[bool]

    def pieces(self) -> Iterator[Any]:
        """Every piece in this player's zones, as for scoring a deck. Put `list()` around it to move any."""
        yield from ()

    def __str__(self) -> str:
        return player_name(self.seat)
