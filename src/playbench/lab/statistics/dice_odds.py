"""Exact odds of a dice expression, such as 3d6+2>=12 or 4d6kh3."""

import operator
import re
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Final

from playbench.errors import BadInputError

if TYPE_CHECKING:
    from icepool import Die

LONGEST_EXPRESSION: Final = 200
MOST_DICE: Final = 100
MOST_FACES: Final = 2000
"""On all the dice together."""
MOST_FACES_TO_KEEP_FROM: Final = 400
LARGEST_NUMBER: Final = 1_000_000

_TESTS: Final[dict[str, Callable[[int, int], bool]]] = {
    ">=": operator.ge, "<=": operator.le, "!=": operator.ne, "=": operator.eq, ">": operator.gt, "<": operator.lt,
}  # fmt: skip
_SPELLINGS: Final = {
    "\u2265": ">=", "\u2264": "<=", "\u2260": "!=", "\u2212": "-", "\u2013": "-", "==": "=", "=>": ">=", "=<": "<=",
    "d%": "d100", "keep": "k", "drop": "d", "highest": "h", "lowest": "l",
}  # fmt: skip
_TERM: Final = re.compile(r"([+-]?)(?:(\d*)d(\d+)(?:(k[hl]?|d[hl])(\d*))?|(\d+))(?=[+-]|$)", re.ASCII)
_EXAMPLES: Final = "Write dice such as 3d6, 2d6+d3-1 or 4d6kh3, or a test such as 3d6+2>=12."


@dataclass(frozen=True)
class _Term:
    """A plain number is so many dice of one side."""

    sign: int
    count: int
    sides: int
    kept: int
    keeps_highest: bool = True

    @property
    def dice(self) -> int:
        return self.count if self.sides > 1 else 0


@dataclass(frozen=True)
class DiceOdds:
    expression: str
    chances: dict[int, Fraction]
    """Of each total of the roll, lowest first. If both sides of a test have dice, of the left less the right."""
    success: Fraction | None = None
    passing: frozenset[int] = frozenset()
    is_margin: bool = False

    @property
    def mean(self) -> Fraction:
        return sum((total * chance for total, chance in self.chances.items()), Fraction())

    @property
    def at_least(self) -> dict[int, Fraction]:
        left, chances = Fraction(1), {}
        for total, chance in self.chances.items():
            chances[total], left = left, left - chance
        return chances


def looks_like_dice(text: str) -> bool:
    return bool(re.match(r"\s*[+-]?\s*(\d|d[\d%])", text, re.IGNORECASE))


def dice_odds(expression: str) -> DiceOdds:
    if len(expression) > LONGEST_EXPRESSION:
        raise BadInputError(f"A dice expression may have up to {LONGEST_EXPRESSION} characters.")
    if re.search(r"\d\s+\d|d\d+\s+d\d", expression, re.IGNORECASE):
        raise BadInputError(f"{expression!r} has two numbers or rolls with no + or - between them.")
    text = "".join(expression.lower().split())
    for spelling, meaning in _SPELLINGS.items():
        text = text.replace(spelling, meaning)
    left, *test = re.split(f"({'|'.join(_TESTS)})", text)
    if len(test) > 2:
        raise BadInputError(f"{expression!r} has more than one comparison.")
    rolled, against = _terms(left), _terms(test[1]) if test else []
    _check_size([*rolled, *against])
    is_margin = any(term.dice for term in against)
    roll = _total(rolled) - _total(against) if is_margin else _total(rolled)
    chances = {total: Fraction(ways, roll.denominator()) for total, ways in roll.items()}
    if not test:
        return DiceOdds(text, chances)
    target = 0 if is_margin else _total(against).min_outcome()
    passing = frozenset(total for total in chances if _TESTS[test[0]](total, target))
    return DiceOdds(text, chances, sum((chances[total] for total in passing), Fraction()), passing, is_margin)


def _terms(text: str) -> list[_Term]:
    terms: list[_Term] = []
    at = 0
    while at < len(text) or not terms:
        if not (found := _TERM.match(text, at)):
            where = f"Cannot read {text[at : at + 20]!r}." if text[at:] else "A roll or a number is missing."
            raise BadInputError(f"{where} {_EXAMPLES}")
        terms.append(_term(found))
        at = found.end()
    return terms


def _term(found: re.Match[str]) -> _Term:
    sign, (count, sides, choice, how_many, number) = -1 if found[1] == "-" else 1, found.groups()[1:]
    if number:
        return _Term(sign, int(number), 1, int(number))
    count, sides, how_many = int(count or 1), int(sides), int(how_many or 1)
    if not (count and sides):
        raise BadInputError(f"{found[0]!r} needs at least one die, with at least one side.")
    kept = count if not choice else how_many if choice[0] == "k" else count - how_many
    if not 1 <= kept <= count:
        raise BadInputError(f"{found[0]!r} must keep from 1 to {count} of its dice.")
    return _Term(sign, count, sides, kept, keeps_highest=choice not in ("kl", "dh"))


def _check_size(terms: list[_Term]) -> None:
    if any(term.count > LARGEST_NUMBER for term in terms if not term.dice):
        raise BadInputError(f"A number in a dice expression may be up to {LARGEST_NUMBER:,}.")
    if sum(term.dice for term in terms) > MOST_DICE or sum(term.dice * term.sides for term in terms) > MOST_FACES:
        raise BadInputError(f"That is too large: up to {MOST_DICE} dice, with {MOST_FACES:,} faces between them.")
    if sum(term.dice * term.sides for term in terms if term.kept < term.count) > MOST_FACES_TO_KEEP_FROM:
        raise BadInputError(
            f"That is too large: dice that are kept or dropped may have {MOST_FACES_TO_KEEP_FROM} faces."
        )


def _total(terms: list[_Term]) -> "Die[int]":
    from icepool import Die, d

    total: Die[int] = Die([0])
    for term in terms:
        if not term.dice:
            total += term.sign * term.kept
        elif term.kept == term.count:
            total += term.sign * (term.count @ d(term.sides))
        else:
            keep = d(term.sides).highest if term.keeps_highest else d(term.sides).lowest
            total += term.sign * keep(term.count, term.kept)
    return total
