"""Each seat is dealt a clan, and rolls two dice once. It is symmetric until a setting says not."""

from collections.abc import Iterator

from playbench.kit import Design, Game, Move, Public, Settings, Strategy, per_seat, setting, up_to


class Rules(Settings):
    names: tuple[str, ...] = setting(("Elk", "Fox", "Owl", "Yak"), "The clans.")
    bonuses: tuple[int, ...] = setting((0, 0, 0, 0), "Points that each clan starts with.")
    head_start: int = setting(0, "Points that the first seat starts with.", 0, 50)
    shuffled: bool = setting(True, "Whether the clans are dealt at random, or in order.")


class Roll(Move, text="roll"):
    pass


class Clans(Game[Rules]):
    moves = (Roll,)

    clans: Public[list[int]] = up_to(4)
    totals: Public[list[int]] = per_seat()

    def setup(self) -> None:
        for clan in range(4):
            self.clans.append(clan)
        if self.settings.shuffled:
            self.shuffler.shuffle(self.clans)
        for seat in range(self.seat_count):
            self.totals[seat] = self.settings.bonuses[self.clans[seat]]
        self.totals[0] += self.settings.head_start

    def legal_moves(self, seat: int) -> Iterator[Move]:
        yield Roll()

    def apply(self, seat: int, move: Move) -> None:
        self.totals[seat] += self.dice.roll(2)
        self.over = self.turns + 1 == self.seat_count
        self.end_turn()

    def score(self, seat: int) -> int:
        return self.totals[seat]

    def role(self, seat: int) -> int:
        return self.clans[seat]

    def grant(self, seat: int, item: int) -> None:
        assert item == 0 or self.clans[seat] == 1, "only the second clan can use the brush"
        self.totals[seat] += 1


class Anything(Strategy[Clans, Settings]):
    pass


design = Design(
    name="clans",
    title="Clans",
    rules=Clans,
    players=(2, 4),
    usual_games=240,
    strategy=Anything,
    roles=lambda settings: settings.names,
    items=lambda settings: ["coin", "brush"],
    item_roles=lambda settings: [-1, 1],
)
