"""Whether taking a move back could give its maker an edge."""

from collections.abc import Iterator
from typing import Any

from playbench.engine.match import LOG_WORDS, is_told, rules_running
from playbench.engine.runnable import Runnable, observe, redeal
from playbench.engine.version import Version
from playbench.kit.dice import Dice
from playbench.kit.messages import Event, Move, read_events
from playbench.kit.records import Record, fields_of

Secret = tuple[tuple[str | int, ...], Any]


def reveals_nothing(
    version: Version, seat: int, move: Move, before: Runnable, after: Runnable, heard: list[Event], trials: int
) -> bool:
    """Whether the seat could have foretold its view `after` the move, and all it `heard`, from its view `before`.

    The move is tried in re-deals. In each it must turn out the same, and leave every secret where it was,
    the dice among them. Only views come in, so the answer itself gives nothing away.
    """
    world, seen, dice = version.blank_state(LOG_WORDS), version.blank_state(), Dice()
    with rules_running():
        for trial in range(trials):
            dice.seed(trial, 0, 0)
            redeal(world, before, seat, dice)
            secrets = set(_secrets(world, before, ()))
            world.log.words.clear()
            world.apply(seat, move)
            told = zip(*read_events(world.log.words), strict=True)
            if [event for event, audience in told if is_told(seat, audience)] != heard:
                return False
            observe(seen, world, seat)
            if not are_alike(seen, after) or not secrets <= set(_secrets(world, seen, ())):
                return False
    return True


def are_alike(one: Record, other: Record) -> bool:
    return not any(_secrets(one, other, ()))


def _secrets(whole: Record, view: Record, path: tuple[str | int, ...]) -> Iterator[Secret]:
    """Each place where a state holds something that the view does not, with what it holds."""
    for field in fields_of(type(whole)):
        held, shown, here = getattr(whole, field.name), getattr(view, field.name), (*path, field.name)
        if field.is_link or held == shown:
            continue
        if not field.holds_records:
            yield here, tuple(held) if field.is_list else held
        elif not field.is_list:
            yield from _secrets(held, shown, here)
        else:
            for position, (row, shown_row) in enumerate(zip(held, shown, strict=False)):
                if vars(row) != vars(shown_row):
                    yield from _secrets(row, shown_row, (*here, position))
            if len(held) != len(shown):
                yield here, len(held)
