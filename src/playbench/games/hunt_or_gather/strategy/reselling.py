"""Rating equipment as merchandise, in the versions in which cards sell back."""

from playbench.kit import NOTHING, Record

from ..rules import shop
from ..rules.mechanics import Pricing, SellBack
from ..rules.state import Player, Table
from .weights import Weights

CARDS_IN_USE = 3
"""About how many of a hand are kept for use. The rest are stock."""


class Reselling(Record):
    refund: float
    """What a card sells back for now."""
    later: float
    """What one should sell back for at the best time to come."""
    stock: int

    def survey(self, game: Table, player: Player, turns: float, weights: Weights) -> None:
        equipment = game.settings.equipment
        self.refund = self.later = 0.0
        self.stock = 0
        if equipment.sell_back == SellBack.NEVER:
            return
        self.refund = float(shop.refund_at(game, shop.card_price(game, NOTHING)))
        self.stock = max(0, len(player.hand.cards) - CARDS_IN_USE * (turns > 0.0))
        if equipment.pricing == Pricing.MARKET and turns > 0.0:
            # Each card of a stock fetches one less than the card before.
            hoped = max(1, len(game.market.order) - 2 - self.stock // 2)
            self.later = weights.resale_trust * shop.refund_at(game, hoped)
            return
        for ahead in range(1, int(turns) + 1):
            price = game.settings.price_in_round(game.round + ahead, game.seat_count)
            self.later = max(self.later, weights.resale_trust * shop.refund_at(game, price))

    def room(self, game: Table, player: Player) -> int:
        """Roughly how many more cards it could buy in one turn, and keep."""
        equipment = game.settings.equipment
        supply = len(game.deck) + len(game.discards) + len(game.for_sale)
        if equipment.pricing in (Pricing.MARKET, Pricing.ONE_FREE):
            supply = min(supply, 1 + (equipment.pricing == Pricing.MARKET))
        price = shop.card_price(game, NOTHING)
        affordable = sum(player.tracks) // price if price else supply
        return max(0, min(supply, affordable, game.settings.carry_limit - len(player.hand.cards)))
