"""What moves the planets' prices and stocks: the news, and the Restock step."""

from playbench.kit import NOTHING

from .events import News, PriceMoved
from .state import Table
from .tables import Effect, Side


def move_price(game: Table, market: int, change: int) -> None:
    card, limits, before = game.settings.markets[market], game.settings.prices, game.markets[market].price
    price = max(limits.lowest, min(limits.highest, before + change))
    if price != before:
        game.markets[market].price = price
        game.announce(PriceMoved(card.planet, card.good, price, price > before))


def draw_news(game: Table) -> None:
    """The last round has no next one to show a card for."""
    is_due = len(game.news_deck) > 0 and len(game.old_news) < game.settings.rounds
    game.next_news = game.news_deck.pop() if is_due else NOTHING


def read_news(game: Table) -> None:
    game.news = game.next_news
    if game.news == NOTHING:
        return
    game.old_news.append(game.news)
    draw_news(game)
    game.announce(News(game.news))
    card, market = game.settings.news[game.news], game.settings.news_links[game.news].market
    if card.effect == Effect.PRICE:
        move_price(game, market, card.amount)
    elif card.effect == Effect.STOCK:
        game.markets[market].amount = max(0, game.markets[market].amount + card.amount)


def restock(game: Table) -> None:
    step = game.settings.prices.step
    for position, market in enumerate(game.markets):
        card = game.settings.markets[position]
        if market.traded == 0:
            move_price(game, position, max(-1, min(1, card.price - market.price)))
        elif market.amount == 0:
            move_price(game, position, step if card.side == Side.BUY else -step)
        market.amount = max(market.amount, min(card.amount, market.amount + card.rate))
        market.traded = 0
