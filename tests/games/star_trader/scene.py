"""Arranges positions of Star Trader by name, in a small galaxy that does not change when the game's data is tuned.

Ash - Gate - Bay - Deep - Cove
"""

from functools import cache

from playbench.engine.loaded_game import load_game
from playbench.engine.play.match import Match
from playbench.engine.settings.layers import Layers
from playbench.engine.version import Version
from playbench.games.star_trader.rules.events import Served, Unserved
from playbench.games.star_trader.rules.state import Phase, Ship

GAME = load_game("star-trader")
TABLES = {
    "goods": ["name", "ore", "fuel", "silk"],
    "planets": ["name,x,y", "Ash,10,50", "Bay,50,50", "Cove,90,50"],
    "stops": ["name,x,y", "Gate,30,50", "Deep,70,50"],
    "lanes": ["name,start,end", "a,Ash,Gate", "b,Gate,Bay", "c,Bay,Deep", "d,Deep,Cove"],
    "supplies": [
        "name,planet,good,price,stock,restock",
        "Ash ore,Ash,ore,4,5,2",
        "Ash silk,Ash,silk,5,4,1",
        "Cove fuel,Cove,fuel,3,6,3",
    ],
    "demands": [
        "name,planet,good,price,demand,recovery",
        "Bay ore,Bay,ore,9,5,2",
        "Bay silk,Bay,silk,10,3,1",
        "Ash fuel,Ash,fuel,8,4,1",
    ],
    "ships": [
        "name,cost,hold,speed,special,strength,cargo",
        "Skiff,10,3,2,none,0,",
        "Barge,15,8,1,none,0,ore",
        "Dart,12,1,4,none,0,silk",
        "Broker,20,4,2,extra orders,1,",
        "Envoy,20,3,2,priority,0,",
        "Merchant,20,3,2,premium,2,",
        "Smuggler,20,3,2,smuggling,2,",
        "Miner,20,3,2,mining,2,ore",
        "Liner,20,2,2,fares,3,",
    ],
    # None is in the deck until a test gives it a count.
    "news": [
        "name,count,effect,place,subject,amount",
        "Boom,0,price,Bay,ore,1",
        "Sale,0,price,Ash,silk,-1",
        "Strike,0,stock,Ash,ore,3",
        "Slump,0,stock,Bay,ore,-2",
        "Storm,0,close lane,Gate,Ash,0",
        "Wormhole,0,open lane,Cove,Gate,0",
    ],
}
NUMBERS = {
    "rounds": 10,
    "start": {"credits": 30, "seat_credits": 0, "savings": 0},
    "orders": {"per_ship": 2, "most": 6},
    "prices": {"lowest": 3, "highest": 11, "step": 1},
    "shipyard": {"maiden_cargo": 2},
}
ALL_NEWS = tuple(f"news.{line.split(',')[0]}.count=1" for line in TABLES["news"][1:])


def rows(header, *lines):
    cells = (zip(header.split(","), line.split(","), strict=True) for line in lines)
    return [{column: cell for column, cell in row if cell} for row in cells]


@cache
def settings_with(*assignments, without=()):
    layers = Layers(GAME)
    layers.add(NUMBERS | {name: [] if name in without else rows(*lines) for name, lines in TABLES.items()}, "test")
    for assignment in assignments:
        layers.add_assignment(assignment)
    return layers.settings()


@cache
def version_with(*assignments, players=2):
    return Version(GAME, settings_with(*assignments), players)


def _position(name, table):
    return [row.name.lower() for row in table].index(name.lower())


class Scene(Match):
    """A game at its first Move step."""

    def __init__(self, *assignments, players=2, seed=1, gift=None):
        super().__init__(version_with(*assignments, players=players), seed, gift)
        self.settings = self.version.settings

    def fleet(self, seat, *ships):
        """Replace a seat's ships, as in `fleet(0, "Skiff at Bay with 2 ore 1 silk")`."""
        self.state.players[seat].ships.clear()
        for text in ships:
            kind, _, space, *cargo = text.split()
            ship = Ship(kind=_position(kind, self.settings.ships), space=_position(space, self.settings.spaces))
            for units, good in zip(cargo[1::2], cargo[2::2], strict=True):
                ship.cargo[_position(good, self.settings.goods)] = int(units)
            self.state.players[seat].ships.append(ship)
        return self

    def fleets(self, *ships):
        """One ship for each seat."""
        for seat, ship in enumerate(ships):
            self.fleet(seat, ship)
        return self

    def ships(self, seat):
        """In the form that `fleet` takes."""
        texts = []
        for ship in self.state.players[seat].ships:
            cargo = [f"{units} {self.settings.goods[good].name}" for good, units in enumerate(ship.cargo) if units]
            place = f"{self.settings.ships[ship.kind].name} at {self.settings.spaces[ship.space].name}"
            texts.append(" ".join([place, *["with"] * bool(cargo), *cargo]))
        return texts

    def funds(self, *credits):
        for player, amount in zip(self.state.players, credits, strict=True):
            player.credits = amount
        self.state.line_up()
        self.state.active = self.state.queue[0]
        return self

    def credits(self):
        return [player.credits for player in self.state.players]

    def lot(self, name):
        self.state.lot = _position(name, self.settings.ships)
        return self

    def market(self, name):
        return self.state.markets[_position(name, (*self.settings.supplies, *self.settings.demands))]

    def do(self, *moves):
        """Make each move for the first seat that may move."""
        for move in moves:
            self.play(self.waiting()[0], move)
        return self

    def options(self, start="", seat=None):
        """The legal moves that begin with `start`, without it."""
        texts = map(self.text, self.legal_moves(self.waiting()[0] if seat is None else seat))
        return {text.removeprefix(start).strip() for text in texts if text.startswith(start)}

    def stay(self):
        """End the Move step."""
        while self.state.phase == Phase.MOVE:
            self.do("end move")
        return self

    def trade(self, *boxes):
        """Go through Clear, with each seat's orders separated by commas."""
        self.stay()
        for seat in self.waiting():
            for order in filter(None, boxes[seat].split(", ") if seat < len(boxes) else ()):
                self.play(seat, order)
            self.play(seat, "close the box")
        return self

    def finish_round(self, *boxes):
        self.trade(*boxes)
        while self.waiting() and self.state.phase == Phase.SHIPYARD:
            self.do("pass")
        return self

    def skip_rounds(self, rounds):
        for _ in range(rounds):
            self.finish_round()
        return self

    def outcomes(self):
        """The event that ended each order, by seat and then in the order of the box."""
        return sorted((event for event in self.events() if isinstance(event, Served | Unserved)), key=lambda e: e.seat)

    def served(self):
        """The units that each order traded with the planet."""
        return [getattr(event, "units", 0) for event in self.outcomes()]

    def limits(self):
        return [event.limit for event in self.outcomes()]

    def contested(self):
        return [bool(event.is_contested) for event in self.outcomes()]

    def known_to(self, seat):
        """All that a seat has to go on, in a form that can be compared."""
        return repr(self.view(seat)), self.log(seat)
