"""Pig: a dice game, with settings to tune and a strategy for the bots."""

from collections.abc import Iterator

from playbench.kit import Design, Event, Game, Move, Public, Seat, Settings, Strategy, per_seat, setting


class Rules(Settings):
    target: int = setting(100, "Points that win.", 1, 500)


class Roll(Move):
    pass


class Hold(Move):
    pass


class Rolled(Event, text="{seat} rolls a {pips}."):
    seat: Seat
    pips: int


class Banked(Event, text="{seat} banks {points:point}."):
    seat: Seat
    points: int


class Pig(Game[Rules]):
    moves = (Roll, Hold)

    banked: Public[list[int]] = per_seat()
    at_risk: Public[int]

    def legal_moves(self, seat: int) -> Iterator[Move]:
        yield Roll()
        if self.at_risk > 0:
            yield Hold()

    def apply(self, seat: int, move: Move) -> None:
        if isinstance(move, Roll):
            pips = self.dice.roll()
            self.announce(Rolled(seat, pips))
            self.at_risk = 0 if pips == 1 else self.at_risk + pips
        if isinstance(move, Hold) or self.at_risk == 0:
            self.announce(Banked(seat, self.at_risk))
            self.banked[seat] += self.at_risk
            self.at_risk = 0
            self.over = self.banked[seat] >= self.settings.target
            self.end_turn()

    def score(self, seat: int) -> int:
        return self.banked[seat]


class Nerve(Settings):
    hold_at: int = setting(20, "It holds with this many points at risk.", 2, 100)


class HoldAt(Strategy[Pig, Nerve]):
    def rate(self, game: Pig, seat: int, move: Move) -> float:
        has_enough = game.at_risk >= min(self.weights.hold_at, game.settings.target - game.banked[seat])
        return float(isinstance(move, Hold) == has_enough)


design = Design(name="pig", title="Pig", rules=Pig, players=(2, 6), strategy=HoldAt, seconds_per_turn=15)
