"""Where one unit is worth more alone than in the army: unexplored hexes, and mines that nobody works."""

from playbench.kit import NOTHING, Record, filled, up_to

from ..rules import figures, income
from ..rules.effects import Trait
from ..rules.hexes import FIRST_OUTER, HEXES, NEXUS, distance, each, has, within
from ..rules.state import Table
from .power_map import PowerMap, is_worker, stones_worked
from .weights import Weights


def can_build_one_that(game: Table, seat: int, trait: Trait) -> bool:
    return any(game.trait(kind, trait) > 0 and figures.is_available(game, kind) for kind in game.roster(seat).buildings)


class Prospects(Record):
    """What a new mining or channelling building would add."""

    mined: int
    linkable: int
    builds_mines: bool

    def take(self, game: Table, seat: int) -> None:
        self.mined, self.linkable = income.mined(game, seat), 0
        self.builds_mines = can_build_one_that(game, seat, Trait.MINES)
        if can_build_one_that(game, seat, Trait.CHANNELS):
            for place in each(income.linked(game, seat)):
                self.linkable |= within(place, game.settings.economy.link_distance)

    def idle_mine(self, game: Table, place: int) -> int:
        return 0 if has(self.mined, place) else income.mine_on(game, place)

    def channelled_from(self, game: Table, place: int, enemies: int) -> float:
        """An unexplored hex counts for a part of the average mine, since it has yet to be visited."""
        stones = 0.0
        if has(self.linkable, place) and game.hexes[place].building == NOTHING:
            for near in each(within(place, 1) & ~enemies & ~self.mined):
                is_unknown = game.hexes[near].token != NOTHING and not game.hexes[near].is_explored
                stones += 0.4 if is_unknown else income.mine_on(game, near)
        return stones


class Errands(Record):
    places: list[int] = up_to(HEXES)
    worth: list[float] = filled(HEXES, 0.0)
    pace: int
    prospects: Prospects

    def list_for(self, game: Table, seat: int, kind: int, powers: PowerMap, weights: Weights) -> None:
        """For a unit in the selected group, whose own hex is open to it as if the group had left."""
        self.prospects.take(game, seat)
        self.places.clear()
        self.pace = game.trait(kind, Trait.MOVEMENT)
        here = game.turn.selected
        for place in each(within(here, 2 * self.pace) & (1 << FIRST_OUTER) - 1 & ~powers.enemies & ~(1 << NEXUS)):
            worth = self.worth_of(game, seat, kind, place, powers)
            if worth > 0.0:
                exposure = powers.feared(place, weights.fear) / (8.0 + powers.own[place])
                self.worth[place] = weights.greed * worth / (1.0 + exposure)
                self.places.append(place)

    def worth_of(self, game: Table, seat: int, kind: int, place: int, powers: PowerMap) -> float:
        units = workers = 0
        if has(game.players[seat].manned, place):
            for figure in game.figures_on(place):
                units += not game.is_building(figure.kind)
                workers += is_worker(game, figure.kind)
            for party in game.turn.parties:
                units -= party.chosen * (place == game.turn.selected)
                workers -= party.chosen * (place == game.turn.selected and is_worker(game, party.kind))
        if not game.hexes[place].is_explored:
            return 0.0 if units else 4.0
        if is_worker(game, kind):
            stones = stones_worked(game, kind, place)
            return 3.0 + 2.0 * stones if stones and not workers else 0.0
        if units or game.hexes[place].building != NOTHING:
            return 0.0
        if self.prospects.builds_mines and self.prospects.idle_mine(game, place):
            return 3.0 + 2.0 * self.prospects.idle_mine(game, place)
        channelled = self.prospects.channelled_from(game, place, powers.enemies)
        return 2.0 + 2.0 * channelled if channelled >= 1.0 else 0.0

    def pull_from(self, start: int) -> float:
        """The best errand, discounted by the turns that it takes to get there."""
        best = 0.0
        for place in self.places:
            apart = distance(start, place)
            best = max(best, self.worth[place] * (1.0 if apart == 0 else 0.7 if apart <= self.pace else 0.45))
        return best
