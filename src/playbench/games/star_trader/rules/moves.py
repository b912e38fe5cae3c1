"""Every kind of move."""

from typing import Annotated

from playbench.kit import Move, Named, UpTo

from .tables import FACES, HIGHEST_BID, HIGHEST_PRICE, MOST_NEWS, MOST_SHIPS, MOST_SPACES, Side

GoodName = Annotated[int, Named("goods", FACES)]
PlanetName = Annotated[int, Named("planets", FACES)]
SpaceName = Annotated[int, Named("spaces", MOST_SPACES)]
ShipName = Annotated[int, Named("ships", MOST_SHIPS)]
NewsName = Annotated[int, Named("news", MOST_NEWS)]


class Fly(Move, text="fly {ship} to {space}"):
    ship: ShipName
    space: SpaceName


class Shift(Move, text="shift {good} from {ship} to {other}", routine=True):
    good: GoodName
    ship: ShipName
    other: ShipName


class Swap(Move, text="swap {good} on {ship} for {other_good} on {other}", routine=True):
    good: GoodName
    ship: ShipName
    other_good: GoodName
    other: ShipName


class EndMove(Move, text="end move", routine=True):
    pass


class Order(Move, text="{side} {good} at {planet} for {price}"):
    side: Side
    planet: PlanetName
    good: GoodName
    price: Annotated[int, UpTo(HIGHEST_PRICE)]


class Withdraw(Move, text="withdraw the order for {good} at {planet}", routine=True):
    planet: PlanetName
    good: GoodName


class CloseBox(Move, text="close the box", routine=True):
    pass


class Bid(Move, text="bid {amount}"):
    amount: Annotated[int, UpTo(HIGHEST_BID)]


class Pass(Move, text="pass", routine=True):
    pass


ALL_MOVES = (Fly, Shift, Swap, EndMove, Order, Withdraw, CloseBox, Bid, Pass)
