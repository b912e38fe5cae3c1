"""Star Trader: fly goods between six planets, and set your prices in secret."""

from playbench.kit import Design

from .analysis.report import TraderAnalysis
from .art.table import TraderArt
from .art.terminal import describe
from .paper.prototype import TraderPrototype
from .rules.game import StarTrader
from .strategy.heuristic import TraderStrategy
from .strategy.weights import PERSONAS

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
)
