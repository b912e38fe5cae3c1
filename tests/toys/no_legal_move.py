"""Whoever runs out of coins first has no move."""

from collections.abc import Iterator

from playbench.kit import Design, Game, Move, Public, Settings, per_seat, setting


class Rules(Settings):
    coins: int = setting(2, "Coins each.", 1, 9)


class Pay(Move, text="{double:pay two|pay one}"):
    double: bool


class G(Game[Rules]):
    moves = (Pay,)
    purse: Public[list[int]] = per_seat()

    def setup(self) -> None:
        for seat in range(self.seat_count):
            self.purse[seat] = self.settings.coins

    def legal_moves(self, seat: int) -> Iterator[Move]:
        if self.purse[seat] > 0:
            yield Pay(False)
        if self.purse[seat] > 1:
            yield Pay(True)

    def apply(self, seat: int, move: Move) -> None:
        match move:
            case Pay(double):
                self.purse[seat] -= 1 + double
        self.over = sum(self.purse) == 0
        self.end_turn()

    def score(self, seat: int) -> int:
        return self.purse[seat]


design = Design(name="stuck", title="Stuck", rules=G, players=(2, 6))
