"""What to spend on: units, buildings, changes of shape and advances. Ending the step rates 0."""

from playbench.kit import Dice, Record, filled

from ..rules import deploying, figures, income, marching
from ..rules.effects import Trait
from ..rules.hexes import NEXUS, distance, each, has, within
from ..rules.state import Table
from ..rules.tables import MOST_KINDS, Currency
from .errands import Prospects
from .power_map import PowerMap, is_worker, power_of
from .weights import Weights


class Budget(Record):
    appetite: list[float] = filled(MOST_KINDS, 0.0)
    """For a unit, how much one is wanted. For a building, the whim alone."""
    saving: float
    muster: int
    mouths: int
    prospects: Prospects

    def draw_up(self, game: Table, seat: int, powers: PowerMap, weights: Weights, dice: Dice) -> None:
        roster, army, stones = game.roster(seat), income.army_cost(game, seat), game.players[seat].stones
        self.prospects.take(game, seat)
        self.mouths, self.saving = marching.tunnel_mouths(game, seat), 0.0
        self.choose_muster(game, seat, powers)
        scouts_wanted = 5 - sum(game.fielded[kind] for kind in roster.units)
        for kind in roster.units:
            cost, share = game.cost(kind), game.fielded[kind] * game.cost(kind) / (army + 12.0)
            reach = 1.0 + 0.13 * game.trait(kind, Trait.RANGE) + 0.06 * (game.trait(kind, Trait.MOVEMENT) - 2)
            reach += 0.1 * min(2, game.trait(kind, Trait.MENDS) + game.trait(kind, Trait.UNHINDERED))
            wanted = 2.0 + min(1.3, power_of(game, kind) * reach / cost) + weights.whim * dice.fraction()
            wanted += (-0.3 if scouts_wanted > 0 else 0.08) * cost - weights.variety * share
            if is_worker(game, kind):
                wanted += 3.0 * weights.greed if game.fielded[kind] < min(9, 3 + game.round) else -0.5
            self.appetite[kind] = max(0.1, wanted)
            if stones < cost <= min(game.most_stones(), stones + 6) and army > 15 and figures.is_available(game, kind):
                self.saving = max(self.saving, wanted - 1.5 * (cost - stones) / cost)
        for kind in roster.buildings:
            self.appetite[kind] = weights.whim * dice.fraction()

    def choose_muster(self, game: Table, seat: int, powers: PowerMap) -> None:
        best, mouth = -1e9, min((distance(place, NEXUS) for place in each(self.mouths)), default=9)
        for place in each(deploying.muster_points(game, seat)):
            apart = min(distance(place, NEXUS), mouth + 1 if has(self.mouths, place) else 9)
            is_overrun = powers.foe[place] > powers.own[place] + 1.5 * game.players[seat].stones
            merit = -apart - 9.0 * is_overrun + 2.5 * has(powers.enemies, place) - 0.01 * powers.threat_to(place)
            if merit > best:
                best, self.muster = merit, place

    def building(self, game: Table, seat: int, kind: int, place: int, powers: PowerMap, weights: Weights) -> float:
        exposure = min(2.0, (powers.feared(place, weights.fear) + powers.foe[place]) / (5.0 + powers.own[place]))
        if game.trait(kind, Trait.MINES) > 0:
            stones = 1.0 * self.prospects.idle_mine(game, place)
            return weights.greed * (6.0 + 3.0 * stones) - 3.5 * exposure if stones else -9.0
        if game.trait(kind, Trait.CHANNELS) > 0:
            stones = self.prospects.channelled_from(game, place, powers.enemies)
            return weights.greed * (4.0 + 3.0 * stones) - 3.5 * exposure if stones >= 1.0 else -9.0
        if game.round < 3 or (self.prospects.builds_mines and income.mine_on(game, place) > 0):
            return -9.0
        apart, wanted, opening, nearer = distance(place, NEXUS), 0.0, 0.0, 0.0
        if game.fielded[kind] == 0:
            wanted = 3.4
            opening = 3.4 * any(game.settings.kinds[unit].needs.building == kind for unit in game.roster(seat).units)
        if game.trait(kind, Trait.RESEARCH) > 0 and game.total_of(seat, Trait.RESEARCH) == 0:
            opening = 4.2
        if game.trait(kind, Trait.DEPLOYS) > 0 and apart < distance(self.muster, NEXUS):
            nearer = 3.4 + 0.7 * (distance(self.muster, NEXUS) - apart)
        if game.trait(kind, Trait.TUNNEL) > 0 and self.mouths and self.mouths & within(NEXUS, apart) == 0:
            nearer = max(nearer, 6.0 - 1.2 * apart)
        if game.trait(kind, Trait.DEFENSIVE) > 0 and apart == 1:
            wanted = max(wanted, 3.0 + min(1.5, powers.own[place] / 20.0) - 0.5 * game.fielded[kind])
        nearer *= 1.0 if powers.is_duel else 0.15
        wanted = max(weights.masonry * wanted, weights.ambition * opening, weights.advance * nearer)
        return wanted + self.appetite[kind] - 1.5 * exposure if wanted else -9.0

    def change(self, game: Table, old: int, new: int, place: int) -> float:
        """A change brings power to the front at once, where a new unit would have to walk."""
        gain, price = power_of(game, new) - power_of(game, old), deploying.price_of_change(game, old, new)
        # Power counts only blows, and so would trade a shooter for a brawler, which loses games.
        loses_range = game.trait(new, Trait.RANGE) < game.trait(old, Trait.RANGE)
        if gain <= 0.0 or loses_range or (is_worker(game, old) and income.harvest_on(game, place) > 0):
            return -9.0
        return self.appetite[new] + gain - 0.8 * price + 0.5 * (distance(self.muster, NEXUS) - distance(place, NEXUS))


def advance(game: Table, seat: int, technology: int, weights: Weights, whim: float) -> float:
    row, helped = game.settings.advances[technology], 0.0
    for kind in each(row.kinds):
        helped += (game.fielded[kind] + 1.0) * game.cost(kind)
    for later in game.roster(seat).technologies:
        helped += 5.0 * (game.settings.advances[later].needs.technology == technology)
    if game.faction(seat).advances_cost == Currency.MERIT:
        return 20.0 * (0.5 + whim) * helped / (1.0 + row.cost)
    idle_stones = max(0.0, game.players[seat].stones - 0.7 * game.most_stones())
    return weights.science * helped * (0.5 + whim) + idle_stones - row.cost
