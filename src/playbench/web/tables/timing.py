"""How long a game took, and how long each seat thought."""

from typing import Final

from playbench.web.storage.models import StoredTable, Timing

LONGEST_PAUSE: Final = 600.0
"""Seconds. Any longer with no move is a break, and counts as this much."""


def timing_of(table: StoredTable, rounds: int | None = None, turns: int | None = None) -> Timing:
    """The clock starts at the first move, since until then people are joining and reading the rules."""
    seats = range(table.setup.players)
    clock, last = 0.0, table.steps[0].time if table.steps else 0.0
    thinking, holding_up = [0.0 for _ in seats], [0.0 for _ in seats]
    decisions, asked_at, asked_with = [1 for _ in seats], [0.0 for _ in seats], [table.setup.players for _ in seats]
    for step in table.steps:
        clock, last = clock + max(0.0, min(LONGEST_PAUSE, step.time - last)), step.time
        if step.move is not None:
            thinking[step.seat] += clock - asked_at[step.seat]
            holding_up[step.seat] += (clock - asked_at[step.seat]) / asked_with[step.seat]
        for seat in seats:
            if step.decisions[seat] != decisions[seat]:
                # One of several sealed steps in a row is still thought about alongside the others' choices.
                is_going_on = seat == step.seat and asked_with[seat] > 1 and not step.events
                asked_at[seat], asked_with[seat] = clock, asked_with[seat] if is_going_on else max(1, step.waiting)
        decisions = step.decisions
    return Timing(seconds=clock, thinking=thinking, holding_up=holding_up, rounds=rounds, turns=turns)
