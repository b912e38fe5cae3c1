"""Who has how much power where, as one seat sees the board."""

from math import sqrt
from typing import Final

from playbench.kit import NOTHING, Record, filled, up_to

from ..rules import income
from ..rules.effects import Trait
from ..rules.hexes import HEXES, distance, each
from ..rules.state import Dial, Table
from ..rules.tables import MOST_KINDS

STONES_A_UNIT_OF_POWER: Final = 3.5
"""So that a plain unit that hits on 5+ comes to 2, which is about its cost."""


def power_of(game: Table, kind: int) -> float:
    """By Lanchester's square law, a stack is as strong as the root of the hits it deals times the hits it can take."""
    attack = game.settings.kinds[kind].attack
    if attack == 0:
        return 0.0
    bonus = game.trait(kind, Trait.AIM) + 0.6 * game.trait(kind, Trait.ASSAULT) + 0.6 * game.trait(kind, Trait.BURNS)
    chance = max(0.4, min(5.0, 7 - attack + bonus + 0.3 * game.trait(kind, Trait.PIERCE))) / 6.0
    dice = (1 + game.trait(kind, Trait.VOLLEYS)) * (1 + game.trait(kind, Trait.AREA) + game.trait(kind, Trait.CLOUDS))
    hits = chance * dice * (0.79 + 0.07 * game.trait(kind, Trait.INITIATIVE))
    armour = game.trait(kind, Trait.ARMOUR) + game.trait(kind, Trait.DEFENSIVE)
    toughness = game.trait(kind, Trait.DEFENCE) * (1.0 + 0.6 * armour + 0.2 * game.trait(kind, Trait.STEALTH))
    return STONES_A_UNIT_OF_POWER * sqrt(max(0.01, hits * toughness))


def is_worker(game: Table, kind: int) -> bool:
    return game.trait(kind, Trait.MINES) + game.trait(kind, Trait.HARVESTS) > 0


def stones_worked(game: Table, kind: int, place: int) -> int:
    """What a worker of this kind would earn on a hex."""
    return income.harvest_on(game, place) if game.trait(kind, Trait.HARVESTS) > 0 else income.mine_on(game, place)


class PowerMap(Record):
    """The lists other than `power` and `camps` are indexed by hex."""

    power: list[float] = filled(MOST_KINDS, 0.0)
    own: list[float] = filled(HEXES, 0.0)
    ready: list[float] = filled(HEXES, 0.0)
    """The part of `own` that has yet to move."""
    foe: list[float] = filled(HEXES, 0.0)
    camps: list[int] = up_to(HEXES)
    """The hexes with enemy units."""
    enemies: int
    is_duel: bool
    """With one rival left, no third player gains from a fight, so boldness pays."""
    is_rout: bool
    """It is far ahead, but its siege has dragged on, so it should go and score."""

    def take(self, game: Table, seat: int) -> None:
        for kind in range(len(game.settings.kinds)):
            if game.fielded[kind] > 0:
                self.power[kind] = power_of(game, kind)
        for place in range(HEXES):
            self.own[place] = self.ready[place] = self.foe[place] = 0.0
        lead = 0.0
        for figure in game.figures:
            if figure.kind != NOTHING:
                power = self.power[figure.kind] * (1.0 + 0.2 * figure.rank) / (1.0 + 0.3 * figure.wounds)
                lead += power if figure.owner == seat else -5.0 * power
                if figure.owner != seat:
                    self.foe[figure.place] += power
                else:
                    self.own[figure.place] += power
                    if figure.dial == Dial.DEPLOYED and not game.is_building(figure.kind):
                        self.ready[figure.place] += power
        self.enemies, manned = game.enemy_hexes(seat), 0
        for other, player in enumerate(game.players):
            if other != seat:
                manned |= player.manned
        self.is_duel = sum(not player.is_out for player in game.players) == 2
        self.is_rout = lead > 40.0 and game.round > 0.4 * game.settings.last_round
        self.camps.clear()
        for place in each(manned):
            self.camps.append(place)

    def feared(self, place: int, fear: float) -> float:
        return 0.0 if self.is_duel else fear * self.threat_to(place)

    def threat_to(self, place: int) -> float:
        threat = 0.0
        for camp in self.camps:
            apart = distance(camp, place)
            if apart <= 3:
                threat += self.foe[camp] * (1.0 if apart <= 2 else 0.3)
        return threat
