"""The same effect with other numbers in it, from the nearest to the furthest."""

import re
from collections.abc import Iterator
from typing import Final

from playbench.kit.wording import singular

_AMOUNT: Final = re.compile(
    r"(?<!have )(?<!each )(?<!every )(?<!per )(?<![\w.-])"
    r"(\d+|one|two|three|four|five|six|seven|eight|nine|ten)\b( \w+)?",
    re.IGNORECASE,
)
_COUNTED: Final = re.compile(
    r"\b(for each|for every|per) (?!different |set of )(?:(\d+) )?(.+?)(?: cards?)?(?=,? if |\s*$)", re.IGNORECASE
)
_NAMES: Final = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_SCARCEST: Final = 8
_MOST_ADDED: Final = 3

Rewording = tuple[str, float]
"""A whole cell, and how many times weaker or stronger it has made one phrase."""


def _amount_of(found: re.Match[str]) -> int:
    return int(found[1]) if found[1].isdigit() else _NAMES.index(found[1].lower()) + 1


def _with_amount(found: re.Match[str], amount: int) -> str:
    noun = found[2] or ""
    if amount == 1 and noun.endswith("s"):
        noun = f" {singular(noun.strip())}"
    elif _amount_of(found) == 1 and noun.lower() in (" point", " coin", " card", " action"):
        noun += "s" * (amount > 1)
    return f"{found.string[: found.start()]}{amount}{noun}{found.string[found.end() :]}"


def _weaker(found: re.Match[str]) -> Iterator[Rewording]:
    amount = _amount_of(found)
    yield from ((_with_amount(found, less), amount / less) for less in range(amount - 1, 0, -1))
    if amount and (counted := _COUNTED.search(least := _with_amount(found, 1))):
        per = int(counted[2] or 1)
        for more in range(per + 1, _SCARCEST + 1):
            yield (
                f"{least[: counted.start()]}{counted[1]} {more} {counted[3]} cards{least[counted.end() :]}",
                amount * more / per,
            )


def _stronger(found: re.Match[str]) -> Iterator[Rewording]:
    amount = _amount_of(found)
    return ((_with_amount(found, amount + more), 1 + more / max(1, amount)) for more in range(1, _MOST_ADDED + 1))


def rewordings(cell: str, *, weaker: bool) -> Iterator[list[Rewording]]:
    """One series for each phrase that has a number to change."""
    for phrase in re.finditer(r"[^;.\n]+", cell):
        if found := _AMOUNT.search(phrase[0]):
            series = _weaker(found) if weaker else _stronger(found)
            if cells := [(cell[: phrase.start()] + words + cell[phrase.end() :], times) for words, times in series]:
                yield cells
