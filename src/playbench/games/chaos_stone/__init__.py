"""Chaos Stone: mine, build, research, and hold the Nexus."""

from playbench.kit import Design

from .analysis.report import ChaosAnalysis
from .art.table import ChaosArt
from .art.terminal import describe
from .paper.prototype import ChaosPrototype
from .rules.game import ChaosStone
from .strategy.heuristic import ChaosStrategy
from .strategy.weights import PERSONAS

design = Design(
    name="chaos-stone",
    title="Chaos Stone",
    pitch="Four unlike factions mine, build and fight over a hex map. Hold the Nexus at its heart to score.",
    rules=ChaosStone,
    players=(2, 4),
    usual_players=4,
    analysis=ChaosAnalysis,
    strategy=ChaosStrategy,
    personas=PERSONAS,
    items=lambda settings: [row.name for row in (*settings.units, *settings.technologies)],
    item_roles=lambda settings: [row.faction for row in (*settings.kinds[: len(settings.units)], *settings.advances)],
    roles=lambda settings: [faction.name for faction in settings.factions],
    role_setting="lineup",
    art=ChaosArt,
    prototype=ChaosPrototype,
    describe=describe,
    usual_games=1000,
)
