import pytest

from tests.support import toy
from tests.web.serving import Server


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with Server(
        tmp_path_factory.mktemp("server"), toy("high_card"), toy("dice_race"), toy("nim"), "--effort", 0.001
    ) as running:
        yield running
