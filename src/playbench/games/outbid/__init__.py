"""Outbid: a dice-free game of predicting your opponents."""

from playbench.kit import Design

from .analysis.report import OutbidAnalysis
from .art.table import OutbidArt
from .art.terminal import describe
from .paper.prototype import OutbidPrototype
from .rules.game import Outbid
from .strategy.fixed import FIXED_HABITS
from .strategy.heuristic import PERSONAS, OutbidStrategy
from .strategy.predictor import PREDICTOR, Predictor

design = Design(
    name="outbid",
    title="Outbid",
    pitch="Bid in secret. The highest bid scores, but every bid is spent.",
    rules=Outbid,
    players=(2, 12),
    usual_players=4,
    strategy=OutbidStrategy,
    personas=PERSONAS,
    bots={PREDICTOR: Predictor(), **FIXED_HABITS},
    analysis=OutbidAnalysis,
    art=OutbidArt,
    prototype=OutbidPrototype,
    items=lambda settings: ["extra coin"],
    describe=describe,
)
