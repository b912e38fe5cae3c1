"""What holds in seeded random positions and games."""

from collections import Counter
from random import Random

import pytest

from playbench.games.star_trader.rules import events
from playbench.games.star_trader.rules.moves import Order
from playbench.games.star_trader.rules.tables import Side
from tests.games.star_trader import naive_clearing
from tests.games.star_trader.scene import ALL_NEWS, Scene


def crowded_orders(random):
    """Several ships each at two planets, with boxes full of orders at a few prices, so that ties are common."""
    game = Scene("rounds=1", players=random.randint(2, 4))
    settings, prices = game.settings, random.sample(range(2, 13), 3)
    for seat in range(game.version.players):
        ships = []
        for card in random.sample(settings.ships, random.randint(1, 4)):
            cargo = Counter(random.choices(["ore", "ore", "fuel", "silk"], k=random.randint(0, card.hold)))
            load = " ".join(f"{units} {good}" for good, units in cargo.items())
            ships.append(f"{card.name} at {random.choice(['Ash', 'Bay'])} with {load}")
        game.fleet(seat, *ships)
    for market in game.state.markets:
        market.amount = random.choice([0, 1, 2, 3, 7])
    game.funds(*random.choices([0, 9, 20, 20, 60], k=game.version.players)).stay()
    for seat in game.waiting():
        while orders := [move for move in game.legal_moves(seat) if isinstance(move, Order) and move.price in prices]:
            game.apply(seat, random.choice(orders))
    return game


def traders_in(game):
    traders = []
    for player in game.state.players:
        traders.append(trader := naive_clearing.Trader(player.credits, Counter(), Counter(), Counter()))
        for ship in player.ships:
            card = game.settings.ships[ship.kind]
            trader.room[ship.space] += card.hold - sum(ship.cargo)
            trader.cargo.update({(ship.space, good): units for good, units in enumerate(ship.cargo)})
            trader.specials[ship.space, card.special.name] += card.strength or 1
    return traders


def markets_in(game, field):
    cards = zip(game.settings.markets, game.state.markets, strict=True)
    return {(card.side == Side.SELL, card.planet, card.good): getattr(market, field) for card, market in cards}


def test_clearing_agrees_with_a_naive_implementation():
    seen = Counter()
    for seed in range(200):
        game = crowded_orders(Random(seed))
        traders, amounts = traders_in(game), markets_in(game, "amount")
        wishes = [
            naive_clearing.Wish(traders[seat], slot.side == Side.SELL, slot.planet, slot.good, slot.price)
            for seat in sorted(game.waiting(), key=lambda seat: traders[seat].credits)
            for slot in game.state.players[seat].box
            if slot.price
        ]
        naive_clearing.clear(wishes, markets_in(game, "price"), amounts)
        game.trade()
        assert (traders_in(game), markets_in(game, "amount")) == (traders, amounts), seed
        served = [event.units for event in game.events() if isinstance(event, events.Served)]
        assert served == [wish.served for wish in wishes if wish.served], seed
        seen.update(game.limits())
        seen.update(kind for kind in ("crossed", "smuggled") for wish in wishes if getattr(wish, kind))
    assert min(seen[case] for case in (*events.Limit, "crossed", "smuggled")) >= 5, "the positions are too tame"


def audit(game):
    """Credits for each seat, and units for each seat and good, from the log alone."""
    credits, cargo = [game.settings.start.credits] * game.version.players, Counter()
    for event in game.events():
        deals = []
        match event:
            case events.Crossed(seller, buyer, _, good, price, units):
                deals = [(seller, good, price, -units), (buyer, good, price, units)]
            case events.Served(seat, side, _, good, price, units=units):
                deals = [(seat, good, price, -units if side == Side.SELL else units)]
            case events.Mined(seat, _, good, units) | events.MaidenCargo(seat, _, good, units):
                deals = [(seat, good, 0, units)]
            case events.EarnedFares() | events.EarnedPremium():
                credits[event.seat] += event.credits
            case events.ShipBought():
                credits[event.seat] -= event.price
        for seat, good, price, units in deals:
            credits[seat] -= price * units
            cargo[seat, good] += units
    return credits, cargo


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("seed", range(3))
def test_no_credit_or_unit_comes_or_goes_without_an_event_and_every_limit_holds(players, seed):
    game, random = Scene(*ALL_NEWS, "start.credits=150", "prices.step=4", players=players, seed=seed), Random(seed)
    while waiting := game.waiting():
        seat = random.choice(waiting)
        game.apply(seat, random.choice(game.legal_moves(seat)[:40]))
        ships = [ship for player in game.state.players for ship in player.ships]
        assert all(min(ship.cargo) >= 0 and sum(ship.cargo) <= game.settings.ships[ship.kind].hold for ship in ships)
        assert all(3 <= market.price <= 11 and market.amount >= 0 for market in game.state.markets)
        assert min(game.credits()) >= 0
    held = Counter()
    for seat, player in enumerate(game.state.players):
        for ship in player.ships:
            held.update({(seat, good): units for good, units in enumerate(ship.cargo)})
    assert game.state.over
    assert audit(game) == (game.credits(), held)
