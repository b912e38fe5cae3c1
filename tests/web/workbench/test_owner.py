"""The owner's key, the tokens that browsers get for it, and the files that hold secrets."""

import hashlib
import sqlite3
import stat
from contextlib import closing
from types import SimpleNamespace

import pytest
from starlette.requests import Request

from playbench.web.http.addresses import Addresses
from playbench.web.storage.database import open_database
from playbench.web.workbench.owner_key import OwnerKey
from tests.support import FIXTURES

DAY = 24 * 3600


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def sign_in(server, **body):
    answer = server.http.post("/api/owner", headers=bearer(server.key), json=body)
    assert "set-cookie" not in answer.headers
    return answer.json()["token"]


def opens(key, token=None, ticket=""):
    headers = [(b"authorization", f"Bearer {token}".encode())] if token else []
    scope = {"type": "http", "method": "GET", "headers": headers, "query_string": f"ticket={ticket}".encode()}
    return key.is_held_by(Request(scope))


def test_each_browser_has_a_token_of_its_own_which_is_stored_hashed_and_can_be_signed_out(server):
    laptop, phone, replaced = sign_in(server), sign_in(server), sign_in(server)
    sign_in(server, replaces=replaced)
    assert server.http.post("/api/owner", headers=bearer(phone)).status_code == 401
    assert server.http.post("/api/workbench/sign-out", headers=bearer(laptop)).status_code == 200
    statuses = [server.http.get("/workbench", headers=bearer(one)).status_code for one in (laptop, replaced, phone)]
    assert statuses == [401, 401, 200]
    assert phone.encode() not in b"".join(path.read_bytes() for path in server.folder.glob("data/*.sqlite*"))


def test_a_ticket_loads_one_page_and_changes_nothing(server):
    ticket = server.http.post("/api/workbench/tickets", headers=bearer(sign_in(server))).json()
    assert server.http.post("/api/workbench/tickets", params=ticket).status_code == 401
    assert [server.http.get("/workbench", params=ticket).status_code for _ in range(2)] == [200, 401]


@pytest.mark.parametrize("path", ["/workbench", "/workbench/outbid/diary.csv", "/api/workbench/outbid/jobs", "/"])
def test_a_cookie_that_holds_the_key_opens_nothing_and_is_cleared(server, path):
    name = f"playbench-{hashlib.sha256(server.key.encode()).hexdigest()[:8]}"
    answer = server.http.get(path, headers={"Cookie": f"theirs=1; {name}={server.key}"})
    assert answer.status_code == (200 if path == "/" else 401)
    assert answer.headers.get_list("set-cookie") == [f"{name}=; Max-Age=0; Path=/"]


def test_tokens_and_tickets_expire_and_tokens_outlast_a_restart_but_not_the_key(tmp_path, monkeypatch):
    clock = [0]
    monkeypatch.setattr("playbench.web.workbench.owner_key.time", lambda: clock[0])
    key = OwnerKey(tmp_path)
    token = key.sign_in()
    prompt, late = key.ticket_for(token), key.ticket_for(token)
    assert opens(key, ticket=prompt)
    clock[0] = 30
    assert not opens(key, ticket=late)
    clock[0] = 30 * DAY - 1
    assert opens(OwnerKey(tmp_path), token)
    clock[0] += 1
    assert not opens(key, token)
    token = key.sign_in()
    (tmp_path / "owner-key").unlink()
    assert not opens(OwnerKey(tmp_path), token)


def test_browsers_stored_in_schema_1_stay_signed_in(tmp_path):
    (tmp_path / "owner-key").write_text("a-key")
    with closing(sqlite3.connect(tmp_path / "browsers.sqlite")) as database:
        database.executescript((FIXTURES / "browsers-schema-1.sql").read_text())
    assert [opens(OwnerKey(tmp_path), token) for token in ("a-token", "another")] == [True, False]


@pytest.mark.parametrize(
    ("origin", "is_refused"),
    [
        ("http://games.example.org", True),
        ("http://games.example.org:8080", True),
        ("https://games.example.org", False),
        ("http://games.example.org:8421", False),
        ("http://127.0.0.1:8421", False),
    ],
)
def test_behind_an_https_address_its_plain_twin_gets_no_token(origin, is_refused):
    assert Addresses("0.0.0.0", 8421, "https://games.example.org").has_lost_https(origin) == is_refused


def test_a_commit_asks_the_drive_to_empty_its_cache(tmp_path):
    with closing(open_database(tmp_path / "any.sqlite", ())) as database:
        assert [database.execute(f"PRAGMA {name}").fetchone()[0] for name in ("fullfsync", "synchronous")] == [1, 2]


def test_a_key_restored_from_a_backup_is_shut_to_other_users_again(tmp_path):
    path = tmp_path / "owner-key"
    path.write_text("a-key")
    path.chmod(0o644)
    assert (OwnerKey(tmp_path).secret, stat.S_IMODE(path.stat().st_mode)) == ("a-key", 0o600)


def test_on_windows_each_file_of_secrets_is_given_to_its_user_alone_before_the_key_is_written(tmp_path, monkeypatch):
    commands = []
    monkeypatch.setattr("playbench.web.storage.private_files.sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(
        "subprocess.run", lambda command, **_: commands.append((command, (tmp_path / "owner-key").read_text()))
    )
    monkeypatch.setenv("USERDOMAIN", "HOME")
    monkeypatch.setenv("USERNAME", "Ann Lee")
    OwnerKey(tmp_path)
    assert [command for command, _ in commands] == [
        ["icacls", str(tmp_path / name), "/inheritance:r", "/grant:r", "HOME\\Ann Lee:F"]
        for name in ("owner-key", "browsers.sqlite", "browsers.sqlite-wal")
    ]
    assert commands[0][1] == ""
