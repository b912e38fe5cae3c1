"""The table: its odds are the rules' own, and it draws whatever the data tables hold."""

from statistics import fmean
from xml.etree import ElementTree

import pytest

from playbench.games.chaos_stone.art import history, odds
from playbench.games.chaos_stone.art.table import ChaosArt
from playbench.games.chaos_stone.art.terminal import describe
from playbench.games.chaos_stone.rules import battle
from playbench.games.chaos_stone.rules.hexes import NAMES
from playbench.games.chaos_stone.rules.tables import Goal
from playbench.kit import NOBODY, NOTHING, Dice
from playbench.kit import Scene as Moment
from tests.games.chaos_stone.scene import BLUE, GREY, Scene, building, mission, opening, technology, unit

F2, F3 = NAMES.index("f2"), NAMES.index("f3")


def ogre(specials=""):
    return unit("Ogre", specials, GREY, attack=0, defence=20)


def drawn(match, seat=BLUE):
    """Each panel by its label, and the choices by their moves."""
    moves, art = match.legal_moves(seat) if seat in match.waiting() else [], ChaosArt(match.state.settings)
    moment = Moment(match.view(seat), seat, "ABCD", match.waiting(), moves, [], [], True)
    panels = {one.label: ElementTree.fromstring(one.shape.markup) for one in art.draw(moment).panels}
    return panels, {match.text(move): art.choice(moment, move) for move in moves}


def words_in(panel):
    return " ".join(panel.itertext())


def touches(scene, label):
    """The moves of each target in a panel."""
    panels, choices = drawn(scene)
    targets = panels[label].iterfind(".//*[@data-moves]")
    return [[list(choices)[int(position)] for position in target.get("data-moves").split()] for target in targets]


@pytest.mark.parametrize(
    ("archer", "target", "terrain", "is_resupplied", "line"),
    [
        ("", "", "plains", False, "4 Archer at Ogre: 4+ (50%)"),
        ("", "armour 1", "forest", False, "4 Archer at Ogre: 6+ (17%)"),
        ("", "armour 2", "forest", False, "4 Archer at Ogre: 7+, so 2 share a 6 (17%)"),
        ("volleys 1; pierce 1", "armour 1", "plains", False, "4 Archer at Ogre: 4+ (50%)"),
        ("area 2", "stealth", "forest", False, "4 Archer at Ogre: 4+ (50%)"),
        ("", "", "plains", True, "4 Archer at Ogre: 4+ (75%)"),
        ("", "stealth", "plains", False, "4 Archer at Ogre: 4+ (50%), if detected (42%)"),
        ("", "stealth", "forest", False, "4 Archer at Ogre: 5+ (33%), if detected (28%)"),
        ("", "armour 6", "plains", False, "4 Archer: too few to hurt anything"),
    ],
)
def test_the_odds_shown_before_a_shot_are_what_the_rules_then_roll(archer, target, terrain, is_resupplied, line):
    scene = Scene(unit("Archer", archer, range=1), ogre(target)).lay(terrain, "f3")
    scene.put("f2", *["Archer"] * 4).put("f3", "Ogre", "Ogre").to_battle().do("aim from f2")
    game = scene.state
    game.turn.resupplied = is_resupplied << F2
    (forecast,) = odds.forecasts(game, F2, F3)
    assert drawn(scene)[1]["fire at f3"].note == f"About {forecast.hits:.1f} hits\n{line}"

    game.dice, hits = opening().state.dice, []
    assert type(game.dice) is Dice
    for _ in range(1000):
        battle.fire(game, F2, F3, NOTHING)
        hits.append(sum(scene.wounds("Ogre")))
        for figure in game.figures:
            figure.wounds = figure.dial = 0
    assert fmean(hits) == pytest.approx(forecast.hits, rel=0.12)


def test_an_assault_shows_what_strikes_back_and_a_chosen_target_changes_the_roll():
    scene = Scene(ogre("armour 1")).put("f3", "Blue", "Blue", "Grey", "Ogre").to_battle()
    choices = drawn(scene)[1]
    assert choices["assault on f3"].note == "About 1.0 hits, and 0.5 back\n2 Blue at Grey: 4+ (50%)"
    assert choices["assault ogre on f3"].note == "About 0.7 hits, and 0.5 back\n2 Blue at Ogre: 5+ (33%)"


def test_an_enemy_in_range_behind_a_forest_is_marked_out_of_sight():
    scene = Scene(unit("Archer", range=2)).lay("forest", "f3").put("f2", "Archer").put("f4", "Grey").put("g2", "Grey")
    words = words_in(drawn(scene.to_battle().do("aim from f2"))[0]["The map"])
    assert (words.count("No sight"), words.count("0.5 hits")) == (1, 1)


def test_a_units_card_deploys_nearest_the_nexus_and_the_map_offers_the_rest():
    scene = Scene(building("Camp", "deploys")).put("f4", "Camp")
    assert touches(scene, "Units") == [["deploy blue on f4"]]
    assert sorted(touches(scene, "The map")) == [[f"deploy blue on {place}"] for place in ("e1", "f1", "f4", "g1")]


def test_a_hex_that_only_the_faster_units_reach_says_how_many_would_go():
    scene = Scene(unit("Scout", movement=3)).put("f2", "Blue", "Blue", "Scout").to_movement().do("select f2")
    panels, choices = drawn(scene)
    assert (choices["go to f4"].note, choices["go to f5"].note) == ("3 units", "1 unit")
    assert "1 of 3" in words_in(panels["The map"])


def test_a_hex_crowded_with_a_designers_new_units_shows_six_counters_at_most_and_all_in_the_close_up():
    rows = [unit(f"<b>{seat}{n}", seat=seat) for seat in range(4) for n in range(4)]
    panels, _ = drawn(Scene(*rows, players=4).put("nexus", *(row.name for row in rows)))
    counters = [piece for piece in panels["The map"].iterfind(".//*[@data-key]") if "figure" in piece.get("data-key")]
    keeps = 4
    assert 4 <= len(counters) - keeps <= 6
    assert all(row.name in words_in(panels["Close-up"]) for row in rows)


def test_the_tech_tree_puts_each_technology_below_the_one_that_it_needs():
    rows = technology("Steel", "aim 1", needs="Iron"), technology("Silk", "stealth"), technology("Iron", "armour 1")
    titles = drawn(Scene(*rows))[0]["Tech"].iterfind(".//title")
    assert [title.text.partition(".")[0] for title in titles] == ["Silk", "Iron", "Steel"]


def test_a_mission_and_its_progress_are_shown_only_to_its_holder():
    scene = Scene(mission("Muster", Goal.ARMY, 5)).put("f2", "Blue", "Blue").pass_turns(2)
    assert "2 of 5" in words_in(drawn(scene)[0]["Missions"])
    assert "Muster: Have 5 units (now 2)" in describe(scene.view(BLUE), BLUE)
    for seat in (GREY, NOBODY):
        assert not any("Muster" in words_in(panel) for panel in drawn(scene, seat)[0].values())
    assert "Muster" not in describe(scene.view(GREY), GREY)


def test_the_last_march_and_battle_stay_marked_through_quiet_turns():
    scene = Scene().put("f2", "Blue").put("f3", "Dummy").to_movement().do("select f2", "go to f3").fight(5)
    marches, (fight,), place = history.recall(scene.pass_turns(2).events())
    assert [(march.origin, march.place) for march in marches] == [(F2, F3)]
    assert (place, [attack.faces for attack in fight.attacks]) == (F3, [5])


def test_the_terminal_shows_the_map_the_stacks_and_the_odds():
    scene = Scene(ogre()).mine(f3=2).put("f3", "Blue").put("f3", "Ogre", wounds=1).to_battle()
    words = describe(scene.view(BLUE), BLUE)
    assert "f3.$2[*]" in words
    assert "Plains f3, a mine of 2 stones: 1 Ogre (1 wound)" in words
    assert "Assault on f3: About 0.5 hits, and 0.0 back" in words


def test_the_log_has_every_attack_with_its_dice_and_why_it_needed_them():
    scene = Scene(unit("Archer", range=1), ogre("armour 1")).lay("forest", "f3").put("f2", "Archer", "Archer")
    scene.put("f3", "Ogre").fight(2, 6)
    art = ChaosArt(scene.settings)
    lines = [art.log_line(event, ["Ann", "Bo"]) for event in scene.events() if art.is_logged(event, False)]
    assert (
        "Ann's Archer attacks Bo's Ogre, needing 6+ (Attack 4, +1 for Armour, +1 for cover or added Armour). "
        "It rolls 2, 6: 1 hit, none destroyed."
    ) in lines


def test_the_last_battles_leave_out_no_fight_of_the_turn():
    scene, places = Scene(ogre()), ("f2", "f3", "f4", "f5", "f6", "f7", "e3", "e4")
    for place in places:
        scene.put(place, "Blue", "Ogre")
    events = scene.fight(*[1] * len(places)).events()
    moment = Moment(scene.view(BLUE), BLUE, "AB", [], [], events, [], True)
    [panel] = (one for one in ChaosArt(scene.settings).draw(moment).panels if one.label == "The last battles")
    assert panel.shape.markup.count("It rolls 1: no hit.") == len(places)
