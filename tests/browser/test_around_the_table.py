"""Shared devices, lost connections, the keyboard, and the other things around a game."""

import re

from playwright.sync_api import expect

from tests.browser.visitor import DESKTOP, PHONE
from tests.support import FIXTURES
from tests.web.serving import Server


def link(table, seat):
    return table.made["seats"][seat]["link"]


def past_the_opening(server):
    table = server.table("hunt-or-gather", "human", "human")
    for seat in (0, 0, 0, 1, 1, 1):
        table.move(seat, table.state(seat)["moves"][0])
    return table


def test_a_shared_device_is_covered_between_people_and_keeps_nothing_of_the_last(server, visit):
    table = server.table("outbid", "human", "human", names=["Ann", "Bo"])
    both = visit(PHONE, f"{link(table, 0)},{table.tokens[1]}")
    expect(both.page.locator("#cover")).to_contain_text("Pass the device to Ann")
    both.button("I am Ann")
    both.choose("Bid 7")
    expect(both.page.locator("#cover")).to_contain_text("Pass the device to Bo")
    assert "bid 7" not in both.page.content().lower()
    both.button("I am Ann")
    expect(both.page.locator("#board")).to_contain_text("bid 7, sealed")
    both.button("Hand over")
    both.button("I am Bo")
    both.choose("Bid 2")
    expect(both.page.locator("#cover")).to_contain_text("Pass the device to Ann")
    expect(both.page.locator("#cover")).to_be_visible()
    expect(both.page.locator("#log")).to_contain_text("Ann wins round 1 with 7 coins.")


def test_a_players_secret_cards_leave_the_page_when_the_cover_comes(server, visit):
    table = server.table("hunt-or-gather", "human", "human")
    both = visit(DESKTOP, f"{link(table, 0)},{table.tokens[1]}")
    both.button("I am Player 1")
    both.choose("Predict")
    card = re.compile("Club|Sling|Spear|Arrow|Atlatl|Bow|Pouch|draws")
    assert card.search(both.page.content())
    both.button("Hand over")
    expect(both.page.locator("#focus")).to_contain_text("Everyone is choosing")
    assert not card.search(both.page.content())


def test_a_lost_connection_is_shown_and_the_game_goes_on_when_the_server_is_back(tmp_path, visit):
    with Server(tmp_path) as server:
        player = visit(DESKTOP, link(server.table("outbid", "human", "easy"), 0))
        player.choose("Bid 3")
        expect(player.page.locator("#prompt")).to_contain_text("Round 2")
        server.kill()
        expect(player.page.locator("#notice")).to_contain_text("connection is lost")
        server.start()
        expect(player.page.locator("#notice")).to_be_hidden()
        player.choose("Bid 7")
        expect(player.page.locator("#log")).to_contain_text("Player 1 bid 7.")
        player.page.reload()
        expect(player.page.locator("#log")).to_contain_text("Player 1 bid 3.")
        player.page.close()
    player.errors = [error for error in player.errors if "ERR_CONNECTION" not in error]


def test_a_turn_can_be_played_by_keyboard(server, visit):
    table = past_the_opening(server)
    page = visit(DESKTOP, link(table, 0)).page
    page.get_by_role("button", name="Play the hunter").first.press("Enter")
    page.get_by_label("Go to c4").focus()
    for key in ("ArrowLeft", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#log")).to_contain_text("Player 1 moves to b3.")
    expect(page.locator(":focus")).to_have_attribute("aria-label", "Explore")


def test_ending_a_turn_with_nothing_done_asks_first(server, visit):
    table = past_the_opening(server)
    page = visit(DESKTOP, link(table, 0)).page
    page.click("#buttons button:last-child")
    page.wait_for_selector("#buttons button[value='end turn']")
    page.click("#buttons button")
    expect(page.locator("#menu")).to_contain_text("without moving")
    assert table.state()["waiting"] == [0]


def test_hint_undo_rules_chat_and_a_stand_in(server, visit):
    table = past_the_opening(server)
    player, rival = visit(PHONE, link(table, 0)), visit(DESKTOP, link(table, 1))
    player.choose("Play the gatherer")
    player.choose("Go to a4")
    expect(rival.page.locator("#log")).to_contain_text("moves to a4")
    player.button("Undo")
    expect(rival.page.locator("#log")).not_to_contain_text("moves to a4")
    player.button("Hint")
    expect(player.page.locator(".hinted").first).to_be_visible()
    player.button("Rules")
    expect(player.page.locator("#rulebook")).to_contain_text("Deadly animals")
    player.button("Close")
    player.button("Chat")
    player.page.fill("#message", "<img src=x> hello")
    player.button("Send")
    expect(rival.page.locator("#toast")).to_have_text("Player 1: <img src=x> hello")
    player.button("Players")
    rival.button("Players")
    rival.button("Hand to a bot")
    expect(rival.page.locator("#people-error")).to_contain_text("Player 1 is still here")
    rival.errors = [error for error in rival.errors if "409" not in error]
    player.button("Hand to a bot")
    player.button("Close")
    expect(rival.page).to_have_title(re.compile("Your move"))
    player.button("Take my seat back")
    expect(rival.page.locator("#chips")).not_to_contain_text("standing in")


def test_the_watch_link_shows_no_secret_even_in_a_players_own_browser(server, visit):
    table = server.table("outbid", "human", "human")
    table.move(0, "bid 6")
    player = visit(DESKTOP, link(table, 0))
    expect(player.page.locator("#board")).to_contain_text("bid 6, sealed")
    assert "#" not in player.page.url
    television = player.context.new_page()
    television.goto(table.get(0, "/links").json()["watch"]["link"])
    expect(television.locator("#board")).to_contain_text("bid sealed")


def test_a_large_purse_is_bid_from_a_list(server, visit):
    table = server.table("outbid", "human", "easy", settings={"purse": 500})
    player = visit(PHONE, link(table, 0))
    player.page.select_option("#buttons select", "bid 321")
    player.button("Play it")
    expect(player.page.locator("#log")).to_contain_text("Player 1 bid 321.")


def test_an_uploaded_record_is_shown_from_any_seat(server, visit):
    page = visit(DESKTOP, server.url).page
    page.set_input_files("#record", FIXTURES / "record-format-1.json")
    expect(page.locator("#prompt")).to_contain_text("Move 0 of")
    expect(page.locator("#log")).not_to_contain_text("secret")
    page.select_option("#viewer", "1")
    expect(page.locator("#log")).to_contain_text("Player 2 draws, in secret")
