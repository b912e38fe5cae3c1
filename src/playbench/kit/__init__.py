"""All that a game imports from Playbench. Names that are not listed here may change."""

from playbench.kit import draw, layout, paper, piles
from playbench.kit.analysis.charts import Bars, Chart, HeatMap, Hexagon, HexMap, Lines
from playbench.kit.analysis.measures import Concern, Measures, PlayedGame
from playbench.kit.analysis.questions import BadQuestionError, Odds, OddsTable, Puzzle, Solution
from playbench.kit.analysis.report import Analysis
from playbench.kit.bots.python_bot import Bot, EarlierGame, Knowledge
from playbench.kit.bots.strategy import Strategy
from playbench.kit.design import Design
from playbench.kit.drawing.art import Area, Art, Choice, Panel, Scene, Tabletop
from playbench.kit.drawing.picking import Picker
from playbench.kit.flow.game import Game, points
from playbench.kit.flow.messages import Event, Move, Named, Seat, UpTo, counted, player_name
from playbench.kit.flow.turn_order import OpenAuction, TurnOrder
from playbench.kit.maths import exp, log
from playbench.kit.names import plain_name, suggestion
from playbench.kit.parts.dice import Dice
from playbench.kit.parts.grids import Grid, hex_grid, square_grid
from playbench.kit.parts.sealed_bids import Payers, SealedBids, Ties
from playbench.kit.parts.track import Track
from playbench.kit.state.records import NOBODY, NOTHING, Record, filled, per_seat, up_to
from playbench.kit.state.secrets import HIDDEN, Commitment, Guarded, Hidden, Piece, Private, Public, Sealed
from playbench.kit.state.settings import BadCell, Row, Settings, setting, table
from playbench.kit.wording import capitalised, listed, per_cent

__all__ = [
    "HIDDEN", "NOBODY", "NOTHING", "Analysis", "Area", "Art", "BadCell", "BadQuestionError", "Bars", "Bot", "Chart",
    "Choice", "Commitment", "Concern", "Design", "Dice", "EarlierGame", "Event", "Game", "Grid", "Guarded", "HeatMap",
    "HexMap", "Hexagon", "Hidden", "Knowledge", "Lines", "Measures", "Move", "Named", "Odds", "OddsTable",
    "OpenAuction", "Panel", "Payers", "Picker", "Piece", "PlayedGame", "Private", "Public", "Puzzle", "Record", "Row",
    "Scene", "Sealed", "SealedBids", "Seat", "Settings", "Solution", "Strategy", "Tabletop", "Ties", "Track",
    "TurnOrder", "UpTo", "capitalised", "counted", "draw", "exp", "filled", "hex_grid", "layout", "listed", "log",
    "paper", "per_cent", "per_seat", "piles", "plain_name", "player_name", "points", "setting", "square_grid",
    "suggestion", "table", "up_to",
]  # fmt: skip
