"""Wetlands: tile laying. Grow the marsh, and have the most hides in an area to score its birds."""

from playbench.kit import (
    NOBODY,
    Bag,
    Board,
    BoardGame,
    Design,
    Hand,
    Player,
    Position,
    Public,
    Row,
    Seat,
    Settings,
    Space,
    answer,
    majority,
    move,
    require,
    setting,
    squares,
    zone,
)


class Tile(Row):
    count: int = setting(..., "Copies in the bag.", 0, 20)
    land: str
    birds: int = setting(..., "Points for whoever watches its area.", 0, 9)


class Rules(Settings):
    hand: int = setting(2, "Tiles in a hand.", 1, 4)
    hides: int = setting(4, "Hides that each player has.", 1, 9)


class Plot(Space):
    land: Public[str] = ""
    birds: Public[int]
    hide: Public[Seat] = NOBODY


class Watcher(Player):
    hand: Hand[Tile] = zone(dealt="hand")
    hides_built: Public[int]


class Wetlands(BoardGame[Rules]):
    players: list[Watcher]
    bag: Bag[Tile] = zone(copies="count")
    marsh: Board[Plot] = squares()
    newest: Public[Position]

    def setup(self) -> None:
        self.cover(self.marsh.free_spaces()[0], self.bag.take())

    def cover(self, plot: Plot, tile: Tile) -> None:
        self.marsh.lay(plot)
        plot.land, plot.birds = tile.land, tile.birds

    @move("lay {tile} at {plot}")
    def lay(self, me: Watcher, tile: Tile, plot: Plot) -> None:
        require(tile in me.hand and plot in self.marsh.free_spaces())
        me.hand.remove(tile)
        self.cover(plot, tile)
        self.newest = self.marsh.position(plot)
        self.bag.deal(me.hand)
        if me.hides_built < self.settings.hides:
            self.ask(me, self.build_hide)

    @answer("build a hide", optional=True)
    def build_hide(self, me: Watcher) -> None:
        self.marsh[self.newest].hide = me.seat
        me.hides_built += 1

    def finish_turn(self, me: Watcher) -> None:
        self.over = not any(watcher.hand for watcher in self.players)

    def score(self, me: Watcher) -> int:
        total = 0
        for area in self.marsh.areas(lambda plot: plot.land):
            leaders = majority(plot.hide for plot in area)
            if me.seat in leaders:
                total += sum(plot.birds for plot in area) // len(leaders)
        return total


design = Design(name="wetlands", title="Wetlands", rules=Wetlands, players=(2, 4), seconds_per_turn=20)
