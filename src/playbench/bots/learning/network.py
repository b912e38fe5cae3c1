"""A small neural network whose inputs are looked up by key. This is in the subset."""

from typing import Final

from playbench.compiler.runtime import vectors
from playbench.compiler.runtime.vectors import WIDTH, Term, Vectors
from playbench.kit.messages import MAX_SEATS
from playbench.kit.state.records import Record, link

MOST_ROWS: Final = 1 << 15
# The first rows belong to no input. Each hidden unit has one toward the context, and one toward the needs.
CONTEXT_ROW: Final = 2 * WIDTH
TASTE_ROW: Final = CONTEXT_ROW + 1
NEEDS_ROW: Final = CONTEXT_ROW + 2
ROUSING_ROW: Final = CONTEXT_ROW + 3
"""Added to the hidden units. Training raises it for any that has nearly stopped coming on."""
FIRST_VALUE_ROW: Final = CONTEXT_ROW + 4
UNKNOWN_ROW: Final = FIRST_VALUE_ROW + MAX_SEATS
"""All zeros, for an input that was never met in training."""
FIXED_ROWS: Final = UNKNOWN_ROW + 1
NOISE_ROWS: Final = 1021
_ROW_BITS: Final = 0xFFFF


class Manner(Record):
    """How a network's opinions become moves."""

    sharpness: float = 1.0
    """Above 1, it favours its best moves more than it did in training."""
    patience: int = 1 << 40
    """The moves that it makes in a game before it suspects a stalemate."""
    greed: float
    """How much a move's worth adds to its appeal. Acting on it at once damps the circling of self-play."""
    uses_strategy: bool
    trusts_strategy: bool
    """It leaves out the moves that the strategy thinks pointless."""


class Network(Record):
    weights: Vectors = link()
    keys: list[int] = link()
    slots: list[int] = link()
    """A hash table whose size is a power of two. Each entry is a key, with its row in the lowest bits."""
    noise: Vectors = link()
    """The first weights of an input that is new. Only a network in training has any."""
    is_growing: bool
    manner: Manner

    def index(self) -> None:
        """After the keys have been replaced."""
        for slot in range(len(self.slots)):
            self.slots[slot] = 0
        for row in range(FIXED_ROWS, len(self.keys)):
            self.slots[self._slot_for(self.keys[row])] = self.keys[row] | row

    def _slot_for(self, key: int) -> int:
        mask = len(self.slots) - 1
        slot = key >> 16 & mask
        for _ in range(mask):
            if self.slots[slot] & ~_ROW_BITS == key or self.slots[slot] == 0:
                break
            slot = slot + 1 & mask
        return slot

    def look_up(self, inputs: list[Term], start: int) -> None:
        """Replace each key with its row. The commonest keys were indexed first, so most are in their first slot."""
        slots, mask = self.slots, len(self.slots) - 1
        for at in range(max(0, start), len(inputs)):
            one = inputs[at]
            key = one.row & ~_ROW_BITS
            row = slots[key >> 16 & mask] ^ key
            one.row = row if 0 < row <= _ROW_BITS else self._row_for(key)

    def _row_for(self, key: int) -> int:
        slot, row = self._slot_for(key), len(self.keys)
        if self.slots[slot]:
            return self.slots[slot] & _ROW_BITS
        if not self.is_growing or row == min(self.weights.count, len(self.slots) // 2):
            return UNKNOWN_ROW
        self.keys.append(key)
        self.slots[slot] = key | row
        vectors.put(self.weights, row, self.noise, key % NOISE_ROWS, 1.0)
        return row
