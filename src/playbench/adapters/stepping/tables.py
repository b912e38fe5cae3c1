"""Games that are played side by side, one move at a time. This is in the subset."""

from typing import Final

from playbench.engine.state.runnable import (
    MOST_LEGAL_MOVES,
    Runnable,
    begin,
    first_waiting,
    list_moves,
    observe,
    winning_seats,
)
from playbench.kit.messages import Move
from playbench.kit.state.copying import copy_record
from playbench.kit.state.records import NOBODY, Record, link, up_to

OVER: Final = -1
CUT_SHORT: Final = -2
"""These two stand in place of the seat to move."""


class Table(Record):
    game: Runnable = link()
    """Not held in place, since its parts point at it."""
    moves_made: int


class Tables(Record):
    """Each encoding has a subclass, which says how to write a view."""

    all: list[Table] = link()
    blank: Runnable = link()
    view: Runnable = link()
    seats: list[int] = link()
    legal: list[Move] = link()
    """Of all the games, end to end."""
    ends: list[int] = link()
    given: list[int] = link()
    """The halves of the seeds to deal from, or the place in `legal` of each game's move."""
    seen: list[float] = link()
    rewards: list[float] = link()
    listed: list[Move] = up_to(MOST_LEGAL_MOVES)
    width: int
    rewards_scores: bool

    def write(self, start: int) -> None:
        raise NotImplementedError


def reward(game: Runnable, seat: int, is_score: bool) -> float:
    """Nothing until the end. For wins, a sole winner gets 1, and they add up to 0. Friends all get 1 or -1."""
    if not game.over:
        return 0.0
    if is_score:
        return game.score(seat) / game.score_unit
    winners, players = winning_seats(game), game.seat_count
    if game.engine_is_cooperative or not winners:
        return 1.0 if winners else -1.0 if game.engine_is_cooperative else 0.0
    share = (winners >> seat & 1) / sum(winners >> one & 1 for one in range(players))
    return (players * share - 1) / max(1, players - 1)


def _take_stock(tables: Tables, number: int) -> None:
    game = tables.all[number].game
    is_cut_short = tables.all[number].moves_made >= game.move_limit
    tables.seats[number] = OVER if game.over else CUT_SHORT if is_cut_short else first_waiting(game)
    for seat in range(game.seat_count):
        tables.rewards[number * game.seat_count + seat] = reward(game, seat, tables.rewards_scores)


def _deal(tables: Tables, number: int, seed_low: int, seed_high: int) -> None:
    copy_record(tables.all[number].game, tables.blank)
    begin(tables.all[number].game, seed_low, seed_high, NOBODY, 0)
    tables.all[number].moves_made = 0
    _take_stock(tables, number)


def _play(tables: Tables, number: int, position: int) -> None:
    tables.all[number].game.apply(tables.seats[number], tables.legal[position])
    tables.all[number].moves_made += 1
    _take_stock(tables, number)


def _list(tables: Tables, number: int) -> int:
    if number == 0:
        tables.legal.clear()
    if tables.seats[number] >= 0:
        list_moves(tables.all[number].game, tables.seats[number], tables.listed)
        tables.legal.extend(tables.listed)
    tables.ends[number] = len(tables.legal)
    return tables.seats[number]


def show(tables: Tables, number: int, seat: int) -> int:
    observe(tables.view, tables.all[number].game, seat)
    start = number * tables.width
    for at in range(start, start + tables.width):
        tables.seen[at] = 0.0
    tables.seen[start] = float(seat)
    tables.write(start + 1)
    return 0


def deal_first(tables: Tables, seed_low: int, seed_high: int) -> int:
    """This and the next are for a lone game, and give its seat to move."""
    _deal(tables, 0, seed_low, seed_high)
    return _list(tables, 0)


def play_first(tables: Tables, position: int) -> int:
    _play(tables, 0, position)
    return _list(tables, 0)


def play_all(tables: Tables) -> int:
    for number in range(len(tables.all)):
        _play(tables, number, tables.given[number])
    return 0


def show_all(tables: Tables) -> int:
    """Each to its seat to move, once those that had ended are dealt anew."""
    used = 0
    for number in range(len(tables.all)):
        if tables.seats[number] < 0:
            _deal(tables, number, tables.given[used], tables.given[used + 1])
            used += 2
        assert tables.seats[number] >= 0, "the game is over before its first move"
        show(tables, number, _list(tables, number))
    return 0
