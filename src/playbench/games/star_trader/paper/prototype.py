"""Star Trader on paper."""

from collections.abc import Iterator

from playbench.kit import paper

from ..art.components import Components
from ..rules.settings import TraderSettings
from . import boards, cards, tokens
from .dial import WHEELS, dial_parts
from .markets import trade_boards
from .player_aid import aid
from .trade_box import Plan, box_insert, trade_box


class TraderPrototype(paper.Prototype):
    settings: TraderSettings

    def components(self) -> Iterator[paper.Component]:
        return (component for component in self._all() if component.count)

    def _all(self) -> Iterator[paper.Component]:
        settings, order, players = self.settings, self.order, self.order.players
        parts, plan = Components(settings), Plan(order.die, settings.orders.most)
        yield boards.space_board(parts)
        yield from boards.tracks(settings.rounds, order)
        yield from trade_boards(parts)
        yield from boards.ship_boards(parts, players)
        yield from cards.planet_cards(parts)
        yield from cards.ship_cards(parts)
        yield from cards.news_cards(parts)
        yield from tokens.ship_markers(parts, players)
        yield from tokens.goods(parts, players)
        yield from tokens.market_markers(len(settings.markets))
        yield from tokens.coin_stickers(parts, order)
        yield from tokens.dice_faces(parts, order)
        yield from (trade_box(plan, seat) for seat in range(players))
        yield box_insert(plan, players)
        yield from dial_parts(players)
        yield aid(parts, players)

    def extras(self) -> Iterator[str]:
        players, most = self.order.players, self.settings.orders.most
        dice, side = 2 * players * most, self.order.die
        coins = sum(sticker.count for sticker in tokens.coin_stickers(Components(self.settings), self.order))
        yield f"{dice} dice of {side:g} mm, for the stickers: {most} for planets and {most} for goods for each player"
        yield f"{dice} ordinary dice of {side:g} mm, for prices: {2 * most} for each player"
        yield f"{coins} coins, for the stickers"
        yield "Poker chips for credits, worth 1, 5 and 25"
        yield f"{WHEELS * players} paper fasteners (split pins), for the dials"
        yield "Glue, and a craft knife for the wells and windows"
