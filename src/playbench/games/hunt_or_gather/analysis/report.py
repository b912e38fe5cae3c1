"""Hunt or Gather's own figures: the market, the hunt, the two tracks and the board."""

from collections.abc import Iterator

from playbench.kit import Analysis, Bars, Chart, Concern, HeatMap, Lines, Measures, OddsTable, PlayedGame

from ..rules import events
from ..rules.mechanics import SellBack
from ..rules.settings import HuntSettings
from ..rules.tables import HIDE, MEAT, Role
from . import characters
from .odds import odds_tables

STAGES = tuple(range(0, 101, 10))


class HuntAnalysis(Analysis[HuntSettings]):
    def measure(self, game: PlayedGame, measures: Measures) -> None:
        settings, weapon = self.settings, ""
        prices: list[list[events.Priced]] = [[] for _ in settings.goods]
        kills: set[tuple[int, str]] = set()
        for event in game.events:
            match event:
                case events.Looked():
                    measures.count(f"looks/{settings.grid.names[event.space]}")
                case events.Priced():
                    prices[event.good].append(event)
                case events.TurnBegan():
                    measures.share("hunter_turns", event.role == Role.HUNTER)
                case events.Sold():
                    measures.count(f"earned/{settings.goods[event.good]}", event.points)
                case events.Attacked():
                    weapon = settings.weapons[event.weapon].name
                    measures.share(f"kill_rate/{self._animal(event.animal)}/{weapon}", 0)
                case events.Killed():
                    measures.count(f"kills/{self._animal(event.animal)}/{weapon}")
                    measures.share(f"kill_rate/{self._animal(event.animal)}/{weapon}", 1, 0)
                    kills.add((event.seat, f"{self._animal(event.animal)}/{weapon}"))
                case events.Mauled():
                    measures.count(f"deaths/{self._animal(event.animal)}/{weapon}")
                case events.Tasted(is_fatal=1):
                    measures.count("deaths/mushroom/gatherer")
                case events.SoldCard():
                    measures.count("cards_sold")
                    measures.count("resale_profit", event.points)
                case events.Struck(is_fatal=1):
                    victim = weapon if event.role == Role.HUNTER else "gatherer"
                    measures.count(f"deaths/{self._animal(event.animal)}/{victim}")
                case events.Bought() | events.Bartered():
                    if isinstance(event, events.Bought) and settings.equipment.sell_back != SellBack.NEVER:
                        measures.count("resale_profit", -event.from_hunt - event.from_gather)
                    measures.count(f"bought/{settings.cards[event.card].name}")
                    measures.count("cards_bought")
                case events.Finished():
                    self._measure_tracks(event, measures)
        measures.count("cards_bought", 0)
        if settings.with_characters:
            characters.measure(settings, game, measures)
        for seat, kill in sorted(kills):
            measures.share(f"wins_after_kill/{kill}", game.wins[seat])
            measures.count(f"winner_killed/{kill}", game.wins[seat])
        for good in settings.market_goods:
            at_bottom = self._measure_price(settings.goods[good], prices[good], game.turns, measures)
            measures.share("animal_goods_at_bottom", at_bottom * (good in (MEAT, HIDE)), game.turns * (good == MEAT))

    @property
    def _goods(self) -> list[str]:
        return [self.settings.goods[good] for good in self.settings.market_goods]

    def odds_tables(self) -> Iterator[OddsTable]:
        return odds_tables(self.settings)

    def _animal(self, tile: int) -> str:
        return self.settings.animals[tile].name

    @staticmethod
    def _measure_tracks(end: events.Finished, measures: Measures) -> None:
        measures.average("final_track/hunt", end.hunt)
        measures.average("final_track/gather", end.gather)
        measures.share("hunt_is_lower_track", end.hunt < end.gather, end.hunt != end.gather)

    @staticmethod
    def _measure_price(good: str, changes: list[events.Priced], turns: int, measures: Measures) -> int:
        """A turn counts at the price that it ends on. Return the turns at the bottom."""
        by_turn: list[int] = []
        for change, until in zip(changes, [*(later.turn for later in changes[1:]), turns], strict=True):
            by_turn += [change.price] * (until - change.turn)
        for stage in STAGES:
            measures.average(f"price/{good}/{stage}", by_turn[(turns - 1) * stage // 100])
        measures.share(f"at_bottom/{good}", by_turn.count(1), turns)
        return by_turn.count(1)

    def charts(self) -> Iterator[Chart]:
        settings, goods = self.settings, self._goods
        animals = [animal.name for animal in settings.animals if animal.count]
        deadly = [animal.name for animal in settings.animals if animal.count and animal.deadly]
        deadly += ["mushroom"] * (settings.gathering.mushrooms > 0)
        weapons = [weapon.name for weapon in settings.weapons]
        victims = [*weapons, "gatherer"]
        prices = {good: {float(stage): f"price/{good}/{stage}" for stage in STAGES} for good in goods}
        yield Lines("Each good's price through the game", "Per cent of the game played", "Points a unit", prices)
        stuck, note = {good: f"at_bottom/{good}" for good in goods}, "The line is an even share."
        title = "How long each good is stuck at the bottom of the market"
        yield Bars(title, "Share of turns", stuck, note, reference=1 / len(goods))
        earned = {good: f"earned/{good}" for good in goods}
        yield Bars("Points earned from each good", "Points a game, all players", earned)
        tracks = {"Hunt": "final_track/hunt", "Gather": "final_track/gather"}
        yield Bars("Hunt against Gather: where the tracks end", "Points a player", tracks, "Only the lower one scores.")
        for title, legend, measure, rows, columns in (
            ("Kills by animal and weapon", "Kills a game", "kills", animals, weapons),
            ("How often a player who makes such a kill wins", "Share of them", "wins_after_kill", animals, weapons),
            ("How often an attack kills", "Share of attacks", "kill_rate", animals, weapons),
            ("Deaths by animal, and by what the victim held", "Deaths a game", "deaths", deadly, victims),
        ):
            cells = {(row, column): f"{measure}/{row}/{column}" for row in rows for column in columns}
            yield HeatMap(title, legend, cells)
        cards = {card.name: f"bought/{card.name}" for card in settings.cards if card.count}
        yield Bars("Equipment bought in the village", "Cards a game, all players", cards)
        yield from characters.charts(settings, self.players)
        village = settings.grid.names[settings.village]
        spaces = {(name[1:], name[0]): f"looks/{name}" for name in settings.grid.names}
        labels = {(village[1:], village[0]): "village"}
        yield HeatMap("Where on the board tiles are looked at", "Looks a game", spaces, labels=labels)

    def concerns(self) -> Iterator[Concern]:
        yield from characters.concerns(self.settings, self.players)
        even = 1 / len(self._goods)
        for good in self._goods:
            text = f"The price of {good} is stuck at the bottom of the market for {{value}} of turns, where {even:.0%} "
            text += "would be an even share." + " Try fewer units of it on the tiles." * (good != "equipment")
            yield Concern("stuck_good", good, f"at_bottom/{good}", text, 0.15, above=min(0.9, 1.5 * even))
        if {MEAT, HIDE} <= set(self.settings.market_goods):  # they take turns there, so neither need stand out alone
            both = " and ".join(self.settings.goods[good] for good in (MEAT, HIDE))
            text = f"The prices of {both} sink: one of them is at the bottom of the market for {{value}} of turns, "
            text += f"where {2 * even:.0%} would be an even share. Try fewer units of them on the tiles."
            yield Concern("stuck_good", both, "animal_goods_at_bottom", text, 0.15, above=min(0.9, 2.5 * even))
        text = (
            "Hunt is the lower track for {value} of players, so hunting sets the score. Try richer or easier animals."
        )
        yield Concern("uneven_tracks", "hunt", "hunt_is_lower_track", text, 0.2, above=0.6)
        text = "Hunt is the lower track for only {value} of players, so gathering sets the score. Try richer plants."
        yield Concern("uneven_tracks", "gather", "hunt_is_lower_track", text, 0.2, below=0.4)
        if self.settings.equipment.sell_back != SellBack.NEVER:
            text = "Dealing in equipment pays: all the players together sell cards back for {value} points a game more "
            text += "than they paid for cards. Try a lower price for selling back, or a limit on cards."
            yield Concern("resale_pays", "equipment", "resale_profit", text, 10.0, above=0.0)
        if self.settings.equipment.for_sale:
            text = "Equipment hardly sells: all the players together buy {value} cards a game. Try a lower price."
            yield Concern("idle_shop", "equipment", "cards_bought", text, 1.0, below=0.5)
