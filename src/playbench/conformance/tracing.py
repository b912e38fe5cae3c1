"""Runs a game's code again under a tracer, to find the line behind a leak."""

import sys
from collections.abc import Callable
from types import FrameType
from typing import Any

from playbench.errors import Place, may_be_a_games, place_to_blame
from playbench.kit.messages import Event, PartEvent, write_event


def _trace(run: Callable[[], object], note: Callable[[FrameType, str, Any], None]) -> None:
    def tracer(frame: FrameType, event: str, value: Any) -> Any:
        note(frame, event, value)
        return tracer

    earlier = sys.gettrace()
    sys.settrace(tracer)
    try:
        run()
    finally:
        sys.settrace(earlier)


def _games_line(frame: FrameType | None) -> Place | None:
    while frame:
        if place := place_to_blame([Place(frame.f_code.co_filename, frame.f_lineno)]):
            return place
        frame = frame.f_back
    return None


def is_from_the_rules(event: Event | str) -> bool:
    """The rest say no more than the views do."""
    return isinstance(event, str) or not (isinstance(event, PartEvent) or event.is_censored)


def event_places(run: Callable[[], object]) -> list[Place | None]:
    """The line that wrote each event that `is_from_the_rules`."""
    places: list[Place | None] = []

    def note(frame: FrameType, event: str, _: Any) -> None:
        if event == "call" and frame.f_code is write_event.__code__ and is_from_the_rules(frame.f_locals["event"]):
            places.append(_games_line(frame))

    _trace(run, note)
    return places


def change_place(run: Callable[[], object], read: Callable[[], object]) -> Place | None:
    """The first line after which `read` gives something else."""
    first = read()
    places: list[Place | None] = [None]

    def note(frame: FrameType, _: str, __: Any) -> None:
        if (place := place_to_blame([Place(frame.f_code.co_filename, frame.f_lineno)])) and read() == first:
            places.append(place)

    _trace(run, note)
    return places[-1]


def values_on_the_way(run: Callable[[], object], read: Callable[[], object]) -> list[object]:
    """All that `read` gives, from line to line of the game."""
    values = [read()]

    def note(frame: FrameType, _: str, __: Any) -> None:
        if may_be_a_games(frame.f_code.co_filename) and (value := read()) != values[-1]:
            values.append(value)

    _trace(run, note)
    return values


def parting_place(one: Callable[[], object], other: Callable[[], object]) -> Place | None:
    """The last line that two runs of the same code reach with the same numbers."""
    last = None
    for step, other_step in zip(_steps(one), _steps(other), strict=False):
        if step != other_step:
            break
        last = step[0]
    return last


def _steps(run: Callable[[], object]) -> list[tuple[Place, list[int]]]:
    steps = []

    def note(frame: FrameType, _: str, value: Any) -> None:
        if place := place_to_blame([Place(frame.f_code.co_filename, frame.f_lineno)]):
            steps.append((place, [held for held in (value, *frame.f_locals.values()) if isinstance(held, int)]))

    _trace(run, note)
    return steps
