"""Finds a card that is announced to everyone as it goes into a hand that others cannot see.

Numbers often agree by chance, so the step is made again with other luck. It is a leak only if the event's number
varies, always matches what one hand has just gained, and no one field that the hearer sees always holds it too.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property, partial
from typing import Final

from playbench.conformance.checking import BrokenPromiseError
from playbench.conformance.secrets import numbers_by_field, redealt
from playbench.conformance.tracing import event_places
from playbench.engine.match import Match
from playbench.kit.game import EVERYONE
from playbench.kit.messages import Event, Move, arguments_of, read_events
from playbench.kit.secrets import HIDDEN

_REPEATS: Final = 24
_REPEATS_TO_VARY: Final = 6
_FEWEST_ALIKE: Final = 12
_LOOKS_AT_A_KIND: Final = 4


@dataclass
class _Step:
    """`before` is None at set-up. The log of `after` holds this step alone."""

    before: Match | None
    after: Match

    @cached_property
    def events(self) -> list[Event]:
        return self.after.events()

    @cached_property
    def gains(self) -> dict[str, Counter[int]]:
        earlier = numbers_by_field(self.before.state) if self.before else {}
        later = numbers_by_field(self.after.state)
        return {
            path: Counter(now) - Counter(earlier.get(path)) for path, now in later.items() if now != earlier.get(path)
        }

    @cached_property
    def views(self) -> list[dict[str, list[int]]]:
        return [numbers_by_field(self.after.view(seat)) for seat in range(self.after.version.players)]

    def gained_by(self, number: int) -> set[str]:
        return {path for path, gained in self.gains.items() if number in gained}

    def shown_in(self, number: int, seat: int) -> set[str]:
        views = [self.views[seat], numbers_by_field(self.before.view(seat)) if self.before else {}]
        return {path for view in views for path, numbers in view.items() if number in numbers}


class Announcements:
    """Looks at the first few events of each kind."""

    def __init__(self) -> None:
        self._looks: Counter[type] = Counter()

    def check_setup(self, match: Match) -> None:
        self._check(lambda repeat: _Step(None, Match(match.version, match.seed ^ repeat)))

    def check_move(self, match: Match, seat: int, move: Move) -> None:
        def step(repeat: int) -> _Step:
            before = redealt(match, seat, repeat) if repeat else match
            after = before.fork()
            if not repeat or move in after.legal_moves(seat):
                after.apply(seat, move)
            return _Step(before, after)

        self._check(step)

    def _check(self, make: Callable[[int], _Step]) -> None:
        remembered = cache(make)
        true = remembered(0)
        if true.after.state.over:
            return  # a showdown
        for position, (event, audience) in enumerate(zip(*read_events(true.after.state.log.words), strict=True)):
            self._looks[type(event)] += 1
            if audience != EVERYONE or self._looks[type(event)] > _LOOKS_AT_A_KIND:
                continue
            for name, path, hearer in _suspects(true, event):
                if _always_tells(remembered, position, name, path, hearer):
                    raise BrokenPromiseError(
                        "secrets",
                        f"{type(event).__name__} tells everyone the {name} that goes into {path}, which is secret: "
                        "use self.tell(seat, ...), or if all are meant to see it, keep it in a Public field too",
                        event_places(partial(make, 0))[position],
                    )


def _suspects(step: _Step, event: Event) -> Iterator[tuple[str, str, int]]:
    """An argument, a field that one seat sees gain that number, and a seat that does not."""
    for argument in arguments_of(type(event)):
        number = getattr(event, argument.name)
        for path in [] if argument.is_seat or argument.type is bool else sorted(step.gained_by(number)):
            seen = [view.get(path, []) for view in step.views]
            if any(number in numbers for numbers in seen):
                yield from ((argument.name, path, seat) for seat, numbers in enumerate(seen) if HIDDEN in numbers)


def _always_tells(make: Callable[[int], _Step], position: int, name: str, path: str, hearer: int) -> bool:
    kind = type(make(0).events[position])
    told: list[tuple[_Step, int]] = []
    always_gained = set(make(0).gains[path])
    for repeat, step in enumerate(map(make, range(_REPEATS))):
        if position < len(step.events) and type(step.events[position]) is kind:
            number = getattr(step.events[position], name)
            if path not in step.gained_by(number):
                return False
            told.append((step, number))
            always_gained &= set(step.gains[path])
        if repeat >= _REPEATS_TO_VARY and always_gained.issuperset(number for _, number in told):
            return False
    return len(told) >= _FEWEST_ALIKE and not set.intersection(*(step.shown_in(n, hearer) for step, n in told))
