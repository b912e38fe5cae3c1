"""A bot's working memory, and its rule-of-thumb choice. Like all the bots' code, this is in the subset."""

from enum import IntEnum
from typing import Any, Final

from playbench.engine.state.runnable import MOST_LEGAL_MOVES, Runnable
from playbench.kit.bots.strategy import Strategy
from playbench.kit.messages import MAX_SEATS, Move
from playbench.kit.parts.dice import Dice
from playbench.kit.state.records import NOTHING, Record, filled, link, up_to
from playbench.kit.state.settings import Settings

MOST_TREE_DEPTH: Final = 64


class BotKind(IntEnum):
    RANDOM = 0
    HEURISTIC = 1
    SEARCH = 2
    PLAIN = 3
    """One of the game's own, which chooses outside the subset."""
    LEARNED = 4


class Bot(Record):
    kind: BotKind
    simulations: int
    carelessness: float
    """A heuristic bot misjudges each move by up to this many doubts. A learned one has this chance of a blunder."""
    network: int = NOTHING
    """Which of the intuition's networks it plays or searches by."""
    weights: Settings = link()


class Node(Record):
    """A point where one seat chooses, known by all that the seat can see there."""

    key: int
    seat: int
    first_edge: int
    edge_count: int
    visits: int
    total: float


class Edge(Record):
    move: Move
    rating: float
    prior: float
    visits: int
    total: float
    node: int
    next_node: int = NOTHING
    """Where it always leads at once, in a game with no secrets, if it uses no luck."""


class Intuition(Record):
    """Where no bot has learnt anything. This stands in for the networks, so that their code is not compiled."""

    def forget(self) -> None:
        """Before each game."""

    def listen(self, log: list[int], seat: int, network: int) -> None:
        """Before a decision, hear what the seat may of the true game's events."""

    def overhear(self, log: list[int]) -> None:
        """Before a search, hear what the rivals are sure to have heard."""

    def choose(self, mind: "Mind", seat: int, moves: list[Move], carelessness: float) -> Move:
        return moves[0]

    def is_better_alone(self, mind: "Mind", seat: int) -> bool:
        """Whether a search would only mislead it."""
        return False

    def begin_imagining(self, mind: "Mind", seat: int) -> None:
        """Before each of a search's simulations."""

    def rate(self, mind: "Mind", seat: int, moves: list[Move], ratings: list[float], at_root: bool) -> None:
        """Fill in the ratings, in doubts, and `mind.values`."""


class Mind(Record):
    view: Runnable = link()
    """What the deciding seat knows: the only input."""
    world: Runnable = link()
    rival_view: Runnable = link()
    strategy: Strategy[Any, Any] = link()
    fresh_strategy: Strategy[Any, Any] = link()
    nodes: list[Node] = link()
    edges: list[Edge] = link()
    node_slots: list[int] = link()
    """A hash table from a node's key to its position, plus one. Its size is a power of two, and 0 is empty."""
    intuition: Intuition = link()
    has_strategy: bool
    is_intuitive: bool
    """The search that is under way goes by a network, and not by the strategy."""
    moves_made: int
    """By the deciding seat, in this game."""
    dice: Dice
    world_dice: Dice
    moves: list[Move] = up_to(MOST_LEGAL_MOVES)
    ratings: list[float] = up_to(MOST_LEGAL_MOVES)
    path: list[int] = up_to(MOST_TREE_DEPTH)
    values: list[float] = filled(MAX_SEATS, 0.0)


def best_rated(strategy: Strategy[Any, Any], game: Runnable, seat: int, moves: list[Move], dice: Dice) -> Move:
    strategy.prepare(game, seat, dice)
    best, best_rating, ties = moves[0], -1e300, 0
    for move in moves:
        rating = strategy.rate(game, seat, move)
        if rating > best_rating:
            best, best_rating, ties = move, rating, 1
        elif rating == best_rating:
            ties += 1
            if dice.below(ties) == 0:
                best = move
    return best


def carelessly_rated(mind: Mind, seat: int, moves: list[Move], carelessness: float) -> Move:
    strategy = mind.strategy
    strategy.prepare(mind.view, seat, mind.dice)
    best, best_rating = moves[0], -1e300
    for move in moves:
        rating = strategy.rate(mind.view, seat, move) + carelessness * strategy.doubt * mind.dice.fraction()
        if rating > best_rating:
            best, best_rating = move, rating
    return best
