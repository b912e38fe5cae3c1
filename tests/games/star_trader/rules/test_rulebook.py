"""The rulebook, the cards and the terminal follow the settings."""

import pytest

from playbench.engine.play.views import view_in_words
from playbench.engine.settings.rulebook import rulebook
from tests.games.star_trader.scene import ALL_NEWS, GAME, Scene, settings_with


def book(*assignments):
    return rulebook(GAME, settings_with(*ALL_NEWS, *assignments))


USUAL = book()


@pytest.mark.parametrize(
    ("assignment", "before", "after"),
    [
        ("rounds=7", "After round 10", "After round 7"),
        ("rounds=1", "The highest bidder pays", "no ship is ever auctioned"),
        ("start.credits=1", "Take 30 credits.", "Take 1 credit."),
        ("start.seat_credits=-2", "Take 30 credits.", "Each later seat takes 2 fewer"),
        ("orders.per_ship=1", "allows 2 orders at", "allows 1 order at"),
        ("orders.most=4", "holds 6 orders", "holds 4 orders"),
        ("prices.lowest=2", "**3 to 11**", "**2 to 11**"),
        ("prices.highest=10", "**3 to 11**", "**3 to 10**"),
        ("prices.step=2", "Rises by 1", "Falls by 2"),
        ("shipyard.maiden_cargo=3", "2 units of the good", "3 units of the good"),
        ("shipyard.maiden_cargo=0", "**maiden cargo**", "| Barge | 15 | 8 | 1 | none |"),
        ("lanes.d.start=Ash", "| Cove | Deep |", "| Ash | Cove, Gate |"),
        ("supplies.ash ore.restock=3", "| Ash | ore | 4 | 5 | 2 |", "| Ash | ore | 4 | 5 | 3 |"),
        ("demands.bay ore.price=7", "| Bay | ore | 9 | 5 | 2 |", "| Bay | ore | 7 | 5 | 2 |"),
        ("ships.barge.speed=2", "| Barge | 15 | 8 | 1 | ore |", "| Barge | 15 | 8 | 2 | ore |"),
        ("ships.broker.strength=2", "set 1 more order at", "set 2 more orders at"),
        ("ships.merchant.strength=1", "2 credits extra", "1 credit extra"),
        ("ships.smuggler.strength=4", "2 units beyond", "4 units beyond"),
        ("ships.miner.cargo=fuel", "Mines 2 ore", "Mines 2 fuel"),
        ("ships.liner.strength=5", "Earns 3 credits", "Earns 5 credits"),
        ("news.boom.amount=-2", "| Boom | 1 | Bay pays 1 more for ore. |", "Bay pays 2 less for ore."),
        ("news.sale.amount=2", "Ash asks 1 less for silk.", "Ash asks 2 more for silk."),
        ("news.strike.subject=fuel", "Ash has 3 more ore.", "Ash wants 3 more fuel."),
        ("news.storm.count=0", "between Gate and Ash is closed", "the 5 news cards"),
        ("news.wormhole.subject=Ash", "A lane joins Cove and Gate", "A lane joins Cove and Ash"),
    ],
)
def test_a_change_replaces_the_old_text(assignment, before, after):
    changed = book(assignment)
    assert (before in USUAL, after in USUAL) == (True, False)
    assert (before in changed, after in changed) == (False, True)


def test_the_rulebook_renders_with_no_news_and_no_markets():
    assert "## News cards" in rulebook(GAME, settings_with(without=("news", "supplies", "demands")))


def test_the_rulebook_says_how_little_is_the_designers_and_marks_the_rest():
    for words in ("only the trade mechanism and the components", "**[inferred]**", "## A round **[ours]**"):
        assert words in USUAL


@pytest.mark.parametrize(("ask", "takings"), [(8, [9, 24]), (9, [18, 18])])
def test_the_rulebooks_example_is_what_the_rules_do(ask, takings):
    game = Scene("demands.bay ore.demand=4").fleets(*["Skiff at Bay with 3 ore"] * 2).funds(0, 0)
    assert game.trade("sell ore at bay for 9", f"sell ore at bay for {ask}").credits() == takings


def test_the_terminal_shows_todays_markets_the_cards_the_cargo_and_your_own_box():
    game = Scene("news.boom.count=2").lot("Barge").fleet(0, "Merchant at Ash with 2 fuel").stay()
    shown = " ".join(view_in_words(game.do("sell fuel at ash for 7"), 0).split())
    for words in (
        "Next round: Boom. Bay pays 1 more for ore.",
        "For auction: Barge, cost 15, hold 8, speed 1, with 2 ore aboard.",
        "Ash 5 ore at 4, 4 silk at 5 4 fuel at 8 Bay 5 ore at 10, 3 silk at 10",
        "Player 1 (you): 30 credits, score 40 Merchant (hold 3, speed 2) at Ash: 2 fuel Its planet pays you",
        "In your box: sell fuel at Ash for 7 Orders left: 1 at Ash.",
    ):
        assert words in shown


def test_the_terminal_counts_lanes_as_the_news_leaves_them():
    assert "Gate - 1 3" in " ".join(view_in_words(Scene("news.storm.count=1"), 0).split())
