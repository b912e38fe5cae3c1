"""All that a game imports from Playbench. Names that are not listed here may change."""

from playbench.kit import draw
from playbench.kit.analysis import (
    Analysis,
    BadQuestionError,
    Bars,
    Chart,
    Concern,
    HeatMap,
    Hexagon,
    HexMap,
    Lines,
    Measures,
    Odds,
    PlayedGame,
)
from playbench.kit.art import Area, Art, Choice, Panel, Scene, Tabletop
from playbench.kit.design import Design
from playbench.kit.dice import Dice
from playbench.kit.game import Game, points
from playbench.kit.grids import Grid, square_grid
from playbench.kit.maths import exp, log
from playbench.kit.messages import Event, Move, Named, Seat, UpTo, counted, player_name
from playbench.kit.records import NOBODY, NOTHING, Record, filled, per_seat, up_to
from playbench.kit.sealed_bids import Payers, SealedBids, Ties
from playbench.kit.secrets import HIDDEN, Commitment, Guarded, Hidden, Piece, Private, Public, Sealed
from playbench.kit.settings import BadCell, Row, Settings, setting, table
from playbench.kit.strategy import Strategy

__all__ = [
    "HIDDEN", "NOBODY", "NOTHING", "Analysis", "Area", "Art", "BadCell", "BadQuestionError", "Bars", "Chart",
    "Choice", "Commitment", "Concern", "Design", "Dice", "Event", "Game", "Grid", "Guarded", "HeatMap", "HexMap",
    "Hexagon", "Hidden", "Lines", "Measures", "Move", "Named", "Odds", "Panel", "Payers", "Piece", "PlayedGame",
    "Private", "Public", "Record", "Row", "Scene", "Sealed", "SealedBids", "Seat", "Settings", "Strategy",
    "Tabletop", "Ties", "UpTo", "counted", "draw", "exp", "filled", "log", "per_seat", "player_name", "points",
    "setting", "square_grid", "table", "up_to",
]  # fmt: skip
