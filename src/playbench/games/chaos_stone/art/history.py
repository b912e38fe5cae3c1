"""The latest marches and battles, read back from the events."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from playbench.kit import Event

from ..rules import events
from ..rules.hexes import NEXUS

_MOST_EVENTS_READ: Final = 400
"""In search of the last marches and fights. A turn that has been reached is read whole."""
_AT_A_PLACE: Final = (
    events.Bought, events.Changed, events.Repaired, events.Marched, events.BattleBegan, events.Promoted, events.Choked,
)  # fmt: skip


class Fight(NamedTuple):
    number: int
    """Its place among all the events, which tells it from any other."""
    began: events.BattleBegan
    attacks: list[events.Attacked]


class History(NamedTuple):
    marches: list[events.Marched]
    """Those of the last turn that had any, the latest first."""
    fights: list[Fight]
    """Likewise."""
    place: int
    """The last hex where anything was done."""


def recall(heard: Sequence[Event]) -> History:
    marches: list[events.Marched] = []
    fights: list[Fight] = []
    attacks: list[events.Attacked] = []
    place, has_marches, has_fights = None, False, False
    for number in reversed(range(len(heard))):
        event = heard[number]
        if place is None and isinstance(event, _AT_A_PLACE):
            place = event.place
        if isinstance(event, events.TurnBegan):
            has_marches, has_fights = bool(marches), bool(fights)
            if (has_marches and has_fights) or number < len(heard) - _MOST_EVENTS_READ:
                break
        elif isinstance(event, events.Marched) and not has_marches:
            marches.append(event)
        elif isinstance(event, events.Attacked):
            attacks.insert(0, event)
        elif isinstance(event, events.BattleBegan) and not has_fights:
            fights.append(Fight(number, event, attacks))
            attacks = []
    return History(marches, fights, NEXUS if place is None else place)
