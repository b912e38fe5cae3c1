"""The auction. The Barge costs 15."""

import pytest

from playbench.games.star_trader.rules.events import ShipOffered
from playbench.games.star_trader.rules.state import Phase
from tests.games.star_trader.scene import Scene

NEW = ["Skiff at Gate", "Barge at Gate with 2 ore"]
OLD = ["Skiff at Gate"]


def auction(*credits, lot="Barge", changes=()):
    return Scene(*changes, players=len(credits)).lot(lot).funds(*credits).trade()


def offered(game):
    return [event.ship for event in game.events() if isinstance(event, ShipOffered)]


def test_a_bid_runs_from_the_cost_to_all_that_the_player_has():
    assert auction(17, 30).options() == {"pass", "bid 15", "bid 16", "bid 17"}


def test_all_who_can_meet_the_reserve_bid_at_once():
    assert auction(14, 15, 30).waiting() == [1, 2]


def test_this_rounds_takings_can_be_bid():
    game = Scene().lot("Barge").fleet(0, "Skiff at Bay with 2 ore").funds(0, 0).trade("sell ore at bay for 8")
    assert game.options("bid") == {"15", "16"}


def test_only_the_highest_bidder_pays_and_gets_the_ship_with_its_maiden_cargo():
    game = auction(30, 30, 30).do("bid 16", "bid 20", "pass")
    assert (game.credits(), [game.ships(seat) for seat in range(3)]) == ([30, 10, 30], [OLD, NEW, OLD])


def test_a_lone_bid_of_the_reserve_wins():
    assert auction(30, 30).do("pass", "bid 15").credits() == [30, 15]


def test_each_tied_bidder_pays_and_gets_a_ship():
    game = auction(30, 25, 30).do("bid 20", "bid 20", "bid 19")
    assert (game.credits(), [game.ships(seat) for seat in range(3)]) == ([10, 5, 30], [NEW, NEW, OLD])


def test_if_all_pass_nobody_pays_and_the_next_round_begins():
    game = auction(30, 30).do("pass", "pass")
    assert (game.credits(), game.ships(0), game.state.round) == ([30, 30], OLD, 2)
    assert "Nobody buys the Barge." in game.log()


def test_if_nobody_can_meet_the_reserve_nobody_is_asked():
    game = auction(14, 0)
    assert (game.state.round, game.state.phase) == (2, Phase.MOVE)


def test_nobody_may_bid_for_a_kind_that_they_own():
    assert Scene().lot("Barge").fleet(0, "Barge at Gate").trade().waiting() == [1]


@pytest.mark.parametrize(
    ("lot", "units", "ship"),
    [("Dart", 2, "Dart at Gate with 1 silk"), ("Envoy", 2, "Envoy at Gate"), ("Barge", 0, "Barge at Gate")],
)
def test_a_maiden_cargo_needs_room_a_good_on_the_card_and_the_setting(lot, units, ship):
    game = auction(30, 30, lot=lot, changes=[f"shipyard.maiden_cargo={units}"]).do("bid 20", "pass")
    assert game.ships(0)[1] == ship


def test_a_new_ship_flies_in_the_next_round():
    assert auction(30, 30).do("bid 15", "pass").options("fly barge to") == {"ash", "bay"}


def test_the_lot_is_shown_before_anyone_moves():
    game = Scene()
    assert offered(game) == [game.view(1).lot]


def test_every_kind_but_the_first_is_auctioned_once_and_then_the_shipyard_is_idle():
    game = Scene("rounds=11").skip_rounds(11)
    assert (sorted(offered(game)), game.state.over) == ([1, 2, 3, 4, 5, 6, 7, 8], True)


def test_there_is_no_auction_in_the_last_round():
    game = Scene("rounds=3").skip_rounds(2).trade()
    assert (len(offered(game)), game.state.over) == (2, True)
