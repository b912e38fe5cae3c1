"""Farm, mine or raid. The heuristic only farms, so a rich mine is a dominant strategy, and raiding is its counter."""

from collections.abc import Iterator

from playbench.kit import Design, Game, Move, Public, Settings, Strategy, per_seat, setting


class Rules(Settings):
    mine_bonus: int = setting(4, "What mining earns beyond farming.", -10, 10)
    loot: int = setting(0, "What a raid takes from each rival who mined last.", 0, 20)


class Farm(Move, text="farm"):
    pass


class Mine(Move, text="mine"):
    pass


class Raid(Move, text="raid"):
    pass


class Homestead(Game[Rules]):
    moves = (Farm, Mine, Raid)

    totals: Public[list[int]] = per_seat()
    has_mined: Public[list[bool]] = per_seat()

    def legal_moves(self, seat: int) -> Iterator[Move]:
        yield Farm()
        yield Mine()
        yield Raid()

    def apply(self, seat: int, move: Move) -> None:
        self.has_mined[seat] = isinstance(move, Mine)
        if isinstance(move, Raid):
            for rival in range(self.seat_count):
                self.totals[rival] -= self.settings.loot * self.has_mined[rival]
                self.totals[seat] += self.settings.loot * self.has_mined[rival]
        else:
            self.totals[seat] += self.dice.roll(2) + self.settings.mine_bonus * self.has_mined[seat]
        self.over = self.turns + 1 == 6 * self.seat_count
        self.end_turn()

    def score(self, seat: int) -> int:
        return self.totals[seat]


class Tastes(Settings):
    whistling: float = setting(1.0, "How much it whistles, which changes nothing.", 0.0, 5.0)
    mining: float = setting(0.0, "How much it likes mining.", 0.0, 10.0)
    raiding: int = setting(0, "How much it likes raiding.", 0, 10)
    wears_a_hat: bool = setting(False, "It changes nothing either.")


class ByTaste(Strategy[Homestead, Tastes]):
    def rate(self, game: Homestead, seat: int, move: Move) -> float:
        if isinstance(move, Mine):
            return self.weights.mining
        return float(self.weights.raiding) if isinstance(move, Raid) else 6.5


design = Design(
    name="homestead",
    title="Homestead",
    rules=Homestead,
    players=(2, 3),
    strategy=ByTaste,
    personas={"raider": Tastes(raiding=9)},
)
