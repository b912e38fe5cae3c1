"""How a `BoardGame` declares its moves and phases. The engine writes `legal_moves` and `apply` from these."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Final, TypeVar

MethodT = TypeVar("MethodT", bound=Callable[..., object])

DECLINE: Final = 1 << 61
SEALED: Final = 1 << 62
"""In a set of kinds of move, which has bit n for kind n."""
NOT_LEGAL: Final = "a move's method is called where its require() does not hold"


@dataclass(frozen=True)
class Declared:
    text: str
    is_answer: bool
    ends_turn: bool
    is_sealed: bool
    is_secret: bool
    is_routine: bool
    is_optional: bool = False


def _marking(text: object, declared: Declared) -> Callable[[MethodT], MethodT]:
    if not isinstance(text, str):
        raise TypeError(f'a move needs its text, as in @{"answer" if declared.is_answer else "move"}("play {{card}}")')

    def mark(method: MethodT) -> MethodT:
        vars(method)["declared"] = declared
        return method

    return mark


def move(
    text: str, *, ends_turn: bool = True, sealed: bool = False, secret: bool = False, routine: bool = False
) -> Callable[[MethodT], MethodT]:
    """Marks a method `(self, me, ...)` as a move. Its `require` lines say when it is legal, and the rest what it does.

    All choose `sealed` moves at once, and they are then made in turn. Others are not told the arguments of a `secret`
    one. A `routine` move is never reported as a dead option.
    """
    return _marking(text, Declared(text, False, ends_turn, sealed, secret, routine))


def answer(
    text: str, *, optional: bool = False, sealed: bool = False, secret: bool = False, routine: bool = False
) -> Callable[[MethodT], MethodT]:
    """Marks a move that is made only when the rules `ask` for it. If it is `optional`, a player may decline."""
    return _marking(text, Declared(text, True, False, sealed, secret, routine, optional))


def step(method: MethodT) -> MethodT:
    """Marks a method `(self)` that `then` can put off until the questions have been answered."""
    vars(method)["is_step"] = True
    return method


def word(text: str) -> Callable[[MethodT], MethodT]:
    """Marks a method `(self, me, ...)` as what a phrase in a `Words` column does, as in `@word("draw {n}")`.

    It takes an argument for each blank: `n` is a number, `kind` a piece's name or type, and `goods` a resource.
    """
    if not isinstance(text, str):
        raise TypeError('a word needs its text, as in @word("draw {n}")')

    def mark(method: MethodT) -> MethodT:
        vars(method)["word"] = text
        return method

    return mark


def require(condition: object) -> None:
    """At the top of a move: it is legal only if this holds. `card in me.hand` also gives an argument its options."""
    assert condition, NOT_LEGAL


class Phase:
    """Part of a round, in which players take turns at these moves until none of them can, or until `end_phase()`.

    With `once`, each has one turn. The method `then` follows it, or each time that all have made a sealed move.
    """

    def __init__(self, *moves: Callable[..., object], once: bool = False, then: Any = None) -> None:
        self.moves, self.once, self.then = moves, once, then
