"""The Deployment step: buying, building, changing shape and repairing."""

from collections.abc import Iterator

from playbench.kit import NOTHING, Move

from . import figures
from .effects import Trait
from .events import Bought, Changed, Repaired
from .hexes import NEXUS, each, has
from .income import mine_on
from .moves import Build, Change, Deploy, Repair
from .state import Figure, Table


def muster_points(game: Table, seat: int) -> int:
    places = game.players[seat].base
    for place in each(game.players[seat].held):
        if game.building_has(place, seat, Trait.DEPLOYS):
            places |= 1 << place
    return places


def can_buy(game: Table, kind: int) -> bool:
    return game.cost(kind) <= game.player.stones and figures.is_available(game, kind)


def options(game: Table) -> Iterator[Move]:
    player, roster, places = game.player, game.roster(game.active), muster_points(game, game.active)
    for kind in roster.units:
        if can_buy(game, kind):
            for place in each(places):
                yield Deploy(kind, place)
    for kind in roster.buildings:
        if can_buy(game, kind):
            needs_a_mine = game.trait(kind, Trait.MINES) > 0
            for place in each(player.manned & ~(1 << NEXUS)):
                if game.hexes[place].building == NOTHING and (not needs_a_mine or mine_on(game, place) > 0):
                    yield Build(kind, place)
    if game.total_of(game.active, Trait.SHIFTS) + game.total_of(game.active, Trait.MUTATES) > 0:
        for place in each(player.manned):
            yield from changes(game, place)
    if player.supply > 0:
        for place in each(player.held):
            if dearest_wounded(game, place) != NOTHING:
                yield Repair(place)


def buy(game: Table, kind: int, place: int) -> None:
    game.player.stones -= game.cost(kind)
    figures.add(game, game.active, kind, place)
    game.announce(Bought(game.active, kind, place, game.is_building(kind), game.cost(kind)))


def price_of_change(game: Table, old: int, new: int) -> int:
    return max(0, game.cost(new) - game.cost(old))


def may_change(game: Table, figure: Figure) -> bool:
    return figure.owner == game.active and not figure.has_changed and not game.is_building(figure.kind)


def changeling(game: Table, place: int, kind: int) -> int:
    """The least wounded unit of a kind that has yet to change this turn."""
    best = NOTHING
    for number in game.numbers_on(place):
        figure = game.figures[number]
        is_better = best == NOTHING or figure.wounds < game.figures[best].wounds
        if figure.kind == kind and may_change(game, figure) and is_better:
            best = number
    return best


def changes(game: Table, place: int) -> Iterator[Move]:
    present = 0
    for figure in game.figures_on(place):
        if may_change(game, figure):
            present |= 1 << figure.kind
    has_mutator = game.total_on(place, game.active, Trait.MUTATES) > 0
    for old in each(present):
        shifts, is_mutable = game.trait(old, Trait.SHIFTS) > 0, has_mutator and game.trait(old, Trait.MUTATES) == 0
        if shifts or is_mutable:
            wounds = game.figures[changeling(game, place, old)].wounds
            for new in game.roster(game.active).units:
                is_a_form = shifts and new != old and game.trait(new, Trait.SHIFTS) > 0
                if (
                    (is_a_form or (is_mutable and game.cost(new) > game.cost(old)))
                    and price_of_change(game, old, new) <= game.player.stones
                    and game.trait(new, Trait.DEFENCE) > wounds
                    and figures.is_available(game, new)
                ):
                    yield Change(old, new, place)


def change(game: Table, old: int, new: int, place: int) -> None:
    figure, price = game.figures[changeling(game, place, old)], price_of_change(game, old, new)
    game.player.stones -= price
    game.fielded[old] -= 1
    game.fielded[new] += 1
    figure.kind, figure.has_changed = new, True
    game.announce(Changed(game.active, old, new, place, price))


def dearest_wounded(game: Table, place: int) -> int:
    best = NOTHING
    if has(game.player.held, place):
        for number in game.numbers_on(place):
            figure = game.figures[number]
            is_wounded = figure.owner == game.active and figure.wounds > 0
            if is_wounded and (best == NOTHING or game.cost(figure.kind) > game.cost(game.figures[best].kind)):
                best = number
    return best


def repair(game: Table, place: int) -> None:
    figure = game.figures[dearest_wounded(game, place)]
    game.player.supply -= 1
    figure.wounds -= 1
    game.announce(Repaired(game.active, figure.kind, place))
