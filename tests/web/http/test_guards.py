"""Bad input, strangers and limits."""

import socket
from pathlib import Path

import pytest
from websockets.exceptions import InvalidStatus

from playbench.web.http import limits
from playbench.web.http.addresses import Addresses, checked_public_url
from playbench.web.http.refusal import RefusalError
from tests.support import edited_toy, run, toy
from tests.web.serving import Server, Table, messages_until, wait_for

TWO = {"game": "outbid", "seats": ["human", "human"]}


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"game": "outbdi"}, "Did you mean 'outbid'"),
        ({"game": toy("nim")}, "Unknown game"),
        ({"preset": "../presets/free-pass"}, "Unknown preset"),
        ({"seats": ["human"]}, "2 to 12 players"),
        ({"seats": ["human"] * 13}, "at most 12"),
        ({"seats": ["humna", "easy"]}, "Did you mean 'human'"),
        ({"seats": ["human", "search:5001"]}, "up to 5000"),
        ({"seats": ["human", "search:x"]}, "search:N"),
        ({"seats": "human"}, "seats"),
        ({"settings": {"purse": 0}}, "purse"),
        ({"settings": {"purs": 3}}, "Did you mean 'purse'"),
        ({"game": "hunt-or-gather", "settings": {"animals": __file__ + ".csv"}}, "is a table"),
        ({"names": ["Ann"]}, "1 names for 2 seats"),
        ({"seed": 1}, "Unknown key 'seed'"),
    ],
)
def test_a_table_that_cannot_be_made_is_refused_with_the_cause(server, changes, words):
    answer = server.http.post("/api/tables", json=TWO | changes)
    assert answer.status_code == 400
    assert words in answer.json()["error"]


@pytest.mark.parametrize("body", [b"", b"{", b"[]", b"null", b"\xff", b'{"game": "\\ud800"}', b"[" * 60_000])
def test_a_body_that_is_not_the_json_asked_for_is_refused(server, body):
    answer = server.http.post("/api/tables", content=body)
    assert (answer.status_code, list(answer.json())) == (400, ["error"])


@pytest.mark.parametrize("is_chunked", [False, True])
def test_a_large_body_is_refused(server, is_chunked):
    body = b" " * (limits.MOST_BODY_BYTES + 1)
    assert server.http.post("/api/tables", content=iter([body]) if is_chunked else body).status_code == 413


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "stranger.example"},
        {"Host": "127.0.0.1@stranger.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
    ],
)
def test_a_strange_host_or_origin_is_refused(server, headers):
    assert server.http.post("/api/tables", json=TWO, headers=headers).status_code == 403


def test_a_socket_from_another_site_or_with_a_wrong_token_is_refused(server):
    table = server.table("outbid", "human", "human")
    with pytest.raises(InvalidStatus, match="403"), table.socket(0, origin="http://stranger.example"):
        pass
    with Table(server, table.id, ["wrong"]).socket(0, origin=server.url) as connection:
        assert [message["kind"] for message in messages_until(connection, "refused")] == ["refused"]


@pytest.mark.parametrize("path", ["/", "/table/x", "/static/js/pages/table.js", "/api/tables/x", "/no/such/page"])
def test_every_answer_has_the_content_security_policy(server, path):
    policy = server.http.get(path).headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'; script-src 'self';")
    assert "unsafe" not in policy


def test_a_rows_name_cannot_put_markup_in_the_rulebook(server):
    plants = [{"name": name, "ones": 1, "twos": 1, "threes": 1} for name in ("<img src=x>", "[a](http://b.c)")]
    html = server.table("hunt-or-gather", "human", "human", settings={"plants": plants}).get(0, "/rules").json()["html"]
    assert ("&lt;img src=x&gt;" in html, "<img" in html, "<a " in html) == (True, False, False)


def test_chat_is_limited_by_rate(server):
    table = server.table("outbid", "human", "human")
    statuses = [table.post(0, "/chat", text="again").status_code for _ in range(6 * limits.CHAT.burst)]
    assert (set(statuses[: limits.CHAT.burst]), 429 in statuses) == ({200}, True)


def test_a_rate_allows_its_burst_and_then_refills(monkeypatch):
    clock, limiter, rate = [0.0], limits.RateLimiter(), limits.Rate("tries", 2, 0.5)
    monkeypatch.setattr(limits, "monotonic", lambda: clock[0])
    for clock[0], allowed in ((0, 2), (1, 0), (2, 1), (100, 2)):
        for _ in range(allowed):
            limiter.spend(rate, "one")
        with pytest.raises(RefusalError, match="Too many tries"):
            limiter.spend(rate, "one")
    limiter.spend(rate, "another")


def test_a_network_server_takes_addresses_and_its_own_names_and_links_use_the_network(monkeypatch):
    monkeypatch.setattr("playbench.web.http.addresses.network_address", lambda: "192.0.2.7")
    home, network = Addresses("127.0.0.1", 80), Addresses("0.0.0.0", 81)
    hosts = ("localhost:80", "[::1]:80", "192.0.2.7:81", socket.gethostname() + ".stranger.example", "")
    assert [home.allows_host(host) for host in hosts] == [True, True, False, False, False]
    assert [network.allows_host(host) for host in hosts] == [True, True, True, False, False]
    assert home.link_base("localhost:80") == "http://localhost:80"
    assert network.link_base("localhost:81") == "http://192.0.2.7:81"


def test_a_public_url_is_allowed_and_used_in_links():
    tunnel = Addresses("127.0.0.1", 80, checked_public_url("https://Games.example.org:443/"))
    assert (tunnel.allows_host("games.example.org"), tunnel.allows_host("other.example.org")) == (True, False)
    assert tunnel.allows_origin("https://games.example.org", "127.0.0.1:80")
    assert tunnel.link_base("127.0.0.1:80") == "https://games.example.org"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--port", "70000"], "--port"),
        (["--public-url", "example.org/games"], "--public-url"),
        (["nowhere.py"], "no game at"),
    ],
)
def test_serve_refuses_bad_options(tmp_path, arguments, words):
    result = run("serve", "--data", tmp_path, *arguments, cwd=tmp_path)
    assert (result.returncode, words in result.stderr, "Traceback" in result.stderr) == (2, True, False)


def test_a_second_server_can_share_neither_the_port_nor_the_data(server, tmp_path):
    same_port = run("serve", "--port", server.port, "--data", tmp_path, cwd=tmp_path)
    same_data = run("serve", "--port", 0, "--data", server.folder / "data", cwd=tmp_path)
    assert (same_port.returncode, "in use" in same_port.stderr) == (2, True)
    assert (same_data.returncode, "Another server" in same_data.stderr) == (2, True)


def test_a_fault_in_a_game_changes_nothing_and_only_the_terminal_gets_its_cause(tmp_path):
    fault = "assert self.round < 0, 'a secret'\n        highest = max("
    path, line = edited_toy(tmp_path, "high_card", ("highest = max(", fault))
    with Server(tmp_path, path) as server:
        table = server.table("high-card", "human", "human")
        table.move(0, table.state(0)["moves"][0])
        before = table.state(1)
        answer = table.post(1, "/moves", move=before["moves"][0], decision=before["decision"])
        assert (answer.status_code, "secret" in answer.text, table.state(1)) == (500, False, before)
        bots = server.table("high-card", "random", "random")
        wait_for(lambda: bots.get(None, "/company").json()["is_stuck"])
        with table.socket(0) as connection:
            messages_until(connection, "frame")
    output = server.output.read_text()
    assert output.count(f"line {line}: AssertionError: a secret") >= 2
    assert not any(secret in output for secret in (table.id, bots.id, *table.tokens))
    assert not any(
        token.encode() in file.read_bytes()
        for token in table.tokens
        for file in filter(Path.is_file, tmp_path.glob("data/**/*"))
    )
