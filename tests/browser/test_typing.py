"""Typed text is never cut, and no slow or failed request loses it."""

from playwright.sync_api import expect

from tests.browser.visitor import DESKTOP, PHONE


def seated(server, visit):
    player = visit(PHONE, server.table("outbid", "human", "human").made["seats"][0]["link"])
    player.button("Got it")
    return player


def test_chat_lines_queue_behind_a_slow_one_and_come_back_if_it_fails(server, visit):
    player = seated(server, visit)
    page, message = player.page, player.page.locator("#message")
    player.button("Chat")

    def say(*lines):
        first = player.hold("**/chat")
        for line in lines:
            player.paste(message, line)
            message.press("Enter")
        player.paste(message, "half")
        return first()

    say("one", "two\nlines").continue_()
    expect(page.locator("#chat li")).to_have_count(2)
    assert page.locator("#chat li").all_inner_texts() == ["Player 1: one", "Player 1: two\nlines"]
    expect(message).to_have_value("half")
    say(" done", "four").abort()
    expect(message).to_have_value("half done\nfour\nhalf")
    player.overlook("ERR_FAILED")


def test_a_long_note_or_name_is_refused_and_kept_and_a_slow_note_keeps_what_follows(server, visit):
    player = seated(server, visit)
    page, note = player.page, player.page.locator("#note")
    player.button("Note")
    player.paste(note, "x" * 1500)
    player.button("Pin the note")
    expect(page.locator("#note-error")).to_contain_text("1,000 characters, and this has 1,500")
    expect(note).to_have_value("x" * 1500)
    note.fill("First.")
    pin = player.hold("**/notes")
    player.button("Pin the note")
    player.paste(note, " Second.")
    pin().continue_()
    expect(note).to_have_value("Second.")
    player.button("Close")
    player.button("Players")
    page.locator("#name").clear()
    player.paste(page.locator("#name"), "y" * 30)
    player.button("Save")
    expect(page.locator("#people-error")).to_contain_text("24 characters, and this has 30")
    expect(page.locator("#name")).to_have_value("y" * 30)
    player.overlook("400")


def test_the_diary_keeps_what_is_typed_during_a_request_or_before_a_visit_elsewhere(server, visit):
    designer = visit(DESKTOP, server.owners_link)
    page = designer.page
    page.get_by_role("listitem").filter(has_text="High Card").get_by_text("Diary").click()
    entry, first = page.get_by_label("Add to To clarify"), designer.hold("**/ideas?*")
    page.get_by_text("Enter a game played on paper").click()
    page.get_by_label("Notes").fill("On paper")
    for text in ("One\nthought", "Another"):
        designer.paste(entry, text)
        entry.press("Enter")
    first().continue_()
    expect(page.locator(".ideas label span")).to_have_count(2)
    assert page.locator(".ideas label span").all_inner_texts() == ["One\nthought", "Another"]
    entry.fill("Half")
    page.get_by_text("Make it a version").first.click()
    expect(page.get_by_label("What it tries")).to_have_value("One\nthought")
    page.get_by_role("link", name="Diary").click()
    expect(entry).to_have_value("Half")
    expect(page.get_by_label("Notes")).to_have_value("On paper")


def test_the_editor_keeps_a_cells_lines_and_what_is_typed_while_it_saves(server, visit):
    designer = visit(DESKTOP, server.owners_link)
    page = designer.page

    def with_two_lines(route):
        form = route.fetch().json()
        form["values"]["animals"][0]["name"] = "two\nlines"
        route.fulfill(json=form)

    page.route("**/form?*", with_two_lines)
    page.get_by_role("listitem").filter(has_text="Hunt or Gather").get_by_text("Edit the rules").click()
    life, saving = page.get_by_label("animals.bear.life"), designer.hold("**/versions?*")
    life.fill("3")
    page.get_by_label("Name of the new version").fill("Slow")
    designer.button("Save as a new version")
    life.fill("2")
    assert saving().request.post_data_json["values"]["animals"][0]["name"] == "two\nlines"
    saving().fulfill(json={"name": "Slow"})
    expect(page.locator("#toast")).to_contain_text("Slow is saved")
    expect(life).to_have_value("2")
