"""Decks, hands and bags. Each is a list of numbers whose top is its end, and its field says who sees it."""

from collections.abc import Iterator, Sequence
from typing import Any

from playbench.kit.parts.dice import Dice
from playbench.kit.state.records import NOTHING

__all__ = ["copies", "deal", "draw", "kinds_in", "move", "take_at_random"]


def copies(rows: Sequence[Any]) -> tuple[int, ...]:
    """Each row's position, as often as its `count` says. Use it in a cached property of the settings."""
    return tuple(position for position, row in enumerate(rows) for _ in range(row.count))


def deal(source: list[int], target: list[int], count: int = 1) -> None:
    """Move pieces from the top, or fewer if they run out."""
    for _ in range(min(count, len(source))):
        target.append(source.pop())


def draw(deck: list[int], discards: list[int], dice: Dice) -> int:
    """Take the top piece, reshuffling the discards if needed. NOTHING if both are empty."""
    if len(deck) == 0:
        deal(discards, deck, len(discards))
        dice.shuffle(deck)
    return deck.pop() if len(deck) > 0 else NOTHING


def take_at_random(bag: list[int], dice: Dice) -> int:
    """Remove and return a piece, or NOTHING."""
    return bag.pop(dice.below(len(bag))) if len(bag) > 0 else NOTHING


def move(piece: int, source: list[int], target: list[int]) -> None:
    """Move one piece, from anywhere in the pile."""
    source.remove(piece)
    target.append(piece)


def kinds_in(pile: list[int]) -> Iterator[int]:
    """Each different piece once, so that two copies of a card make one move."""
    for position, piece in enumerate(pile):
        if pile.index(piece) == position:
            yield piece
