"""Uploading a record, and stepping through it."""

import json
import time

import pytest

from playbench.web.games.catalogue import Catalogue
from playbench.web.http import limits
from playbench.web.http.refusal import RefusalError
from playbench.web.storage import store
from playbench.web.tables.uploads import table_from_upload
from tests.support import FIXTURES, toy
from tests.web.serving import Table

TYPED = (FIXTURES / "outbid-designers-example.json").read_text()
STORED = json.loads((FIXTURES / "record-format-1.json").read_text())


def uploaded(server, content):
    answer = server.http.post("/api/replays", content=content)
    assert answer.status_code == 200, answer.text
    return Table(server, answer.json()["id"], [])


def past(table, step, seat=-1):
    return table.server.http.get(f"/api/tables/{table.id}/replay", params={"step": step, "seat": seat}).json()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_typed_record_steps_to_the_designers_scores(server, encoding):
    table = uploaded(server, TYPED.replace("\n", "\r\n").encode(encoding))
    assert past(table, 10**6)["result"]["scores"] == [6.5, 0.5, 2, 1]
    assert past(table, 0)["result"] is None


def test_a_step_looks_the_same_from_either_direction_and_shows_only_that_seats_secrets(server):
    table = uploaded(server, json.dumps(STORED))
    forwards = past(table, 40, 1)
    past(table, 90, 0)
    assert past(table, 40, 1) == forwards
    assert {text[:8] for text, _ in forwards["log"] if "secret" in text} == {"Player 2"}
    assert not any("secret" in text for text, _ in past(table, 40)["log"])


def test_an_unfinished_record_can_be_viewed_but_no_bot_plays_on(server):
    record = json.loads(TYPED) | {"moves": [[0, "bid 1"]], "bots": ["random"] * 4}
    table = uploaded(server, json.dumps(record))
    assert (past(table, 9)["steps"], past(table, 9)["result"]["finished"]) == (1, False)


def test_a_record_from_other_rules_shows_its_stored_log_and_result(server):
    frame = past(uploaded(server, json.dumps(STORED | {"fingerprint": "other", "moves": [[0, "gone"]]})), 0)
    assert ([text for text, _ in frame["log"]], frame["result"]["scores"]) == (
        STORED["log"],
        STORED["result"]["scores"],
    )


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"game": toy("nim")}, "Unknown game"),
        ({"moves": [[0, "bid 99"]]}, "move 1, by seat 0"),
        ({"moves": [[0, "bid 1"]] * (limits.MOST_UPLOADED_MOVES + 1)}, "up to 20,000 moves"),
        ({"log": [""] * 1_000_000, "fingerprint": "other"}, "over 500,000 values"),
        ({"log": [""] * (limits.MOST_UPLOADED_LOG_LINES + 1)}, "up to 50,000 lines"),
        ({"names": ["Ann"]}, "1 names for 4 players"),
        ({"result": {"finished": True, "scores": [float("nan")] * 4, "winners": []}}, "'result'"),
        ({"bots": ["\ud83d"] * 4}, "damaged"),
        ({"format": 2}, "has format 2"),
    ],
)
def test_a_bad_record_is_refused_with_the_cause(server, changes, words):
    answer = server.http.post("/api/replays", content=json.dumps(json.loads(TYPED) | changes))
    assert answer.status_code == 400
    assert words in answer.json()["error"]


@pytest.mark.parametrize(("step", "seat"), [(-1, 0), (0, 4), (0, -2), ("x", 0)])
def test_a_step_or_seat_that_does_not_exist_is_refused(server, step, seat):
    assert list(past(uploaded(server, TYPED), step, seat)) == ["error"]


def test_a_record_that_takes_too_long_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "MOST_SECONDS_TO_CHECK_AN_UPLOAD", -1)
    with pytest.raises(RefusalError, match="too long"):
        table_from_upload(TYPED.encode(), Catalogue())


def test_uploads_make_room_for_later_ones_and_expire_while_games_stay(tmp_path, monkeypatch):
    kept, tables = store.Store(tmp_path), [table_from_upload(TYPED.encode(), Catalogue()).stored for _ in range(5)]
    tables[0].setup.is_upload = False
    monkeypatch.setattr(limits, "MOST_BYTES_OF_UPLOADS", 2.5 * len(tables[1].model_dump_json()))
    for table in tables:
        kept.write(table)
    kept.commit()
    assert [bool(kept.load(table.id)) for table in tables] == [True, False, False, True, True]
    kept.close()
    monkeypatch.setattr(store, "time", lambda: time.time() + 31 * 24 * 3600)
    kept = store.Store(tmp_path)
    assert [bool(kept.load(table.id)) for table in tables] == [True, False, False, False, False]
    kept.close()
