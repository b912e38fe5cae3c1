from fractions import Fraction

import pytest

from playbench.games.hunt_or_gather.analysis.report import HuntAnalysis
from playbench.games.hunt_or_gather.rules.events import Attacked, Bought, Killed, Priced, SoldCard
from playbench.kit import PlayedGame
from playbench.lab.statistics.columns import GameMeasures
from playbench.services.odds import odds_tables
from tests.support import version_of


def chance(title, row, column, preset=None):
    [table] = [one for one in odds_tables(version_of("hunt-or-gather", preset=preset)) if one.title.endswith(title)]
    return table.cells[row, column]


HALF, ELEVEN_WITH_THE_BOW = Fraction(1, 2), Fraction(181, 216)


@pytest.mark.parametrize(
    ("title", "row", "column", "preset", "expected"),
    [
        ("of a hit", "sling", "squirrel", None, Fraction(81, 216)),
        ("of a hit", "bow", "bird", "playtest-1", Fraction(196, 216)),
        ("kill with one attack", "club", "bear", None, HALF),
        ("kill with one attack", "spear", "bear", None, 0),
        ("dies in one attack", "club", "bear", None, HALF * HALF),
        ("dies in one attack", "club", "bear", "proposal-deadly-misses", HALF),
        ("dies in one attack", "bow at range", "bear", None, 0),
        ("kill in a whole turn", "bow at range", "bear", None, ELEVEN_WITH_THE_BOW**2),
        ("kill in a whole turn", "bow", "bear", None, ELEVEN_WITH_THE_BOW**2 * HALF),
        ("kill in a whole turn", "club", "bear", None, HALF + HALF**3),
        ("dies in a whole turn", "club", "bear", None, HALF**2 + HALF**4),
        ("of a find", "gatherer", "mushroom", "proposal-mushrooms", HALF),
    ],
)
def test_the_odds_tables_have_the_chances_worked_out_by_hand(title, row, column, preset, expected):
    assert chance(title, row, column, preset) == expected


def test_kills_resale_and_the_bottom_of_the_market_are_measured():
    settings = version_of("hunt-or-gather", preset="playtest-3").settings
    bear, atlatl = 6, 4
    events = [Priced(good, good + 1, 0) for good in range(5)] + [Priced(0, 3, 3), Priced(2, 1, 3)]
    for seat in (0, 0, 1):
        events += [Attacked(seat, bear, atlatl, 18, True, 6, 6), Killed(seat, bear, atlatl, 0)]
    events += [Bought(0, 0, 1, 1), SoldCard(0, 0, 5, 0)]
    measures = GameMeasures()
    HuntAnalysis(settings, 2).measure(PlayedGame(events, [9, 1], [1, 0], 5, 10), measures)
    expected = {
        "wins_after_kill/bear/atlatl": (1, 2),
        "winner_killed/bear/atlatl": (1, 1),
        "resale_profit": (3, 1),
        "animal_goods_at_bottom": (3, 10),
    }
    assert {name: measures.pairs[name] for name in expected} == expected
