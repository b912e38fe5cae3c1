"""The workbench over HTTP: who may use it, versions, jobs, and the diary."""

import asyncio
import csv
import io
import re
import sqlite3
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from urllib.parse import unquote

import pytest
from openpyxl import load_workbook

from playbench.web.app import make_app
from playbench.web.games.catalogue import Catalogue
from playbench.web.http.addresses import Addresses
from playbench.web.storage.store import Store
from playbench.web.workbench.jobs.queue import Jobs
from playbench.web.workbench.models import Job
from playbench.web.workbench.owner_key import OwnerKey
from playbench.web.workbench.store import WorkbenchStore
from tests.support import FIXTURES, edited_toy, toy, version_of
from tests.web.serving import Server, Table, messages_until, wait_for
from tests.web.workbench.owner import Owner

OPEN_TO_ALL = re.compile(
    r"/|/owner|/api/(owner|replays|summaries|games/\{name}/length|tables(/\{table_id}.*)?)|/(start|rules|table|join|replay)/\{\w+}"
)
BROKEN = "\ndesign.rules.score = design.art.draw = lambda *_: 1 // 0\n"


@pytest.fixture
def owner(server):
    return Owner(server)


def assert_speaks_of_buttons(report, folder):
    words = re.sub(r"(?s)<(style|script).*?</\1>|<[^>]*>", " ", report)
    assert re.findall(r"--[a-z]+|playbench [a-z]+|`|\.md\b|\.toml\b", words) == []
    assert str(folder) not in report


def test_every_workbench_route_refuses_no_key_a_wrong_key_and_a_seats_token(server, tmp_path):
    app = make_app(Catalogue(), Store(tmp_path), Addresses("127.0.0.1", 1), OwnerKey(tmp_path), tmp_path)
    routes = [(method.upper(), path) for path, methods in app.openapi()["paths"].items() for method in methods]
    private = [(method, path) for method, path in routes if not OPEN_TO_ALL.fullmatch(path)]
    assert len(private) > 25
    assert all("/workbench" in path for _, path in private)
    table = server.table("outbid", "human", "human")
    seat = {"Authorization": f"Bearer {table.tokens[0]}"}
    strangers = [{}, seat, {"Authorization": "Bearer wrong"}]
    for method, path in private:
        address = re.sub(r"\{.*?}", "x", path.replace("{game}", "outbid").replace("{table_id}", table.id))
        for headers in strangers:
            assert server.http.request(method, address, headers=headers).status_code == 401, (path, headers)
    assert server.http.post("/api/owner", headers=seat).status_code == 401
    assert server.table("outbid", "human", "human").get().status_code == 200
    other = Table(server, server.table("outbid", "human", "human").id, table.tokens)
    assert (other.get(0).status_code, table.state(0)["finished"]) == (401, False)


def test_a_draft_is_judged_cell_by_cell_and_then_as_a_whole(server):
    owner = Owner(server, "hunt-or-gather")
    values = owner.request("GET", "form").json()["values"]
    assert owner.post("draft", values=values) == {"faults": [], "unsaved": [], "from_parent": []}
    assert owner.post("draft", "playtest-11", values=values)["from_parent"] == []
    values["animals"][1]["life"], values["equipment.price"] = "99", "two"
    faults = owner.post("draft", values=values)["faults"]
    assert [(fault["key"], fault.get("row"), fault.get("column")) for fault in faults] == [
        ("equipment.price", None, None),
        ("animals", 1, "life"),
    ]
    values["animals"][1]["life"], values["equipment.price"] = "", "2"
    assert owner.post("draft", values=values)["faults"][0]["message"].endswith("life: this needs a value.")
    assert "lies off the board" in owner.post("draft", values={"board.columns": "3"})["faults"][0]["message"]
    assert "is a table" in owner.post("draft", values={"animals": "/etc/passwd.csv"})["faults"][0]["message"]


def test_rows_are_renamed_added_and_removed_whole_and_a_clash_between_cells_is_placed(server):
    owner = Owner(server, "star-trader")
    values = owner.request("GET", "form").json()["values"]
    values["ships"][0]["name"], gone = "Dinghy", values["news"].pop(0)["name"]
    values["news"].append(values["news"][0] | {"name": "Again"})
    assert owner.post("draft", values=values)["unsaved"] == [
        ["ships.Dinghy.name", "Shuttle", "Dinghy"],
        ["news.Again", None, ""],
        [f"news.{gone}", "", None],
    ]
    for column, text in (("cargo", "nonsense"), ("name", "Dinghy")):
        values["ships"][2][column] = text
        (fault,) = owner.post("draft", values=values)["faults"]
        assert (fault["key"], fault["row"], fault["column"]) == ("ships", 2, column)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("ok\n{{ prse }}", "line 2: 'prse' is undefined"),
        ("{% if %}", "line 1"),
        ("{{ settings.parse_file('x') }}", "unsafe"),
        ("{{ settings.__class__.__mro__ }}", "unsafe"),
        ("{{ design.rules }}", "no attribute"),
        ("{% include 'x' %}", "no loader"),
        ("{{ 9 ** 9999 }}", "too large"),
        ("{% for a in range(9999) %}{% for b in range(9999) %}{% endfor %}{% endfor %}", "too long"),
    ],
)
def test_a_rulebooks_text_is_data_and_its_faults_are_named(owner, text, message):
    assert message in owner.post("versions", "standard", 400, name="never", values={}, rulebook=text)["error"]


def test_a_version_keeps_its_numbers_and_its_text_stays_live_at_the_table(owner):
    owner.post("versions", name="<Poor> & co", values={"purse": "2"}, rulebook="You have {{ purse }} coins.")
    owner.post("versions", "<Poor> & co", name="poorer", values={"purse": "1"})
    assert "taken" in owner.post("versions", "standard", 409, name="POORER", values={})["error"]
    table = owner.table("poorer", "human", "human")
    assert table.state(0)["moves"] == ["bid 1"]
    assert table.get(None, "/rules").json()["html"] == "<p>You have 1 coins.</p>\n"
    assert "<Poor>" not in owner.request("GET", "/workbench/outbid/rules", "poorer").text
    owner.post("versions/removal", "poorer", 409)
    owner.post("rulebook", "standard", 409, rulebook="x")


@pytest.mark.parametrize("name", ["日本語", "Дешёвый", "نسخة ٢", "🎲", "a/b?c#d%"])
def test_a_name_in_any_script_is_saved_once_and_no_note_follows_it_to_another_version(owner, name):
    idea = owner.post("ideas", list="To try later", text=f"Try {name}")["id"]
    with ThreadPoolExecutor(2) as threads:
        answers = threads.map(lambda _: owner.post("versions", name=name, values={"purse": "5"}, idea=idea), "ab")
    assert list(answers) == [{"name": name}] * 2
    assert f"Became {name}" in owner.page("diary", name)
    saved_as = unquote(owner.request("GET", "workbook", name).headers["content-disposition"])
    assert saved_as.endswith(f"''outbid-{name.replace('/', '-').replace('?', '-')}.xlsx")
    owner.post("versions/removal", name)
    owner.post("versions", name=name, values={"purse": "6"})
    assert f"Became {name}" not in owner.page("diary") + owner.request("GET", "/workbench/outbid/diary.md").text


def test_a_workbook_goes_out_and_comes_back(owner):
    book = load_workbook(io.BytesIO(owner.request("GET", "workbook", "free-pass").content))
    next(row[1] for row in book["settings"].iter_rows() if row[0].value == "purse").value = 7
    book.save(edited := io.BytesIO())
    values = owner.request("POST", "workbook", content=edited.getvalue()).json()["values"]
    assert (values["purse"], values["min_bid"]) == ("7", "0")
    assert (
        owner.request("POST", "workbook", status=400, content=b"import os").json()["error"].startswith("The workbook")
    )


def play_a_round(table, *bids):
    for seat, bid in enumerate(bids):
        table.move(seat, f"bid {bid}")


def test_a_broken_game_is_stopped_filed_and_restarted_with_the_same_seats(owner):
    owner.post("versions", name="before", values={"purse": "9"})
    owner.post("versions", "before", name="after", values={"purse": "3"})
    table = owner.table("before", "human", "human")
    play_a_round(table, 2, 1)
    table.post(1, "/notes", text="=My secret plan")
    assert "secret plan" not in owner.page("diary") + table.get(0).text + table.get(0, "/company").text
    again = owner.post(f"/api/workbench/tables/{table.id}/restart", version="after")["id"]
    assert table.post(0, "/moves", move="bid 1", decision=2).status_code == 409
    assert (table.state(0)["finished"], table.state(0)["winners"], table.state(0)["waiting"]) == (True, [], [])
    assert table.get(0, "/company").json()["rematch"] == again
    state = Table(owner.server, again, table.tokens).state(1)
    assert (state["seat"], state["moves"]) == (1, ["bid 1", "bid 2", "bid 3"])
    assert re.search("Games of before .* unfinished .* Player 2, after move 2 : =My secret plan", owner.page("diary"))
    owner.post(f"/api/workbench/tables/{table.id}/restart", "standard", 409, version="after")
    owner.post(f"/api/workbench/tables/{again}/removal", "standard", 409)
    owner.post(f"/api/workbench/tables/{table.id}/removal")
    assert "secret plan" not in owner.page("diary")
    assert table.get(0, "/record").status_code == 200


def test_a_game_whose_score_and_art_both_fail_can_be_stopped_and_shows_no_scores(tmp_path):
    old = "move_limit = 200"
    path, _ = edited_toy(tmp_path, "high_card", (old, old))
    with Server(tmp_path, path) as server:
        owner = Owner(server, "high-card")
        table = owner.table("standard", "human", "human")
        with table.socket(0) as socket:
            messages_until(socket, "frame")
            path.write_text(path.read_text() + BROKEN)
            wait_for(lambda: "Cannot show a table" in server.output.read_text(), 20)
            owner.post(f"/api/workbench/tables/{table.id}/stop")
        assert re.search(r"unfinished .* Player 1 \d+ s Player 2", owner.page("diary"))


def test_the_diary_sets_people_beside_the_bots_and_is_exported(owner, monkeypatch):
    owner.post("versions", name="tiny", values={"purse": "2"})
    for _ in range(3):
        table = owner.table("tiny", "human", "human")
        assert table.post(0, "/rating", stars=5).status_code == 409
        play_a_round(table, 1, 1)
        play_a_round(table, 1, 1)
        table.post(0, "/rating", stars=4, remark="@fun | *really*")
    players = [{"name": "=Ann", "score": 2.0, "rating": 2}, {"name": "Bo", "score": 0.0}]
    owner.post("paper-games", version="tiny", date="2026-01-31", minutes=5.0, players=players, notes="# On paper")
    owner.post("paper-games", "standard", 400, version="tiny", date="2026-01-31", players=players[:1])
    idea = owner.post("ideas", list="To try next", text="A purse of 4")["id"]
    owner.post("versions", "tiny", name="four", values={"purse": "4"}, idea=idea)
    job = owner.run("playtest", "tiny", games=40, depth="quick", effort=0.01)
    assert owner.wait(job) == "finished"

    diary = owner.page("diary", "tiny")
    assert re.search(r"Seat 1 wins, with only people 62% \(\d+% to \d+%\) 4 \d+% \(.*?\) too few games to tell", diary)
    assert "Rating, from 1 to 5 3.5 (1.9 to 5.0) 4" in diary  # the t interval of 4, 4, 4 and 2, cut at 5
    assert re.search("Became four .* People take 0.\\d seconds a turn", diary)
    results = owner.request("GET", f"/workbench/results/{job}/files/results.json").json()
    assert results["length"]["minutes"]["mean"] < 0.1  # at their pace, and not the design's
    monkeypatch.setenv("XDG_STATE_HOME", owner.server.environment["XDG_STATE_HOME"])
    assert wait_for(lambda: version_of("outbid").seconds_per_turn, 20) < 1  # as any command would have it
    rows = csv.DictReader(io.StringIO(owner.request("GET", "/workbench/outbid/diary.csv").content.decode("utf-8-sig")))
    ann, bo, first, *_ = (row for row in rows if row["version"] == "tiny")
    assert (ann["name"], ann["won"], bo["won"], ann["minutes"], first["remark"]) == (
        "'=Ann",
        "1",
        "0",
        "5",
        "'@fun | *really*",
    )
    markdown = owner.request("GET", "/workbench/outbid/diary.md").text
    assert all(
        part in markdown for part in (r"@fun \| \*really\*", r"- \# On paper", "- [x] A purse of 4 (became four)")
    )

    report = owner.request("GET", f"/workbench/results/{job}/files/report.html")
    assert re.search(r"script-src 'sha256-[^' ]+';", report.headers["content-security-policy"])
    owner.request("GET", f"/workbench/results/{job}/files/..%2F..%2Fowner-key", status=404)
    assert (
        "games.csv"
        in zipfile.ZipFile(io.BytesIO(owner.request("GET", f"/workbench/results/{job}/all.zip").content)).namelist()
    )


def test_the_chart_shows_the_moment_when_a_game_was_thrown_away(server):
    table = server.table("outbid", "human", "human", settings={"purse": 5})
    play_a_round(table, 1, 1)
    assert table.get(None, "/chances").status_code == 409
    play_a_round(table, 4, 1)
    table.move(1, "bid 1", "bid 1", "bid 1")
    turns = table.get(None, "/chances").json()["turns"]
    assert turns
    assert all(re.match("From move (2 to 3|3 to 4), Player 2 rose", turn["text"]) for turn in turns)


def test_jobs_queue_show_progress_cancel_fail_clearly_and_outlive_a_kill(tmp_path):
    with Server(tmp_path, toy("dice_race")) as server:
        owner, key = Owner(server, "dice-race"), server.key
        endless = owner.run("playtest", games=1_000_000, bots="search:200")
        assert owner.run("playtest", games=1_000_000, bots="search:200") == endless
        bad = owner.run("sweep", vary=["nonsense=1..3"])
        tuned = owner.run("tune", vary=["rounds=3,6"], targets=["rounds=3"], games=20, depth="quick", bots="random")
        wait_for(lambda: owner.request("GET", "jobs").json()["progress"]["done"])
        assert [owner.state(job) for job in (endless, bad)] == ["running", "queued"]
        owner.post(f"/api/workbench/jobs/{endless}/cancel")
        assert [owner.wait(job) for job in (endless, bad, tuned)] == ["cancelled", "failed", "finished"]
        swept = owner.run("sweep", vary=["rounds=2,3"], games=60, bots="random")
        wait_for(lambda: owner.state(swept) == "running")
        server.kill()
        server.start()
        assert (server.key, owner.state(tuned), owner.wait(swept)) == (key, "finished", "finished")
        assert "Unknown setting" in owner.request("GET", "jobs").json()["html"]
        assert "--vary" not in owner.request("GET", "jobs").json()["html"]
        assert "The best is rounds=" in owner.request("GET", "jobs").json()["html"]
        for point in (0, 1):
            kept = owner.post(f"/api/workbench/jobs/{swept}/version", point=str(point))["go"]
            assert kept.endswith(("version=swept", "version=swept+2")[point])
        assert {owner.values(name)["rounds"] for name in ("swept", "swept 2")} == {"2", "3"}
        for job in (swept, tuned):
            assert_speaks_of_buttons(owner.request("GET", f"/workbench/results/{job}/files/report.html").text, tmp_path)
        assert owner.post(f"/api/workbench/jobs/{tuned}/version", name="tuned")["go"].endswith("rules?version=tuned")
        owner.post("jobs", "tuned", 400, kind="compare", players=2, options={"against": ["tuned"]})
        owner.run("compare", against=["tuned"])
        owner.post("versions/removal", "tuned", 409)
        assert owner.request("GET", "form", "tuned").json()["values"]["rounds"] == "3"
        owner.post("jobs", "standard", 400, kind="playtest", players=2, options={"out": "/tmp"})


def test_a_workbench_of_schema_1_opens_whole_beside_tables_that_were_never_timed(tmp_path):
    (tmp_path / "data").mkdir()
    for name in ("tables", "workbench"):
        with sqlite3.connect(tmp_path / "data" / f"{name}.sqlite") as database:
            script = (FIXTURES / f"{name}-schema-1.sql").read_text(encoding="utf-8")
            # As if the game's code had since renamed a setting.
            database.executescript(script.replace('"purse":4,"min_bid"', '"purse":4,"least_bid"'))
        database.close()
    with Server(tmp_path) as server:
        owner = Owner(server)
        diary = owner.page("diary", "tiny")
        assert all(words in diary for words in ("2026-01-31", "=Ann 2, won", "Became four", "at the table"))
        assert owner.request("GET", "form", "four").json()["values"]["purse"] == "4"
        assert "40 games between bots" in owner.request("GET", "jobs").json()["html"]
        assert "no longer fits it. Unknown setting 'least_bid'" in owner.page("rules", "four")
        owner.page("run", "four")
        owner.post("versions", "four", name="mended", values={})
        assert owner.request("GET", "form", "mended").json()["values"]["purse"] == "4"


def test_the_queue_goes_on_after_a_job_fails_in_a_way_that_nobody_foresaw(tmp_path):
    async def no_orders(job):
        raise ValueError

    async def work():
        jobs = Jobs(store, tmp_path, no_orders)
        working = asyncio.create_task(jobs.keep_working())
        for players in (2, 3):
            await jobs.add(Job(game="outbid", kind="print", version="standard", players=players, options={}))
        await asyncio.to_thread(wait_for, lambda: [job.state for job in store.all(Job)] == ["failed"] * 2, 20)
        working.cancel()

    with (
        closing(WorkbenchStore(tmp_path)) as store,
        ThreadPoolExecutor(1) as thread,
    ):  # playwright may hold this one's loop
        thread.submit(asyncio.run, work()).result()


def test_one_click_makes_a_cure_a_version(tmp_path):
    path, _ = edited_toy(tmp_path, "prizes", ('("Cup", 5)', '("Cup", 12)'))
    with Server(tmp_path, path) as server:
        owner = Owner(server, "prizes")
        job = owner.run("playtest", games=400, effort=0.02, bots="learned")
        assert owner.wait(job) == "finished"
        assert "Apply this cure" in owner.request("GET", "jobs").json()["html"]
        results = owner.request("GET", f"/workbench/results/{job}/files/results.json").json()
        report = owner.request("GET", f"/workbench/results/{job}/files/report.html").text
        assert_speaks_of_buttons(report, tmp_path)
        example = re.search(r'href="(examples/.*?)"', report)[1]
        replay = owner.request("GET", f"/workbench/results/{job}/files/{example}", status=303).headers["location"]
        assert Table(server, replay.rpartition("/")[2], []).state()["finished"]
        first, again = (owner.post(f"/api/workbench/jobs/{job}/cure", finding=0)["go"] for _ in range(2))
        assert first == again == "/workbench/prizes/rules?version=Cup+cured"
        owner.post(f"/api/workbench/jobs/{job}/cure", "standard", 409, finding=40)
        check = owner.run("playtest", "Cup cured", games=20, bots="random", depth="quick")
        assert owner.wait(check) == "finished"
        cup = owner.request("GET", f"/workbench/results/{check}/files/results.json").json()["settings"]["prizes"]["Cup"]
        assert results["findings"][0]["cure"]["set"] == [f"prizes.Cup.points={cup['points']}"]
        assert cup["points"] < 12


def test_a_watchs_final_result_is_kept_as_a_job(server):
    owner, options = Owner(server, "dice-race"), {"games": 321, "depth": "quick", "bots": "heuristic"}
    wait_for(lambda: "Final, from 321 games" in owner.post("watch", players=2, options=options)["html"])
    owner.post("/api/workbench/watch/end")
    assert "321 games between heuristic bots" in owner.request("GET", "jobs").text
