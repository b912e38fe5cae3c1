"""The designer's loop, by clicking."""

import io
import re

from PIL import Image
from playwright.sync_api import expect

from tests.browser.visitor import DESKTOP
from tests.printing.paperwork import page_texts
from tests.support import toy, version_of
from tests.web.serving import Server


def test_the_loop_from_an_edit_to_the_diary_and_the_changed_tiles(server, visit):
    designer = visit(DESKTOP, server.owners_link)
    page = designer.page
    page.get_by_role("listitem").filter(has_text="Hunt or Gather").get_by_text("Edit the rules").click()
    assert server.key not in page.url

    life = page.get_by_label("animals.bear.life")
    life.fill("lots")
    expect(page.locator("#faults")).to_contain_text("life: 'lots' must be a whole number")
    expect(life).to_have_attribute("aria-invalid", "true")
    life.fill("3")
    page.get_by_label("ending.round_track").check()  # so that the game below is short
    for players in ("two", "three"):
        page.get_by_label(f"ending.rounds_for_{players}").fill("2")
    expect(page.locator("#unsaved")).to_contain_text("animals.bear.life: 4 → 3")
    designer.button("Rulebook text")
    page.get_by_label("The rulebook's text").fill("# Ours\n\nA <b>bear</b> has {{ animals[-1].life }} life.")
    expect(page.locator("#preview")).to_contain_text("A <b>bear</b> has 3 life.")
    page.get_by_label("Name of the new version").fill("Soft bear")
    designer.button("Save as a new version")
    expect(page.locator("#from-parent")).to_contain_text("animals.bear.life: 4 → 3")
    expect(life).to_have_class(re.compile("changed"))

    page.get_by_role("link", name="Test and print").click()
    page.get_by_text("Compare", exact=True).click()
    page.get_by_role("spinbutton", name="Games").fill("40")
    page.get_by_text("More options").click()
    page.get_by_label("Depth").select_option("quick")
    designer.button("Start")
    expect(page.locator(".job")).to_contain_text("Rules: ", timeout=240_000)
    expect(page.locator(".job")).to_contain_text("animals.bear.life: 4 to 3")
    with designer.context.expect_page() as opened:
        page.get_by_text("Open the report").click()
    expect(opened.value.locator("svg").first).to_be_visible()
    opened.value.close()
    page.get_by_role("link", name="Watch an example").first.click()
    expect(page.locator("#prompt")).to_contain_text("Move 0 of")
    page.go_back()

    page.get_by_role("link", name="Play this version").click()
    page.get_by_label("Players").select_option("2")
    page.get_by_label("Name in seat 1").fill("Ann")
    designer.button("Start the game")
    designer.button("Got it")
    designer.button("Rules")
    expect(page.locator("#rulebook")).to_contain_text("has 3 life")
    designer.button("Close")
    designer.button("Note")
    page.get_by_label("Your note").fill("The bear is <i>too</i> soft")
    designer.button("Pin the note")
    expect(page.locator("#toast")).to_contain_text("pinned")
    while not designer.is_finished():
        designer.act(favourites=("End turn",))
    page.get_by_label("4", exact=True).check()
    designer.button("Send rating")
    expect(page.locator("#rated")).to_have_text("Thank you, Ann.")
    page.get_by_text("Who was winning").click()
    expect(page.locator("#chances svg")).to_be_visible()

    page.goto(f"{server.url}/workbench/hunt-or-gather/diary?version=Soft+bear")
    entry = page.locator(".entry", has_text="Ann, after move")
    expect(entry).to_contain_text(re.compile(r"Ann, after move \d+: The bear is <i>too</i> soft"))
    expect(entry).to_contain_text("4 of 5")
    page.get_by_label("Add to To clarify").fill("Half a thought")
    designer.button("Try this next")
    expect(page.locator(".ideas li")).to_contain_text("The bear is <i>too</i> soft")
    expect(page.get_by_label("Add to To clarify")).to_have_value("Half a thought")

    page.get_by_role("link", name="Test and print").click()
    page.get_by_text("Print", exact=True).first.click()
    page.locator("[name=changed_since]").select_option("standard")
    page.get_by_label("Only these").fill("tiles")
    designer.button("Start")
    with page.expect_download() as download:
        page.get_by_role("link", name="two-sided.pdf").click()
    faces = page_texts(download.value.path().read_bytes())[0]
    assert [faces.count(words) for words in ("bear", "wolf")] == [2 + 1, 0]  # two tiles, and the version's name


PASTE = """(cell, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    cell.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
}"""


def make_game(designer, kind, title):
    page = designer.page
    page.get_by_role("link", name="New game").click()
    page.get_by_label(f"Name of your {kind} game").fill(title)
    page.locator(f"#{kind} button").dblclick()
    expect(page.locator("h1")).to_have_text(title)


def choose_file(designer, button, name, content):
    """A click waits until the page is drawn, by when its script listens. Setting the file directly would not."""
    with designer.page.expect_file_chooser() as chooser:
        designer.press(designer.page.get_by_text(button).first)
    chooser.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": content})


def test_from_a_new_game_with_three_cards_to_a_cure_and_its_print(visit, tmp_path):
    with Server(tmp_path) as server:
        designer = visit(DESKTOP, server.owners_link)
        page = designer.page
        make_game(designer, "deck-building", 'Свалка "2" <i>')
        expect(page.locator("#numbers details")).to_contain_text("Any of these: draw N; gain N coins;")
        page.get_by_label("cards.Bolt.name").evaluate(
            PASTE, "Name\tCost\tPoints\tMine\nCastle\t2\t6\tx\nShed\t4\t1\t\n"
        )
        expect(page.locator("#face")).to_contain_text("Castle")
        expect(page.get_by_text("no column for Mine")).to_be_visible()
        choose_file(designer, "Upload your own sheet", "mine.csv", b"Card,Outlay,Ability\nOil Can,3,Gain two coins.\n")
        page.get_by_label("Your column for cost").select_option("Outlay")
        designer.button("Add to the table")
        expect(page.locator("#face")).to_contain_text("Gain two coins.")
        Image.new("RGB", (9, 9), "red").save(picture := io.BytesIO(), "PNG")
        choose_file(designer, "Add pictures", "oil_can.png", picture.getvalue())
        expect(page.locator("#face image")).to_have_count(1)
        page.get_by_label("rounds").fill("14")
        page.get_by_role("button", name="Save", exact=True).dblclick()
        expect(page.locator("#from-parent")).to_contain_text("cards.Oil Can: added")
        expect(page.locator("#version option")).to_have_text(["starter", "version 2"])

        page.get_by_role("link", name="Test and print").click()
        page.get_by_role("spinbutton", name="Games").fill("600")  # these two only shorten the test
        page.get_by_text("More options").click()
        page.get_by_label("Training").fill("0.05")
        page.get_by_role("button", name="Start").dblclick()
        expect(page.locator(".job li").first).to_contain_text("Castle is too strong", timeout=400_000)
        cost = re.search(r"cost from 2 to (\d+)", page.locator("#next-step").inner_text())[1]
        designer.button("Apply the cure")
        expect(page.locator("#from-parent")).to_contain_text(f"cards.Castle.cost: 2 → {cost}")
        expect(page.locator("#next-step .primary")).to_have_text("See what changed")
        designer.button("Print it")
        with page.expect_download() as download:
            page.get_by_role("link", name="two-sided.pdf").click()
        faces = "".join(page_texts(download.value.path().read_bytes()))
        assert re.findall(r"(\d+)Castle(?!cured)", faces) == [cost] * 4
        [folder] = (tmp_path / "data" / "games").iterdir()
        assert version_of(folder).settings.cards[11].cost == int(cost)


def test_edits_follow_a_new_name_and_outlast_back_and_a_restart(visit, tmp_path):
    with Server(tmp_path) as server:
        designer = visit(DESKTOP, server.owners_link)
        page = designer.page
        make_game(designer, "duel", "Ours")
        page.get_by_label("cards.Boar.name").fill("Pony")
        page.get_by_label("cards.Owl.effect").fill("darw 1")
        expect(page.get_by_label("cards.Pony.effect")).to_have_value("each Pony of yours may attack")
        expect(page.locator("#faults")).to_contain_text("Did you mean 'draw 1'?")
        page.get_by_label("cards.Turtle.type").fill("Wall")
        page.get_by_label("cards.Oak.type").fill("Wall")
        page.get_by_label("Name of the new version").fill("Tame")
        expect(page.get_by_label("guards", exact=True)).to_have_value("Wall")
        page.get_by_role("link", name="Test and print").first.click()
        page.get_by_text("Sweep", exact=True).click()
        page.get_by_label("Settings that may move").fill("hand=2..4")
        server.kill()
        server.start()
        page.go_back()
        expect(page.get_by_label("cards.Owl.effect")).to_have_value("darw 1")
        page.get_by_label("cards.Owl.effect").fill("draw 2")
        designer.button("Save as a new version")
        expect(page.locator("aside h2")).to_have_text("Tame")
        with page.expect_download() as download:
            page.get_by_role("link", name="Download the game").click()
        assert download.value.suggested_filename == "Ours.playbench"
        page.get_by_label("All games").click()
        choose_file(designer, "Open a game file", download.value.suggested_filename, download.value.path().read_bytes())
        expect(page.locator("h1")).to_have_text("Ours 2")
        expect(page.get_by_label("cards.Owl.effect")).to_have_value("draw 2")
        page.get_by_role("link", name="Play this version").click()
        started = []
        page.on("request", lambda request: started.append(request) if "/tables?" in request.url else None)
        page.get_by_role("button", name="Start the game").dblclick(delay=60)
        expect(page.locator("#spread")).to_be_visible()
        assert len(started) == 1
        page.goto(f"{server.url}/workbench/ours/run")
        expect(page.get_by_label("Settings that may move")).to_have_value("hand=2..4")
        expect(page.get_by_label("Settings that may move")).to_be_visible()
        designer.overlook("401", "400", "ERR_CONNECTION")


def test_each_saved_version_is_tested_beside_the_last(tmp_path, visit):
    with Server(tmp_path, toy("dice_race")) as server:
        designer = visit(DESKTOP, server.owners_link)
        page, panel = designer.page, designer.page.locator("#watch")
        page.get_by_role("listitem").filter(has_text="Dice <Race>").get_by_text("Edit the rules").click()
        panel.get_by_label("Players").select_option("2")
        panel.get_by_role("checkbox").check()
        expect(panel).to_contain_text("Early")
        page.get_by_label("head_start").fill("50")
        page.get_by_label("Name of the new version").fill("Lopsided")
        designer.button("Save as a new version")
        expect(panel.get_by_role("row").nth(1)).to_contain_text(re.compile(r"100\.0%.*[345]\d\.\d%", re.DOTALL))
        with page.expect_response("**/watch/end"):
            panel.get_by_role("checkbox").uncheck()
        expect(panel.get_by_role("row")).to_have_count(0)
        page.goto("about:blank")
