"""What makes a row too strong, ordinary or useless. These limits were set by trial, on ten games."""

from collections.abc import Iterator, Sequence
from statistics import median
from typing import Any, Final

from playbench.engine.board_games.description import table_of
from playbench.engine.board_games.effects import effect_methods
from playbench.engine.board_games.move_kinds import marked_methods
from playbench.engine.state.declarations import parts_in
from playbench.kit.parts.boards.action_spaces import ActionSpaces
from playbench.kit.state.settings import Row
from playbench.lab.choices.rows import TableRow, rows_of
from playbench.lab.choices.screening import Choice, Screen
from playbench.lab.statistics.estimates import FEWEST_GAMES

MUST_HAVE: Final = 0.45
"""Of a fair share of wins: what a seat loses without a row that it cannot do without."""
_OUTLIER, _FAR_OUTLIER, _ORDINARY = 2.0, 3.0, 1.5
"""Times what the other rows give for the price."""
_LEAST_LEAD: Final = 0.35
"""Of the spread of leads, for each use."""
_LUCKY_DRAW, _LUCKY_DRAW_OF_A_CHOICE, _DEAD_DRAW = 0.24, 0.42, 0.06
"""Of a fair share of wins."""
WORTH_TAKING, REAL_GOOD = 0.6, 0.2
"""Of what a usual row gains at its best stage."""
_IN_LINE, _OUT_OF_LINE = 2.0, 3.0
"""Times another row's numbers for the price."""
_MOST_AT_ONCE: Final = 3


def _lead(choice: Choice) -> float:
    """For each use, and a little on the low side."""
    found = choice.lead_lost
    return max(0.0, found.mean - found.error) if found and found.games >= FEWEST_GAMES else 0.0


def _cost(choice: Choice) -> int:
    return max(0, (choice.subject.row and choice.subject.row.cost) or 0)


def going_rate(cost: int, peers: Sequence[Choice]) -> float:
    """The most that a use of any of them gives, brought to this price.

    A dear row gives more for each coin, since it takes no more turns than a cheap one.
    """
    ratios = ((peer, (cost + 2) / (_cost(peer) + 2)) for peer in peers)
    return max((_lead(peer) * (ratio if ratio > 1 else ratio**1.5) for peer, ratio in ratios), default=0.0)


def times_the_rate(found: Screen, choice: Choice, peers: Sequence[Choice]) -> float:
    return _lead(choice) / max(going_rate(_cost(choice), peers), 0.05 * found.spread)


def is_top_of_a_ladder(row: TableRow, others: Sequence[TableRow]) -> bool:
    """The dearest of its sort, with numbers in line with theirs, is what the game is about."""
    cost = row.cost or 0
    for column, value in row.effects.items():
        rungs = [one for one in others if column in one.effects and one.cost]
        if not rungs or any((one.cost or 0) > cost for one in rungs):
            return False
        if abs(value) / max(1, cost) > _IN_LINE * max(abs(one.value(column)) / (one.cost or 1) for one in rungs):
            return False
    return bool(cost and row.effects)


def is_the_goal(found: Screen, choice: Choice) -> bool:
    row = choice.subject.row
    return row is not None and (_is_the_only_door(found, row) or is_top_of_a_ladder(row, _other_rows(found, choice)))


def _is_the_only_door(found: Screen, row: TableRow) -> bool:
    """An action space without which a whole kind of move, such as building, could never be made."""
    rules = found.version.game.rules
    tables = {table_of(rules, one.field.type) for one in parts_in(rules) if issubclass(one.field.type, ActionSpaces)}
    words = list(marked_methods(rules, "word").values())

    def methods_of(cells: Row) -> set[Any]:
        named = {words[clause.word] for clause in cells._clauses if clause.word >= 0}
        return named | {effect_methods(rules).get(cells._effect)} - {None}

    others = {
        one for other in rows_of(found.version) if other.cells is not row.cells for one in methods_of(other.cells)
    }
    return row.table in tables and any("ask" in one.__code__.co_names for one in methods_of(row.cells) - others)


def is_a_must(found: Screen, choice: Choice) -> bool:
    return choice.loss is not None and choice.loss.low > MUST_HAVE * found.par


def too_strong(found: Screen) -> list[Choice]:
    """Must-haves that give far more than the rest for their price. A few together would hide one another."""
    musts = [one for one in found.gateways if is_a_must(found, one) and _lead(one) > _LEAST_LEAD * found.spread]
    suspects = sorted(
        (one for one in musts if not is_the_goal(found, one)), key=lambda one: -_lead(one) / (_cost(one) + 2)
    )
    named: list[Choice] = []
    for table in dict.fromkeys(one.subject.row.table for one in suspects if one.subject.row):
        own = [one for one in suspects if one.subject.row and one.subject.row.table == table][:_MOST_AT_ONCE]
        groups = [own[:count] for count in range(len(own), 0, -1)] + [[one] for one in own[1:]]
        named += next((group for group in groups if all(_stands_out(found, one, group) for one in group)), [])
    return named


def _stands_out(found: Screen, choice: Choice, group: Sequence[Choice]) -> bool:
    peers = [one for one in found.peers(choice) if one not in group]
    if sum(one.offered > 0 for one in peers) < 2 * len(group):
        return False
    if _has_an_outsize_number(choice, peers) and _lead(choice) > max(map(_lead, peers)):
        return True  # the rows that lead to it have become must-haves too, and so set the going rate
    is_dearest = all(_cost(one) < _cost(choice) for one in peers)
    return times_the_rate(found, choice, peers) >= (
        _FAR_OUTLIER if is_dearest or _has_a_twin(choice, peers) else _OUTLIER
    )


def _has_a_twin(choice: Choice, peers: Sequence[Choice]) -> bool:
    """Another of its sort gives about as much for its price. The cheaper is then a stepping stone, and no bargain."""
    row, cost = choice.subject.row, _cost(choice)
    for other in (one.subject.row for one in peers if one.subject.row and _cost(one) > cost):
        if row and row.effects and other.traits == row.traits and other.effects.keys() == row.effects.keys():
            scale = (cost + 2) / ((other.cost or 0) + 2)
            if all(abs(value) <= 1.3 * scale * abs(other.value(column)) for column, value in row.effects.items()):
                return True
    return False


def _has_an_outsize_number(choice: Choice, peers: Sequence[Choice]) -> bool:
    """Beside all the others that have one in that column, both as it stands and for the price."""
    for column, value in choice.subject.row.effects.items() if choice.subject.row else ():
        others = [
            (abs(row.effects[column]), _cost(one))
            for one in peers
            if (row := one.subject.row) and column in row.effects
        ]
        if others and all(
            abs(value) >= _OUT_OF_LINE * other * max(1, (_cost(choice) + 2) / (cost + 2)) for other, cost in others
        ):
            return True
    return False


def edge_when_drawn(found: Screen, choice: Choice) -> tuple[float, float]:
    """Its own and the next best row's, over the middle row's."""
    others = [one.steered for one in found.peers(choice) if one.steered]
    if not choice.steered or len(others) < 2:
        return 0.0, 0.0
    usual = median(one.mean for one in others)
    return choice.steered.low - usual, max(one.mean - one.error for one in others) - usual


def too_lucky(found: Screen) -> Iterator[Choice]:
    """Rows that win the game for whoever happens to draw them."""
    chosen = {one.subject.row for one in found.gateways}
    for choice in (one for one in found.choices if one.subject.move is None and one.subject.row):
        own, next_best = edge_when_drawn(found, choice)
        bar = _LUCKY_DRAW_OF_A_CHOICE if choice.subject.row in chosen else _LUCKY_DRAW
        if own > bar * found.par and own > _OUTLIER * next_best:
            yield choice


def is_tamed(found: Screen, choice: Choice, peers: Sequence[Choice]) -> bool:
    """Well short of being named again. The `peers` may be those of another version."""
    if choice.subject.move is None:
        return edge_when_drawn(found, choice)[0] < _LUCKY_DRAW * found.par / 2
    loss = choice.loss.mean if choice.loss else 0.0
    if loss < MUST_HAVE * found.par * 2 / 3:
        return True
    return loss * choice.offered < found.par / 2 and 0 < times_the_rate(found, choice, peers) < _ORDINARY


def usual_gain(found: Screen, choice: Choice) -> float:
    gains = [gain.mean for one in found.peers(choice) if (gain := one.best_gain) and gain.mean > 0]
    return median(gains) if gains else 0.0


def gains_nothing(found: Screen, choice: Choice, usual: float, *, surely: bool = True) -> bool:
    """Even at its best stage, over the worst other move."""
    gain = choice.best_gain
    if gain is None or (surely and gain.games < FEWEST_GAMES):
        return False
    if is_blank(found, choice):  # the worst other move may do real harm, which even a blank is better than
        return gain.mean < WORTH_TAKING * usual
    return gain.mean < 0.2 * usual and (gain.high if surely else gain.low) < 0.45 * usual


def _other_rows(found: Screen, choice: Choice) -> list[TableRow]:
    return [one.subject.row for one in found.peers(choice) if one.subject.row]


def is_blank(found: Screen, choice: Choice) -> bool:
    """It has no number, where most of its table have, and no trait that would do without one."""
    row, others = choice.subject.row, _other_rows(found, choice)
    if (
        row is None
        or row.effects
        or row.cells._clauses
        or not others
        or sum(not (one.effects or one.traits) for one in others) > len(others) / 4
    ):
        return False
    alike = [one for one in others if one.traits == row.traits]
    return not row.traits or (bool(alike) and all(one.effects for one in alike))


def is_out_of_line(found: Screen, choice: Choice) -> bool:
    dearest = max((one.cost or 0 for one in _other_rows(found, choice)), default=0)
    return _is_outclassed(found, choice) or _cost(choice) > 1.5 * dearest > 0


def _is_outclassed(found: Screen, choice: Choice) -> bool:
    """Another does all that it does, at several times the value for money."""
    row = choice.subject.row
    for other in _other_rows(found, choice):
        if row and row.effects and other.traits >= row.traits:
            times = min(other.value(column) / value for column, value in row.effects.items())
            if times >= 1 and times * (_cost(choice) + 1) / (max(0, other.cost or 0) + 1) >= _OUT_OF_LINE:
                return True
    return False


def is_a_dead_draw(found: Screen, choice: Choice) -> bool:
    """A player loses nothing by never using it, where most rows are missed, and is clearly worse off for drawing it."""
    drawn = next(
        (one for one in found.choices if one.subject.move is None and one.subject.row == choice.subject.row), None
    )
    losses = [one.loss.mean if one.loss else 0.0 for one in found.peers(choice) if one.offered]
    others = [one.steered.mean for one in found.peers(drawn) if one.steered] if drawn else []
    if not (drawn and drawn.steered and len(others) > 1 and losses):
        return False
    is_missed = choice.loss is not None and choice.loss.mean + 2 * choice.loss.error > 0.15 * median(losses)
    is_avoided = choice.taken is not None and choice.taken.mean < choice.by_chance / 2
    return is_avoided and not is_missed and drawn.steered.high < median(others) - _DEAD_DRAW * found.par


def is_out_of_reach(found: Screen, choice: Choice) -> bool:
    costs = [_cost(one) for one in found.peers(choice) if one.offered > 0.05]
    is_rare = choice.offered < (0.25 if _is_outclassed(found, choice) else 0.02)
    return len(costs) > 1 and is_rare and not choice.forced and _cost(choice) > 1.3 * max(costs)
