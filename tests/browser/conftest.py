import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.visitor import Visitor, launch
from tests.support import toy
from tests.web.serving import Server

expect.set_options(timeout=60_000)


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server"), toy("high_card")) as running:
        yield running


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def visit(browser):
    """Opens an address in a browser of its own. No test may leave an error in a console."""
    visitors = []

    def open_page(device, address, **habits):
        visitors.append(Visitor(browser, device, seed=len(visitors), **habits))
        visitors[-1].page.goto(address)
        return visitors[-1]

    yield open_page
    errors = [error for visitor in visitors for error in visitor.errors]
    for visitor in visitors:
        visitor.context.close()
    assert errors == []
