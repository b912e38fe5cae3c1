"""The rulebook follows the settings."""

import pytest

from playbench.engine.rulebook import rulebook
from playbench.engine.settings import settings_from
from tests.games.hunt_or_gather.scene import GAME, settings_with

DEFAULT = rulebook(GAME, settings_with())
SINGLE_CHANGES = [
    f"{group}.{name}={'no' if value is True else value - 1 if value > 1 else value + 1}"
    for group, values in settings_with().model_dump().items()
    if isinstance(values, dict)
    for name, value in values.items()
]


@pytest.mark.parametrize("assignment", SINGLE_CHANGES)
def test_every_setting_changes_the_rulebook(assignment):
    assert rulebook(GAME, settings_with(assignment)) != DEFAULT


@pytest.mark.parametrize(
    ("assignment", "before", "after"),
    [
        ("equipment.price=1", "costs 3 points.", "costs 1 point."),
        ("danger.survive_on=9", "11 or more, a chance of 50%", "9 or more, a chance of 74%"),
        ("trading.allowed=no", "at most 8 things", "may not trade"),
        ("danger.gatherers_die=no", "comes upon a wolf or bear", "No animal harms a gatherer"),
        ("animals.bird.count=3", "the 24 tiles", "| bird | 3 | 15 | 1 | 1 | 0 | none |"),
        ("animals.deer.deadly=yes", "(boar, wolf or bear)", "(deer, boar, wolf or bear)"),
        ("plants.nuts.threes=5", "| nuts | 1 | 2 | 1 |", "| nuts | 1 | 2 | 5 |"),
        ("weapons.bow.bonus=4", "| arrow and bow | +3 | 2 | 1 space |", "| arrow and bow | +4 | 2 | 1 space |"),
        ("cards.club.uses=1", "| club | 8 | hunter | never", "| club | 8 | hunter | discarded after 1 attack |"),
        ("cards.bow.own_shots=2", "1 shot of its own", "2 shots of its own"),
    ],
)
def test_a_change_replaces_the_old_text(assignment, before, after):
    changed = rulebook(GAME, settings_with(assignment))
    assert (before in DEFAULT, after in DEFAULT) == (True, False)
    assert (before in changed, after in changed) == (False, True)


@pytest.mark.parametrize(
    ("assignment", "word"),
    [("gathering.swapping=no", "swap"), ("cards.pouch.count=0", "pouch"), ("weapons.bow.range=0", "shoot")],
)
def test_a_rule_that_is_out_of_play_is_not_mentioned(assignment, word):
    assert word in DEFAULT.lower()
    assert word not in rulebook(GAME, settings_with(assignment)).lower()


@pytest.mark.parametrize("table", ["animals", "plants", "weapons"])
def test_the_rulebook_renders_with_an_empty_table(table):
    assert "## The end" in rulebook(GAME, settings_from(GAME, {table: []}, "test"))


def test_the_odds_are_rounded_as_the_designer_rounds_them():
    for needed, percent in zip(range(7, 15), (91, 84, 74, 63, 50, 38, 26, 16), strict=True):
        assert f"| {needed} or more | {percent}% |" in DEFAULT


def test_the_rulebook_credits_the_designer_and_marks_what_is_not_theirs():
    for words in ("huntorgathergame.com", "**[inferred]**", "**[ours]**"):
        assert words in DEFAULT
