"""From a run's seed to each game's own."""

import hashlib
from typing import Final

from playbench.errors import BadInputError

SEED_LIMIT: Final = 1 << 128


def check_seed(seed: int) -> int:
    if not 0 <= seed < SEED_LIMIT:
        raise BadInputError("A seed must be a whole number from 0 to 2**128 - 1.")
    return seed


def game_seed(run_seed: int, number: int) -> int:
    return int.from_bytes(hashlib.blake2b(f"{run_seed}/{number}".encode(), digest_size=16).digest())


def halves(seed: int) -> tuple[int, int]:
    """The low and the high 64 bits, signed as compiled code needs them."""
    content = seed.to_bytes(16, "little")
    return int.from_bytes(content[:8], "little", signed=True), int.from_bytes(content[8:], "little", signed=True)


def seed_for_json(seed: int) -> int | str:
    """JavaScript would round a large number, so it becomes a string."""
    return seed if seed < 1 << 53 else str(seed)
