"""Chaos Stone: which moves each step offers, what each move does, and who wins."""

from collections.abc import Iterator
from typing import ClassVar

from playbench.kit import NOTHING, Dice, Move

from . import battle, deploying, developing, figures, marching, missions, moves, opening, turns
from .hexes import base_centre
from .state import Step, Table


class ChaosStone(Table):
    moves = moves.ALL_MOVES
    move_limit: ClassVar[int] = 100_000

    def setup(self) -> None:
        opening.lay_out(self)
        turns.begin_turn(self)
        turns.go_on(self)

    def legal_moves(self, seat: int) -> Iterator[Move]:
        match self.turn.step:
            case Step.DEPLOYMENT:
                yield from deploying.options(self)
                yield moves.EndStep()
            case Step.MOVEMENT:
                yield from marching.options(self)
                for mission in self.player.missions:
                    yield moves.Drop(mission)
                yield moves.EndStep()
            case Step.BATTLE:
                yield from battle.options(self)
                yield moves.FightAll()
                if battle.firing_positions(self):
                    yield moves.HoldFire()
            case Step.DEVELOPMENT:
                yield from developing.options(self)
                yield moves.EndStep()

    def apply(self, seat: int, move: Move) -> None:
        if self.turn.step == Step.BATTLE:
            self.fight(move)
        match move:
            case moves.Deploy(kind, place):
                deploying.buy(self, kind, place)
            case moves.Build(kind, place):
                deploying.buy(self, kind, place)
            case moves.Change(old, new, place):
                deploying.change(self, old, new, place)
            case moves.Repair(place):
                deploying.repair(self, place)
            case moves.Select(place):
                marching.select(self, place)
            case moves.Fewer(kind):
                marching.adjust(self, kind, -1)
            case moves.More(kind):
                marching.adjust(self, kind, 1)
            case moves.Single(kind):
                marching.single_out(self, kind)
            case moves.Go(place):
                marching.send(self, place)
            case moves.Everyone():
                marching.select(self, self.turn.selected)
            case moves.Stay():
                marching.go(self, self.turn.selected)
            case moves.Drop(mission):
                missions.drop(self, mission)
            case moves.Research(technology):
                developing.research(self, technology)
            case moves.Promote(kind, place):
                developing.promote(self, kind, place)
            case moves.EndStep() | moves.FightAll() | moves.HoldFire():
                turns.end_step(self)
        turns.go_on(self)

    def fight(self, move: Move) -> None:
        match move:
            case moves.Overcharge(place):
                battle.overcharge(self, place)
            case moves.Resupply(place):
                battle.resupply(self, place)
            case moves.Aim(place):
                self.turn.selected = place
            case moves.Fire(place):
                battle.fire(self, self.turn.selected, place, NOTHING)
            case moves.FireAt(kind, place):
                battle.fire(self, self.turn.selected, place, kind)
            case moves.Assault(place):
                battle.assault(self, place, NOTHING)
            case moves.AssaultAt(kind, place):
                battle.assault(self, place, kind)
            case moves.FightAll():
                battle.fire_at_will(self)
                turns.fight_assaults(self)
            case moves.HoldFire():
                turns.fight_assaults(self)
        battle.eliminate(self)

    def score(self, seat: int) -> int:
        return 0 if self.players[seat].is_out else self.players[seat].points

    def tiebreak(self, seat: int) -> int:
        """Of those who are out, the last to fall stands highest, for when the last two fall together."""
        player = self.players[seat]
        return player.went_out - self.turns - 1 if player.is_out else player.last_scored

    def role(self, seat: int) -> int:
        return self.players[seat].faction

    def grant(self, seat: int, item: int) -> None:
        """The items are the units, and then the technologies."""
        units = len(self.settings.units)
        if item >= units:
            if item - units in self.roster(seat).technologies:
                self.known |= 1 << (item - units)
        elif item in self.roster(seat).units and self.settings.kinds[item].count > 0:
            figures.add(self, seat, item, base_centre(seat, self.seat_count))

    def guess_all_missions(self, seat: int, unseen: list[int], dice: Dice) -> None:
        missions.deal_unseen(self, unseen)
