"""Information-set Monte Carlo tree search.

Every simulation plays in a fresh re-deal of the seat's view. A node is keyed by the view of the seat
that chooses there, so no choice in the tree depends on a secret, or on a rival's sealed move.

At the root, sequential halving tries the candidates in the same re-deals with the same dice, and
drops the worse half after each stage. Luck then cancels between them, which matters far more in games
of chance than the shape of the tree. Below the root, selection is PUCT with the strategy as its prior.

A network can take the strategy's place. It then also values each new node, and nothing is played out.
"""

from math import sqrt
from typing import Final

from playbench.bots.core.mind import MOST_TREE_DEPTH, Edge, Mind, Node, best_rated
from playbench.engine.state.runnable import (
    MOST_LEGAL_MOVES,
    Runnable,
    first_waiting,
    imagine,
    list_moves,
    observe,
    share_of_win,
    winning_seats,
)
from playbench.kit.maths import exp, mix
from playbench.kit.messages import Move
from playbench.kit.state.copying import sweep
from playbench.kit.state.records import NOTHING, up_to

MOST_BRANCHES: Final = 12
"""Below the root, a node keeps only this many of its best-rated moves."""
DOUBTS_TOLERATED: Final = 3.0
EXPLORATION: Final = 1.0
TRUST_IN_RATINGS: Final = 0.25
"""A move rated one doubt better starts with this many wins in hand."""
WEIGHT_OF_MARGIN: Final = 0.5
"""How much of a finished game's value is its margin, which is less noisy than who won."""
_DECISIVE_GAINS: Final = 4.0


def search(mind: Mind, seat: int, moves: list[Move], simulations: int) -> Move:
    mind.nodes.clear()
    mind.edges.clear()
    for slot in range(len(mind.node_slots)):
        mind.node_slots[slot] = 0
    most = max(2, simulations // 8) if mind.has_strategy or mind.is_intuitive else simulations
    _add_node(mind, 0, seat, moves, most, at_root=True)
    candidates: list[int] = up_to(MOST_LEGAL_MOVES)
    for edge in range(len(mind.edges)):
        candidates.append(edge)
    worlds, left = mind.dice.bits(), simulations
    while len(candidates) > 1 and left >= len(candidates):
        for _ in range(max(1, left // (_stages(len(candidates)) * len(candidates)))):
            for edge in candidates:
                mind.world_dice.seed(worlds, mind.edges[edge].visits, 0)
                _simulate(mind, seat, edge)
            left -= len(candidates)
        _rank(mind, candidates)
        for _ in range(len(candidates) // 2):
            candidates.pop()
    return mind.edges[candidates[0]].move


def _stages(candidates: int) -> int:
    stages = 0
    while 1 << stages < candidates:
        stages += 1
    return stages


def _rank(mind: Mind, candidates: list[int]) -> None:
    """Best first. All have had the same number of visits, so their totals compare."""
    for unsorted in range(1, len(candidates)):
        at = unsorted
        while at > 0 and _standing(mind, candidates[at]) > _standing(mind, candidates[at - 1]):
            candidates[at], candidates[at - 1] = candidates[at - 1], candidates[at]
            at -= 1


def _standing(mind: Mind, edge: int) -> float:
    return mind.edges[edge].total + TRUST_IN_RATINGS * mind.edges[edge].rating / mind.strategy.doubt


def _add_node(mind: Mind, key: int, seat: int, moves: list[Move], most: int, *, at_root: bool) -> None:
    """Add a node with an edge for each of its best moves, best first. Equal moves come in random order."""
    first = len(mind.edges)
    if mind.has_strategy or mind.is_intuitive:
        _add_rated_edges(mind, seat, moves, most, at_root)
    else:
        _add_even_edges(mind, moves, min(most, len(moves)))
    mind.nodes.append(Node(key=key, seat=seat, first_edge=first, edge_count=len(mind.edges) - first))


def _add_even_edges(mind: Mind, moves: list[Move], count: int) -> None:
    first = len(mind.edges)
    for at, move in enumerate(moves):  # a shuffled sample, which leaves the caller's list as it is
        place = mind.dice.below(at + 1)
        if at < count:
            mind.edges.append(Edge(move=move, prior=1.0 / count, node=len(mind.nodes)))
            mind.edges[first + at].move = mind.edges[first + place].move
        if place < count:
            mind.edges[first + place].move = move


def _add_rated_edges(mind: Mind, seat: int, moves: list[Move], most: int, at_root: bool) -> None:
    ratings: list[float] = up_to(MOST_LEGAL_MOVES)
    strategy, view = mind.strategy, mind.view if at_root else mind.rival_view
    if mind.is_intuitive:
        mind.intuition.rate(mind, seat, moves, ratings, at_root)
    else:
        strategy.prepare(view, seat, mind.dice)
        for move in moves:
            ratings.append(strategy.rate(view, seat, move) + mind.dice.fraction() * 1e-9)
    best, first, total = max(ratings), len(mind.edges), 0.0
    for _ in range(min(most, len(moves))):
        rating = max(ratings)
        shortfall = (best - rating) / strategy.doubt
        if shortfall > DOUBTS_TOLERATED:
            break
        position, prior = ratings.index(rating), exp(-shortfall) if shortfall > 1e-6 else 1.0
        mind.edges.append(Edge(move=moves[position], rating=rating, prior=prior, node=len(mind.nodes)))
        ratings[position] = -1e300
        total += prior
    for edge in range(first, len(mind.edges)):
        mind.edges[edge].prior /= total


def _simulate(mind: Mind, root_seat: int, root_edge: int) -> None:
    world, strategy = mind.world, mind.strategy
    sweep()
    imagine(world, mind.view, root_seat, mind.world_dice)
    world.log.is_on = mind.is_intuitive
    if mind.is_intuitive:
        mind.intuition.begin_imagining(mind, root_seat)
    mind.path.clear()
    mind.path.append(root_edge)
    luck, score_before = world.engine_luck(), score_to_beat(world)
    world.apply(root_seat, mind.edges[root_edge].move)
    in_tree, is_valued, steps, last_edge = True, False, 0, root_edge
    has_horizon = strategy.horizon > 0 and not mind.is_intuitive
    last_turn = mind.view.turns + strategy.horizon * world.seat_count
    while not world.over and steps < world.move_limit and not (has_horizon and world.turns > last_turn):
        steps += 1
        seat = first_waiting(world)
        node = _node_reached(mind, seat, last_edge, luck) if in_tree else NOTHING
        last_edge = NOTHING
        if node != NOTHING and mind.is_intuitive and mind.nodes[node].visits == 0:
            mind.nodes[node].visits, mind.nodes[node].total, is_valued = 1, mind.values[seat], True
            break
        if node != NOTHING:
            last_edge, luck = _most_promising(mind, mind.nodes[node]), world.engine_luck()
            mind.path.append(last_edge)
            in_tree = mind.nodes[node].visits > 0 and len(mind.path) < MOST_TREE_DEPTH
            world.apply(seat, mind.edges[last_edge].move)
            continue
        if not in_tree:
            world.engine_go_unwatched()
            list_moves(world, seat, mind.moves)
        move = mind.moves[0]
        if len(mind.moves) > 1 and mind.has_strategy:
            move = best_rated(strategy, world, seat, mind.moves, mind.world_dice)
        elif len(mind.moves) > 1:
            move = mind.moves[mind.world_dice.below(len(mind.moves))]
        world.apply(seat, move)
    if not is_valued:
        value_seats(mind, score_before)
    for visited in mind.path:
        chooser = mind.nodes[mind.edges[visited].node]
        chooser.visits += 1
        chooser.total += mind.values[chooser.seat]
        mind.edges[visited].visits += 1
        mind.edges[visited].total += mind.values[chooser.seat]


def _node_reached(mind: Mind, seat: int, last_edge: int, luck_before: int) -> int:
    """NOTHING if the seat has only one move, which is then in `mind.moves`."""
    world = mind.world
    is_certain = last_edge != NOTHING and not world.engine_has_secrets() and world.engine_luck() == luck_before
    if is_certain and mind.edges[last_edge].next_node != NOTHING:
        return mind.edges[last_edge].next_node
    list_moves(world, seat, mind.moves)
    node = _node_seen(mind, seat) if len(mind.moves) > 1 else NOTHING
    if is_certain:
        mind.edges[last_edge].next_node = node
    return node


def _node_seen(mind: Mind, seat: int) -> int:
    """The node for what this seat sees now, which is added if it is new."""
    observe(mind.rival_view, mind.world, seat)
    key = mix(mind.rival_view.engine_key(), seat)
    slot = key & len(mind.node_slots) - 1
    while mind.node_slots[slot] and mind.nodes[mind.node_slots[slot] - 1].key != key:
        slot = slot + 1 & len(mind.node_slots) - 1
    if not mind.node_slots[slot]:
        most = MOST_BRANCHES if mind.has_strategy or mind.is_intuitive else 4 * MOST_BRANCHES
        _add_node(mind, key, seat, mind.moves, most, at_root=False)
        mind.node_slots[slot] = len(mind.nodes)
    return mind.node_slots[slot] - 1


def _most_promising(mind: Mind, node: Node) -> int:
    # An untried move is taken to be as good as the node's average, so a poor prior keeps it waiting.
    untried = node.total / node.visits if node.visits else 0.0
    urge = EXPLORATION * sqrt(node.visits + 1.0)
    best, best_promise = node.first_edge, -1.0
    for position in range(node.first_edge, node.first_edge + node.edge_count):
        edge = mind.edges[position]
        promise = (edge.total + untried + urge * edge.prior) / (edge.visits + 1)
        if promise > best_promise:
            best, best_promise = position, promise
    return best


def value_seats(mind: Mind, score_before: int) -> None:
    """Each seat's share of the win, from 0 to 1: the real one if the game is over, else an estimate."""
    world, strategy, values = mind.world, mind.strategy, mind.values
    seats, margin = world.seat_count, WEIGHT_OF_MARGIN if mind.has_strategy else 0.0
    for seat in range(seats):
        values[seat] = world.engine_score(seat) / world.score_unit if world.over else strategy.evaluate(world, seat)
    if not world.engine_is_contest():  # there is nobody to compare with, and a win may be too rare to steer by
        gain = values[0] - score_before / world.score_unit
        for seat in range(1, 1 if world.over else seats):
            gain += values[seat]
        for seat in range(seats):
            values[seat] = 0.5 + 0.5 * gain / (abs(gain) + _DECISIVE_GAINS * seats * strategy.decisive_lead)
        margin = WEIGHT_OF_MARGIN if world.engine_is_cooperative else 1.0
    elif mind.has_strategy or not world.over:
        best, total = max(values[seat] for seat in range(seats)), 0.0
        for seat in range(seats):
            values[seat] = exp(1.1 * (values[seat] - best) / strategy.decisive_lead)  # e to the 1.1 is 3 to 1
            total += values[seat]
        for seat in range(seats):
            values[seat] /= total
    if world.over:
        winners = winning_seats(world)
        for seat in range(seats):
            values[seat] = margin * values[seat] + (1.0 - margin) * share_of_win(world, seat, winners)


def score_to_beat(world: Runnable) -> int:
    """For `value_seats`, from before the moves that are to be valued."""
    return 0 if world.engine_is_contest() else world.engine_score(0)
