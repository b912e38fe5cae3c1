"""What the pictures need from the events, because the state no longer holds it."""

from collections.abc import Sequence

from playbench.kit import HIDDEN, NOTHING, Event

from ..rules import events
from ..rules.state import Table


def glimpses(view: Table, heard: Sequence[Event]) -> dict[int, int]:
    """By space, the tiles that these events showed and that now lie face down."""
    shown = (event for event in heard if isinstance(event, events.Shown))
    return {event.space: event.tile for event in shown if view.spaces[event.space].tile == HIDDEN}


def start_of(began: events.TurnBegan, earlier: Sequence[Event], village: int) -> int:
    """Where that character's last turn with a move, a kill or a death left it."""
    place = NOTHING
    for event in reversed(earlier):
        match event:
            case events.TurnBegan(seat, role):
                if place != NOTHING and (seat, role) == (began.seat, began.role):
                    return place
                place = NOTHING
            case events.Moved(space=space) | events.Killed(space=space) if place == NOTHING:
                place = space
            case events.Struck(is_fatal=1) | events.Tasted(is_fatal=1) | events.Mauled():
                place = village
    return village
