"""Outbid: a dice-free game of predicting your opponents."""

from playbench.games.outbid.analysis.report import OutbidAnalysis
from playbench.games.outbid.art.table import OutbidArt
from playbench.games.outbid.art.terminal import describe
from playbench.games.outbid.paper.prototype import OutbidPrototype
from playbench.games.outbid.rules.game import Outbid
from playbench.games.outbid.strategy.fixed import FIXED_HABITS
from playbench.games.outbid.strategy.heuristic import PERSONAS, OutbidStrategy
from playbench.games.outbid.strategy.predictor import PREDICTOR, Predictor
from playbench.kit import Design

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
    seconds_per_turn=0.0,
    seconds_per_round=15.0,  # our guess: the designer gives no time
)
