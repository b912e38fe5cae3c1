"""Makes the machine that holds an adapter's games."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any, Literal

from playbench.adapters.encoding.encoding import Encoding
from playbench.adapters.stepping.tables import OVER, Table, Tables
from playbench.engine.play.backends import CompiledMachine, Entry, InterpretedMachine, Machine
from playbench.engine.state.runnable import MOST_LEGAL_MOVES
from playbench.engine.state.source_writing import define
from playbench.errors import OutsideSubsetError, unknown
from playbench.kit.state.records import BoundedList, filled, up_to

Rewards = Literal["wins", "scores"]


def are_scores(rewards: str) -> bool:
    if rewards not in ("wins", "scores"):
        raise unknown("rewards", str(rewards), ("wins", "scores"))
    return rewards == "scores"


def machine_for(encoding: Encoding, size: int, rewards: Rewards, entries: Sequence[Entry]) -> Machine:
    """Rules that do not compile are interpreted, with the same results."""
    version = encoding.version
    tables = _tables_class(encoding)(
        all=BoundedList(size, (Table(game=version.blank_state()) for _ in range(size))),
        blank=version.blank_state(),
        view=version.blank_state(),
        seats=filled(size, OVER),
        legal=up_to(size * MOST_LEGAL_MOVES),
        ends=filled(size, 0),
        given=up_to(2 * size),
        seen=filled(size * len(encoding.names), 0.0),
        rewards=filled(size * version.players, 0.0),
        width=len(encoding.names),
        rewards_scores=are_scores(rewards),
    )
    with suppress(OutsideSubsetError, ImportError, OSError):
        return CompiledMachine(tables, version.game.layout, entries)
    return InterpretedMachine(tables, version.game.layout)


@lru_cache(maxsize=16)
def _tables_class(encoding: Encoding) -> Any:
    method = {"write(self, start)": ["write_view(self.view, self.seen, start)"]}
    return type("Tables", (Tables,), define(method, "writing of a view", {"write_view": encoding.write}))
