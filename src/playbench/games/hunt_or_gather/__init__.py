"""Hunt or Gather: explore, hunt, gather and sell. Only the lower of your two scores counts."""

from playbench.games.hunt_or_gather.analysis.report import HuntAnalysis
from playbench.games.hunt_or_gather.art.table import HuntArt
from playbench.games.hunt_or_gather.art.terminal import describe
from playbench.games.hunt_or_gather.paper.prototype import HuntPrototype
from playbench.games.hunt_or_gather.rules.game import HuntOrGather
from playbench.games.hunt_or_gather.strategy.heuristic import HuntStrategy
from playbench.games.hunt_or_gather.strategy.weights import PERSONAS
from playbench.kit import Design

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
    seconds_per_turn=80.0,  # as timed in the seventh to ninth playtests
)
