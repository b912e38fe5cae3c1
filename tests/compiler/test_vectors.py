import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from playbench.compiler.runtime import vectors
from playbench.compiler.runtime.vectors import WIDTH, Term, Vectors, new_vectors
from playbench.compiler.types.layout import Layout
from playbench.compiler.types.move_numbering import MoveNumbering
from playbench.engine.play.backends import CompiledMachine, InterpretedMachine
from playbench.errors import RulesError
from playbench.kit.state.records import Record, link

LAYOUT = Layout(2, MoveNumbering([]), {})


class Pad(Record):
    source: Vectors = link()
    target: Vectors = link()
    terms: list[Term] = link()


def every_operation(pad: Pad, row: int) -> int:
    vectors.put(pad.target, 0, pad.source, row, 0.3)
    vectors.add(pad.target, 0, pad.source, 1, -1.7)
    vectors.gather(pad.target, 0, pad.source, pad.terms, 0, 3)
    vectors.damp(pad.target, 0, pad.source, 2, 0.2)
    vectors.scatter(pad.source, 3, pad.target, pad.terms, 1, 3)
    vectors.clear(pad.target, 3)
    vectors.set_item(pad.target, 3, 5, vectors.dot(pad.source, 0, pad.source, 1) + vectors.item(pad.source, 2, 63))
    return 0


def run(source, is_compiled, row=0):
    terms = [Term(row=3, factor=0.1), Term(row=1, factor=2.0), Term(row=1, factor=-0.7)]
    pad = Pad(source=new_vectors(4), target=new_vectors(4), terms=terms)
    pad.source.array[:] = source
    machine = CompiledMachine(pad, LAYOUT, [every_operation]) if is_compiled else InterpretedMachine(pad, LAYOUT)
    machine.call(every_operation, row)
    return pad.target.array


@given(st.integers(0, 2**32))
def test_both_backends_give_the_same_bits_and_the_answers_of_plain_arithmetic(seed):
    s = np.random.default_rng(seed).normal(size=(4, WIDTH)).astype(np.float32)
    found = run(s, True)
    assert found.tobytes() == run(s, False).tobytes()
    assert found[0] == pytest.approx((0.3 * s[0] - 0.4 * s[1] + 0.1 * s[3]) * np.where(s[2] > 0, 1, 0.2), abs=1e-5)
    assert found[1] == pytest.approx(1.3 * s[3], abs=1e-5)
    assert found[3, 5] == pytest.approx(s[0].astype(float) @ s[1] + s[2, 63], abs=1e-4)


@pytest.mark.parametrize("is_compiled", [True, False])
def test_a_row_that_does_not_exist_is_an_error(is_compiled):
    with pytest.raises(RulesError):
        run(0.0, is_compiled, row=4)
