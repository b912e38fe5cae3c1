"""All that the log can say."""

from enum import IntEnum

from playbench.kit import Event, Seat

from .moves import GoodName, NewsName, PlanetName, ShipName, SpaceName
from .tables import Side


class Limit(IntEnum):
    """Why an order traded no more than it did. The names are the words in the log."""

    ALL_SOLD = 0
    THE_HOLDS_ARE_FULL = 1
    NOT_ENOUGH_CREDITS = 2
    THE_DEMAND_IS_FILLED = 3
    THE_STOCK_RAN_OUT = 4
    RIVALS_FILLED_THE_DEMAND = 5
    RIVALS_TOOK_THE_STOCK = 6
    THE_PLANET_PAYS_LESS = 7
    THE_PLANET_ASKS_MORE = 8
    NO_RIVAL_TOOK_IT_UP = 9


class RoundBegan(Event, text="Round {round}."):
    round: int


class News(Event, text="News: {card}."):
    card: NewsName


class ShipOffered(Event, text="The shipyard will auction the {ship} this round."):
    ship: ShipName


class PriceMoved(Event, text="The price of {good} at {planet} {is_up:rises|falls} to {price}."):
    planet: PlanetName
    good: GoodName
    price: int
    is_up: bool


class Flew(Event, text="{seat} flies the {ship} from {start} to {end}."):
    seat: Seat
    ship: ShipName
    start: SpaceName
    end: SpaceName


class Shifted(Event, text="{seat} shifts 1 {good} from the {ship} to the {other}."):
    seat: Seat
    good: GoodName
    ship: ShipName
    other: ShipName


class Mined(Event, text="{seat}'s {ship} mines {units} {good}."):
    seat: Seat
    ship: ShipName
    good: GoodName
    units: int


class EarnedFares(Event, text="{seat}'s {ship} earns {credits:credit} in fares."):
    seat: Seat
    ship: ShipName
    credits: int


class BoxClosed(Event, text="{seat} has set their orders."):
    seat: Seat


class Crossed(Event, text="{seller} sells {buyer} {units} {good} at {planet} for {price} each."):
    seller: Seat
    buyer: Seat
    planet: PlanetName
    good: GoodName
    price: int
    units: int


class Served(Event, text="{seat} {side}s {units} {good} at {planet} for {price} each: {limit}."):
    """What an order traded with the planet. `is_contested` says that it met a rival's, with too little for both."""

    seat: Seat
    side: Side
    planet: PlanetName
    good: GoodName
    price: int
    limit: Limit
    is_contested: bool
    units: int


class Unserved(
    Event, text="{seat}'s order to {side} {good} at {planet} for {price} {has_crossed:ends|fails}: {limit}."
):
    """An order that traded nothing with the planet. It has failed, unless it `has_crossed` with a rival's."""

    seat: Seat
    side: Side
    planet: PlanetName
    good: GoodName
    price: int
    limit: Limit
    is_contested: bool
    has_crossed: bool


class EarnedPremium(Event, text="{seat} earns a premium of {credits:credit} on the {good} at {planet}."):
    seat: Seat
    planet: PlanetName
    good: GoodName
    credits: int


class BidSealed(Event, text="{seat} has sealed a bid, or a pass."):
    seat: Seat


class BidShown(Event, text="{seat} bid {amount}."):
    seat: Seat
    amount: int


class Passed(Event, text="{seat} passed."):
    seat: Seat


class ShipBought(Event, text="{seat} buys the {ship} for {price:credit}."):
    seat: Seat
    ship: ShipName
    price: int


class ShipDelivered(Event, text="To test its worth, {seat} gets the {ship} for {price:credit}, to pay at the end."):
    seat: Seat
    ship: ShipName
    price: int


class MaidenCargo(Event, text="{seat}'s {ship} is launched with {units} {good}."):
    seat: Seat
    ship: ShipName
    good: GoodName
    units: int


class ShipUnsold(Event, text="Nobody buys the {ship}."):
    ship: ShipName
