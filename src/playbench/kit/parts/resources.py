"""Amounts that are gained and paid. The engine writes the methods from a subclass's fields."""

from typing import Annotated, Any

from playbench.kit.messages import PartEvent, Seat, write_event
from playbench.kit.parts.part import Host, Part, Placing, only_for_people
from playbench.kit.state.records import NOBODY, fields_of, link
from playbench.kit.state.secrets import Sight
from playbench.kit.wording import in_words, listed


class Changed(PartEvent, text="{seat} {is_gain:gains|pays} {amounts}."):
    seat: Seat
    is_gain: bool
    amounts: str


class Resources(Part):
    """Subclass it with a number for each resource, such as `wood: int = 2`. Wrap its field in `Private` to hide it.

    Amounts are given by name, as `wood=2`, or by a row with columns of those names. If a row has columns such as
    `cost_wood`, those are its price, and `wood` is what it gives. `goods["wood"]` reads or sets one by its name.
    """

    game: Host = link()
    owner: int = link()
    audience: int = link()

    def __init_subclass__(cls) -> None:
        own = vars(cls).get("__annotations__", {})
        for name, hint in own.items():
            if hint not in (int, "int") or name.startswith("_") or hasattr(Resources, name):
                raise TypeError(f"{cls.__name__}.{name} cannot be a resource: each is an `int`, with a name of its own")
            own[name] = Annotated[int, Sight.PUBLIC]

    def _attach(self, placing: Placing) -> None:
        mark = next(one for one in fields_of(type(placing.holder)) if placing.label.endswith(f".{one.name}")).mark(
            Sight
        )
        self.game, self.owner = placing.game, placing.owner
        self.audience = -1 if mark in (None, Sight.PUBLIC) else (mark is Sight.PRIVATE) << max(0, placing.owner)

    def _plain(self) -> Any:
        return {field.name: getattr(self, field.name) for field in fields_of(type(self)) if not field.is_link}

    def can_pay(self, price: object = None, /, **amounts: int) -> bool:
        """Whether there is enough of everything."""
        raise NotImplementedError

    def pay(self, price: object = None, /, **amounts: int) -> None:
        """Among the first lines of a move, with its `require`s, this also makes the move legal only if it `can_pay`."""
        raise NotImplementedError

    def gain(self, source: object = None, /, **amounts: int) -> None:
        """A negative amount is a loss, which stops at 0."""
        raise NotImplementedError

    def reset(self) -> None:
        """Back to the amounts that it started with."""
        raise NotImplementedError

    def total(self) -> int:
        """Of all the resources together."""
        raise NotImplementedError

    def __getitem__(self, name: str) -> int:
        raise NotImplementedError

    def __setitem__(self, name: str, amount: int) -> None:
        raise NotImplementedError


@only_for_people
def tell_of_change(resources: Resources, changes: tuple[int, ...]) -> None:
    log = resources.game.log
    if log.is_for_people and resources.owner != NOBODY:
        for sign in (-1, 1):
            pairs = zip(resources._plain(), (sign * change for change in changes), strict=True)
            words = [
                f"{n} {in_words(name).removesuffix('s' * (n == 1 and name[-2:] != 'ss'))}" for name, n in pairs if n > 0
            ]
            if words:
                write_event(log.words, resources.audience, Changed(resources.owner, sign > 0, listed(words)))
