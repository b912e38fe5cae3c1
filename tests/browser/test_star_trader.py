"""Star Trader by mouse, finger and keyboard: picking ships, turning dice, dialling a bid, and a whole game."""

import re
import time
from contextlib import suppress

import pytest
from playwright.sync_api import TimeoutError as ClickTimeoutError
from playwright.sync_api import expect

from tests.browser.visitor import DESKTOP, PHONE

on_both_devices = pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])

# Tables of its own, so that balancing the game cannot change what is tested here.
SMALL = {
    "start": {"credits": 250},
    "planets": [{"name": "Home", "x": 10, "y": 10}, {"name": "Far", "x": 90, "y": 10}],
    "stops": [{"name": "Dock", "x": 50, "y": 90}],
    "lanes": [{"name": end, "start": "Dock", "end": end} for end in ("Home", "Far")],
    "goods": [{"name": name} for name in ("salt", "silk", "tea")],
    "supplies": [
        {"name": good, "planet": "Home", "good": good, "price": price, "stock": 9, "restock": 9}
        for good, price in (("salt", 4), ("tea", 7))
    ],
    "demands": [{"name": "silk", "planet": "Home", "good": "silk", "price": 9, "demand": 5, "recovery": 5}],
    "ships": [{"name": name, "cost": 15, "hold": 3, "speed": 2} for name in ("Skiff", "Tug")],
    "news": [],
}


def sit(visit, device, table, seat=0):
    player = visit(device, f"{table.server.url}/table/{table.id}#{table.tokens[seat]}")
    player.button("Got it")
    return player


def at_the_market(server):
    table = server.table("star-trader", "human", "human", settings=SMALL)
    table.move(0, "fly Skiff to Home")
    table.move(1, "fly Skiff to Home")
    return table


def with_two_ships(server):
    """It is the first seat's move, with a Skiff full of salt at Home and an empty Tug at the Dock."""
    table = at_the_market(server)
    table.move(0, "buy salt at Home for 4", "close the box")
    table.move(1, "close the box", "pass")
    table.move(0, "bid 15")
    return table


def turner(player, words):
    return player.page.locator(f'[data-turns][aria-label*="{words}"]:visible').first


def turn(player, *labels):
    for words in labels:
        player.press(turner(player, words))


def in_hand(player):
    return player.page.locator(".choosing [data-picker][data-moves]")


def expect_in_hand(player, words):
    expect(in_hand(player)).to_have_attribute("aria-label", re.compile(f"^{words} "))


@on_both_devices
def test_dice_turn_only_to_legal_orders_and_outlast_a_rivals_move(server, visit, device):
    table = at_the_market(server)
    player = sit(visit, device, table)
    box = player.page.get_by_label("Your trade box")
    expect_in_hand(player, "Buy salt at Home for 4")
    expect(turner(player, "on the sell side")).to_be_disabled()
    turn(player, "goods die")
    expect_in_hand(player, "Buy tea at Home for 7")
    expect(box.get_by_text("Home has 9 tea, for 7 or more.")).to_be_visible()
    expect(box.get_by_text("Home has 9 salt")).to_be_hidden()
    turn(player, *["first price die"] * 3)
    expect_in_hand(player, "Buy tea at Home for 4")
    expect(box.get_by_text("It must fail: it is under 7.").filter(visible=True)).to_have_count(1)
    turn(player, "second price die", *["Raise the price"] * 3)

    table.move(1, "close the box")
    expect(player.page.locator("#seats title", has_text="Sealed")).to_have_count(1)
    expect_in_hand(player, "Buy tea at Home for 8")
    player.press(in_hand(player))
    expect(box.get_by_text("buy tea, Home, for 8")).to_be_visible()
    expect_in_hand(player, "Buy salt at Home for 4")

    player.choose("Withdraw")
    expect(box.get_by_text("buy tea, Home, for 8")).to_have_count(0)
    player.button("Close the box")
    expect(player.page.locator("#menu")).to_contain_text("It is empty")
    assert table.state()["waiting"] == [0]


def test_dice_turn_by_keyboard_and_to_a_hint(server, visit):
    table = at_the_market(server)
    player = sit(visit, DESKTOP, table)
    turner(player, "goods die").focus()
    for key in ("Enter", "ArrowRight", "Space"):
        player.page.keyboard.press(key)
    expect_in_hand(player, "Buy tea at Home for 8")
    table.move(0, "buy salt at Home for 4")
    expect(player.page.get_by_text("buy salt, Home, for 4")).to_be_visible()
    player.page.keyboard.press("Enter")
    expect_in_hand(player, "Buy tea at Home for 9")

    hinted = {"decision": table.state(0)["decision"], "move": "buy tea at home for 12"}
    player.page.route("**/hint", lambda route: route.fulfill(json=hinted))
    player.button("Hint")
    expect_in_hand(player, "Buy tea at Home for 12")


def test_on_a_shared_device_the_next_person_does_not_find_the_dice_as_they_were_left(server, visit):
    table = at_the_market(server)
    player = visit(DESKTOP, f"{server.url}/table/{table.id}#{','.join(table.tokens)}")
    player.button("Player 1")
    turn(player, "goods die")
    expect_in_hand(player, "Buy tea at Home for 7")
    player.press(player.page.locator("#pass"))
    player.button("Player 2")
    expect_in_hand(player, "Buy salt at Home for 4")


@on_both_devices
def test_the_reveal_says_why_an_order_failed_and_the_dial_sets_any_bid(server, visit, device):
    table = at_the_market(server)
    table.move(0, "buy salt at Home for 3", "close the box")
    table.move(1, "buy salt at Home for 5", "close the box", "bid 16")
    player = sit(visit, device, table)
    board, tab = player.page.locator("#board"), player.page.get_by_label("Last reveal")
    expect(board.get_by_text("bought 3 at 5")).to_be_visible()
    turn(player, "Show the board")
    expect(board.get_by_text("bought 3 at 5")).to_be_hidden()

    turn(player, *["up 10 "] * 9, "down 1 ")
    expect(player.page.locator("[data-reads]")).to_have_text(["1", "0", "4", "146"])
    player.press(in_hand(player))
    expect(player.page.locator("#prompt")).to_contain_text("Player 1 bought the Tug for 104.")
    for words in ("planet asks more", "offered 3", "104", "16"):
        expect(tab.get_by_text(words, exact=True)).to_be_visible()


@on_both_devices
def test_a_ship_is_picked_or_dragged_and_cargo_is_passed_by_touch(server, visit, device):
    table = with_two_ships(server)
    player = sit(visit, device, table)
    expect(player.target("Fly Skiff to Far")).to_be_visible()
    turn(player, "Pick the Tug")
    expect(player.page.get_by_label("Fly Skiff to Far")).to_be_hidden()
    player.choose("Fly Tug to Home")
    expect(player.page.get_by_label("Fly Skiff to Far")).to_be_visible()
    player.button("Undo")
    expect(turner(player, "Pick the Tug")).to_be_enabled()
    skiff = player.centre(turner(player, "Pick the Skiff"))
    player.drag(player.centre(turner(player, "Pick the Tug")), skiff)
    expect(player.page.locator("#log")).to_contain_text("flies the Tug from Dock to Home")

    for seat, move in ((0, "end move"), (1, "end move"), (0, "close the box"), (1, "close the box")):
        table.move(seat, move)
    player.choose("Shift salt from Skiff to Tug")
    expect(player.target("Shift salt from Tug to Skiff")).to_be_visible()


def take_a_step(player):
    """One whole move, by touch alone. What is on offer can change before a touch lands."""
    page, quickly = player.page, {"timeout": 3000}
    if page.locator("#skip").is_visible():
        return player.press(page.locator("#skip"), **quickly)
    if turner(player, "Show the board").is_visible():
        return player.press(turner(player, "Show the board"), **quickly)
    if in_hand(player).count():
        is_a_bid = in_hand(player).get_attribute("aria-label", **quickly).startswith("Bid")
        for words in ["up 1 "] if is_a_bid else ["goods die", "second price die"]:
            if turner(player, words).is_enabled(**quickly):
                player.press(turner(player, words), **quickly)
        return player.press(in_hand(player), **quickly)
    if not player.offers():
        return page.wait_for_timeout(20)
    if (flight := player.target("Fly")).count():
        return player.press(flight, **quickly)
    return player.press(page.locator("#buttons button").first, **quickly)


def test_two_people_and_a_bot_play_to_the_end_by_turning_dice(server, visit):
    table = server.table(
        "star-trader", "human", "human", "easy", settings={"rounds": 2}, names=["Ann", "<i>Bo</i>", ""]
    )
    players, deadline = [sit(visit, DESKTOP, table, 0), sit(visit, PHONE, table, 1)], time.monotonic() + 400
    while playing := [player for player in players if not player.is_finished()]:
        assert time.monotonic() < deadline, [player.page.inner_text("#controls") for player in playing]
        for player in playing:
            with suppress(ClickTimeoutError):
                take_a_step(player)

    record = table.get(0, "/record").json()
    for seat, player in enumerate(players):
        assert {"fly", "buy", "close"} <= {move.split()[0] for mover, move in record["moves"] if mover == seat}
        totals = player.page.locator("#scores tbody td:last-child").all_inner_texts()
        assert sorted(map(float, totals)) == sorted(record["result"]["scores"])
        assert (player.page.locator("i").count(), player.overflows_sideways()) == (0, False)


@pytest.mark.parametrize("hand", ["mouse", "finger", "key"])
def test_the_second_half_of_a_double_click_does_not_land_on_the_next_order(server, visit, hand):
    table = at_the_market(server)
    player = visit(
        PHONE if hand == "finger" else DESKTOP, f"{server.url}/table/{table.id}#{table.tokens[0]}", is_hasty=False
    )
    player.button("Got it")
    page = player.page
    turn(player, "goods die")
    expect(page.locator("body.settling")).to_have_count(0)
    # Long enough for the second to be too soon, however slow the machine is.
    page.evaluate("document.documentElement.style.setProperty('--settling', '60000ms')")
    in_hand(player).focus()
    point = player.centre(in_hand(player))
    strike = {
        "mouse": page.mouse.click,
        "finger": page.touchscreen.tap,
        "key": lambda **_: page.keyboard.press("Enter"),
    }
    strike[hand](**point)
    expect_in_hand(player, "Buy salt at Home for 4")
    strike[hand](**point)
    page.wait_for_timeout(200)
    assert "buy salt at home for 4" in table.state(0)["moves"]
    assert not any(move.startswith("buy tea") for move in table.state(0)["moves"])
