"""How one round of practice is to go."""

from playbench.kit.state.records import Record


class RoundPlan(Record):
    rate: float
    """How far a weight moves at each change."""
    floor: float
    """A row whose gradient is below this share of the usual moves less."""
    batch: int
    """Decisions between changes of the weights."""

    value_weight: float
    worth_weight: float
    foresight: float
    """How much of a move's credit comes from later than the seat's next decision."""
    margin_weight: float
    """How much of the reward is the margin, and not who won."""
    cost_of_a_move: float
    """So that of two moves that are equally good, it takes the one that ends the game sooner."""
    usual_lead: float = 1.0
    usual_score: float

    pull: float
    """Of the moves' chances toward their aims."""
    follow_up: float
    """Of the chosen move's chance, by how well it turned out."""
    caution: float = 1.0
    """The gain in worth that multiplies a move's aim by e."""
    mixing: float
    """The same for the pull toward an even mix."""

    experiments: float
    """The share of moves that are made at random, so that none is forgotten."""
    openings: float
    """The share of games that begin with some random moves."""
    longest_opening: int
    whims: float
    """The share of games in which one seat shuns some moves throughout, and so must find another plan."""
    drills: float
    """The share of decisions that are drilled."""
    most_moves: int
    is_self_play: bool
    """Otherwise the learner has one seat, and the rivals have the rest."""
