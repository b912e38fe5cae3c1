"""Wetlands: tile laying. Grow the marsh, and have the most hides in an area to score its birds."""

from collections.abc import Iterator

from playbench.kit import *


class Tile(Row):
    count: int = setting(2, "Copies in the bag.", 0, 20)
    type: str
    birds: int = setting(..., "Points for whoever watches its area.", 0, 9)
    effect: Words = ""
    image: str = ""


class Rules(Settings):
    hand: int = setting(2, "Tiles in a hand.", 1, 4)
    hides: int = setting(4, "Hides that each player has.", 1, 9)
    head_start: int = setting(0, "Points for each seat before yours.", 0, 9)


class Plot(Space):
    tile: Public[str] = ""
    land: Public[str] = ""
    birds: Public[int]
    hide: Public[Seat] = NOBODY


class Watcher(Player):
    hand: Hand[Tile] = zone(dealt="hand")
    hides: Public[int]
    points: Public[int]


class Wetlands(BoardGame[Rules]):
    players: list[Watcher]
    bag: Bag[Tile] = zone(copies="count")
    marsh: Board[Plot] = squares()
    newest: Public[Position]

    def setup(self) -> None:
        for watcher in self.players:
            watcher.hides, watcher.points = self.settings.hides, watcher.seat * self.settings.head_start
        self.cover(self.marsh.free_spaces()[0], self.bag.take())

    def cover(self, plot: Plot, tile: Tile) -> None:
        self.marsh.lay(plot)
        plot.tile, plot.land, plot.birds = tile.name, tile.type, tile.birds

    @move("lay {tile} at {plot}")
    def lay(self, me: Watcher, tile: Tile, plot: Plot) -> None:
        require(tile in me.hand and plot in self.marsh.free_spaces())
        me.hand.remove(tile)
        self.cover(plot, tile)
        self.newest = self.marsh.position(plot)
        self.bag.deal(me.hand)
        me.points += self.points_of(tile, me)
        self.carry_out(tile, me)
        if me.hides > 0:
            self.ask(me, self.build_hide)

    def counted_pieces(self, me: Watcher) -> Iterator[Tile]:
        for plot in self.marsh.neighbours(self.marsh[self.newest]):
            yield from (tile for tile in self.bag.rows if tile.name == plot.tile)

    @word("gain {n} hides")
    def gain_hides(self, me: Watcher, n: int) -> None:
        me.hides += n

    @word("take another turn")
    def go_again(self, me: Watcher) -> None:
        self.pass_turn_to(me)

    @answer("build a hide", optional=True)
    def build_hide(self, me: Watcher) -> None:
        self.marsh[self.newest].hide = me.seat
        me.hides -= 1

    def finish_turn(self, me: Watcher) -> None:
        self.over = not any(watcher.hand for watcher in self.players)

    def score(self, me: Watcher) -> int:
        total = me.points
        for area in self.marsh.areas(lambda plot: plot.land):
            leaders = majority(plot.hide for plot in area)
            if me.seat in leaders:
                total += sum(plot.birds for plot in area) // len(leaders)
        return total


design = Design(
    name="wetlands",
    title="Wetlands",
    pitch="Grow one map together, and claim its best areas.",
    rules=Wetlands,
    players=(2, 4),
)
