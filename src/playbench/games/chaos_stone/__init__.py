"""Chaos Stone: mine, build, research, and hold the Nexus."""

from playbench.games.chaos_stone.analysis.report import ChaosAnalysis
from playbench.games.chaos_stone.art.table import ChaosArt
from playbench.games.chaos_stone.art.terminal import describe
from playbench.games.chaos_stone.paper.prototype import ChaosPrototype
from playbench.games.chaos_stone.rules.game import ChaosStone
from playbench.games.chaos_stone.strategy.heuristic import ChaosStrategy
from playbench.games.chaos_stone.strategy.weights import PERSONAS
from playbench.kit import Design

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
    seconds_per_turn=60.0,  # our guess: the designer gives no time
)
