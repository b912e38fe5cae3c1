"""The owner's browser, and another server on the same host."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE


@pytest.fixture
def neighbour():
    class Listener(BaseHTTPRequestHandler):
        def do_GET(self):
            self.server.heard.append(dict(self.headers))
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()

    with ThreadingHTTPServer(("127.0.0.1", 0), Listener) as other:
        other.heard = []
        threading.Thread(target=other.serve_forever, args=[0.01]).start()
        yield other
        other.shutdown()


def test_another_port_gets_nothing_and_links_reloads_and_downloads_work_until_signing_out(server, visit, neighbour):
    designer = visit(PHONE, server.owners_link)
    page = designer.page
    designer.press(page.get_by_role("listitem").filter(has_text="Outbid").get_by_text("Diary"))
    expect(page.get_by_text("Table time")).to_be_visible()
    page.goto(f"http://127.0.0.1:{neighbour.server_port}/workbench")
    assert [headers.keys() & {"Cookie", "Authorization", "Referer"} for headers in neighbour.heard[:1]] == [set()]
    assert page.evaluate("localStorage.length") == 0

    for come_back in (page.go_back, page.reload):
        come_back(wait_until="commit")
        expect(page.get_by_text("Table time")).to_be_visible()
        expect(page).to_have_url(f"{server.url}/workbench/outbid/diary")
    with page.expect_download() as download:
        designer.press(page.get_by_text("Export as CSV"))
    assert download.value.suggested_filename == "outbid-diary.csv"
    assert download.value.path().read_bytes().startswith(b"\xef\xbb\xbfgame,date")

    with page.expect_request("**/sign-out") as signing_out:
        designer.button("Sign out")
    expect(page.locator("#status")).to_contain_text("signed out")
    copied = {"Authorization": signing_out.value.headers["authorization"]}
    assert server.http.get("/workbench", headers=copied).status_code == 401
    page.go_back()
    expect(page.locator("#status")).to_contain_text("signed out")
