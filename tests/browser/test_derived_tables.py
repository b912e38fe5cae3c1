"""Games with no drawing code, played by touching their pieces."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_whole_games import play_to_the_end
from tests.browser.visitor import DESKTOP, PHONE
from tests.support import PARTS_GAMES, SHORT
from tests.web.serving import Server, wait_for

SHORTER = SHORT | {"mill-town": ["rounds=2", "workers=1"], "wildfire": ["turns_to_rain=4", "actions=1"]}


@pytest.fixture(scope="module")
def examples(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("examples"), *PARTS_GAMES.values()) as running:
        yield running


def sit(visit, device, table, seat=0, **habits):
    player = visit(device, f"{table.server.url}/table/{table.id}#{table.tokens[seat]}", **habits)
    expect(player.page.locator(".mat.bottom")).to_be_visible()
    return player


@pytest.mark.parametrize("name", SHORTER)
def test_a_desktop_and_a_phone_play_to_the_end(examples, visit, name):
    seats = ["human", "human", *["random"] * 2 * (name == "high-tide")]
    table = examples.table(name, *seats, settings=dict(one.split("=") for one in SHORTER[name]))
    players = [sit(visit, device, table, seat) for seat, device in enumerate((DESKTOP, PHONE))]
    play_to_the_end(*players)
    assert table.state()["finished"]
    assert not any(player.overflows_sideways() for player in players)
    assert players[0].clicked


def decisions(table):
    return table.state(0)["decision"]


def test_by_keyboard_a_tile_is_picked_put_back_and_laid_and_the_focus_goes_on(examples, visit):
    table = examples.table("wetlands", "human", "human")
    page, before = sit(visit, DESKTOP, table).page, decisions(table)
    page.keyboard.press("Shift")
    page.locator(".mat.bottom [data-moves]").first.focus()
    page.keyboard.press("Enter")
    expect(page.locator("g[data-moves]:focus")).to_have_attribute("role", "button")
    page.keyboard.press("Escape")
    expect(page.locator(".mat.bottom [data-moves]:focus")).to_be_visible()
    assert decisions(table) == before
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    expect(page.locator("#buttons button:focus")).to_be_visible()
    assert "Player 1: lay" in page.inner_text("#log")


def test_a_card_is_enlarged_by_a_pointer_and_before_a_finger_plays_it(examples, visit):
    table = examples.table("fiefdom", "human", "human")
    desktop, phone, before = sit(visit, DESKTOP, table), sit(visit, PHONE, table), decisions(table)
    desktop.page.locator(".mat.bottom .row .piece").first.hover()
    assert desktop.page.locator("#lens svg").bounding_box()["width"] > 200
    phone.press(phone.target("Buy Penny"))
    assert phone.page.locator("#menu > svg").bounding_box()["width"] >= 200
    assert decisions(table) == before


@pytest.mark.parametrize("is_fixed", [False, True], ids=["from a row", "from a stack"])
def test_a_card_travels_to_its_new_place(examples, visit, is_fixed):
    cards = [{"name": "Bolt", "start": 8}, {"name": "Nut", "count": 12}]
    table = examples.table("scrapyard", "human", "human", settings={"cards": cards, "fixed_market": is_fixed})
    page = sit(visit, DESKTOP, table, is_hasty=False).page
    page.evaluate("window.slid = []; Element.prototype.animate = function (steps) { slid.push([this, steps]) }; 0")
    table.move(0, "buy nut")
    page.wait_for_selector('.mat.bottom .piece[data-title^="Nut"]')
    assert page.evaluate("""slid.some(([piece, steps]) =>
        piece.matches('.mat.bottom [data-title^="Nut"]') && steps.translate)""")


def test_what_happened_can_be_stepped_through_again(examples, visit):
    table = examples.table("mill-town", "human", "human")
    player = sit(visit, PHONE, table)
    for seat, site in enumerate(("Forest", "Quarry")):
        table.move(seat, f"work at {site}")
        expect(player.page.locator("#log")).to_contain_text(site)
    wait_for(player.offers)
    player.button("Look back")
    expect(player.page.locator("#aside")).to_have_text("Player 1: work at Forest. Player 1 gains 2 wood.")
    assert player.offers() == []
    player.button("Next")
    expect(player.page.locator("#prompt")).to_have_text("Your turn: work at a site.")
