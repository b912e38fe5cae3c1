"""The Shipyard step: one ship a round, by sealed bid."""

from collections.abc import Iterator

from playbench.kit import NOTHING, Move, Payers, Ties

from .events import BidShown, MaidenCargo, Passed, ShipBought, ShipDelivered, ShipOffered, ShipUnsold
from .moves import Bid, Pass
from .state import Ship, Table
from .tables import HIGHEST_BID


def turn_up_lot(game: Table) -> None:
    if game.ship_deck and game.round < game.settings.rounds:
        game.lot = game.ship_deck.pop()
        game.old_lots.append(game.lot)
        game.announce(ShipOffered(game.lot))


def open_auction(game: Table) -> None:
    """Credits are public, so those who cannot meet the reserve are not asked."""
    reserve = game.settings.ships[game.lot].cost
    game.bids.open(reserve=reserve, ties=Ties.ALL_WIN, payers=Payers.WINNERS)
    for seat, player in enumerate(game.players):
        if player.credits >= reserve and not player.owns(game.lot):
            game.bids.invite(seat)


def choices(game: Table, seat: int) -> Iterator[Move]:
    yield Pass()
    for amount in range(game.bids.reserve, min(HIGHEST_BID, game.players[seat].credits) + 1):
        yield Bid(amount)


def settle(game: Table) -> None:
    bids = game.bids
    for seat in game.queue:
        if bids.bid_of(seat) > 0:
            game.announce(BidShown(seat, bids.bid_of(seat)))
        elif bids.bidders[seat].invited:
            game.announce(Passed(seat))
    for seat in game.queue:
        if bids.has_won(seat):
            game.players[seat].credits -= bids.owed_by(seat)
            game.announce(ShipBought(seat, game.lot, bids.owed_by(seat)))
            launch(game, seat, game.lot, game.settings.shipyard.maiden_cargo)
    if bids.winner_count() == 0:
        game.announce(ShipUnsold(game.lot))
    bids.close()
    game.lot = NOTHING


def deliver_promised(game: Table) -> None:
    """Halfway is when the average ship is bought. From the start, any ship would all but win the game."""
    for seat, player in enumerate(game.players):
        if player.promised != NOTHING and game.round > game.settings.rounds // 2:
            if not player.owns(player.promised):
                player.debt = game.settings.ships[player.promised].cost
                game.announce(ShipDelivered(seat, player.promised, player.debt))
                launch(game, seat, player.promised, game.settings.shipyard.maiden_cargo)
            player.promised = NOTHING


def launch(game: Table, seat: int, kind: int, cargo: int) -> None:
    ships, good = game.players[seat].ships, game.settings.ship_cargo[kind]
    ships.append(Ship(kind=kind, space=game.settings.gateway))
    units = min(cargo, game.settings.ships[kind].hold)
    if good != NOTHING and units > 0:
        ships[-1].cargo[good] = units
        game.announce(MaidenCargo(seat, kind, good, units))
