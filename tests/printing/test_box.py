"""The box of a game that lists no components."""

from collections import Counter

import pytest

from playbench.kit import draw
from playbench.pieces.looks import Looks
from playbench.printing.box.components import Box
from playbench.printing.job import Outputs
from playbench.services.printing import PrintOptions, print_game
from playbench.services.runs.variants import Base
from tests.printing.paperwork import page_texts
from tests.support import EXAMPLES, STARTERS, TOYS, version_of


def box_of(path, *changes, players=None):
    box = Box(Looks(version_of(path, *changes, players=players), None, pytest.fail))
    return list(box.components()), list(box.extras())


def counts(components, kind):
    return Counter({one.name: one.count for one in components if one.kind == kind})


@pytest.mark.parametrize("path", [EXAMPLES / "fiefdom", TOYS / "fiefdom"], ids=["parts", "plain lists"])
@pytest.mark.parametrize("players", [2, 4])
def test_a_deck_builder_has_its_supply_and_a_starting_deck_for_each_player(path, players):
    components, _ = box_of(path, players=players)
    cards = counts(components, "cards")
    assert (cards["Penny"], cards["Croft"], cards["Crown"]) == (30 + 7 * players, 8 + 3 * players, 20)
    assert len({one.back for one in components if one.kind == "cards"} - {None}) == 1
    assert counts(components, "player aids").total() == players


def test_a_row_has_as_many_cards_as_the_column_that_its_zone_names():
    components, _ = box_of(STARTERS / "co_operative", "woods.Larch Top.dryness=7", players=3)
    woods = counts(components, "woods cards")
    assert (woods["Larch Top"], woods["Fir Ridge"], woods["Station"]) == (7, 3, 0)
    assert counts(components, "tools cards") == {"Bucket": 10, "Hose": 6, "Plane": 4, "Lookout": 4}
    assert (list(counts(components, "boards")), counts(components, "pawns").total()) == (["Forest"], 3)


@pytest.mark.parametrize(
    "path",
    [*sorted((TOYS / "parts").glob("*.py")), *sorted((TOYS / "everyday").glob("*.py"))[::3]],
    ids=lambda p: p.stem,
)
def test_other_games_get_a_box_with_nothing_cut_short(path):
    components, _ = box_of(path)
    assert "player aids" in {one.kind for one in components}
    assert [one.name for one in components if one.count < 1 or draw.CUT_SHORT in one.face.art.markup] == []


def test_the_whole_box_is_printed_and_exported_and_the_rulebook_lists_it(tmp_path):
    options = PrintOptions(Outputs(exports=("gamecrafter", "tts")), out=tmp_path)
    printed = print_game(Base(str(STARTERS / "worker_placement"), players=2), options)
    assert {"buildings cards", "boards", "tracks", "tokens", "workers", "player aids", "tuck boxes"} <= {
        *printed.components
    }
    assert printed.components["buildings cards"] == 23
    assert {"gamecrafter", "tts"} <= {name.partition("/")[0] for name in printed.files}
    assert "Buildings cards: 23" in page_texts(tmp_path / "rulebook.pdf")[-1]


def test_pieces_that_keep_count_of_something_get_tokens_for_it():
    assert set(counts(box_of(STARTERS / "duel")[0], "tokens")) == {"damage", "tired"}
