"""Hunt or Gather: explore, hunt, gather and sell. Only the lower of your two scores counts."""

from playbench.kit import Design

from .analysis.report import HuntAnalysis
from .art.table import HuntArt
from .art.terminal import describe
from .paper.prototype import HuntPrototype
from .rules.game import HuntOrGather
from .strategy.heuristic import HuntStrategy
from .strategy.weights import PERSONAS

design = Design(
    name="hunt-or-gather",
    title="Hunt or Gather",
    pitch="Explore the wilds with a hunter and a gatherer. Only the lower of their two scores counts.",
    rules=HuntOrGather,
    players=(2, 5),
    usual_players=3,
    strategy=HuntStrategy,
    personas=PERSONAS,
    analysis=HuntAnalysis,
    art=HuntArt,
    prototype=HuntPrototype,
    describe=describe,
    items=lambda settings: [card.name for card in settings.cards if card.count],
)
