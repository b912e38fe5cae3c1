"""The designer's loop, by clicking."""

import re

from playwright.sync_api import expect

from tests.browser.visitor import DESKTOP
from tests.printing.paperwork import page_texts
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
    designer.button("Watch an example")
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


PASTED = "Name\tCount\tCost\tEffect\tMine\r\nMint\t5\t2\tgain 9 coins\tx\r\nShed\t4\t5\t2 points for each Mint\t\r\n"
PASTE = """(cell, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    cell.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
}"""


def test_a_new_game_takes_pasted_cards_is_played_and_outlasts_a_restart(visit, tmp_path):
    title = 'Свалка "2" <i>'
    with Server(tmp_path) as server:
        designer = visit(DESKTOP, server.owners_link)
        page = designer.page
        page.get_by_role("link", name="New game").click()
        page.get_by_label("Name of your deck-building game").fill(title)
        page.get_by_role("button", name="Make it mine").first.dblclick()
        expect(page.locator("h1")).to_have_text(title)
        expect(page.locator("details")).to_contain_text("Any of these: draw N; gain N coins;")
        designer.button("Add a row to cards")
        page.get_by_label("cards.new.name").evaluate(PASTE, PASTED)
        expect(page.locator("#face")).to_contain_text("Gain 9 coins.")
        expect(page.get_by_text("no column for Mine")).to_be_visible()
        page.get_by_label("cards.Mint.name").fill("Bank")
        page.get_by_label("cards.Mint.effect").fill("gian 9 coins")
        expect(page.locator("#faults")).to_contain_text("Did you mean 'gain 9 coins'?")
        expect(page.get_by_label("cards.Shed.effect")).to_have_value("2 points for each Bank")
        page.get_by_label("cards.Mint.effect").fill("gain 9 coins")
        page.get_by_label("fixed_market").check()
        page.get_by_label("Name of the new version").fill("Rich")
        designer.button("Save as a new version")
        expect(page.locator("#from-parent")).to_contain_text("cards.Bank: added")
        page.get_by_role("link", name="Play this version").click()
        designer.button("Start the game")
        expect(designer.target("Buy Bank")).to_be_visible()
        page.goto("about:blank")
        server.kill()
        server.start()
        [folder] = (tmp_path / "data" / "games").iterdir()
        assert server.table(folder.name, "human", "human").state(0)["moves"]
        designer.overlook("401", "400")
