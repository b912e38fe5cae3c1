"""The Resource step: each faction's way of working mines, and the Nexus."""

from playbench.kit import NOTHING

from .effects import Trait
from .events import Collected, Scored
from .hexes import NEXUS, each, has, size, within
from .state import Table
from .tables import Currency, Terrain


def mine_on(game: Table, place: int) -> int:
    spot = game.hexes[place]
    if not spot.is_explored or spot.token == NOTHING or not game.settings.tokens[spot.token].is_mine:
        return 0
    return game.settings.tokens[spot.token].stones


def harvest_on(game: Table, place: int) -> int:
    is_forest = game.hexes[place].terrain == Terrain.FOREST
    return max(mine_on(game, place), is_forest * game.settings.economy.forest_harvest)


def held_alone(game: Table, seat: int) -> int:
    return game.players[seat].held & ~game.enemy_hexes(seat)


def linked(game: Table, seat: int) -> int:
    """The hexes of the channelling buildings that a chain of such buildings joins to the main one."""
    channels = edge = 0
    for place in each(game.players[seat].held):
        building = game.hexes[place].building
        if game.building_has(place, seat, Trait.CHANNELS):
            channels |= 1 << place
        if building != NOTHING and game.figures[building].kind == game.roster(seat).main:
            edge = 1 << place
    joined = edge & channels
    while edge and channels:
        beyond = 0
        for place in each(edge):
            beyond |= within(place, game.settings.economy.link_distance)
        edge = beyond & channels & ~joined
        joined |= edge
    return joined


def harvested(game: Table, seat: int) -> int:
    places = 0
    for place in each(game.players[seat].manned & held_alone(game, seat)):
        if harvest_on(game, place) > 0 and game.total_on(place, seat, Trait.HARVESTS) > 0:
            places |= 1 << place
    return places


def mined(game: Table, seat: int) -> int:
    """The hexes whose mines, if they have any, are worked. One that is contested needs the building on it."""
    enemies, places = game.enemy_hexes(seat), 0
    for place in each(linked(game, seat)):
        places |= 1 << place | within(place, 1) & ~enemies
    for place in each(game.players[seat].held):
        if mine_on(game, place) > 0 and (
            game.building_has(place, seat, Trait.MINES)
            or (not has(enemies, place) and game.total_on(place, seat, Trait.MINES) > 0)
        ):
            places |= 1 << place
    return places


def mining_income(game: Table, seat: int) -> int:
    fields = harvested(game, seat)
    total = sum(harvest_on(game, place) for place in each(fields))
    return total + sum(mine_on(game, place) for place in each(mined(game, seat) & ~fields))


def holds_nexus(game: Table, seat: int) -> bool:
    return has(held_alone(game, seat), NEXUS)


def income(game: Table, seat: int) -> int:
    nexus = holds_nexus(game, seat) * game.settings.economy.nexus_stones
    return mining_income(game, seat) + game.total_of(seat, Trait.INCOME) + nexus


def army_cost(game: Table, seat: int) -> int:
    return sum(game.fielded[kind] * game.cost(kind) for kind in game.roster(seat).units)


def collect(game: Table) -> None:
    seat, player, faction = game.active, game.player, game.faction(game.active)
    game.turn.mined = mining_income(game, seat)
    stones = game.gain(seat, Currency.STONES, income(game, seat))
    game.gain(seat, Currency.MERIT, faction.merit_per_harvest * size(harvested(game, seat)))
    player.supply = min(faction.supply_tokens, player.supply + game.total_of(seat, Trait.SUPPLY))
    game.announce(Collected(seat, stones, game.round, army_cost(game, seat)))
    if holds_nexus(game, seat):
        player.points += 1
        player.last_scored = game.turns + 1
        game.announce(Scored(seat, player.points, game.round))
        game.over = player.points >= game.settings.victory.points
