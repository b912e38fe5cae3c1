"""Finds an event that tells everyone something which the views hide, such as a card that is played face down.

Numbers often agree by chance, so the step is made again in other deals, with other luck and with other moves of its
kind. It is a leak if what is said varies where the views do not, and follows one secret too closely for chance.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from math import prod
from random import Random
from typing import Any, Final, NamedTuple

from playbench.conformance.checks.secrets import numbers_by_field, redealt
from playbench.conformance.problems import BrokenPromiseError
from playbench.conformance.source import method_place
from playbench.conformance.tracing import event_places, is_from_the_rules, values_on_the_way
from playbench.engine.play.match import Match, is_told
from playbench.engine.play.undo import touches_no_secret
from playbench.engine.state.declarations import Spot, parts_in
from playbench.engine.state.field_use import counters, unguessed
from playbench.engine.state.secret_places import secret_places
from playbench.errors import RulesError
from playbench.kit.messages import Event, Move, MoveEvent, Named, arguments_of, read_events, text_for_log
from playbench.kit.parts.zones.pieces import kind_of
from playbench.kit.state.records import NOBODY

_REPEATS: Final = (8, 16, 32, 64, 128)
"""Each lot is made only while something is still under suspicion."""
_LOOKS_AT_A_KIND: Final = 3
_BEYOND_CHANCE: Final = 1e-8


class _Said(NamedTuple):
    """One argument of the nth event of a kind. With no argument, whether there is such an event."""

    kind: type[Event]
    nth: int
    argument: str


class _Secret(NamedTuple):
    """What lies in one place. With the position "gained", all that its list has just gained."""

    label: str
    rows: tuple[int, ...]
    position: int | str | None


@dataclass
class _Step:
    """`before` and `move` are None at set-up. The log of `after` holds this step alone."""

    before: Match | None
    move: tuple[int, Move] | None
    after: Match

    @cached_property
    def announced(self) -> dict[tuple[type[Event], int], tuple[int, Event]]:
        """Each with its position in the log. Telling every seat in turn comes to the same."""
        told = [one for one in zip(*read_events(self.after.state.log.words), strict=True) if is_from_the_rules(one[0])]
        seats, found = range(self.after.version.players), dict[tuple[type[Event], int], tuple[int, Event]]()
        for position, (event, _) in enumerate(told):
            if len(seats) > 1 and all(any(event == same and is_told(s, to) for same, to in told) for s in seats):
                found[type(event), sum(kind is type(event) for kind, _ in found)] = position, event
        return found

    def says(self, said: _Said) -> int | None:
        found = self.announced.get(said[:2])
        return (getattr(found[1], said.argument) if found else None) if said.argument else bool(found)

    @cached_property
    def view(self) -> int:
        return self.after.view(NOBODY).engine_digest()

    @cached_property
    def secrets(self) -> dict[_Secret, Hashable]:
        found: dict[_Secret, Hashable] = {}
        earlier = _contents(self.before) if self.before else {}
        for (label, rows), numbers in _contents(self.after).items():
            found |= {_Secret(label, rows, position): number for position, number in numbers.items()}
            if gained := Counter(numbers.values()) - Counter(earlier.get((label, rows), {}).values()):
                found[_Secret(label, rows, "gained")] = tuple(sorted(gained.elements()))
        return found

    def fields_showing(self, number: int | None) -> set[str]:
        views = (numbers_by_field(match.view(NOBODY)) for match in (self.before, self.after) if match)
        return {path for view in views for path, numbers in view.items() if number in numbers}

    def views_on_the_way(self) -> list[object]:
        """A card may lie face up for a moment, as the last of a trick does."""
        if self.before is None or self.move is None:
            return []
        fork = self.before.fork()
        return values_on_the_way(partial(fork.apply, *self.move), lambda: fork.view(NOBODY).engine_digest())


def _label(spot: Spot) -> str:
    return spot.part.label if spot.part and spot.is_tracked else spot.label


def _as_said(value: Any, spot: Spot) -> Any:
    """An event holds anything but a number as its text."""
    if spot.is_tracked:
        return kind_of(value)
    return text_for_log(value) if spot.field.is_value and not isinstance(value, int) else value


def _contents(match: Match) -> dict[tuple[str, tuple[int, ...]], dict[int | None, int]]:
    found: dict[tuple[str, tuple[int, ...]], dict[int | None, int]] = defaultdict(dict)
    for place in secret_places(match.state, NOBODY):
        if place.spot.is_hidden_state:
            found[_label(place.spot), place.rows][place.position] = _as_said(place.read(), place.spot)
    return found


class Announcements:
    """Looks at the first few steps of each kind."""

    def __init__(self) -> None:
        self._looks: Counter[object] = Counter()

    def check_setup(self, match: Match) -> None:
        self._check(lambda repeat: _Step(None, None, Match(match.version, match.seed ^ repeat)), lambda: False)

    def check_move(self, match: Match, seat: int, move: Move) -> None:
        def step(repeat: int) -> _Step:
            # Two in a row share a deal, so that only the move differs.
            deal, players = repeat // 2, match.version.players
            before = _dealt_again(match, (seat + deal % 2) % players, deal) if deal else match
            alike = [other for other in before.legal_moves(seat) if _kind_of(other) == _kind_of(move)]
            after, made = before.fork(), move if move in alike and repeat % 2 == 0 else None
            if alike:
                made = made or Random(repeat).choice(alike)
                after.apply(seat, made)
            return _Step(before, (seat, made) if made else None, after)

        self._check(step, lambda: touches_no_secret(match.view(NOBODY), seat, move))

    def _check(self, make: Callable[[int], _Step], is_in_the_open: Callable[[], bool]) -> None:
        true = make(0)
        kind = true.move and _kind_of(true.move[1]), frozenset(kind for kind, _ in true.announced)
        self._looks[kind] += 1
        is_showdown = true.after.state.over
        if is_showdown or not true.announced or self._looks[kind] > _LOOKS_AT_A_KIND or is_in_the_open():
            return
        if leak := _leak(make, true):
            said, secret = leak
            rules = true.after.version.game.design.rules
            is_zone = any(one.label == secret.label for one in parts_in(rules))
            if issubclass(said.kind, MoveEvent):
                message = (
                    f"everyone is told this move's {said.argument}, which gives away what is hidden in {secret.label}: "
                )
                message += "add secret=True to the move, or if all are meant to see it, call show_one"
                raise BrokenPromiseError("secrets", message, method_place(rules, said.kind.method_name))
            cure = "call show or show_one" if is_zone else "keep it in a Public field too"
            how = f"tells everyone the {said.argument}, which" if said.argument else "is announced only at times, which"
            raise BrokenPromiseError(
                "secrets",
                f"{said.kind.__name__} {how} gives away what is hidden in {secret.label}: "
                f"use self.tell(seat, ...), or if all are meant to see it, {cure}",
                event_places(partial(make, 0))[true.announced[said[:2]][0]],
            )


def _kind_of(move: Move) -> tuple[object, ...]:
    """A switch may be what says face up or face down."""
    return type(move), *(bool(getattr(move, one.name)) for one in arguments_of(type(move)) if one.type is bool)


def _dealt_again(match: Match, seat: int, seed: int) -> Match:
    """Numbers that no re-deal can guess change places instead."""
    spots = {spot.label for spot in unguessed(match.version.game.design.rules)}
    if not spots:
        return redealt(match, seat, seed)
    twin = match.fork()
    twin.state.engine_reseed(seed)
    places = [place for place in secret_places(twin.state, seat) if place.spot.label in spots]
    for place, number in zip(places, Random(seed).sample([one.read() for one in places], len(places)), strict=True):
        place.write(number)
    return twin


def _leak(make: Callable[[int], _Step], true: _Step) -> tuple[_Said, _Secret] | None:
    names = {key: [one.name for one in arguments_of(key[0])] for key in true.announced}
    suspects = [_Said(*key, name) for key in names for name in (*names[key], "")]
    steps, made = [true], 1
    for repeats in _REPEATS:
        for repeat in range(made, repeats):
            with suppress(RulesError):  # other checks are for that
                if not (step := make(repeat)).after.state.over and (step.move or not true.move):
                    steps.append(step)
        made, chances = repeats, {said: dict(_chances(steps, said)) for said in suspects}
        for said, by_secret in chances.items():
            secret = min(by_secret, key=by_secret.__getitem__, default=None)
            if secret and by_secret[secret] < _BEYOND_CHANCE:
                pair = _alike_but_for(steps, said)
                if not pair or pair[0].views_on_the_way() == pair[1].views_on_the_way():
                    return said, secret
                by_secret.clear()
        if not (suspects := [said for said in suspects if chances[said]]):
            break
    return None


def _alike_but_for(steps: Sequence[_Step], said: _Said) -> tuple[_Step, _Step] | None:
    """Two that end in one view, and say different things."""
    first_with_view: dict[int, _Step] = {}
    for step in steps:
        if step.says(said) is not None:
            twin = first_with_view.setdefault(step.view, step)
            if twin.says(said) != step.says(said):
                return twin, step
    return None


def _chances(steps: Sequence[_Step], said: _Said) -> Iterator[tuple[_Secret, float]]:
    """Each secret that what is said has followed so far, with the chance of that if the two were unrelated."""
    true, steps = steps[0], [step for step in steps if step.says(said) is not None]
    if len({step.says(said) for step in steps}) < 2:
        return
    may_be_indirect = _alike_but_for(steps, said) is not None
    if not may_be_indirect:
        # With much luck in the open no two views are alike. Then only the very number counts, if none shows it.
        steps = [step for step in steps if step.move == true.move]
        if len({step.view for step in steps}) < len(steps) - 1:
            return
        if set.intersection(*(step.fields_showing(step.says(said)) for step in steps)):
            return
    spots = {_label(place.spot): place.spot for place in secret_places(true.after.state, NOBODY)}
    for secret in true.secrets:
        spot = spots[secret.label]
        pairs = [(step.says(said), step.secrets.get(secret)) for step in steps]
        are_among = all(isinstance(gained, tuple) and number in gained for number, gained in pairs)
        if are_among and said.argument and _is_a_thing(spot):
            yield secret, _chance_of_being_among(pairs)
        elif all(number == hidden for number, hidden in pairs):
            if not _was_an_empty_purse(true, secret, spot):
                yield secret, _chance_of_following(pairs, is_the_number=True)
        elif may_be_indirect and _is_a_thing(spot) and len(set(pairs)) == len({hidden for _, hidden in pairs}):
            yield secret, _chance_of_following(pairs, is_the_number=False)


def _was_an_empty_purse(step: _Step, secret: _Secret, spot: Spot) -> bool:
    """Then an amount that is gained in the open is also the whole of it."""
    is_amount = spot.field.name in counters(step.after.version.game.design.rules)
    earlier = _contents(step.before)[secret.label, secret.rows] if step.before else {}
    return is_amount and not any(number for position, number in earlier.items() if position == secret.position)


def _is_a_thing(spot: Spot) -> bool:
    """A card or a role, and not an amount."""
    return bool(spot.box or spot.field.mark(Named) or spot.field.type is not int or spot.is_growing_list)


def _chance_of_being_among(pairs: Sequence[tuple[int | None, Hashable]]) -> float:
    lists = [gained for _, gained in pairs if isinstance(gained, tuple)]
    return prod(sum(number in gained for gained in lists) / len(lists) for number, _ in pairs)


def _chance_of_following(pairs: Sequence[tuple[int | None, Hashable]], *, is_the_number: bool) -> float:
    """Unless it is the secret's own number, the first time that the secret has some value shows nothing."""
    times_said = Counter(number for number, _ in pairs)
    return prod(
        (times_said[number] / len(pairs)) ** (times - (not is_the_number))
        for (number, _), times in Counter(pairs).items()
    )
