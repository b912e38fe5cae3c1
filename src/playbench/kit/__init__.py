"""All that a game imports from Playbench. Names that are not listed here may change."""

from playbench.kit import draw, paper, piles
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
    OddsTable,
    PlayedGame,
    Puzzle,
    Solution,
)
from playbench.kit.art import Area, Art, Choice, Panel, Scene, Tabletop
from playbench.kit.bots import Bot, EarlierGame, Knowledge
from playbench.kit.design import Design
from playbench.kit.dice import Dice
from playbench.kit.game import Game, points
from playbench.kit.grids import Grid, hex_grid, square_grid
from playbench.kit.maths import exp, log
from playbench.kit.messages import Event, Move, Named, Seat, UpTo, counted, player_name
from playbench.kit.names import plain_name, suggestion
from playbench.kit.picking import Picker
from playbench.kit.records import NOBODY, NOTHING, Record, filled, per_seat, up_to
from playbench.kit.sealed_bids import Payers, SealedBids, Ties
from playbench.kit.secrets import HIDDEN, Commitment, Guarded, Hidden, Piece, Private, Public, Sealed
from playbench.kit.settings import BadCell, Row, Settings, setting, table
from playbench.kit.strategy import Strategy
from playbench.kit.track import Track
from playbench.kit.turn_order import OpenAuction, TurnOrder

__all__ = [
    "HIDDEN", "NOBODY", "NOTHING", "Analysis", "Area", "Art", "BadCell", "BadQuestionError", "Bars", "Bot", "Chart",
    "Choice", "Commitment", "Concern", "Design", "Dice", "EarlierGame", "Event", "Game", "Grid", "Guarded", "HeatMap",
    "HexMap", "Hexagon", "Hidden", "Knowledge", "Lines", "Measures", "Move", "Named", "Odds", "OddsTable",
    "OpenAuction", "Panel", "Payers", "Picker", "Piece", "PlayedGame", "Private", "Public", "Puzzle", "Record", "Row",
    "Scene", "Sealed", "SealedBids", "Seat", "Settings", "Solution", "Strategy", "Tabletop", "Ties", "Track",
    "TurnOrder", "UpTo", "counted", "draw", "exp", "filled", "hex_grid", "log", "paper", "per_seat", "piles",
    "plain_name", "player_name", "points", "setting", "square_grid", "suggestion", "table", "up_to",
]  # fmt: skip
