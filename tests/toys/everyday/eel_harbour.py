"""Eel Harbour: send your crew out each day and build up a muddy little port.

Each spot takes one worker a day, except the mudflats, which take any number.
At dusk every worker eats an eel, and each one left hungry costs a point.
"""

from collections import Counter
from dataclasses import dataclass, field
from enum import Enum

from playbench.kit import Design, Game, Hidden, Move, Public, Settings, setting


class Good(Enum):
    REED = "reed"
    CLAY = "clay"
    EEL = "eel"
    COIN = "coin"


@dataclass(frozen=True)
class Building:
    cost: dict
    points: int
    boosts: Good | None = None  # one extra whenever you gather this
    income: Good | None = None  # one free every dusk


SPOTS = {
    "reed bed": {Good.REED: 3},
    "clay pit": {Good.CLAY: 2},
    "weir": {Good.EEL: 4},
    "ferry": {Good.COIN: 2},
    "creek": {Good.REED: 1, Good.CLAY: 1, Good.EEL: 1},
    "mudflats": {Good.EEL: 1},
}

BUILDINGS = {
    "sickle shed": Building({Good.REED: 2, Good.CLAY: 1}, 2, boosts=Good.REED),
    "spade forge": Building({Good.CLAY: 2, Good.COIN: 1}, 2, boosts=Good.CLAY),
    "trap loft": Building({Good.REED: 3}, 2, boosts=Good.EEL),
    "stew pond": Building({Good.CLAY: 3}, 3, income=Good.EEL),
    "toll gate": Building({Good.REED: 2, Good.CLAY: 2}, 3, income=Good.COIN),
    "bunkhouse": Building({Good.REED: 4, Good.CLAY: 2}, 1),  # an extra worker
    "pie shop": Building({Good.CLAY: 2, Good.EEL: 3}, 2),  # spare eels score
    "guildhall": Building({Good.REED: 3, Good.COIN: 3}, 2),  # 1 per building
    "beacon": Building({Good.CLAY: 4, Good.COIN: 3}, 9),
}


@dataclass
class Player:
    goods: Public[Counter] = field(default_factory=Counter)
    built: Public[list[str]] = field(default_factory=list)
    crew: Public[int] = 2
    idle: Public[int] = 2
    hunger: Public[int] = 0

    def can_pay(self, cost):
        return all(self.goods[good] >= n for good, n in cost.items())


class Rules(Settings):
    days: int = setting(7, "Days in the game.", 4, 10)


class Gather(Move, text="send a worker to the {spot}"):
    spot: str


class Build(Move, text="build the {building}"):
    building: str


class EelHarbour(Game[Rules]):
    moves = (Gather, Build)
    players: Public[list[Player]]
    taken: Public[dict[str, int]]
    offer: Public[list[str]]
    plans: Hidden[list[str]]
    day: Public[int]

    def setup(self):
        self.players = [Player() for _ in range(self.seat_count)]
        for seat, player in enumerate(self.players):
            player.goods.update({Good.EEL: 3, Good.COIN: seat})
        plans = list(BUILDINGS) * 2
        self.shuffler.shuffle(plans)
        self.offer, self.plans = plans[:4], plans[4:]
        self.taken = {}
        self.day = 1

    def legal_moves(self, seat):
        player = self.players[seat]
        for spot in SPOTS:
            if spot not in self.taken:
                yield Gather(spot)
        for name in sorted(set(self.offer) - set(player.built)):
            if player.can_pay(BUILDINGS[name].cost):
                yield Build(name)

    def apply(self, seat, move):
        player = self.players[seat]
        player.idle -= 1
        match move:
            case Gather(spot=spot):
                if spot != "mudflats":
                    self.taken[spot] = seat
                for good, n in SPOTS[spot].items():
                    extra = sum(BUILDINGS[b].boosts is good for b in player.built)
                    player.goods[good] += n + extra
            case Build(building=name):
                player.goods.subtract(BUILDINGS[name].cost)
                player.built.append(name)
                self.offer.remove(name)
                if self.plans:
                    self.offer.append(self.plans.pop())
                if name == "bunkhouse":
                    player.crew += 1

        order = [(seat + i + 1) % self.seat_count for i in range(self.seat_count)]
        waiting = next((s for s in order if self.players[s].idle), None)
        if waiting is None:
            self.dusk()
        else:
            self.active = waiting

    def dusk(self):
        for seat, player in enumerate(self.players):
            player.goods.update(g for b in player.built if (g := BUILDINGS[b].income))
            eaten = min(player.crew, player.goods[Good.EEL])
            player.goods[Good.EEL] -= eaten
            if short := player.crew - eaten:
                player.hunger += short
                self.announce(f"Seat {seat} has {short} hungry on day {self.day}.")
            player.idle = player.crew
        self.taken.clear()
        if self.day == self.settings.days:
            self.over = True
        else:
            self.active = self.day % self.seat_count
            self.day += 1

    def score(self, seat):
        player = self.players[seat]
        total = sum(BUILDINGS[b].points for b in player.built)
        if "pie shop" in player.built:
            total += min(6, player.goods[Good.EEL])
        if "guildhall" in player.built:
            total += len(player.built)
        return total + player.goods[Good.COIN] // 2 - player.hunger


design = Design(name="eel_harbour", title="Eel Harbour", rules=EelHarbour, players=(2, 4))
