import os

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def _own_compile_cache(tmp_path_factory):
    """One for the whole run, shared by its processes, and never the user's."""
    base = tmp_path_factory.getbasetemp()
    os.environ["PLAYBENCH_CACHE"] = str((base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "compiled")
    os.environ["XDG_STATE_HOME"] = str(base / "state")  # where a server notes its players' pace
