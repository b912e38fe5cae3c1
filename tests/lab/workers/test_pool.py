import os
import time
from concurrent.futures import as_completed
from multiprocessing import active_children

import pytest

from playbench.errors import RulesError
from playbench.lab.workers.pool import Pool


def test_quick_tasks_go_first_and_a_worker_that_hangs_is_replaced():
    before, pool = set(active_children()), Pool(1)
    tasks = [pool.run(abs, seconds, expected_seconds=seconds) for seconds in (50, 90, 0)]
    order = []
    for task in tasks:
        task.add_done_callback(lambda done: order.append(done.result()[0]))
    list(as_completed(tasks, 60))
    pool.seconds_a_task = 0.1
    with pytest.raises(RulesError, match="endless loop"):
        pool.run(time.sleep, 600).result(60)
    pool.seconds_a_task = None
    assert (order, pool.run(abs, -7).result(60)[0]) == ([0, 50, 90], 7)
    pool.close()
    assert set(active_children()) <= before


def test_a_task_outlives_its_worker_unless_it_kills_every_one():
    with Pool(1) as pool:
        first = pool.run(os.getpid).result(60)[0]
        next(child for child in active_children() if child.pid == first).kill()
        assert pool.run(os.getpid).result(60)[0] != first
        with pytest.raises(RulesError, match="keeps dying"):
            pool.run(os._exit, 1).result(60)
        assert pool.run(abs, -7).result(60)[0] == 7


def test_another_worker_starts_when_a_task_has_to_wait():
    pool = Pool(2)
    pool.run(time.sleep, 600)
    assert pool.run(abs, -7).result(60)[0] == 7
    pool.close()
