"""Star Trader at the table."""

from collections.abc import Iterator, Sequence
from typing import ClassVar, Final

from playbench.kit import NOBODY, NOTHING, Area, Art, Choice, Event, Move, Panel, Scene, Tabletop, draw
from playbench.kit.draw import Shape, group, rect, text

from ..rules import events, moves
from ..rules.settings import TraderSettings
from ..rules.state import Phase, Table
from . import prompts
from .auction import auction_panel
from .board import ACROSS, DOWN, Board, starfield
from .cards import CARD, news_card, ship_card
from .colours import ACCENT, GOLD, SPACE, STARLIGHT
from .components import Components, button
from .fleets import fleet_panel, traders_panel
from .reveal import SECONDS_A_MARKET, auction_in_words, reveal
from .round_results import RoundResult, round_results
from .trade_box import AdviceByMarket, advice_by_market, box_panel

_TABS: Final = ("Last reveal", "The one before")
_UNLOGGED: Final = (
    events.BoxClosed,
    events.BidSealed,
    events.PriceMoved,
    events.Shifted,
    events.ShipOffered,
    events.MaidenCargo,
)


class TraderArt(Art[Table]):
    backdrop: ClassVar[str] = "#171c3d"
    accent: ClassVar[str] = ACCENT

    def __init__(self, settings: TraderSettings) -> None:
        super().__init__(settings)
        self._parts = parts = Components(settings)
        self._board = Board(parts)
        self._news_cards = [news_card(parts, news) for news in range(len(settings.news))]
        self._ship_cards = [ship_card(parts, kind) for kind in range(len(settings.ships))]
        self._last_advice: tuple[Scene[Table] | None, AdviceByMarket] = (None, {})

    def cover(self) -> Shape:
        parts = self._parts
        places = ((404, 84, 112), (66, 62, 56), (246, 40, 34))[: len(parts.planets)]
        dice = (
            parts.planet_die(0, 0, 0, 44),
            parts.goods_die(0, 0, 0, 44),
            *(parts.price_die(n, 0, 0, 44) for n in (5, 3)),
        )
        return group(
            rect(0, 0, 480, 270, fill=SPACE),
            starfield(480, 270, 90),
            draw.path("M66 62Q210 150 404 84", fill="none", stroke="#8592dc", width=2.5, dashes="3 7"),
            *(parts.globe(planet, *place) for planet, place in enumerate(places)),
            group(parts.silhouette(min(3, len(parts.ships) - 1), 0, 0, 70, "#fff"), x=232, y=108, turn=88),
            *(group(die, x=150 + 60 * n, y=180, turn=(-10, 7, -5, 12)[n]) for n, die in enumerate(dice)),
            text("STAR TRADER", 240, 236, 38, weight=900, fill=GOLD),
        )

    def primer(self) -> Sequence[str]:
        return (
            "Fly to a planet that sells a good, buy it, and carry it to one that pays more.",
            "After flying, all set orders in secret with dice: a planet on the buy or sell side, a good and a price.",
            "An order trades all that it can. The lowest seller and the highest buyer are served first, "
            "so give up a little when a rival is there.",
            "Then a ship is auctioned by sealed bid.",
            f"After round {self.settings.rounds}, the most credits plus half the cost of your ships wins."
            + " Later seats start a little ahead on points." * bool(self.settings.start.savings),
        )

    def draw(self, scene: Scene[Table]) -> Tabletop:
        view, parts = scene.view, self._parts
        markets = self._advice(scene)
        results = round_results(scene.events, view.seat_count, len(_TABS))
        ready: dict[tuple[int, ...], None] = {(move.ship,): None for move in scene.moves_of(moves.Fly)}
        picker = scene.picker(f"ship {view.round}", ["ship"], ready)
        board = group(self._board.in_play(scene, picker), *self._reveal_over_board(scene, results))
        panels = [Panel(Area.BOARD, "The space board", ACROSS, DOWN, board)]
        if view.phase == Phase.SHIPYARD and view.lot != NOTHING:
            panels.append(auction_panel(scene, parts))
        elif scene.seat != NOBODY and view.phase == Phase.ORDERS and not view.over:
            panels.insert(0, box_panel(scene, parts, markets))
        elif scene.seat != NOBODY and view.phase == Phase.MOVE:
            panels.append(fleet_panel(scene, parts, picker))
        standing, tabs = [self._news_and_ship(view), traders_panel(scene, parts)], list(self._tabs(scene, results))
        # On a phone, a long reveal is easier to read on its tab than over the board.
        panels += tabs + standing if view.phase == Phase.SHIPYARD or view.over else standing + tabs
        prompt = prompts.prompt(scene, markets)
        if prompt and _is_after_auction(scene):
            prompt = f"{auction_in_words(parts, results[0], scene.names)} {prompt}"
        return Tabletop(panels, prompt, _pause(scene, results))

    def choice(self, scene: Scene[Table], move: Move) -> Choice:
        return prompts.choice(scene, move, super().choice(scene, move).label, self._advice(scene))

    def is_logged(self, event: Event, has_memory_aid: bool) -> bool:
        return not isinstance(event, _UNLOGGED)

    def _advice(self, scene: Scene[Table]) -> AdviceByMarket:
        """The picture and each of its many choices need the same ones."""
        known, markets = self._last_advice
        if known is not scene:
            markets = advice_by_market(scene)
            self._last_advice = scene, markets
        return markets

    def _reveal_over_board(self, scene: Scene[Table], results: Sequence[RoundResult]) -> Iterator[Shape]:
        """A fresh reveal lies over the board until it is put away, or until the ships fly again."""
        has_markets = scene.view.over or scene.view.phase == Phase.SHIPYARD or _is_after_clearing(scene)
        if not results or not (has_markets or (_is_after_auction(scene) and not scene.moves)):
            return
        across, down, shape = reveal(self._parts, results[0], scene, has_markets=has_markets, fold=450)
        scale = min(1.8, (DOWN - 84) / down, (ACROSS - 16) / across)
        top = round((DOWN - 60 - scale * down) / 2)
        place = (ACROSS / 2 - 110, top + scale * down + 12, 220, 48)
        cover = scene.picker(f"reveal {results[0].round} {has_markets}", ["is_up"], {(0,): None, (1,): None})
        yield cover.showing(
            rect(0, 0, ACROSS, DOWN, 14, fill=SPACE, opacity=0.8),
            group(shape, x=(ACROSS - across * scale) / 2, y=top, scale=scale),
            button("Show the board", *place),
            cover.turner(rect(*place, 9), "Show the board", "is_up", to=1),
            is_up=0,
        )

    def _tabs(self, scene: Scene[Table], results: Sequence[RoundResult]) -> Iterator[Panel]:
        for name, result in zip(_TABS, results, strict=False):
            yield Panel(Area.TABS, name, *reveal(self._parts, result, scene))
        if not results:
            note = text("Everyone's orders will show here.", 150, 24, 13, fill=STARLIGHT)
            yield Panel(Area.TABS, _TABS[0], 300, 48, note)

    def _news_and_ship(self, view: Table) -> Panel:
        shapes = []
        slots = {"News now": view.news, "Next round": view.next_news, "For auction": view.lot}
        for place, (heading, card) in enumerate(slots.items()):
            cards = self._ship_cards if place == 2 else self._news_cards
            x = 102 * place
            shapes.append(text(heading, x + 48, 7, 12, fill=STARLIGHT))
            if card == NOTHING:
                shapes.append(rect(x + 1, 18, CARD[0] - 2, CARD[1] - 2, 8, fill="none", stroke="#4a5390", dashes="4 4"))
            else:
                key = f"lot {card}" if place == 2 else f"news of round {view.round + place}"
                shapes.append(draw.piece(key, x, 17, cards[card], enters="flip"))
        return Panel(Area.SUPPLY, "The news and the ship on offer", 300, 17 + CARD[1], group(*shapes))


def _is_after_clearing(scene: Scene[Table]) -> bool:
    return isinstance(next(iter(scene.latest), None), events.BoxClosed) and (
        scene.view.over or scene.view.phase != Phase.ORDERS
    )


def _is_after_auction(scene: Scene[Table]) -> bool:
    return scene.count_latest(events.ShipBought, events.ShipUnsold) > 0


def _pause(scene: Scene[Table], results: Sequence[RoundResult]) -> float:
    if _is_after_clearing(scene):
        return 2.0 + 2 * SECONDS_A_MARKET * len(results[0].markets)
    if _is_after_auction(scene):
        return 2.5
    return 0.7 if scene.view.phase == Phase.MOVE and scene.count_latest(events.Flew) else 0.1
