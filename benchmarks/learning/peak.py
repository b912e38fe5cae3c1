"""The network's arithmetic, as a share of one core's peak. Run it on an otherwise idle machine.

Run: OPENBLAS_NUM_THREADS=1 scripts/python dev -m benchmarks.learning.peak
"""

from collections.abc import Callable
from random import Random
from time import process_time
from unittest.mock import patch

import numpy as np

from playbench.bots.host.runner import Runner
from playbench.bots.learning.training.request import TrainingRequest
from playbench.bots.learning.training.train import train
from playbench.compiler.runtime import vectors
from playbench.compiler.runtime.vectors import WIDTH, Term, Vectors, new_vectors
from playbench.compiler.types.layout import Layout
from playbench.compiler.types.move_numbering import MoveNumbering
from playbench.engine.play.backends import CompiledMachine
from playbench.kit.state.records import Record, link, up_to
from playbench.services.runs.variants import Base

TERMS, REPEATS, SIDE, GAMES = 100, 300_000, 1024, 5


class Pad(Record):
    weights: Vectors = link()
    sums: Vectors = link()
    terms: list[Term] = link()


def forward(pad: Pad) -> int:
    for _ in range(REPEATS):
        vectors.gather(pad.sums, 0, pad.weights, pad.terms, 0, TERMS)
    return 2 * WIDTH * TERMS * REPEATS


def backward(pad: Pad) -> int:
    for _ in range(REPEATS):
        vectors.scatter(pad.sums, 0, pad.weights, pad.terms, 0, TERMS)
    return 2 * WIDTH * TERMS * REPEATS


def billions_a_second(work: Callable[[], float]) -> float:
    def once() -> float:
        began = process_time()
        return work() / (process_time() - began) / 1e9

    return max(once() for _ in range(3))


def product_of_matrices() -> float:
    square = np.ones((SIDE, SIDE), np.float32)
    return sum(2 * SIDE * (square @ square).size for _ in range(10))


def whole_games() -> Callable[[], float]:
    """The interpreter makes the same operations, so they are counted there."""
    version = Base("examples/fiefdom").version()
    brains = (("learned", train(TrainingRequest(version, effort=0.02)).brain),)
    slow, fast = (Runner(version, ["learned"] * 2, backend, brains) for backend in ("interpreted", "compiled"))
    with patch.object(vectors, "add", wraps=vectors.add) as add, patch.object(vectors, "dot", wraps=vectors.dot) as dot:
        for seed in range(GAMES):
            slow.play(seed)

    def play() -> float:
        for seed in range(400 * GAMES):
            fast.play(seed % GAMES)
        return 400 * 2 * WIDTH * (add.call_count + dot.call_count)

    return play


if __name__ == "__main__":
    pad = Pad(weights=new_vectors(3000), sums=new_vectors(1), terms=up_to(TERMS))
    pad.terms.extend(Term(row=row, factor=0.5) for row in Random(0).sample(range(3000), TERMS))
    machine = CompiledMachine(pad, Layout(2, MoveNumbering([]), {}), [forward, backward])
    peak = billions_a_second(product_of_matrices)
    print(f"The peak, as NumPy's product of matrices: {peak:.0f} billion operations a second")
    for name, work in {
        "Adding up the inputs' rows": lambda: machine.call(forward),
        "Changing them": lambda: machine.call(backward),
        "Whole games of Fiefdom between learned bots": whole_games(),
    }.items():
        print(f"{name}: {(rate := billions_a_second(work)):.1f}, or {rate / peak:.0%}")
