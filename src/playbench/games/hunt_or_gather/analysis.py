"""Hunt or Gather's own figures: the market, the hunt, the two tracks and the board."""

from collections.abc import Iterator

from playbench.games.hunt_or_gather.events import (
    Attacked,
    Bought,
    Finished,
    Killed,
    Looked,
    Priced,
    Sold,
    Struck,
    TurnBegan,
)
from playbench.games.hunt_or_gather.settings import HuntSettings
from playbench.games.hunt_or_gather.tables import Role
from playbench.kit import Analysis, Bars, Chart, Concern, HeatMap, Lines, Measures, PlayedGame

STAGES = tuple(range(0, 101, 10))


class HuntAnalysis(Analysis[HuntSettings]):
    def measure(self, game: PlayedGame, measures: Measures) -> None:
        settings, weapon = self.settings, ""
        prices: list[list[Priced]] = [[] for _ in settings.goods]
        for event in game.events:
            match event:
                case Looked():
                    measures.count(f"looks/{settings.grid.names[event.space]}")
                case Priced():
                    prices[event.good].append(event)
                case TurnBegan():
                    measures.share("hunter_turns", event.role == Role.HUNTER)
                case Sold():
                    measures.count(f"earned/{settings.goods[event.good]}", event.points)
                case Attacked():
                    weapon = settings.weapons[event.weapon].name
                    measures.share(f"kill_rate/{self._animal(event.animal)}/{weapon}", 0)
                case Killed():
                    measures.count(f"kills/{self._animal(event.animal)}/{weapon}")
                    measures.share(f"kill_rate/{self._animal(event.animal)}/{weapon}", 1, 0)
                case Struck(is_fatal=1):
                    victim = weapon if event.role == Role.HUNTER else "gatherer"
                    measures.count(f"deaths/{self._animal(event.animal)}/{victim}")
                case Bought():
                    measures.count(f"bought/{settings.cards[event.card].name}")
                    measures.count("cards_bought")
                case Finished():
                    self._measure_tracks(event, measures)
        measures.count("cards_bought", 0)
        for good, changes in zip(settings.goods, prices, strict=True):
            self._measure_price(good, changes, game.turns, measures)

    def _animal(self, tile: int) -> str:
        return self.settings.animals[tile].name

    @staticmethod
    def _measure_tracks(end: Finished, measures: Measures) -> None:
        measures.average("final_track/hunt", end.hunt)
        measures.average("final_track/gather", end.gather)
        measures.share("hunt_is_lower_track", end.hunt < end.gather, end.hunt != end.gather)

    @staticmethod
    def _measure_price(good: str, changes: list[Priced], turns: int, measures: Measures) -> None:
        """A turn counts at the price that it ends on."""
        by_turn: list[int] = []
        for change, until in zip(changes, [*(later.turn for later in changes[1:]), turns], strict=True):
            by_turn += [change.price] * (until - change.turn)
        for stage in STAGES:
            measures.average(f"price/{good}/{stage}", by_turn[(turns - 1) * stage // 100])
        measures.share(f"at_bottom/{good}", by_turn.count(1), turns)

    def charts(self) -> Iterator[Chart]:
        settings, goods = self.settings, self.settings.goods
        animals = [animal.name for animal in settings.animals if animal.count]
        deadly = [animal.name for animal in settings.animals if animal.count and animal.deadly]
        weapons = [weapon.name for weapon in settings.weapons]
        prices = {good: {float(stage): f"price/{good}/{stage}" for stage in STAGES} for good in goods}
        yield Lines("Each good's price through the game", "Per cent of the game played", "Points a unit", prices)
        yield Bars(
            "How long each good is stuck at the bottom of the market",
            "Share of turns",
            {good: f"at_bottom/{good}" for good in goods},
            "The line is an even share.",
            reference=1 / len(goods),
        )
        yield Bars(
            "Points earned from each good", "Points a game, all players", {good: f"earned/{good}" for good in goods}
        )
        tracks = {"Hunt": "final_track/hunt", "Gather": "final_track/gather"}
        yield Bars("Hunt against Gather: where the tracks end", "Points a player", tracks, "Only the lower one scores.")
        for title, legend, measure, rows, columns in (
            ("Kills by animal and weapon", "Kills a game", "kills", animals, weapons),
            ("How often an attack kills", "Share of attacks", "kill_rate", animals, weapons),
            (
                "Deaths by animal, and by what the victim held",
                "Deaths a game",
                "deaths",
                deadly,
                [*weapons, "gatherer"],
            ),
        ):
            yield HeatMap(
                title, legend, {(row, column): f"{measure}/{row}/{column}" for row in rows for column in columns}
            )
        cards = {card.name: f"bought/{card.name}" for card in settings.cards if card.count}
        yield Bars("Equipment bought in the village", "Cards a game, all players", cards)
        village = settings.grid.names[settings.village]
        spaces = {(name[1:], name[0]): f"looks/{name}" for name in settings.grid.names}
        yield HeatMap(
            "Where on the board tiles are looked at",
            "Looks a game",
            spaces,
            labels={(village[1:], village[0]): "village"},
        )

    def concerns(self) -> Iterator[Concern]:
        even = 1 / len(self.settings.goods)
        for good in self.settings.goods:
            text = f"The price of {good} is stuck at the bottom of the market for {{value}} of turns, where {even:.0%} "
            text += "would be an even share. Try fewer units of it on the tiles."
            yield Concern("stuck_good", good, f"at_bottom/{good}", text, 0.15, above=min(0.9, 1.5 * even))
        text = (
            "Hunt is the lower track for {value} of players, so hunting sets the score. Try richer or easier animals."
        )
        yield Concern("uneven_tracks", "hunt", "hunt_is_lower_track", text, 0.2, above=0.6)
        text = "Hunt is the lower track for only {value} of players, so gathering sets the score. Try richer plants."
        yield Concern("uneven_tracks", "gather", "hunt_is_lower_track", text, 0.2, below=0.4)
        if self.settings.equipment.for_sale:
            text = "Equipment hardly sells: all the players together buy {value} cards a game. Try a lower price."
            yield Concern("idle_shop", "equipment", "cards_bought", text, 1.0, below=0.5)
