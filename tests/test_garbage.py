import gc
import multiprocessing
import sys

from playbench.garbage import uncollected


def test_collecting_resumes_only_when_the_last_pause_ends():
    first, second = uncollected(), uncollected()
    first.__enter__()
    with second:
        first.__exit__(None, None, None)
        assert not gc.isenabled()
    assert gc.isenabled()


def test_a_process_that_is_forked_during_a_pause_collects():
    with uncollected():
        child = multiprocessing.get_context("fork").Process(target=lambda: sys.exit(not gc.isenabled()))
        child.start()
    child.join()
    assert child.exitcode == 0
