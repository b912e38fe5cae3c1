"""Pig: a dice game, with settings to tune and a strategy for the bots."""

from typing import Any

from playbench.kit import BoardGame, Design, Player, Public, Settings, Strategy, move, require, setting


class Rules(Settings):
    target: int = setting(100, "Points that win.", 1, 500)


class Roller(Player):
    banked: Public[int]


class Pig(BoardGame[Rules]):
    players: list[Roller]
    at_risk: Public[int]

    @move("roll", ends_turn=False)
    def roll(self, me: Roller) -> None:
        pips = self.dice.roll()
        self.announce(f"It is a {pips}.")
        self.at_risk = 0 if pips == 1 else self.at_risk + pips
        if pips == 1:
            self.end_turn()

    @move("hold")
    def hold(self, me: Roller) -> None:
        require(self.at_risk > 0)
        me.banked, self.at_risk = me.banked + self.at_risk, 0
        self.over = me.banked >= self.settings.target

    def score(self, me: Roller) -> int:
        return me.banked


class Nerve(Settings):
    hold_at: int = setting(20, "It holds with this many points at risk.", 2, 100)


class HoldAt(Strategy[Pig, Nerve]):
    def rate(self, game: Pig, seat: int, move: Any) -> float:
        has_enough = game.at_risk >= min(self.weights.hold_at, game.settings.target - game.players[seat].banked)
        return float((move.name == "hold") == has_enough)


design = Design(name="pig", title="Pig", rules=Pig, players=(2, 6), strategy=HoldAt, seconds_per_turn=15)
