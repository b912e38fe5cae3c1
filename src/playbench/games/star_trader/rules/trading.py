"""The Clear step: the boxes are opened, and each order trades all that it can."""

from typing import Final

from playbench.kit import NOTHING, Record, filled, up_to

from . import holds
from .events import Crossed, EarnedPremium, Limit, Served, Unserved
from .state import Table
from .tables import HIGHEST_PRICE, LOWEST_PRICE, MOST_ORDERS, Side, Special

MOST_TICKETS: Final = 4 * MOST_ORDERS


class Ticket(Record):
    """An order that has been revealed, and what has become of it."""

    seat: int
    side: Side
    planet: int
    good: int
    price: int
    market: int
    """The planet's own line for this order, or NOTHING."""
    crossed: int
    """Units traded with other players."""
    wanted: int
    """Units that it could have traded with the planet when its price was called."""
    served: int
    smuggled: int
    """The part of `served` that went beyond the demand."""
    limit: Limit
    """Noted as the order stops, since its owner's later orders go on to use up room and credits."""

    def meets(self, other: "Ticket") -> bool:
        return self.seat != other.seat and self.planet == other.planet and self.good == other.good

    def crosses(self, bid: "Ticket") -> bool:
        return self.side == Side.SELL and bid.side == Side.BUY and self.meets(bid) and bid.price >= self.price


class Clearing(Record):
    tickets: list[Ticket] = up_to(MOST_TICKETS)
    """Poorest player first, and each player's in the order of their box."""


def clear(game: Table) -> None:
    clearing = Clearing()
    reveal(game, clearing.tickets)
    for ticket in clearing.tickets:
        ticket.limit = refusal(game, ticket)
    for price in range(LOWEST_PRICE, HIGHEST_PRICE + 1):
        cross(game, clearing.tickets, price)
    for price in range(LOWEST_PRICE, HIGHEST_PRICE + 1):
        call(game, clearing.tickets, Side.SELL, price)
    for below_highest in range(HIGHEST_PRICE - LOWEST_PRICE + 1):
        call(game, clearing.tickets, Side.BUY, HIGHEST_PRICE - below_highest)
    if game.log.is_on:
        for ticket in clearing.tickets:
            report(game, clearing.tickets, ticket)


def reveal(game: Table, tickets: list[Ticket]) -> None:
    for seat in game.queue:
        game.players[seat].is_ready = False
        for slot in game.players[seat].box:
            if slot.is_set:
                market = game.market_for(slot.side, slot.planet, slot.good)
                tickets.append(
                    Ticket(
                        seat=seat, side=slot.side, planet=slot.planet, good=slot.good, price=slot.price, market=market
                    )
                )
                slot.empty()


def could_take(game: Table, ticket: Ticket, price: int) -> int:
    """The units that its owner's cargo, or holds and credits, allow at this price."""
    player = game.players[ticket.seat]
    if ticket.side == Side.SELL:
        return player.cargo_at(ticket.planet, ticket.good)
    return min(game.room_at(player, ticket.planet), player.credits // price)


def refusal(game: Table, ticket: Ticket) -> Limit:
    """Why the planet would turn the order away."""
    if ticket.market == NOTHING:
        return Limit.NO_RIVAL_TOOK_IT_UP
    return Limit.THE_PLANET_PAYS_LESS if ticket.side == Side.SELL else Limit.THE_PLANET_ASKS_MORE


def own_limit(game: Table, ticket: Ticket) -> Limit:
    """Why its owner can take no more."""
    if ticket.side == Side.SELL:
        return Limit.ALL_SOLD
    is_full = game.room_at(game.players[ticket.seat], ticket.planet) == 0
    return Limit.THE_HOLDS_ARE_FULL if is_full else Limit.NOT_ENOUGH_CREDITS


def shortage(game: Table, ticket: Ticket) -> Limit:
    """Why the planet can take no more."""
    is_sale = ticket.side == Side.SELL
    if game.markets[ticket.market].traded > ticket.served - ticket.smuggled:
        return Limit.RIVALS_FILLED_THE_DEMAND if is_sale else Limit.RIVALS_TOOK_THE_STOCK
    return Limit.THE_DEMAND_IS_FILLED if is_sale else Limit.THE_STOCK_RAN_OUT


def trade_unit(game: Table, ticket: Ticket, price: int) -> None:
    player = game.players[ticket.seat]
    if ticket.side == Side.SELL:
        holds.unload(player, ticket.planet, ticket.good)
        player.credits += price
    else:
        holds.load(game, player, ticket.planet, ticket.good)
        player.credits -= price


def cross(game: Table, tickets: list[Ticket], ask: int) -> None:
    """Those who ask this price take turns to sell a unit to the highest bidder who can take one."""
    if not any(ticket.side == Side.SELL and ticket.price == ask for ticket in tickets):
        return
    units: list[int] = filled(MOST_TICKETS * MOST_TICKETS, 0)
    is_busy = True
    while is_busy:
        is_busy = False
        for position, seller in enumerate(tickets):
            buyer = best_buyer(game, tickets, seller) if seller.side == Side.SELL and seller.price == ask else NOTHING
            if buyer != NOTHING and could_take(game, seller, ask) > 0:
                for ticket in (position, buyer):
                    trade_unit(game, tickets[ticket], ask)
                    tickets[ticket].crossed += 1
                units[position * MOST_TICKETS + buyer] += 1
                is_busy = True
    for position, seller in enumerate(tickets):
        for buyer, bid in enumerate(tickets):
            if seller.price == ask and seller.crosses(bid):
                close_deal(game, seller, bid, units[position * MOST_TICKETS + buyer])


def close_deal(game: Table, seller: Ticket, buyer: Ticket, units: int) -> None:
    has_more = could_take(game, seller, seller.price) > 0
    if units:
        game.announce(Crossed(seller.seat, buyer.seat, seller.planet, seller.good, seller.price, units))
    if not has_more:
        seller.limit = Limit.ALL_SOLD
    if (units > 0 or has_more) and could_take(game, buyer, seller.price) == 0:
        buyer.limit = own_limit(game, buyer)


def best_buyer(game: Table, tickets: list[Ticket], seller: Ticket) -> int:
    """Among equal bids, the one that has had fewest units and then the poorest, so that they take turns."""
    best, best_bid = NOTHING, 0
    for position, buyer in enumerate(tickets):
        is_better = buyer.price > best_bid or (buyer.price == best_bid and buyer.crossed < tickets[best].crossed)
        if seller.crosses(buyer) and is_better and could_take(game, buyer, seller.price) > 0:
            best, best_bid = position, buyer.price
    return best


def suits_planet(game: Table, ticket: Ticket) -> bool:
    if ticket.market == NOTHING:
        return False
    limit = game.markets[ticket.market].price
    return ticket.price <= limit if ticket.side == Side.SELL else ticket.price >= limit


def call(game: Table, tickets: list[Ticket], side: Side, price: int) -> None:
    """Serve the orders at one price: those with priority, and then the rest, a unit each in turn."""
    first: list[int] = up_to(MOST_TICKETS)
    rest: list[int] = up_to(MOST_TICKETS)
    for position, ticket in enumerate(tickets):
        if ticket.side == side and ticket.price == price and suits_planet(game, ticket):
            ticket.wanted = could_take(game, ticket, price)
            (first if game.has_priority(game.players[ticket.seat], ticket.planet) else rest).append(position)
    for group in (first, rest):
        while group:
            at = 0
            while at < len(group):
                if serve_unit(game, tickets[group[at]]):
                    at += 1
                else:
                    group.pop(at)


def serve_unit(game: Table, ticket: Ticket) -> bool:
    market, player = game.markets[ticket.market], game.players[ticket.seat]
    is_sale = ticket.side == Side.SELL
    if could_take(game, ticket, ticket.price) == 0:
        ticket.limit = own_limit(game, ticket)
        return False
    if market.amount > 0:
        market.amount -= 1
        market.traded += 1
    elif is_sale and ticket.smuggled < game.strength_at(player, ticket.planet, Special.SMUGGLING):
        ticket.smuggled += 1
    else:
        ticket.limit = shortage(game, ticket)
        return False
    trade_unit(game, ticket, ticket.price)
    ticket.served += 1
    if is_sale:
        player.credits += game.strength_at(player, ticket.planet, Special.PREMIUM)
    return True


def report(game: Table, tickets: list[Ticket], ticket: Ticket) -> None:
    seat, side, planet, good, price = ticket.seat, ticket.side, ticket.planet, ticket.good, ticket.price
    limit, is_contested = ticket.limit, has_rival(game, tickets, ticket)
    if ticket.served == 0:
        game.announce(Unserved(seat, side, planet, good, price, limit, is_contested, ticket.crossed > 0))
        return
    game.announce(Served(seat, side, planet, good, price, limit, is_contested, ticket.served))
    premium = ticket.served * game.strength_at(game.players[seat], planet, Special.PREMIUM)
    if side == Side.SELL and premium:
        game.announce(EarnedPremium(seat, planet, good, premium))


def has_rival(game: Table, tickets: list[Ticket], ticket: Ticket) -> bool:
    """Whether another player's order on the same side could have traded too, with too little there for both."""
    if ticket.wanted == 0:
        return False
    offered = game.markets[ticket.market].amount + game.markets[ticket.market].traded
    return any(
        other.meets(ticket) and other.wanted > 0 and ticket.wanted + other.wanted > offered
        for other in tickets
        if other.side == ticket.side
    )
