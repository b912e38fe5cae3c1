"""Rows of 32-bit floats, for the bots' networks. Both backends work on the same array, and give the same bits."""

from typing import TYPE_CHECKING, Final

from playbench.kit.state.records import Record

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

WIDTH: Final = 64
ALIGNMENT: Final = 64
"""Bytes. A row that straddles no cache line is quicker to load."""


class Vectors(Record):
    address: int
    count: int
    if TYPE_CHECKING:
        array: NDArray[np.float32]


class Term(Record):
    """A multiple of one row."""

    row: int
    factor: float


def new_vectors(count: int) -> Vectors:
    import numpy as np  # here, since it would slow the start of every command

    room = np.zeros(count * WIDTH + ALIGNMENT, np.float32)
    skipped = -room.ctypes.data % ALIGNMENT // room.itemsize
    array = room[skipped : skipped + count * WIDTH].reshape(count, WIDTH)
    vectors = Vectors(address=array.ctypes.data, count=count)
    vectors.array = array
    return vectors


def clear(target: Vectors, row: int) -> None:
    target.array[row] = 0.0


def put(target: Vectors, row: int, source: Vectors, other: int, factor: float) -> None:
    target.array[row] = source.array[other] * factor


def add(target: Vectors, row: int, source: Vectors, other: int, factor: float) -> None:
    target.array[row] += source.array[other] * factor


def gather(target: Vectors, row: int, source: Vectors, terms: list[Term], start: int, end: int) -> None:
    """Add some of the terms to a row, in their order."""
    for term in terms[start:end]:
        add(target, row, source, term.row, term.factor)


def scatter(source: Vectors, row: int, target: Vectors, terms: list[Term], start: int, end: int) -> None:
    """Add a multiple of a row to the row of each of these terms."""
    for term in terms[start:end]:
        add(target, term.row, source, row, term.factor)


def damp(target: Vectors, row: int, source: Vectors, other: int, factor: float) -> None:
    """Scale each item whose fellow in the other row is not above zero."""
    target.array[row][~(source.array[other] > 0.0)] *= factor


def dot(one: Vectors, row: int, source: Vectors, other: int) -> float:
    """Summed by halves, since the order decides the last bit."""
    products = one.array[row] * source.array[other]
    while len(products) > 1:
        products = products[: len(products) // 2] + products[len(products) // 2 :]
    return float(products[0])


def item(source: Vectors, row: int, position: int) -> float:
    return float(source.array[row, position])


def set_item(target: Vectors, row: int, position: int, value: float) -> None:
    target.array[row, position] = value


OPERATIONS: Final = (clear, put, add, gather, scatter, damp, dot, item, set_item)
