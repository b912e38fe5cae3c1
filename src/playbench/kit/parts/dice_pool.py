"""Dice on the table, of which some are kept and the rest rolled again. All but the declaration is in the subset."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Annotated, Any, Final

from playbench.kit.messages import PartEvent, Seat, write_event
from playbench.kit.parts.part import Amount, Host, Part, Placing, only_for_people
from playbench.kit.state.records import NOBODY, Options, link, up_to
from playbench.kit.state.secrets import HIDDEN, Private, Public

MOST_DICE: Final = 32


@dataclass(frozen=True)
class Rolled:
    """Marks the face of a die, which a re-deal rolls again."""


class DiceRolled(PartEvent, text="{seat} rolls {faces}."):
    seat: Seat
    faces: str


def dice_pool(count: Amount, sides: Amount = 6) -> Any:
    """How many dice a pool has, and their sides: numbers, or the names of settings."""
    return Options("dice_pool", {"count": count, "sides": sides})


class DicePool(Part):
    """Dice that all can see: `cup: DicePool = dice_pool(5)`. Looping over it gives every face.

    `faces` are those of the last roll that are not `kept`, and `rolls` counts the rolls since `reset`.
    """

    game: Host = link()
    owner: int = link()
    sides: int = link()
    full_size: int = link()

    size: Public[int]
    rolls: Public[int]
    faces: Public[list[int]] = up_to(MOST_DICE)
    kept: Public[list[int]] = up_to(MOST_DICE)

    def _attach(self, placing: Placing) -> None:
        if not placing.options:
            raise TypeError(f"{placing.label} does not say how many dice it has: add `= dice_pool(5)`")
        self.game, self.owner = placing.game, placing.owner
        self.size, self.sides = (placing.amount(placing.options[name]) for name in ("count", "sides"))
        self.full_size = self.size
        if not (0 <= self.size <= MOST_DICE and self.sides > 0):
            raise TypeError(f"{placing.label} can have up to {MOST_DICE} dice, each with at least one side")

    def _plain(self) -> Any:
        faces = [None if face == HIDDEN else face for face in self.faces]
        return {"faces": faces, "kept": list(self.kept), "rolls": self.rolls}

    def __len__(self) -> int:
        return self.size

    def __iter__(self) -> Iterator[int]:
        yield from self.kept
        yield from self.faces

    def count(self, face: int) -> int:
        """How many dice show it, kept or not."""
        return self.faces.count(face) + self.kept.count(face)

    def roll(self) -> None:
        """Roll every die that is not kept."""
        self.faces.clear()
        for _ in range(self.size - len(self.kept)):
            self.faces.append(self.game.dice.roll(1, self.sides))
        self._tidy()
        self.rolls += 1
        _tell_of_roll(self)

    def keep(self, faces: Iterable[int]) -> None:
        """Set dice with these faces aside."""
        for face in list(faces):
            assert face in self.faces, "no die that could be kept shows that face"
            self.faces.remove(face)
            self.kept.append(face)
        self.kept.sort()

    def release(self) -> None:
        """Put the kept dice back among the `faces`."""
        self.faces.extend(self.kept)
        self.kept.clear()
        self._tidy()

    def reroll(self, faces: Iterable[int]) -> None:
        """Roll the dice with these faces again. The rest stay as they are, free to be rolled later."""
        start = len(self.faces)
        for face in list(faces):
            assert face in self.faces[:start], "no die that could be rolled shows that face"
            self.faces.remove(face)
            self.faces.append(self.game.dice.roll(1, self.sides))
            start -= 1
        self._tidy()
        self.rolls += 1
        _tell_of_roll(self)

    def spend(self, face: int) -> None:
        """Take a die with that face away until the next `reset`."""
        assert self.count(face) > 0, "no die shows that face"
        if face in self.faces:
            self.faces.remove(face)
        else:
            self.kept.remove(face)
        self.size -= 1

    def reset(self, count: int | None = None) -> None:
        """Pick up all the dice, or this many."""
        self.size, self.rolls = self.full_size if count is None else count, 0
        self.faces.clear()
        self.kept.clear()

    def selections(self) -> list[tuple[int, ...]]:
        """Each different choice of one or more of the `faces`, for a move's argument."""
        found: list[list[int]] = [[]]
        for face in sorted(set(self.faces)):
            found = [[*some, *[face] * times] for times in range(self.faces.count(face) + 1) for some in found]
        return [tuple(some) for some in found[1:]]

    def _tidy(self) -> None:
        self.faces.sort()


class SecretDice(DicePool):
    """A `DicePool` in a `Player`, whose `faces` only they see. A die that is kept is shown to all."""

    faces: Private[list[Annotated[int, Rolled()]]] = up_to(MOST_DICE)

    def _tidy(self) -> None:
        """In no order, so that a re-deal can roll each by itself."""


@only_for_people
def _tell_of_roll(pool: DicePool) -> None:
    game: Any = pool.game
    if game.log.is_for_people:
        seat = game.active if pool.owner == NOBODY else pool.owner
        faces = ", ".join(map(str, sorted(pool.faces))) or "no dice"
        write_event(game.log.words, 1 << seat if isinstance(pool, SecretDice) else -1, DiceRolled(seat, faces))
