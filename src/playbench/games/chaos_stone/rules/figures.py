"""Putting figures on the board, moving them and taking them off, with the indexes that must follow."""

from playbench.kit import NOTHING

from .hexes import has
from .state import Dial, Figure, Table
from .tables import Needs, Terrain


def set_terrain(game: Table, place: int, terrain: Terrain) -> None:
    game.terrains[game.hexes[place].terrain] &= ~(1 << place)
    game.terrains[terrain] |= 1 << place
    game.hexes[place].terrain = terrain


def is_met(game: Table, needs: Needs) -> bool:
    has_building = needs.building == NOTHING or game.fielded[needs.building] > 0
    return has_building and (needs.technology == NOTHING or has(game.known, needs.technology))


def is_available(game: Table, kind: int) -> bool:
    row = game.settings.kinds[kind]
    return game.fielded[kind] < row.count and is_met(game, row.needs)


def add(game: Table, seat: int, kind: int, place: int) -> int:
    number = game.first_free
    if number == NOTHING:
        number = len(game.figures)
        game.figures.append(Figure())
    figure = game.figures[number]
    game.first_free = figure.beside
    figure.kind, figure.owner = kind, seat
    game.fielded[kind] += 1
    _put_down(game, number, place)
    if game.is_building(kind):
        game.hexes[place].building = number
        if game.hexes[place].terrain == Terrain.FOREST:
            set_terrain(game, place, Terrain.PLAINS)
    return number


def move(game: Table, number: int, place: int) -> None:
    _pick_up(game, number)
    _put_down(game, number, place)


def remove(game: Table, number: int) -> None:
    figure = game.figures[number]
    _pick_up(game, number)
    if game.is_building(figure.kind):
        game.hexes[figure.place].building = NOTHING
    game.fielded[figure.kind] -= 1
    game.players[figure.owner].ranks -= figure.rank
    figure.kind, figure.beside = NOTHING, game.first_free
    figure.wounds = figure.rank = 0
    figure.dial, figure.has_changed = Dial.DEPLOYED, False
    game.first_free = number


def _put_down(game: Table, number: int, place: int) -> None:
    figure = game.figures[number]
    figure.place, figure.beside = place, game.hexes[place].first_figure
    game.hexes[place].first_figure = number
    game.players[figure.owner].held |= 1 << place
    if not game.is_building(figure.kind):
        game.players[figure.owner].manned |= 1 << place


def _pick_up(game: Table, number: int) -> None:
    figure = game.figures[number]
    place, owner, bit = figure.place, game.players[figure.owner], 1 << figure.place
    if game.hexes[place].first_figure == number:
        game.hexes[place].first_figure = figure.beside
    owner.held &= ~bit
    owner.manned &= ~bit
    for other in game.figures_on(place):
        if other.beside == number:
            other.beside = figure.beside
    for other in game.figures_on(place):
        if other.owner == figure.owner:
            owner.held |= bit
            if not game.is_building(other.kind):
                owner.manned |= bit
                break
    if sum(has(player.held, place) for player in game.players) < 2:
        game.hexes[place].is_in_combat = False


def finest(game: Table, place: int, kind: int, ranks_below: int, must_be_fresh: bool) -> int:
    """Of like figures on a hex: the highest in rank, and then the least wounded. A fresh one has not yet acted."""
    best, best_merit = NOTHING, 0
    for number in game.numbers_on(place):
        figure = game.figures[number]
        if figure.kind == kind and figure.rank < ranks_below and (figure.dial == Dial.DEPLOYED or not must_be_fresh):
            merit = 100 * figure.rank - figure.wounds
            if best == NOTHING or merit > best_merit:
                best, best_merit = number, merit
    return best
