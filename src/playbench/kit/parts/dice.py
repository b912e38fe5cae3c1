"""Blackman and Vigna's generator. Stored games depend on every bit of it: a change needs a new GENERATOR name."""

from typing import Final, TypeVar

from playbench.kit.maths import mix
from playbench.kit.state.records import Record

T = TypeVar("T")

GENERATOR: Final = "xoshiro128**/1"
_WORD: Final = 0xFFFF_FFFF


def _rotate(word: int, bits: int) -> int:
    return (word << bits | word >> (32 - bits)) & _WORD


def _seed_word(low: int, high: int, stream: int, position: int) -> int:
    return mix(mix(mix(mix(mix(position, low), stream), high), 0), 0) & _WORD


class Dice(Record):
    """A stream of random numbers (xoshiro128**). For another stream, add a field of type `Hidden[Dice]`."""

    a: int = 1
    b: int
    c: int
    d: int

    def seed(self, low: int, high: int, stream: int) -> None:
        """Restart the stream. Playbench does this for you."""
        self.a = _seed_word(low, high, stream, 1) | 1  # an all-zero state would never leave zero
        self.b = _seed_word(low, high, stream, 2)
        self.c = _seed_word(low, high, stream, 3)
        self.d = _seed_word(low, high, stream, 4)

    def bits(self) -> int:
        """32 random bits."""
        a, b = self.a & _WORD, self.b & _WORD
        c, d = self.c ^ a, self.d ^ b
        self.a = a ^ d
        self.b = b ^ c
        self.c = c ^ (b << 9 & _WORD)
        self.d = _rotate(d & _WORD, 11)
        return _rotate(b * 5 & _WORD, 7) * 9 & _WORD

    def below(self, limit: int) -> int:
        """A number from 0 to limit - 1, each equally likely."""
        assert 0 < limit < 1 << 31, "there is nothing to choose from, or more than 2**31 things"
        scaled = self.bits() * limit  # Lemire's method
        while scaled & _WORD < limit and scaled & _WORD < (1 << 32) % limit:
            scaled = self.bits() * limit
        return scaled >> 32

    def roll(self, count: int = 1, sides: int = 6) -> int:
        """The sum of some dice."""
        return sum(self.below(sides) + 1 for _ in range(count))

    def fraction(self) -> float:
        """A number from 0 up to 1, for bots. Rules use whole numbers only."""
        return self.bits() / 4294967296.0

    def shuffle(self, items: list[T]) -> None:
        for last in range(len(items) - 1, 0, -1):
            other = self.below(last + 1)
            items[last], items[other] = items[other], items[last]
