"""Settings that cannot all apply are refused, with a message that says what to change."""

import pytest

from playbench.errors import BadInputError
from tests.games.hunt_or_gather.scene import Opening


@pytest.mark.parametrize(
    ("preset", "change", "complaint", "cure"),
    [
        (None, "movement.own_claims_half=yes", "free and cost half a step", "movement.own_claims_free=no"),
        ("playtest-1", "movement.claims_block=yes", "cannot block", "movement.shared_claims=no"),
        (None, "movement.shared_claims=yes", "nobody has a territory", "ending.territory_bonus=0"),
        ("playtest-7", "movement.looks=1", "needs a second look", "taking.second_tile=never"),
        (None, "equipment.pricing=rise_and_fall", "needs a known length", "ending.round_track=yes"),
        ("playtest-2", "equipment.price=8", "cannot rise to less", "equipment.peak_price=8"),
        (None, "equipment.pricing=by_round", "at least one price", "equipment.prices_by_round=[2]"),
        ("playtest-3", "equipment.prices_by_round=[21]", "from 0 to 20", "equipment.prices_by_round=[20]"),
        ("playtest-3", "equipment.prices_by_round=[-1]", "from 0 to 20", "equipment.prices_by_round=[0]"),
        ("playtest-3", "equipment.pricing=one_free", "one_free a card has no price", "equipment.sell_back=never"),
        ("playtest-4", "equipment.pricing=tile_for_card", "no price to sell back", "equipment.sell_back=one_point"),
        ("playtest-3", "equipment.buyer_carries=yes", "cannot be 0", "equipment.carry=3"),
    ],
)
def test_a_contradiction_names_the_setting_that_cures_it(preset, change, complaint, cure):
    with pytest.raises(BadInputError, match=complaint) as refusal:
        Opening(change, preset=preset)
    assert cure.split("=")[0] in str(refusal.value)
    assert Opening(change, cure, preset=preset).waiting()
