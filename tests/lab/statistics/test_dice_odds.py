from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from playbench.errors import BadInputError
from playbench.lab.statistics.dice_odds import dice_odds
from playbench.report.pages.odds import per_cent

DESIGNERS_TABLE = {7: 91, 8: 84, 9: 74, 10: 63, 11: 50, 12: 38, 13: 26, 14: 16}
WAYS_IN_216 = (196, 181, 160, 135, 108, 81, 56, 35)


def test_3d6_gives_the_designers_table():
    for (needed, rounded), ways in zip(DESIGNERS_TABLE.items(), WAYS_IN_216, strict=True):
        chance = dice_odds(f"3d6>={needed}").success
        assert chance == dice_odds("3d6").at_least[needed] == Fraction(ways, 216)
        assert per_cent(chance, 0) == f"{rounded}%"


@pytest.mark.parametrize(
    ("expression", "chance"),
    [
        ("3d6+2>=12", "5/8"),
        (" 3D6 + 2 \u2265 12 ", "5/8"),
        ("D3=2", "1/3"),
        ("2d20kh1>10", "3/4"),
        ("2d20 keep lowest>10", "1/4"),
        ("4d6 drop lowest == 18", "21/1296"),
        ("d6>d6", "5/12"),
        ("d%<=35", "7/20"),
        ("d6-7>=0", "0"),
        ("7<=2d6", "7/12"),
        ("-d4<0", "1"),
        ("d6!=6", "5/6"),
        ("3 d6>=18", "1/216"),
    ],
)
def test_a_test_has_its_known_chance(expression, chance):
    assert dice_odds(expression).success == Fraction(chance)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.integers(1, 4), st.integers(1, 6), st.integers(1, 4), st.booleans(), st.integers(1, 4), st.integers(-3, 3))
def test_any_small_roll_agrees_with_listing_every_outcome(count, sides, kept, highest, other, bonus):
    kept = min(kept, count)
    totals = Counter(
        sum(sorted(dice, reverse=highest)[:kept]) - less + bonus
        for *dice, less in product(*[range(1, sides + 1)] * count, range(1, other + 1))
    )
    found = dice_odds(f"{count}d{sides}k{'h' if highest else 'l'}{kept}-d{other}{bonus:+}")
    assert found.chances == {total: Fraction(ways, totals.total()) for total, ways in totals.items()}


@pytest.mark.parametrize(
    ("expression", "cause"),
    [
        ("3d", "Cannot read '3d'"),
        ("3d6+", "Cannot read '[+]'"),
        ("3d6>=", "missing"),
        ("0d6", "at least one die"),
        ("d0", "one side"),
        ("2d6kh3", "keep from 1 to 2"),
        ("2d6dl2", "keep from 1 to 2"),
        ("1<d6<4", "more than one"),
        ("101d6", "100 dice"),
        ("3d1000", "2,000 faces"),
        ("30d20kh3", "400 faces"),
        ("d6+9999999", "1,000,000"),
        ("d6+" * 99 + "1", "200 characters"),
        ("3d6 2", "no [+] or -"),
        ("2*d6", "Cannot read"),
        ("d\u0666", "Cannot read"),
    ],
)
def test_a_bad_or_huge_expression_is_refused_with_its_cause(expression, cause):
    with pytest.raises(BadInputError, match=cause):
        dice_odds(expression)


def test_only_the_certain_is_shown_as_certain():
    chances = (0, Fraction(1, 10**6), Fraction(1, 2), 1 - Fraction(1, 10**6), 1)
    assert [per_cent(Fraction(chance)) for chance in chances] == ["0%", "<0.1%", "50.0%", ">99.9%", "100%"]
