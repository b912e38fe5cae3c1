"""What the table tells a player is true, and it can be drawn from any tables."""

from random import Random
from xml.etree import ElementTree

import pytest

from playbench.bots.host.suggestion import bot_move
from playbench.games.star_trader.art.components import Components
from playbench.games.star_trader.art.order_advice import OrderAdvice
from playbench.games.star_trader.art.round_results import round_results
from playbench.games.star_trader.rules import events
from playbench.kit import NOBODY
from playbench.services.runs.variants import Base
from playbench.web.tables.frames import FrameMaker
from playbench.web.tables.live_game import LiveGame
from tests.support import version_of


def reveals(games):
    """For each clearing: the views with every box filled, the credits after it, and its result."""
    for seed in range(games):
        play, random = LiveGame(version_of("star-trader", players=4), seed, None, []), Random(seed)
        while play.waiting:
            seat = play.waiting[0]
            move = bot_move(play.match, seat, "random" if random.random() < 0.3 else "heuristic")
            is_last = play.waiting == [seat] and play.match.text(move) == "close the box"
            views = [play.view(viewer) for viewer in range(4)] if is_last else []
            play.make(seat, move)
            if is_last:
                credits = [player.credits for player in play.view(NOBODY).players]
                yield views, credits, round_results(play.heard[NOBODY], 4, 1)[0]


@pytest.fixture(scope="module")
def clearings():
    return list(reveals(3))


def test_the_reveal_accounts_for_every_credit(clearings):
    for views, credits, result in clearings:
        expected = [player.credits for player in views[0].players]
        for trade in (trade for trades in result.markets.values() for trade in trades):
            if isinstance(trade, events.Crossed):
                expected[trade.seller] += result.takings(trade)
                expected[trade.buyer] -= result.takings(trade)
            elif isinstance(trade, events.Served):
                expected[trade.seat] += result.takings(trade)
        assert expected == credits


def test_an_order_that_must_fail_does_and_one_that_a_planet_serves_had_no_such_warning(clearings):
    warned = 0
    for views, _, result in clearings:
        for order in (trade for trades in result.markets.values() for trade in trades):
            if not isinstance(order, events.Crossed):
                advice = OrderAdvice(views[order.seat], order.seat, order.side, order.planet, order.good)
                words = advice.verdict(order.price).words
                if words.startswith(("It must fail", "Only a rival")):
                    warned += 1
                    assert isinstance(order, events.Unserved)
                    assert not (order.has_crossed and words.startswith("It must fail"))
    assert warned > 10


def test_renamed_rows_take_the_looks_that_are_left_over():
    changes = ("ships.Shuttle.name=Ark", "ships.Liner.name=Yacht")
    usual, renamed = (Components(version_of("star-trader", *some).settings).ships for some in ((), changes))
    assert renamed[1:-1] == usual[1:-1]
    assert len(set(renamed)) == len(renamed)


def test_the_smallest_tables_can_be_drawn(tmp_path):
    rules = tmp_path / "tiny.toml"
    rules.write_text("""
        rounds = 2
        start = {credits = 30}
        goods = [{name = "<salt>"}]
        planets = [{name = "<Home>", x = 5, y = 5}]
        stops = [{name = "Dock", x = 5, y = 5}]
        lanes = [{name = "way", start = "Dock", end = "<Home>"}]
        supplies = [{name = "salt", planet = "<Home>", good = "<salt>", price = 4, stock = 9, restock = 1}]
        demands = []
        ships = [{name = "Skiff", cost = 1, hold = 20, speed = 1}]
        news = []
    """)
    version = Base("star-trader", rules=rules, players=2).version()
    play, frame_maker = LiveGame(version, 0, None, []), FrameMaker(version, has_memory_aid=False)
    markup = frame_maker.art.cover().markup
    for seat, move in ((0, "fly Skiff to <Home>"), (1, "end move"), (0, "buy <salt> at <Home> for 4")):
        play.make(seat, move)
    for seat in (0, 1):
        play.make(seat, "close the box")
        markup += "".join(panel["svg"] for panel in frame_maker.picture(play, 0, ["Ann", "Bo"])["panels"])
    words = set(ElementTree.fromstring(f"<svg>{markup}</svg>").itertext())
    assert {"<Home> · <salt>", "bought 7 at 4", "out of credits"} <= words
