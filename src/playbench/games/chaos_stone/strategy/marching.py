"""Where a group should go: on an errand, to the Nexus, into a fight that it can win, or out of harm's way."""

from playbench.kit import NOBODY, NOTHING, Record, filled, up_to

from ..rules import battle, income
from ..rules.effects import Trait
from ..rules.hexes import HEXES, NEXUS, distance, each, has, is_in_sight, within
from ..rules.state import Table
from .errands import Errands
from .power_map import PowerMap, is_worker
from .weights import Weights


def nearness_to_victory(game: Table, seat: int, place: int) -> float:
    """Of the best-placed rival on a hex, from 0 to 1."""
    points = max(rival.points * (other != seat and has(rival.held, place)) for other, rival in enumerate(game.players))
    return points / game.settings.victory.points


def urgency(game: Table) -> float:
    """While the end is far off, mines matter more than points."""
    return 0.35 + 12.0 / (2 + game.settings.victory.points - max(player.points for player in game.players))


class Orders(Record):
    """About the selected group."""

    units: int
    power: float
    runner: int = NOTHING
    """The kind of which one unit has an errand worth running."""
    obstacles: int
    support: float
    """The power elsewhere that could still join an assault on the Nexus."""
    errands: Errands
    prey: list[int] = up_to(HEXES)
    """The hexes that the group could take alone."""
    prizes: list[float] = filled(HEXES, 0.0)

    def consider(self, game: Table, seat: int, powers: PowerMap, weights: Weights) -> None:
        here, cheapest, lowest = game.turn.selected, NOTHING, 0
        self.units, self.power, self.support, self.runner = 0, 0.0, 0.0, NOTHING
        for party in game.turn.parties:
            self.units += party.chosen
            self.power += party.chosen * powers.power[party.kind]
            price = game.cost(party.kind) - 100 * is_worker(game, party.kind)
            if party.chosen and (cheapest == NOTHING or price < lowest):
                cheapest, lowest = party.kind, price
        if here != NEXUS or powers.own[NEXUS] > 2.0 * powers.threat_to(NEXUS) + 10.0:
            self.errands.list_for(game, seat, cheapest, powers, weights)
            if self.errands.pull_from(here) > 0.9 + 0.35 * game.cost(cheapest):
                self.runner = cheapest
        if self.runner == NOTHING:
            self.obstacles = battle.obstacles(game)
            self.prey.clear()
            for place in each(powers.enemies & ~(1 << NEXUS)):
                if self.power > weights.boldness * powers.foe[place]:
                    self.prizes[place] = self.assaulting(game, seat, place, self.power, self.power, powers, weights)
                    self.prey.append(place)
            for place in each(within(NEXUS, 2) & game.players[seat].manned & ~(1 << here | 1 << NEXUS)):
                self.support += powers.ready[place] * (1.0 if distance(place, NEXUS) == 1 else 0.5)

    def running_to(self, place: int, powers: PowerMap) -> float:
        return self.errands.pull_from(place) - 100.0 * has(powers.enemies, place) - 0.05 * distance(place, NEXUS)

    def marching_to(self, game: Table, seat: int, place: int, powers: PowerMap, weights: Weights) -> float:
        """For each stone of the group's power. Those who cannot get there count as staying."""
        here, going, guns, reach = game.turn.selected, 0.0, 0.0, 0
        for party in game.turn.parties:
            if party.chosen and (place == here or has(party.reach, place)):
                going += party.chosen * powers.power[party.kind]
                if self.can_shoot_from(game, seat, party.kind, place, powers):
                    guns += party.chosen * powers.power[party.kind]
                    reach = max(reach, battle.range_of(game, party.kind))
        together = powers.own[place] + going * (place != here)
        worth = going * self.standing_on(game, seat, place, together, going, powers, weights)
        worth += (
            guns * weights.gunnery * (1.5 if distance(place, NEXUS) <= reach and has(powers.enemies, NEXUS) else 1.0)
        )
        left = self.power - going
        if left > 0.01:
            worth += left * (self.standing_on(game, seat, here, powers.own[here] - going, left, powers, weights) + 0.1)
        return worth / max(0.1, self.power)

    def can_shoot_from(self, game: Table, seat: int, kind: int, place: int, powers: PowerMap) -> bool:
        reach = battle.range_of(game, kind)
        if reach == 0 or has(powers.enemies, place):
            return False
        targets = within(place, reach) & powers.enemies & ~game.players[seat].manned
        return any(is_in_sight(place, target, self.obstacles) for target in each(targets))

    def standing_on(
        self, game: Table, seat: int, place: int, together: float, going: float, powers: PowerMap, weights: Weights
    ) -> float:
        worth = -(weights.march + 4.0 * powers.is_rout) * distance(place, NEXUS)
        if has(powers.enemies, place):
            return worth + self.assaulting(game, seat, place, together, going, powers, weights)
        threat, lure = powers.feared(place, weights.fear), 0.0
        if place == NEXUS:
            is_garrisoned = together - going > 5.0 + 5.0 * threat
            worth += 0.0 if is_garrisoned else weights.nexus * urgency(game)
        for target in self.prey:
            lure = max(lure, self.prizes[target] * 2.0 / max(2, distance(place, target)))
        worth += weights.raiding * lure + weights.cohesion * max(0.0, together - going) / max(0.1, together)
        if threat > max(0.1, together):
            worth -= 0.7 * (1.0 - together / threat)
        owner = game.hexes[place].cloud_owner
        return worth + 0.08 * game.building_has(place, seat, Trait.DEFENSIVE) - 0.25 * (owner not in (NOBODY, seat))

    def assaulting(
        self, game: Table, seat: int, place: int, together: float, going: float, powers: PowerMap, weights: Weights
    ) -> float:
        leading, foe, force, needed = (
            nearness_to_victory(game, seat, place),
            powers.foe[place],
            together,
            weights.boldness,
        )
        if place == NEXUS:
            # With a full purse there is no army left to buy, so waiting gains nothing.
            is_replete = game.players[seat].stones > 0.6 * game.most_stones()
            force += self.support
            needed = weights.courage * (1.0 - weights.zeal * max(leading * leading, 0.7 * is_replete))
        edge = min(0.6, force / (needed * foe + 0.1) - 1.0)
        if edge < 0.0:
            return 1.5 * edge - 0.3
        building = game.hexes[place].building
        is_rivals = building != NOTHING and game.figures[building].owner != seat
        spoils = (
            foe + 2.0 * income.mine_on(game, place) + 4.0 * is_rivals + 3.0 * (building != NOTHING and not is_rivals)
        )
        prize = weights.aggression * (1.0 + weights.envy * leading) * (0.4 + edge) * min(1.0, spoils / max(0.1, going))
        return prize + weights.nexus * urgency(game) * (place == NEXUS)
