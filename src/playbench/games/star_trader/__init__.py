"""Star Trader: fly goods between six planets, and set your prices in secret."""

from playbench.games.star_trader.analysis.report import TraderAnalysis
from playbench.games.star_trader.art.table import TraderArt
from playbench.games.star_trader.art.terminal import describe
from playbench.games.star_trader.paper.prototype import TraderPrototype
from playbench.games.star_trader.rules.game import StarTrader
from playbench.games.star_trader.strategy.heuristic import TraderStrategy
from playbench.games.star_trader.strategy.weights import PERSONAS
from playbench.kit import Design

design = Design(
    name="star-trader",
    title="Star Trader",
    pitch="Haul goods between six planets. Set your prices in secret, and guess what your rivals will dare.",
    rules=StarTrader,
    players=(2, 4),
    usual_players=4,
    usual_games=2000,
    strategy=TraderStrategy,
    personas=PERSONAS,
    art=TraderArt,
    prototype=TraderPrototype,
    analysis=TraderAnalysis,
    describe=describe,
    items=lambda settings: [ship.name for ship in settings.ships[1:]],
    item_terms="sold one at its cost halfway through the game",
    seconds_per_turn=30.0,  # both times are our guess: the designer gives none
    seconds_per_round=180.0,
)
