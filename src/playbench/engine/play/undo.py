"""Whether taking a move back could give its maker an edge."""

import sys
from collections.abc import Iterable, Iterator
from typing import Any, NoReturn, SupportsIndex, TypeVar

from playbench.engine.play.match import LOG_WORDS, rules_running
from playbench.engine.state.runnable import Runnable
from playbench.engine.state.secret_places import SecretPlace, secret_places
from playbench.kit.flow.game import Log
from playbench.kit.messages import Move
from playbench.kit.state.copying import clone_record
from playbench.kit.state.records import NOBODY, BoundedList, Record, cached, fields_of, up_to
from playbench.kit.state.values import stir

T = TypeVar("T")


class _SecretRead(BaseException):
    """Not an Exception, so that neither the engine nor the game takes it for a fault."""


class _Unknown:
    """Stands in a secret's place. Taking it out of there raises, and so does a list's own search or sort."""

    def _refuse(self, *_: object) -> NoReturn:
        raise _SecretRead

    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = __hash__ = __bool__ = __index__ = _refuse
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __len__ = __getitem__ = _refuse


def _known(value: T) -> T:
    if type(value) is _Unknown:
        raise _SecretRead
    return value


class _GuardedList(BoundedList[Any]):
    __slots__ = ()

    def __getitem__(self, index: Any) -> Any:
        found = super().__getitem__(index)
        return list(map(_known, found)) if isinstance(index, slice) else _known(found)

    def __iter__(self) -> Iterator[Any]:
        return map(_known, super().__iter__())

    def __reversed__(self) -> Iterator[Any]:
        return map(_known, super().__reversed__())

    def pop(self, index: SupportsIndex = -1) -> Any:
        return _known(super().pop(index))

    def copy(self) -> list[Any]:
        return list(self)

    def __add__(self, other: Iterable[Any]) -> list[Any]:
        return [*self, *other]

    def __radd__(self, other: Iterable[Any]) -> list[Any]:
        return [*other, *self]


@cached
def _guarded(record_class: type) -> type:
    def read(self: Record, name: str) -> object:
        return _known(object.__getattribute__(self, name))

    return type(record_class.__name__, (record_class,), {"__getattribute__": read, "__slots__": ()})


def reveals_nothing(view: Runnable, seat: int, move: Move) -> bool:
    """Whether a seat's move reads nothing that it cannot see, the dice included, and brings none of that into sight.

    The move is made in the seat's view from before it, so the answer itself gives nothing away.
    """
    outcome = _made_blind(view, seat, seat, move)
    if outcome is None:
        return False
    before, after = outcome
    fields = {(id(place.holder), place.spot.field.name): place for place in before}.values()
    contents = (place.whole() for place in fields)
    left = sum(type(one) is _Unknown for held in contents for one in _items(held))
    return left == sum(type(place.read()) is _Unknown for place in after)


def touches_no_secret(public_view: Runnable, seat: int, move: Move) -> bool:
    """Whether a move neither reads nor writes anything that a spectator cannot see."""
    outcome = _made_blind(public_view, NOBODY, seat, move)
    if outcome is None:
        return False
    before, after = outcome
    return len(before) == len(after) and all(type(place.read()) is _Unknown for place in after)


def _made_blind(
    view: Runnable, seat: int, mover: int, move: Move
) -> tuple[list[SecretPlace], list[SecretPlace]] | None:
    """The seat's secret places before and after the move. None if it reads one."""
    world = clone_record(view)
    world.log = Log(is_on=True, words=up_to(LOG_WORDS))
    with rules_running():
        before, holders, lists = secret_places(world, seat), {}, {}
        for place in before:
            place.write(_Unknown())
            if place.position is None:
                holders[id(place.holder)] = place.holder
            else:
                lists[id(place.holder), place.spot.field.name] = place.holder
        for (_, name), holder in lists.items():
            items = getattr(holder, name)
            setattr(holder, name, _GuardedList(getattr(items, "capacity", sys.maxsize), items))
        for holder in holders.values():
            holder.__class__ = _guarded(type(holder))
        try:
            world.apply(mover, move)
            world.__class__ = type(view)
            return before, secret_places(world, seat)
        except _SecretRead:
            return None


def _items(held: object) -> Iterator[object]:
    return list.__iter__(held) if isinstance(held, list) else iter([held])


def are_alike(one: Record, other: Record) -> bool:
    for field in fields_of(type(one)):
        ours, theirs = getattr(one, field.name), getattr(other, field.name)
        if field.holds_records and field.is_list:
            if len(ours) != len(theirs) or not all(map(are_alike, ours, theirs)):
                return False
        elif field.is_value:
            if stir(0, ours) != stir(0, theirs):
                return False
        elif not (field.is_link or (are_alike(ours, theirs) if field.holds_records else ours == theirs)):
            return False
    return True
