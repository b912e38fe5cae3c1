"""From the home page to the scores, by clicking."""

import json
import re
import time

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import DESKTOP, PHONE

ANIMALS = {animal: {"count": 0} for animal in ("squirrel", "rabbit", "deer", "wolf", "bear")}
SMALL_STACK = {"animals": ANIMALS, "plants": {plant: {"ones": 0, "twos": 0} for plant in ("nuts", "herbs", "berries")}}


def shorten(visitor, settings):
    """The start screen offers only presets, so the settings join its request on the way."""
    visitor.page.route(
        "**/api/tables", lambda route: route.continue_(post_data=route.request.post_data_json | {"settings": settings})
    )


def play_to_the_end(*visitors):
    deadline = time.monotonic() + 400
    while playing := [visitor for visitor in visitors if not visitor.is_finished()]:
        assert time.monotonic() < deadline, [visitor.page.inner_text("#controls") for visitor in playing]
        for visitor in playing:
            visitor.act()


@pytest.mark.parametrize("title", ["Hunt or Gather", "Outbid", "High Card"])
def test_two_browsers_and_a_bot_play_to_the_end_at_desktop_and_phone_sizes(server, visit, title):
    host = visit(DESKTOP, server.url)
    host.press(host.page.get_by_role("listitem").filter(has_text=title).get_by_text("Set up a table"))
    host.page.select_option("#players", "3")
    host.page.get_by_label("Name in seat 1", exact=True).fill("Ann")
    host.page.get_by_label("Seat 2", exact=True).select_option("open")
    expect(host.page.locator("#length")).to_contain_text("Expect about")
    if title == "Hunt or Gather":
        shorten(host, SMALL_STACK)
    host.button("Start the game")
    expect(host.page.locator("#link-invitation .qr svg")).to_be_visible()
    friend = visit(PHONE, host.page.input_value("#link-invitation input"))
    friend.page.fill("#name", "<i>Bo</i>")
    friend.button("Take a seat")
    expect(host.page.locator("#people")).to_contain_text("<i>Bo</i>")
    host.button("Close")

    play_to_the_end(host, friend)

    with host.page.expect_download() as download:
        host.press(host.page.get_by_text("Download the record"))
    record = json.loads(download.value.path().read_text())
    assert record["result"]["finished"]
    for seat, visitor in enumerate((host, friend)):
        totals = visitor.page.locator("#scores tbody td:last-child").all_inner_texts()
        assert sorted(map(float, totals)) == pytest.approx(sorted(record["result"]["scores"]), abs=0.01)
        assert 0 < len(visitor.clicked) <= sum(mover == seat for mover, _ in record["moves"])
        assert (visitor.page.locator("i").count(), visitor.overflows_sideways()) == (0, False)

    host.button("Rematch")
    friend.button("Go to the rematch")
    expect(friend.page.locator("#chips li").first).to_contain_text("<i>Bo</i>you")


def test_an_early_playtest_with_several_proposals_is_chosen_and_played_on_hexes_by_touch(server, visit):
    player = visit(PHONE, f"{server.url.rstrip('/')}/start/hunt-or-gather")
    player.page.select_option("#players", "2")
    player.page.select_option("#preset", "playtest-3")
    player.press(player.page.get_by_text("Add proposals"))
    player.page.check("[value=proposal-buyer-carries]")
    expect(player.page.locator("#length")).to_contain_text("no playable game")
    assert "400" in player.errors.pop()  # the console notes the refusal
    player.page.uncheck("[value=proposal-buyer-carries]")
    for proposal in ("catch-up", "free-card", "hex", "meat-or-hide", "mushrooms", "sell-back-for-1"):
        player.press(player.page.locator(f"[value=proposal-{proposal}]"))
    shorten(player, {"ending": {"rounds_for_two": 3}})
    player.button("Start the game")
    expect(player.page.locator("#primer")).to_contain_text("Mushrooms can kill")
    player.button("Got it")
    for words in ("Predict", "Keep", "Keep", "Play the gatherer", "Buy from the deck", "Take it", "End turn"):
        player.choose(words)
    player.choose("Play the hunter")
    expect(player.target("Go to f3")).to_have_attribute("aria-label", re.compile(r"\((1|½) step\)"))  # 2 on squares
    player.choose("Go to f3")

    play_to_the_end(player)

    expect(player.page.locator("#log")).to_contain_text("Player 1 moves to f3.")
    expect(player.page.locator("#log")).to_contain_text("Round 3: ")
    assert not player.overflows_sideways()


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_one_click_starts_a_game_which_is_then_listed_and_can_be_replayed(server, visit, device):
    player = visit(device, server.url)
    player.press(player.page.locator("[data-game=outbid]"))
    expect(player.page.locator("#primer")).to_contain_text("Your 10 coins")
    expect(player.page).to_have_title("● Your move · Outbid")
    player.page.goto(server.url)
    player.press(player.page.get_by_role("link", name="Your move"))
    player.choose("Bid 10")
    play_to_the_end(player)
    expect(player.page).to_have_title("Outbid")
    player.page.goto(server.url)
    player.press(player.page.get_by_role("link", name="Replay"))
    expect(player.page.locator("#prompt")).to_contain_text("Move 0 of")
    player.button("Next")
    expect(player.page.locator("#prompt")).to_contain_text("Move 1 of")
    player.page.locator("#step").press("End")
    expect(player.page.locator("#log")).to_contain_text("Player 1 wins round 1 with 10 coins.")
