"""All that a game imports from Playbench. Names that are not listed here may change."""

from playbench.kit import draw, layout, paper, piles
from playbench.kit.analysis.charts import Bars, Chart, HeatMap, Hexagon, HexMap, Lines
from playbench.kit.analysis.measures import Concern, Measures, PlayedGame
from playbench.kit.analysis.questions import BadQuestionError, Odds, OddsTable, Puzzle, Solution
from playbench.kit.analysis.report import Analysis
from playbench.kit.bots.python_bot import Bot, EarlierGame, Knowledge
from playbench.kit.bots.strategy import Strategy
from playbench.kit.design import Design
from playbench.kit.drawing.aids import player_aid, printed_track
from playbench.kit.drawing.art import Area, Art, Choice, Hint, Panel, Scene, Tabletop
from playbench.kit.drawing.faces import Badge, Face, back_of
from playbench.kit.drawing.picking import Picker
from playbench.kit.flow.board_game import BoardGame
from playbench.kit.flow.counting import is_a
from playbench.kit.flow.declared import Phase, answer, move, require, step, word
from playbench.kit.flow.game import Game, points
from playbench.kit.flow.turn_order import OpenAuction, TurnOrder
from playbench.kit.maths import exp, log
from playbench.kit.messages import Event, Move, Named, Seat, UpTo, counted, player_name
from playbench.kit.names import plain_name, suggestion
from playbench.kit.parts.boards.action_spaces import ActionSpaces
from playbench.kit.parts.boards.board import Board, Space, hexes, squares
from playbench.kit.parts.boards.grids import Grid, hex_grid, square_grid
from playbench.kit.parts.boards.network import Network, joined_by
from playbench.kit.parts.boards.places import Places, Position, majority
from playbench.kit.parts.dice import Dice
from playbench.kit.parts.dice_pool import DicePool, SecretDice, dice_pool
from playbench.kit.parts.player import Player
from playbench.kit.parts.resources import Resources
from playbench.kit.parts.sealed_bids import Payers, SealedBids, Ties
from playbench.kit.parts.track import Track
from playbench.kit.parts.with_state import with_state
from playbench.kit.parts.zones.kinds import Bag, Deck, Hand, Pile, Supply
from playbench.kit.parts.zones.zone import Zone, pass_on, zone
from playbench.kit.state.records import NOBODY, NOTHING, Record, filled, per_seat, several, up_to
from playbench.kit.state.secrets import HIDDEN, Commitment, Guarded, Hidden, Piece, Private, Public, Sealed
from playbench.kit.state.settings import BadCell, Row, Settings, setting, table
from playbench.kit.state.words import Words
from playbench.kit.wording import capitalised, listed, per_cent

__all__ = [
    "HIDDEN",
    "NOBODY",
    "NOTHING",
    "ActionSpaces",
    "Analysis",
    "Area",
    "Art",
    "BadCell",
    "BadQuestionError",
    "Badge",
    "Bag",
    "Bars",
    "Board",
    "BoardGame",
    "Bot",
    "Chart",
    "Choice",
    "Commitment",
    "Concern",
    "Deck",
    "Design",
    "Dice",
    "DicePool",
    "EarlierGame",
    "Event",
    "Face",
    "Game",
    "Grid",
    "Guarded",
    "Hand",
    "HeatMap",
    "HexMap",
    "Hexagon",
    "Hidden",
    "Hint",
    "Knowledge",
    "Lines",
    "Measures",
    "Move",
    "Named",
    "Network",
    "Odds",
    "OddsTable",
    "OpenAuction",
    "Panel",
    "Payers",
    "Phase",
    "Picker",
    "Piece",
    "Pile",
    "Places",
    "PlayedGame",
    "Player",
    "Position",
    "Private",
    "Public",
    "Puzzle",
    "Record",
    "Resources",
    "Row",
    "Scene",
    "Sealed",
    "SealedBids",
    "Seat",
    "SecretDice",
    "Settings",
    "Solution",
    "Space",
    "Strategy",
    "Supply",
    "Tabletop",
    "Ties",
    "Track",
    "TurnOrder",
    "UpTo",
    "Words",
    "Zone",
    "answer",
    "back_of",
    "capitalised",
    "counted",
    "dice_pool",
    "draw",
    "exp",
    "filled",
    "hex_grid",
    "hexes",
    "is_a",
    "joined_by",
    "layout",
    "listed",
    "log",
    "majority",
    "move",
    "paper",
    "pass_on",
    "per_cent",
    "per_seat",
    "piles",
    "plain_name",
    "player_aid",
    "player_name",
    "points",
    "printed_track",
    "require",
    "setting",
    "several",
    "square_grid",
    "squares",
    "step",
    "suggestion",
    "table",
    "up_to",
    "with_state",
    "word",
    "zone",
]  # fmt: skip
