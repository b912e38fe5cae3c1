import pytest

from playbench.lab.pool import Pool
from playbench.lab.running import Lab, Silence


@pytest.fixture(scope="module")
def lab():
    with Pool(2) as pool:
        yield Lab(pool, Silence())
