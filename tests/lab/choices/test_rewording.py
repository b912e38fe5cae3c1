"""Cures that change the numbers in an effect's words."""

import pytest

from playbench.lab.choices.cures.rewording import rewordings
from playbench.lab.compare.varied_settings import with_changes
from tests.support import STARTERS, version_of


def cells(cell, weaker=True):
    return [[words for words, _ in series][:3] for series in rewordings(cell, weaker=weaker)]


@pytest.mark.parametrize(
    ("cell", "weaker"),
    [
        ("draw 1", []),
        ("Gain three coins. Draw 1", [["Gain 2 coins. Draw 1", "Gain 1 coin. Draw 1"]]),
        ("2 points for each Junk", [[f"1 point for each {x}" for x in ("Junk", "2 Junk cards", "3 Junk cards")]]),
        ("1 point per 7 Tools if you have 2 Cranes", [["1 point per 8 Tools cards if you have 2 Cranes"]]),
        ("if you have 3 Tools, draw 2", [["if you have 3 Tools, draw 1"]]),
        ("2 points for each different Tool", [["1 point for each different Tool"]]),
        ("-2 points", []),
    ],
)
def test_an_amount_falls_and_then_what_it_counts_gets_scarcer(cell, weaker):
    assert cells(cell) == weaker
    for words in (words for series in weaker + cells(cell, weaker=False) for words in series):
        with_changes(version_of(STARTERS / "deck_building"), {"cards.Garage.effect": words})


def test_a_stronger_effect_has_a_larger_amount():
    assert cells("gain 1 coin", weaker=False) == [["gain 2 coins", "gain 3 coins", "gain 4 coins"]]
