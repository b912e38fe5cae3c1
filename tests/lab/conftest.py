import pytest

from playbench.lab.workers.pool import Pool
from playbench.lab.workers.scheduler import Lab, Silence


@pytest.fixture(scope="module")
def lab():
    with Pool(2) as pool:
        yield Lab(pool, Silence())
