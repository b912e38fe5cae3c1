"""Finds the method that carries out a piece's effect, by the piece's row."""

from collections.abc import Iterator
from inspect import signature
from types import FunctionType
from typing import Final

from playbench.kit.flow.board_game import BoardGame

PREFIX: Final = "on_"
_MOST_ARGUMENTS: Final = 4


def effect_methods(rules: type) -> dict[str, FunctionType]:
    """By the name that a row calls each by."""
    members = {name: getattr(rules, name) for name in dir(rules) if not hasattr(BoardGame, name)}
    return {
        name.removeprefix(PREFIX): member
        for name, member in members.items()
        if name.startswith(PREFIX) and isinstance(member, FunctionType)
    }


def resolving(rules: type) -> dict[str, list[str]]:
    """The source of `resolve`."""

    def cases() -> Iterator[str]:
        for name, method in effect_methods(rules).items():
            count = len(signature(method).parameters) - 1
            arguments = ", ".join(f"given{at}" for at in range(min(count, _MOST_ARGUMENTS)))
            yield f"if effect == {name!r}: self.{PREFIX}{name}({arguments})"

    given = ", ".join(f"given{at}=None" for at in range(_MOST_ARGUMENTS))
    return {f"resolve(self, piece, {given})": ["effect = getattr(piece, 'row', piece)._effect", *cases()]}
