import multiprocessing
import os

import pytest

from playbench.compiler.runtime.memory import zeroed


@pytest.mark.skipif(not hasattr(os, "fork"), reason="it needs fork")
@pytest.mark.parametrize("words", [8, 1 << 16])
def test_a_forked_process_has_its_own_copy_of_a_machines_memory(words):
    block = zeroed(words)
    child = multiprocessing.get_context("fork").Process(target=block.__setitem__, args=(0, 7))
    child.start()
    child.join()
    assert (child.exitcode, block[0]) == (0, 0)
