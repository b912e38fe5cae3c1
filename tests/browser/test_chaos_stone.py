"""Chaos Stone by mouse and by finger: choosing a faction, buying, dragging, aiming, and a whole game."""

import re
import time

import pytest
from playwright.sync_api import expect

from playbench.games.chaos_stone.rules.hexes import NAMES, base_centre, distance
from tests.browser.visitor import DESKTOP, PHONE
from tests.web.serving import wait_for

on_both_devices = pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
RIVAL_BASE = base_centre(1, 2)


def duel(server, rival="human", **settings):
    return server.table("chaos-stone", "human", rival, settings={"lineup": ["Humanity", "Rhuds"], **settings})


def sit(server, visit, device, table):
    player = visit(device, f"{server.url}/table/{table.id}#{table.tokens[0]}")
    player.button("Got it")
    return player


def hex_centre(player, name):
    title = player.page.locator("#board title", has_text=re.compile(rf"^\w+ {name}\b"))
    return player.centre(title.first.locator(".."))


def units_on(table, name):
    return sum(one["place"] == NAMES.index(name) for one in table.state(0)["view"]["figures"])


def march_into_range(table):
    """Riflemen walk up to the rival's main building while the rival passes. Returns where they stand."""
    table.move(0, "deploy Rifleman on e1", "deploy Rifleman on e1")
    place = "e1"
    while True:
        seat = table.state()["waiting"][0]
        moves = table.state(seat)["moves"]
        if f"aim from {place}" in moves:
            return place
        if f"select {place}" in moves:
            table.move(0, f"select {place}")
            reach = [move.split()[-1] for move in table.state(0)["moves"] if move.startswith("go to")]
            place = min(reach, key=lambda name: distance(NAMES.index(name), RIVAL_BASE) or 99)
            table.move(0, f"go to {place}")
        table.move(seat, "end step")


def test_the_start_screen_seats_a_chosen_faction_and_one_click_starts_a_short_game(server, visit):
    player = visit(DESKTOP, f"{server.url}/start/chaos-stone")
    player.page.select_option("#players", "2")
    player.page.get_by_label("Faction in seat 2").select_option("Coven")
    expect(player.page.get_by_label("Faction in seat 1").locator("[value=Coven]")).to_be_disabled()
    player.page.get_by_label("Faction in seat 1").select_option("Bionids")
    player.button("Start the game")
    expect(player.page.locator("#log")).to_contain_text(re.compile("Player 1 leads Bionids.*leads Coven"))
    player.page.goto(server.url)
    player.press(player.page.locator("[data-game=chaos-stone]"))
    expect(player.page.locator("#board")).to_contain_text("First to 10")


@on_both_devices
def test_a_stack_is_bought_by_its_card_and_moved_by_dragging_whole_or_in_part(server, visit, device):
    table = duel(server)
    player = sit(server, visit, device, table)
    for bought in (1, 2, 3):
        player.press(player.page.locator('#tabs [aria-label^="Deploy Rifleman"]'))
        wait_for(lambda bought=bought: len(table.state(0)["view"]["figures"]) == 2 + bought)
    home = NAMES[table.state(0)["view"]["figures"][-1]["place"]]
    guards = units_on(table, home) - 3
    near = next(name for at, name in enumerate(NAMES) if distance(at, NAMES.index(home)) == 1)
    player.choose("End deployment")

    player.choose(f"Select {home}")
    player.choose("Just one Rifleman")
    expect(player.page.locator("#prompt")).to_contain_text("send 1 unit")
    player.page.evaluate("scrollTo(0, 0)")
    player.drag(hex_centre(player, home), hex_centre(player, near))
    expect(player.page.locator("#buttons")).to_contain_text("Select them all")
    assert units_on(table, near) == 1
    player.choose("Select them all")
    expect(player.page.locator("#prompt")).to_contain_text("send 2 units")
    for prompt in ("send 1 unit", "send 1 unit", "send 3 units", "drag a lit stack"):
        ticket = table.state(0)["undo"]
        assert table.undo(0).json()["undo"] != ticket
        expect(player.page.locator("#prompt")).to_contain_text(prompt)

    player.drag(hex_centre(player, home), hex_centre(player, "e8"))
    expect(player.page.locator("#prompt")).to_contain_text("send 3 units")
    player.button("Cancel")
    expect(player.page.locator("#prompt")).to_contain_text("drag a lit stack")
    player.drag(hex_centre(player, home), hex_centre(player, near))
    expect(player.page.locator("#prompt")).to_contain_text("no unit is left")
    assert (units_on(table, home), units_on(table, near)) == (guards, 3)


@on_both_devices
def test_the_odds_before_a_shot_name_the_roll_that_the_dice_then_need(server, visit, device):
    table = duel(server)
    place = march_into_range(table)
    player = sit(server, visit, device, table)
    expect(player.target(f"Aim from {place}")).to_be_visible()
    player.drag(hex_centre(player, place), hex_centre(player, NAMES[RIVAL_BASE]))
    shot = player.page.locator("#menu button")
    odds = re.search(r"About (\S+) hits\s+2 Rifleman at Warren: (\d)\+ \((\d+)%\)", shot.inner_text())
    hits, needed, percent = map(float, odds.groups())
    assert (hits, percent) == (round(2 * (7 - needed) / 6, 1), round(100 * (7 - needed) / 6))
    player.press(shot)
    dice = player.page.get_by_label("The last battles")
    expect(dice).to_contain_text(re.compile(rf"Warren, needing {needed:g}\+ \(Attack 5.*\)\. It rolls \d, \d:"))
    expect(dice.locator("[data-enters=roll]")).to_have_count(2)


def test_a_tab_opens_by_hand_or_when_it_has_choices_and_a_tap_explains_a_hex(server, visit):
    table = duel(server)
    player = sit(server, visit, PHONE, table)
    player.page.touchscreen.tap(**hex_centre(player, NAMES[RIVAL_BASE]))
    expect(player.page.locator("#toast")).to_contain_text("Rhuds: Warren")
    player.button("Tech")
    expect(player.page.locator("#tabs .panel:visible")).to_have_attribute("aria-label", "Tech")
    while not any(move.startswith("discard") for move in table.state(0)["moves"]):
        table.move(table.state()["waiting"][0], "end step")
    expect(player.page.locator("#tabs .panel:visible")).to_have_attribute("aria-label", "Missions")


def test_a_short_game_is_played_to_the_end_by_touch(server, visit):
    table = duel(server, "heuristic", victory={"points": 3, "round_limit": 3})
    player, deadline = sit(server, visit, PHONE, table), time.monotonic() + 400
    while not player.is_finished():
        assert time.monotonic() < deadline, player.page.inner_text("#controls")
        player.act(("Deploy", "Select", "Go to", "Fight all", "Gain"))
    totals = player.page.locator("#scores tbody td:last-child").all_inner_texts()
    scores = table.state()["scores"]
    assert sorted(map(float, totals)) == (sorted(scores) if any(scores) else [])  # noughts alone are not shown
    assert {"Deploy", "Select", "Go"} <= {label.split()[0] for label in player.clicked}
    assert not player.overflows_sideways()


def test_a_selection_is_called_off_without_spending_the_move(server, visit):
    table = duel(server)
    table.move(0, "deploy Rifleman on e1", "end step")
    before, player = table.state(0)["moves"], sit(server, visit, DESKTOP, table)
    player.choose("Select e1")
    expect(player.page.locator("#undo")).to_have_text("Cancel")
    player.page.keyboard.press("Escape")
    expect(player.page.locator("#prompt")).to_contain_text("drag a lit stack")
    assert table.state(0)["moves"] == before


def test_on_a_phone_the_board_can_be_enlarged_and_played_on(server, visit):
    table = duel(server)
    table.move(0, "deploy Rifleman on e1", "end step")
    player = sit(server, visit, PHONE, table)
    small = player.target("Select e1").bounding_box()["width"]
    player.button("Enlarge the board")
    assert (player.target("Select e1").bounding_box()["width"] > 1.8 * small, player.overflows_sideways()) == (
        True,
        False,
    )
    player.choose("Select e1")
    expect(player.page.locator("#prompt")).to_contain_text("send 1 unit")
