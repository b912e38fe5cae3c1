"""Offers between players."""

import pytest

from playbench.games.hunt_or_gather.rules.moves import Trade
from playbench.kit import HIDDEN
from tests.games.hunt_or_gather.scene import SPECTATOR, Scene


def offering(mine=(), theirs=(), *assignments):
    game = Scene(*assignments, players=3).give(*mine).give(*theirs, seat=1)
    return game.do("play the hunter", Trade(1))


def partners(game):
    return {move.partner for move in game.legal_moves(game.waiting()[0]) if isinstance(move, Trade)}


def test_an_offer_goes_to_a_player_with_either_character_on_the_active_characters_space():
    game = Scene(players=4).stand("hunter", "a1").stand("gatherer", "a1", seat=1).stand("hunter", "a1", seat=2)
    assert partners(game.do("play the hunter")) == {1, 2}


def test_an_offer_may_be_made_after_moving():
    game = Scene().stand("hunter", "e2", seat=1).do("play the gatherer")
    assert partners(game.do("go to e2")) == {1}


def test_cards_and_tiles_are_traded_for_cards_and_tiles():
    game = offering(["club", "deer", "1 nuts"], ["bow", "wolf", "2 herbs"])
    game.do("offer club", "offer deer", "offer 1 nuts", "ask for bow", "ask for wolf", "ask for herbs", "propose")
    assert (game.waiting(), game.options()) == ([1], {"accept", "decline"})
    game.do("accept")
    assert (game.cards(0), game.tiles(0)) == (["bow"], ["2 herbs", "wolf"])
    assert (game.cards(1), game.tiles(1)) == (["club"], ["1 nuts", "deer"])


def test_a_declined_offer_changes_nothing():
    game = offering(["club"], ["bow"]).do("offer club", "ask for bow", "propose", "decline")
    assert (game.cards(0), game.cards(1)) == (["club"], ["bow"])


@pytest.mark.parametrize("ending", [("propose", "accept"), ("propose", "decline"), ("withdraw",)])
def test_there_is_one_offer_a_turn_however_it_ends_and_the_turn_goes_on(ending):
    game = offering(["club"]).do("offer club", *ending)
    assert (game.waiting(), partners(game)) == ([0], set())
    assert game.options("go to")
    assert partners(game.do("end turn", "play the hunter")) == {0, 2}


def test_an_offer_may_be_a_gift_but_not_empty():
    game = offering(["club"])
    assert "propose" not in game.options()
    assert game.do("offer club", "propose", "accept").cards(1) == ["club"]


def test_only_what_is_held_can_be_offered_and_only_open_things_that_are_held_asked_for():
    game = offering(["club", "club", "deer"], ["bow", "wolf"])
    assert (game.options("offer"), game.options("ask for")) == ({"club", "deer"}, {"bow", "wolf"})
    assert not game.do("offer club", "offer club", "offer deer").options("offer")


def test_plants_are_asked_for_by_kind_whatever_the_partner_holds():
    assert offering([], ["2 herbs"]).options("ask for") == {"nuts", "herbs", "berries"}


def test_a_plant_asked_for_is_paid_with_the_smallest_such_tile():
    game = offering([], ["3 nuts", "1 nuts", "2 nuts"]).do("ask for nuts", "propose", "accept")
    assert (game.tiles(0), game.tiles(1)) == (["1 nuts"], ["2 nuts", "3 nuts"])


def test_a_plant_just_given_is_not_handed_straight_back():
    game = offering(["1 nuts"], ["3 nuts"]).do("offer 1 nuts", "ask for nuts", "propose", "accept")
    assert (game.tiles(0), game.tiles(1)) == (["3 nuts"], ["1 nuts"])


def test_a_partner_without_the_plant_asked_for_can_only_decline():
    assert offering([], ["2 herbs"]).do("ask for nuts", "propose").options() == {"decline"}


def test_an_offer_cannot_be_proposed_if_its_maker_could_not_carry_the_outcome():
    game = offering(["1 nuts"], ["2 herbs", "pouch"])
    assert "propose" not in game.do("ask for herbs").options()
    assert "propose" in game.do("ask for pouch").options()


def test_an_offer_cannot_be_accepted_if_the_partner_could_not_carry_the_outcome():
    assert offering(["1 nuts"], ["2 herbs"]).do("offer 1 nuts", "propose").options() == {"decline"}


def test_a_pouch_that_the_plants_need_cannot_be_traded_away_without_them():
    game = offering(["pouch", "1 nuts", "1 herbs"])
    assert "propose" not in game.do("offer pouch").options()
    assert "propose" in game.do("offer 1 nuts").options()


def test_a_pouch_over_the_limit_on_cards_makes_no_room():
    game = offering(["pouch", "1 nuts", "1 herbs"], ["pouch", "1 berries"], "equipment.carry=1")
    assert "propose" not in game.do("ask for pouch", "ask for berries").options()


def test_the_most_worn_card_is_traded_and_keeps_its_wear():
    game = offering(["spear"]).give("spear", wear=1).do("offer spear", "propose", "accept")
    assert [player.hand.wear for player in game.state.players[:2]] == [[0], [1]]


def test_a_partner_who_goes_over_the_limit_discards_down():
    game = offering(["bow"], ["club", "club", "sling"]).do("offer bow", "propose", "accept")
    assert game.waiting() == [1]
    assert game.do("discard club").cards(1) == ["bow", "club", "sling"]
    assert (game.waiting(), "end turn" in game.options()) == ([0], True)


def test_a_side_of_an_offer_holds_at_most_eight_things_of_a_sort():
    game = offering(["deer"] * 9, [], "animals.deer.count=9").do(*["offer deer"] * 8)
    assert not game.options("offer")


def test_an_offer_is_made_in_the_open():
    game = offering(["3 nuts"]).do("offer 3 nuts", "propose")
    assert "3 nuts" in game.log(SPECTATOR)[-1]


def test_onlookers_do_not_learn_the_size_of_a_plant_asked_for_by_kind():
    one, other = (offering([], [tile]).do("ask for nuts", "propose", "accept") for tile in ("1 nuts", "3 nuts"))
    assert one.known_to(2) == other.known_to(2)
    assert one.view(2).players[0].plants == [HIDDEN]


def test_a_refusal_does_not_tell_whether_the_partner_had_the_plant():
    one, other = (offering([], [tile]).do("ask for nuts", "propose", "decline") for tile in ("1 nuts", "1 herbs"))
    assert one.known_to(0) == other.known_to(0)


def test_with_trading_off_no_offer_can_be_made():
    assert not partners(Scene("trading.allowed=no").give("club").do("play the hunter"))
