"""The rulebook follows the settings."""

import re
from enum import IntEnum
from functools import cache

import pytest
from jinja2 import Environment

from playbench.engine.settings.layers import settings_from
from playbench.engine.settings.rulebook import rulebook
from tests.games.hunt_or_gather.scene import GAME, PLAYTESTS, PROPOSALS, mechanics, settings_with

DEFAULT = rulebook(GAME, settings_with())
# Settings that the default game cannot show off, with a version that can.
MATTERS_IN = {
    "movement.own_claims_half": "playtest-2",
    "equipment.pricing": "playtest-3",
    "equipment.peak_price": "playtest-2",
    "equipment.prices_by_round": "playtest-3",
    **{f"ending.rounds_for_{seats}": "playtest-5" for seats in ("two", "three", "more")},
}
# A pattern, the playtests that have its rule, and the proposal that has it.
RULES = [
    ("half a step", range(1, 4), None),
    ("is free, so", range(4, 14), None),
    ("belongs to nobody", [1], None),
    ("own claims|You claim|largest group", range(2, 14), None),
    ("must attack", range(1, 4), None),
    ("Damage stays", range(1, 7), None),
    ("is shown to everyone, and then", range(1, 13), None),
    ("[Ss]wap", range(4, 14), None),
    ("swap counts as taking", [4, 5], None),
    ("Nobody else can tell", [13], None),
    ("second tile", range(4, 11), None),
    ("may not explore", range(4, 7), None),
    ("small animals|failed hunt", range(7, 11), None),
    ("[Ss]hoot", range(6, 14), None),
    ("shot of its own", range(7, 14), None),
    ("gatherer's death|to gatherers too", range(6, 14), None),
    ("tile by tile", range(8, 14), None),
    ("discard the pouch", [13], None),
    ("[Ll]arge game", [12], None),
    ("[Mm]eat", [*range(1, 12), 13], None),
    ("position of equipment", [1], None),
    ("mid-game", [2], None),
    ("depend on the round", range(3, 10), None),
    ("A card costs 3 points[.]", range(10, 14), None),
    ("full price", range(1, 4), None),
    ("half its price", range(4, 10), None),
    ("cards back|them back|sold back", range(1, 10), "sell-back-for-1"),
    ("unseen", range(1, 5), None),
    ("4 alike", range(8, 14), None),
    ("discards down", range(4, 14), None),
    ("The game lasts", range(1, 10), None),
    ("draws the last tile", range(10, 14), None),
    ("The track that you predicted", [1], None),
    ("Owning the highest|tie for the highest", range(2, 13), None),
    ("[Mm]ushroom", [], "mushrooms"),
    ("skips", [], "catch-up"),
    ("hex", [], "hex"),
    ("meat or hide", [], "meat-or-hide"),
    ("cost nothing", [], "free-card"),
    ("costs one tile", [], "tile-for-card"),
    ("takes away", [], "slow-hunters"),
    ("boots", [], "boots"),
    ("parcel", [], "buyer-carries"),
    ("dies at once", [], "deadly-misses"),
    ("rival's character", [], "pawns-block"),
    ("a rival has claimed", [], "claims-block"),
]


@pytest.fixture(autouse=True, scope="module")
def _compile_the_template_once():
    """Compiling it takes far longer than filling it in."""
    compile_afresh, compiled = Environment.from_string, {}

    def from_string(environment, source):
        if source not in compiled:
            compiled[source] = compile_afresh(environment, source)
        return compiled[source]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Environment, "from_string", from_string)
        yield


@cache
def book(preset, *assignments):
    return rulebook(GAME, settings_with(*assignments, preset=preset))


def other_values(value):
    if isinstance(value, IntEnum):
        return [other.name for other in type(value) if other != value]
    if isinstance(value, bool):
        return [not value]
    return [[9]] if isinstance(value, tuple) else [value - 1 if value > 1 else value + 1]


def single_changes():
    yield None, "recall=0.5"
    for mechanic, group in mechanics().items():
        for name in type(group).model_fields:
            preset = MATTERS_IN.get(f"{mechanic}.{name}")
            value = getattr(mechanics(preset)[mechanic], name)
            yield from ((preset, f"{mechanic}.{name}={other}") for other in other_values(value))


@pytest.mark.parametrize(("preset", "assignment"), list(single_changes()))
def test_every_setting_changes_the_rulebook(preset, assignment):
    assert book(preset, assignment) != book(preset)


@pytest.mark.parametrize(("pattern", "playtests", "proposal"), RULES, ids=[rule[0] for rule in RULES])
def test_a_rule_is_explained_in_exactly_the_versions_that_have_it(pattern, playtests, proposal):
    assert [name for name in PLAYTESTS if re.search(pattern, book(name))] == [f"playtest-{n}" for n in playtests]
    if proposal:
        assert [name for name in PROPOSALS if re.search(pattern, book(name))] == [f"proposal-{proposal}"]


@pytest.mark.parametrize(
    ("preset", "text"),
    [
        ("playtest-1", "26 rounds with two players, 24 rounds with three, and 22 rounds with more"),
        ("playtest-1", "berries, equipment) at random onto market positions 1 to 6"),
        ("playtest-2", "| 4 or more | 3 3 4 4 5 5 5 6 6 6 7 7 6 6 6 5 5 5 4 4 3 3 |"),
        ("playtest-4", "| 11 to 15 | 3, 3, 2, 2, 2 |\n| 16 to 18 | 1, 2, 1 |\n\n"),
        ("playtest-12", "| bear | 2 | 11 | 4 | 0 | 2 |"),
        ("proposal-mushrooms", "herbs, berries) at random onto market positions 1 to 5"),
    ],
)
def test_the_rulebook_gives_the_versions_own_numbers(preset, text):
    assert text in book(preset)


@pytest.mark.parametrize(
    ("assignment", "before", "after"),
    [
        ("equipment.price=1", "costs 3 points.", "costs 1 point."),
        ("danger.survive_on=9", "11 or more, a chance of 50%", "9 or more, a chance of 74%"),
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
    [
        ("gathering.swapping=no", "swap"),
        ("cards.pouch.count=0", "pouch"),
        ("weapons.bow.range=0", "shoot"),
        ("cards.bow.count=0", "bow"),
        ("trading.allowed=no", "trad"),
        ("equipment.for_sale=0", "the row"),
    ],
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
