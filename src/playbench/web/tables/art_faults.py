"""A fault in a game's drawing or wording goes to the terminal, and never stops the game."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache

from playbench.errors import RulesError
from playbench.kit.messages import Event
from playbench.kit.state.settings import Settings


@contextmanager
def forgiving() -> Iterator[list[RulesError]]:
    """Gives a list, which afterwards holds the fault, if there was one."""
    faults: list[RulesError] = []
    try:
        yield faults
    except Exception as error:
        faults.append(RulesError.from_exception(error))
        report_once(str(faults[0]))


@lru_cache(maxsize=1000)
def report_once(fault: str) -> None:
    logging.getLogger("playbench").error("Fault in a game's drawing or wording: %s", fault)


def worded(event: Event, settings: Settings, names: Sequence[str] = ()) -> str:
    with forgiving():
        return event.text(settings, names)
    return f"({type(event).__name__})"
