"""Whether taking a move back could give its maker an edge."""

from collections.abc import Iterable, Iterator
from typing import Any, NoReturn, SupportsIndex, TypeVar

from playbench.engine.copying import clone_record
from playbench.engine.match import LOG_WORDS, rules_running
from playbench.engine.runnable import Runnable
from playbench.engine.secret_places import SecretPlace, secret_places
from playbench.kit.game import Log
from playbench.kit.messages import Move
from playbench.kit.records import BoundedList, Record, cached, fields_of, up_to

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

    return type(record_class.__name__, (record_class,), {"__getattribute__": read})


def reveals_nothing(
    view: Runnable, seat: int, move: Move, mover: int | None = None, *, may_add_secrets: bool = True
) -> bool:
    """Whether a move reads nothing that the seat cannot see, the dice included, and leaves all of that as it was.

    It is made in the seat's view from before it, so the answer itself gives nothing away.
    """
    world = clone_record(view)
    world.log = Log(is_on=True, words=up_to(LOG_WORDS))
    with rules_running():
        unknowns: dict[object, _Unknown] = {}
        classes: dict[int, tuple[Record, type]] = {}
        for place in secret_places(world, seat):
            place.write(unknowns.setdefault(_identity(place), _Unknown()))
            if place.position is not None:
                vars(place.holder)[place.spot.field.name].__class__ = _GuardedList
            elif id(place.holder) not in classes:
                classes[id(place.holder)] = place.holder, type(place.holder)
        for holder, record_class in classes.values():
            holder.__class__ = _guarded(record_class)
        try:
            world.apply(seat if mover is None else mover, move)
            world.__class__ = type(view)
            left = {_identity(place): place.read() for place in secret_places(world, seat)}
        except _SecretRead:
            return False
    are_in_place = all(left.get(identity) is unknown for identity, unknown in unknowns.items())
    return are_in_place and (may_add_secrets or len(left) == len(unknowns))


def _identity(place: SecretPlace) -> object:
    return id(place.spot), place.rows, place.position


def are_alike(one: Record, other: Record) -> bool:
    for field in fields_of(type(one)):
        ours, theirs = getattr(one, field.name), getattr(other, field.name)
        if field.holds_records and field.is_list:
            if len(ours) != len(theirs) or not all(map(are_alike, ours, theirs)):
                return False
        elif not (field.is_link or (are_alike(ours, theirs) if field.holds_records else ours == theirs)):
            return False
    return True
