"""From a run's seed to each game's own."""

import hashlib
import sys
from array import array
from typing import Final

from playbench.errors import BadInputError

SEED_LIMIT: Final = 1 << 128


def check_seed(seed: int) -> int:
    if not 0 <= seed < SEED_LIMIT:
        raise BadInputError("A seed must be a whole number from 0 to 2**128 - 1.")
    return seed


def game_seed(run_seed: int, number: int) -> int:
    return int.from_bytes(hashlib.blake2b(f"{run_seed}/{number}".encode(), digest_size=16).digest())


def halves_of_games(run_seed: int, numbers: range) -> "array[int]":
    """The `halves` of each one's `game_seed`, end to end."""
    opening, digests = hashlib.blake2b(f"{run_seed}/".encode(), digest_size=16), []
    for number in reversed(numbers):
        (whole := opening.copy()).update(b"%d" % number)
        digests.append(whole.digest())
    words = array("q", b"".join(digests)[::-1])
    if sys.byteorder == "big":
        words.byteswap()
    return words


def halves(seed: int) -> tuple[int, int]:
    """The low and the high 64 bits, signed as compiled code needs them."""
    content = seed.to_bytes(16, "little")
    return int.from_bytes(content[:8], "little", signed=True), int.from_bytes(content[8:], "little", signed=True)


def seed_for_json(seed: int) -> int | str:
    """JavaScript would round a large number, so it becomes a string."""
    return seed if seed < 1 << 53 else str(seed)
