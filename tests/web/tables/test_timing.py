import pytest

from playbench.engine.play.game_records import Result
from playbench.web.storage.models import Occupant, Setup, Standing, Step, StoredEvent, StoredTable
from playbench.web.tables.timing import timing_of
from playbench.web.workbench.diary.entries import measured_pace

HEARD = [StoredEvent(kind="", arguments=[], audience=-1, text="")]


def table_with(*steps, people=2):
    """Each step is its seat, its time, the counters after it, and how many seats then wait."""
    setup = Setup(game="", title="", players=2, settings={}, seed="0", generator="", fingerprint="", events=[])
    chairs = [Occupant(name="", key="k") if seat < people else Occupant(name="", bot="easy") for seat in range(2)]
    made = [
        Step(seat=seat, decision=0, move="m", events=HEARD, decisions=counters, undoable=[], time=time, waiting=waiting)
        for seat, time, counters, waiting in steps
    ]
    return StoredTable(id="", setup=setup, standing=Standing(chairs=chairs, invitation=""), steps=made)


IN_TURN = [(0, 500, [2, 2], 1), (1, 501, [3, 3], 1), (0, 531, [4, 4], 1), (1, 532, [5, 5], 1), (0, 542, [6, 5], 0)]


def test_each_seat_is_timed_from_when_it_could_move():
    timing = timing_of(table_with(*IN_TURN))
    assert (timing.seconds, timing.thinking) == (42, [40, 2])


def test_seats_that_think_at_once_are_both_timed_and_a_long_break_is_cut():
    sealed = [(0, 0, [2, 1], 1), (1, 0, [3, 2], 2), (0, 10, [4, 2], 1), (1, 30, [5, 3], 2), (1, 9000, [5, 4], 1)]
    timing = timing_of(table_with(*sealed))
    assert (timing.seconds, timing.thinking, timing.holding_up) == (630, [10, 630], [5, 315])


@pytest.mark.parametrize(("people", "seconds"), [(2, 42 / 5), (1, 2 * 40 / 5)])
def test_the_pace_is_that_of_a_table_of_people_and_needs_three_games(people, seconds):
    table = table_with(*IN_TURN, people=people)
    table.standing.timing = timing_of(table, 3, 5)
    table.standing.result = Result(finished=True, scores=[1, 0], winners=[0])
    assert measured_pace([table] * 2) is None
    assert measured_pace([table] * 3).mean == pytest.approx(seconds)
