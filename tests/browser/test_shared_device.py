"""Nothing of one seat outlives the cover, and each gets its own drafts back."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE


@pytest.fixture
def table(server):
    return server.table("outbid", "human", "human", names=["Ann", "Bo"], settings={"purse": 3})


@pytest.fixture
def both(table, visit):
    visitor = visit(PHONE, f"{table.made['seats'][0]['link']},{table.tokens[1]}")
    visitor.button("I am Ann")
    visitor.button("Got it")
    return visitor


def test_drafts_leave_with_their_seat_and_come_back_to_it(both, table, server):
    page = both.page
    both.button("Chat")
    both.paste(page.locator("#message"), "whispered line")
    both.button("Note")
    both.paste(page.locator("#note"), "whispered note")
    table.move(0, "bid 1")  # so that the cover comes while the dialog is open
    both.button("I am Bo")
    expect(page.locator("#hint")).to_be_visible()
    assert page.locator("dialog[open]").count() == 0
    page.locator("#message").press("ControlOrMeta+z")
    page.locator("#message").press("ControlOrMeta+Shift+z")
    assert "whispered" not in both.words_in_the_page()

    both.paste(page.locator("#message"), "whispered reply")
    for come_back in (page.reload, lambda: (page.goto(server.url), page.go_back())):
        come_back()
        expect(page.locator("#cover")).to_be_visible()
        assert "whispered" not in both.words_in_the_page()
        both.button("I am Bo")
        expect(page.locator("#message")).to_have_value("whispered reply")
    page.evaluate("dispatchEvent(new PageTransitionEvent('pagehide', {persisted: true}))")
    assert "whispered" not in both.words_in_the_page()
    both.button("I am Ann")
    expect(page.locator("#message")).to_have_value("whispered line")
    expect(page.locator("#note")).to_have_value("whispered note")


def test_an_answer_that_comes_after_the_hand_over_is_shown_to_nobody(both, table):
    page = both.page
    hint, links, move = both.hold("**/hint"), both.hold("**/links"), both.hold("**/moves")
    both.button("Hint")
    both.button("Players")
    both.choose("Bid 3")
    page.evaluate("import('/static/js/shared/dom.js').then(({toast}) => toast('A tip on a secret card'.padEnd(2000)))")
    both.button("Hand over")
    both.button("I am Bo")
    expect(page.locator("#hint")).to_be_visible()
    hint().fulfill(json={"move": "bid 2", "decision": table.state(0)["decision"]})
    move().fulfill(status=409, json={"error": "Bid 3 is refused."})
    with page.expect_request_finished(lambda request: request.url.endswith("/links")):
        links().continue_()
    both.button("Rules")
    expect(page.locator("#rules-dialog")).to_be_visible()
    shown = both.words_in_the_page()
    assert [words for words in ("Hint: ", "secret card", "is refused", f"#{table.tokens[0]}") if words in shown] == []
    both.overlook("409")


def test_at_the_end_neither_a_draft_nor_a_rating_is_left_for_the_others_to_read(both, table):
    page = both.page
    both.button("Chat")
    both.paste(page.locator("#message"), "whispered line")
    table.move(1, "bid 3")
    table.move(0, "bid 3")
    expect(page.locator("#result-dialog")).to_be_visible()
    assert "whispered" not in both.words_in_the_page()
    page.get_by_label("Who is rating").select_option(label="Ann")
    both.paste(page.locator("[name=remark]"), "whispered half")
    page.get_by_label("Who is rating").select_option(label="Bo")
    expect(page.locator("[name=remark]")).to_have_value("")
    both.paste(page.locator("[name=remark]"), "whispered remark")
    page.get_by_label("2", exact=True).check()
    both.button("Send rating")
    expect(page.locator("#rated")).to_have_text("Thank you, Bo.")
    assert ("whispered" in both.words_in_the_page(), page.locator("#rating input:checked").count()) == (False, 0)
    page.get_by_label("Who is rating").select_option(label="Ann")
    expect(page.locator("[name=remark]")).to_have_value("whispered half")
    both.button("Close")
    both.button("Hand over")
    both.button("I am Ann")
    expect(page.locator("#message")).to_have_value("whispered line")
