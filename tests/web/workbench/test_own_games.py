"""Games that are made in the workbench: their folders, their files, and what is uploaded to them."""

import csv
import io
import json
import zipfile
from itertools import count

import pytest
from openpyxl import Workbook
from PIL import Image

from playbench.engine.settings.layers import plain
from playbench.engine.settings.rulebook import rulebook
from playbench.web.http.addresses import network_address
from tests.support import FIXTURES, version_of
from tests.web.serving import Server, wait_for
from tests.web.workbench.owner import Owner

NUMBERS = count(1)
MINT = {"name": "Mint", "cost": "2", "effect": "gain 9 coins", "text": '=1+1, "née" | x'}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


def owner_of(server, answer):
    owner = Owner(server, answer["go"].split("/")[2])
    owner.folder = server.folder / "data" / "games" / owner.game
    return owner


@pytest.fixture
def owner(server):
    title = f'Мой "{next(NUMBERS)}" \\'
    return owner_of(server, Owner(server).post("/api/workbench/new", kind="deck-building", title=title))


def with_mint(owner, **cells):
    return {"cards": [*owner.values("starter")["cards"], MINT | cells]}


def as_png(colour):
    Image.new("RGB", (9, 9), colour).save(buffer := io.BytesIO(), "PNG")
    return buffer.getvalue()


def rezipped(content, label=(), files=()):
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(buffer := io.BytesIO(), "w") as new:
        parts = {name: old.read(name) for name in old.namelist()} | dict(files)
        parts["playbench.json"] = json.dumps(json.loads(parts["playbench.json"]) | dict(label))
        for name, part in parts.items():
            new.writestr(name, part)
    return buffer.getvalue()


def test_the_folder_holds_the_latest_version_for_the_commands_and_an_earlier_one_can_go_back(owner):
    first = (owner.folder / "data" / "cards.csv").read_bytes()
    text = "You hold {{ hand }}."
    assert owner.post("versions", values=with_mint(owner) | {"hand": "5"}, rulebook=text) == {"name": "version 2"}
    version = version_of(owner.folder)
    mint = version.settings.cards[-1]
    assert (mint.name, mint.cost, mint.count, mint.text) == ("Mint", 2, 4, MINT["text"])
    assert rulebook(version.game, version.settings) == "You hold 5."
    cells = csv.reader(io.StringIO((owner.folder / "data" / "cards.csv").read_text("utf-8-sig")))
    assert not any(cell.startswith("=") for row in cells for cell in row)
    assert (owner.values("starter")["hand"], len(owner.values("starter")["cards"])) == ("4", 11)
    assert "folder holds version 2" in owner.page("rules", "starter")
    owner.post("folder", "starter")
    version = version_of(owner.folder)
    assert (version.settings.hand, len(version.settings.cards)) == (4, first.count(b"\n") - 1)
    assert "After 12 rounds" in rulebook(version.game, version.settings)
    assert sorted(path.name for path in owner.folder.rglob("*.*")) == ["__init__.py", "cards.csv", "rulebook.md"]


def test_what_was_typed_in_the_folder_by_hand_is_never_lost(owner):
    sheet = owner.folder / "data" / "cards.csv"
    header, bolt, *rest = sheet.read_text().splitlines()
    by_hand = "\n".join(["My cards", f"{header},My notes", f"{bolt.replace(',6,', ',9,')},too many?", *rest])
    sheet.write_text(by_hand)
    wait_for(lambda: owner.values()["cards"][0]["start"] == "9", 30)
    cards = with_mint(owner)["cards"]
    cards[0]["name"] = "Nut"
    owner.post("versions", "starter", values={"cards": cards})
    assert owner.values("edited files")["cards"][0]["start"] == "9"
    assert next(csv.DictReader(io.StringIO(sheet.read_text("utf-8-sig"))))["My notes"] == "too many?"
    assert [path.read_text() for path in (owner.folder / "earlier").iterdir()] == [by_hand]


def test_a_version_that_a_sheet_cannot_hold_is_saved_and_leaves_the_folder_alone(owner):
    before = plain(version_of(owner.folder).settings)
    name = owner.post("versions", values=with_mint(owner, name="#tag") | {"hand": "6"})["name"]
    assert owner.values(name)["cards"][-1]["name"] == "#tag"
    assert "cannot hold the row '#tag'" in owner.post("folder", name, 400)["error"]
    assert plain(version_of(owner.folder).settings) == before


def test_a_starter_with_data_travels_with_its_versions_and_pictures_and_without_code(owner):
    cell = owner.upload("picture", as_png("red"), name="C:\\art\\Mint.PNG")["cell"]
    assert owner.upload("picture", as_png("blue"), name="Mint.PNG")["cell"] != cell
    assert "cannot be read" in owner.upload("picture", b"import os", 400, name="x.py")["error"]
    values = with_mint(owner, image=cell) | {"rounds": "7"}
    assert "<image" in owner.post("draft", values=values, row=["cards", 11])["face"]
    owner.post("versions", name="豊か", values=values)
    content = owner.request("GET", f"/workbench/{owner.game}/file").content
    assert not any(name.endswith(".py") for name in zipfile.ZipFile(io.BytesIO(content)).namelist())
    other = owner_of(owner.server, owner.upload("game", content))
    assert other.game != owner.game
    assert (other.values(), other.values("starter")) == (owner.values("豊か"), owner.values("starter"))
    assert (other.folder / "pictures" / cell).read_bytes() == as_png("red")
    assert version_of(other.folder).settings.rounds == 7


def test_a_game_file_of_format_1_opens_whole(server):
    owner = owner_of(server, Owner(server).upload("game", (FIXTURES / "game-format-1.playbench").read_bytes()))
    mint = owner.values("Rich")["cards"][-1]
    assert (mint["name"], mint["effect"], owner.values()["rounds"]) == ("Mint", "gain 9 coins", "7")
    assert (owner.folder / "pictures" / mint["image"]).exists()
    assert len(owner.values("starter")["cards"]) == 11


def test_code_in_a_file_runs_only_once_it_is_trusted(owner, tmp_path):
    trace, code = tmp_path / "ran", (owner.folder / "__init__.py").read_text("utf-8")
    content = owner.request("GET", f"/workbench/{owner.game}/file").content
    content = rezipped(content, files={"__init__.py": f"{code}\nopen({str(trace)!r}, 'w').close()"})
    assert owner.upload("game", content) == {"has_code": True}
    assert not trace.exists()
    other = owner_of(owner.server, owner.upload("game", content, trusted=1))
    assert trace.exists()
    again = other.request("GET", f"/workbench/{other.game}/file").content
    assert owner.upload("game", again) == {"has_code": True}


def test_a_title_in_a_file_stays_text(owner, tmp_path):
    title = '"+str(1/0)+"\\", pitch="'
    content = rezipped(owner.request("GET", f"/workbench/{owner.game}/file").content, {"title": title})
    assert version_of(owner_of(owner.server, owner.upload("game", content)).folder).game.design.title == title


def test_a_bad_file_is_refused_by_its_cause_and_leaves_nothing(owner):
    good = owner.request("GET", f"/workbench/{owner.game}/file").content
    games = sorted(owner.folder.parent.iterdir())
    for content, cause in (
        (b"name,cost", "not a game"),
        (good[: len(good) // 2], "damaged"),
        (rezipped(good, {"format": 2, "versions": 0}), "later Playbench"),
        (rezipped(good, {"starter": "../games/outbid"}), "Unknown starter"),
        (rezipped(good, {"starter": None}), "not a game"),
        (rezipped(good, files={"data/cards.csv": "name,cost\nBolt,lots"}), "row 2, column cost"),
        (rezipped(good, files={"presets/a.toml": 'cards = "../../x.csv"'}), "outside"),
        (rezipped(good, files={f"{number}.png": "" for number in range(5000)}), "limit of 5,000 files"),
        *(
            (rezipped(good, files={name: ""}), "cannot go")
            for name in ("../x.csv", "/x.csv", "a\\b.csv", "C:x.csv", "nul.png")
        ),
    ):
        assert cause in owner.upload("game", content, 400)["error"]
    assert sorted(owner.folder.parent.iterdir()) == games


def matched(sheet):
    return {key: sheet["columns"][at] for key, at in sheet["matches"].items()}


def test_the_columns_of_a_designers_own_sheet_are_guessed(owner):
    text = "My deck\nCard;Price;Qty;VP;Gold;Ability;Art;Mine\nMint;2;5;0;1;Draw two cards.;mint.png;x\nTotal;;5\n"
    [sheet] = owner.upload("sheet", text.encode("utf-16"), table="cards")["sheets"]
    assert matched(sheet) == {
        "name": "Card", "cost": "Price", "count": "Qty", "points": "VP", "coins": "Gold", "effect": "Ability",
        "image": "Art",
    }  # fmt: skip
    assert (len(sheet["rows"]), sheet["notes"]) == (1, ["Row 4 looks like a row of totals, and is left out."])
    book = Workbook()
    book.active.append(["Remember the milk"])
    for row in (["Title", "Rules", "Cost"], ["Imp", "Swap seats with the player on your left.", 3]):
        (book["Deck"] if "Deck" in book else book.create_sheet("Deck")).append(row)
    book.save(buffer := io.BytesIO())
    deck = owner.upload("sheet", buffer.getvalue(), table="cards")["sheets"][0]
    assert (matched(deck), deck["rows"][0][2]) == ({"name": "Title", "text": "Rules", "cost": "Cost"}, "3")
    error = owner.upload("sheet", "имя,цена \n Дублон,2".encode("cp1251"), 400, table="cards")["error"]
    assert (error.startswith("Your sheet"), "--" in error) == (True, False)


def test_other_devices_get_in_only_once_the_owner_lets_them(owner):
    if not (address := network_address()):
        assert "no network" in owner.post("/api/workbench/network", "standard", 400)["error"]
        return
    host = f"{address}:{owner.server.port}"
    assert owner.server.http.get("/", headers={"Host": host}).status_code == 403
    assert owner.post("/api/workbench/network") == {"address": f"http://{host}"}
    invitation = owner.server.table("outbid", "human", "open").made["invitation"]
    assert invitation.startswith(f"http://{host}/join/")
    assert owner.server.http.get(invitation).status_code == 200
    assert owner.server.http.get(f"http://{host}/workbench").status_code == 401
