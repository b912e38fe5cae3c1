"""Chaos Stone's heuristic, and the evaluation with which search ends its short rollouts."""

from typing import ClassVar, Final

from playbench.kit import NOTHING, Dice, Move, Strategy

from ..rules import income, moves
from ..rules.effects import Trait
from ..rules.hexes import NEXUS, has
from ..rules.state import Step, Table
from . import buying
from .buying import Budget
from .marching import Orders
from .power_map import PowerMap, is_worker, power_of, stones_worked
from .weights import Weights

POINTLESS: Final = -1000.0
ROUTINE: Final = 10.0
"""The gap between ratings of choices that hardly matter, so that search spends nothing on them."""
POINTS_A_STONE: Final = 0.12
TURNS_OF_INCOME: Final = 4.0


class ChaosStrategy(Strategy[Table, Weights]):
    horizon: ClassVar[int] = 1
    doubt: ClassVar[float] = 0.7
    carelessness: ClassVar[float] = 30.0
    decisive_lead: ClassVar[float] = 3.0

    powers: PowerMap
    budget: Budget
    orders: Orders
    whim: int

    def evaluate(self, game: Table, seat: int) -> float:
        player, stones = game.players[seat], 0.0
        if player.is_out:
            return -1.0 * game.settings.victory.points
        self.powers.take(game, seat)
        for power in self.powers.own:
            stones += power
        stones += 0.3 * self.powers.own[NEXUS] + 0.8 * player.stones + TURNS_OF_INCOME * income.income(game, seat)
        stones += 2.5 * sum(game.fielded[kind] for kind in game.roster(seat).buildings)
        stones += 4.0 * sum(has(game.known, technology) for technology in game.roster(seat).technologies)
        to_go = game.settings.victory.points - max(rival.points for rival in game.players)
        return player.points + POINTS_A_STONE * stones * min(1.0, 0.2 + to_go / 10.0)

    def prepare(self, game: Table, seat: int, dice: Dice) -> None:
        if game.turn.step == Step.DEPLOYMENT:
            self.powers.take(game, seat)
            self.budget.draw_up(game, seat, self.powers, self.weights, dice)
        elif game.turn.step == Step.MOVEMENT and game.turn.selected != NOTHING:
            self.powers.take(game, seat)
            self.orders.consider(game, seat, self.powers, self.weights)
        elif game.turn.step == Step.DEVELOPMENT:
            self.whim = dice.bits()

    def rate(self, game: Table, seat: int, move: Move) -> float:
        match game.turn.step:
            case Step.DEPLOYMENT:
                return self.deploying(game, seat, move)
            case Step.MOVEMENT:
                return self.selecting(game, move) if game.turn.selected == NOTHING else self.moving(game, seat, move)
            case Step.BATTLE:
                return self.fighting(game, seat, move)
        return self.developing(game, seat, move)

    def deploying(self, game: Table, seat: int, move: Move) -> float:
        match move:
            case moves.Deploy(kind, place):
                return ROUTINE * self.budget.appetite[kind] if place == self.budget.muster else POINTLESS
            case moves.Build(kind, place):
                return ROUTINE * self.budget.building(game, seat, kind, place, self.powers, self.weights)
            case moves.Change(old, new, place):
                return ROUTINE * self.budget.change(game, old, new, place)
            case moves.Repair(place):
                return ROUTINE * (100.0 - place)
        return ROUTINE * self.budget.saving

    def selecting(self, game: Table, move: Move) -> float:
        """From the Nexus outwards, leaving a lone worker at its work."""
        match move:
            case moves.Select(place):
                figure = game.figures[game.hexes[place].first_figure]
                is_at_work = figure.beside == NOTHING and is_worker(game, figure.kind)
                stones = stones_worked(game, figure.kind, place)
                return POINTLESS if is_at_work and stones > 0 else ROUTINE * (100.0 - place)
            case moves.EndStep():
                return 0.0
        return POINTLESS

    def moving(self, game: Table, seat: int, move: Move) -> float:
        match move:
            case moves.Go(place):
                return self.going(game, seat, place)
            case moves.Everyone():
                return -POINTLESS  # it plans for a whole stack at a time
            case moves.Stay():
                return self.going(game, seat, game.turn.selected) + 0.01
            case moves.Single(kind) if kind == self.orders.runner and self.orders.units > 1:
                return 0.0
        return POINTLESS

    def going(self, game: Table, seat: int, place: int) -> float:
        if self.orders.runner == NOTHING:
            return 3.0 * self.orders.marching_to(game, seat, place, self.powers, self.weights)
        return self.orders.running_to(place, self.powers) if self.orders.units == 1 else POINTLESS

    def fighting(self, game: Table, seat: int, move: Move) -> float:
        match move:
            case moves.Overcharge(place) if game.total_on(place, seat, Trait.BURNS) >= 4:
                return ROUTINE * (100.0 - place)
            case moves.Resupply(place) if game.total_on(place, seat, Trait.COST) * game.players[seat].supply >= 16:
                return ROUTINE * (100.0 - place)
            case moves.FightAll():
                return 0.0
        return POINTLESS

    def developing(self, game: Table, seat: int, move: Move) -> float:
        match move:
            case moves.Research(technology):
                whim = (self.whim >> technology % 29 & 7) / 7.0
                return ROUTINE * buying.advance(game, seat, technology, self.weights, whim)
            case moves.Promote(kind, place):
                return ROUTINE * (100.0 * power_of(game, kind) + 61 - place)
        return 0.0
