"""The last step of a turn: Research, Mission, Evolution or Consolidation, as each faction calls it."""

from collections.abc import Iterator

from playbench.kit import NOTHING, Move

from . import figures, missions
from .deploying import dearest_wounded
from .effects import Trait
from .events import Advanced, Promoted
from .hexes import each, has, size
from .income import held_alone
from .moves import Promote, Research
from .state import Table
from .tables import Currency


def begin(game: Table) -> None:
    per_merit = game.faction(game.active).hexes_per_merit
    if per_merit:
        game.gain(game.active, Currency.MERIT, size(held_alone(game, game.active)) // per_merit)
    heal(game)
    missions.complete_and_draw(game)


def heal(game: Table) -> None:
    for place in each(game.player.held):
        if dearest_wounded(game, place) != NOTHING:
            for figure in game.figures_on(place):
                if figure.owner == game.active:
                    figure.wounds = max(0, figure.wounds - game.trait(figure.kind, Trait.REGROWS))
            for _ in range(game.total_on(place, game.active, Trait.MENDS)):
                patient = dearest_wounded(game, place)
                if patient != NOTHING:
                    game.figures[patient].wounds -= 1


def is_open(game: Table, technology: int) -> bool:
    return not has(game.known, technology) and figures.is_met(game, game.settings.advances[technology].needs)


def options(game: Table) -> Iterator[Move]:
    player, faction, side_games = game.player, game.faction(game.active), game.settings.side_games
    if game.turn.advances < game.total_of(game.active, Trait.RESEARCH):
        purse = player.purse(faction.advances_cost)
        for technology in game.roster(game.active).technologies:
            if is_open(game, technology) and game.settings.advances[technology].cost <= purse:
                yield Research(technology)
    if player.ranks < faction.rank_tokens and player.merit >= side_games.promotion_cost:
        for place in each(player.manned):
            kinds = 0
            for figure in game.figures_on(place):
                is_own_unit = figure.owner == game.active and not game.is_building(figure.kind)
                kinds |= (is_own_unit and figure.rank < side_games.highest_rank) << figure.kind
            for kind in each(kinds):
                yield Promote(kind, place)


def research(game: Table, technology: int) -> None:
    game.gain(game.active, game.faction(game.active).advances_cost, -game.settings.advances[technology].cost)
    game.known |= 1 << technology
    game.turn.advances += 1
    game.announce(Advanced(game.active, technology, game.round))


def promote(game: Table, kind: int, place: int) -> None:
    side_games = game.settings.side_games
    figure = game.figures[figures.finest(game, place, kind, side_games.highest_rank, False)]
    figure.rank += 1
    game.player.ranks += 1
    game.player.merit -= side_games.promotion_cost
    game.announce(Promoted(game.active, kind, place, figure.rank))
