"""The table of a game that draws none."""

import shutil
from random import Random
from xml.etree import ElementTree

import pytest

from playbench.kit import NOBODY
from playbench.web.tables.frames import FrameMaker
from playbench.web.tables.live_game import LiveGame
from tests.support import EXAMPLES, PARTS_GAMES, STARTERS, TOYS, version_of

NAMES = [f"<b {n}=\"'>&{{0}}" for n in range(12)]
GAMES = [
    *PARTS_GAMES.values(),
    *sorted((TOYS / "parts").glob("*.py")),
    *sorted((TOYS / "everyday").glob("*.py")),
    *(TOYS / name for name in ("fiefdom", "intrigue", "market.py", "every_kind_of_field.py", "bazaar", "skirmish")),
]


def picture_of(version, seat=0, *moves):
    game = LiveGame(version, 0, None, [])
    for move in moves:
        game.make(game.waiting[0], move, may_undo=False)
    return FrameMaker(version, False).picture(game, seat, ["Ann", "Bo", "Cy", "Di"][: version.players])


def spots_of(picture, seat):
    return {spot["label"]: spot for mat in picture["mats"] if mat["seat"] == seat for spot in mat["spots"]}


def names_on(picture):
    names = {f"seat {mat['seat']}" for mat in picture["mats"]}
    for item in (item for mat in picture["mats"] for spot in mat["spots"] for item in spot["items"]):
        drawn = ElementTree.fromstring(f"<svg>{item['svg']}</svg>")
        assert drawn.find(".//b") is None
        names |= {*item["names"], *(cell.get("data-names") for cell in drawn.iterfind(".//*[@data-names]"))}
    return names


@pytest.mark.parametrize("path", GAMES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_every_legal_move_has_a_button_or_names_only_things_that_lie_on_the_table(path):
    version, random = version_of(path), Random(0)
    game, frames = LiveGame(version, 0, None, []), FrameMaker(version, False)
    for number in range(40):
        if not game.waiting:
            break
        mover = game.waiting[0]
        for seat in (mover, NOBODY) if number % 8 == 0 else (mover,) * (number % 3 == 0):
            picture = frames.picture(game, seat, NAMES[: version.players])
            assert picture["mats"], picture["prompt"]
            names = names_on(picture)
            for choice in picture["choices"]:
                assert choice["is_button"] or all(set(step) <= names for step in choice["steps"]), choice
        game.make(mover, random.choice(game.legal_moves(mover)), may_undo=False)


@pytest.mark.parametrize("path", [EXAMPLES / "fiefdom", TOYS / "fiefdom"], ids=["parts", "plain lists"])
def test_a_deck_builder_has_its_own_hand_at_the_bottom_and_shows_only_the_backs_of_a_rivals(path):
    picture = picture_of(version_of(path, players=2), 0)
    assert [(mat["seat"], mat["area"]) for mat in picture["mats"]] == [(1, "top"), (NOBODY, "middle"), (0, "bottom")]
    own, rivals = spots_of(picture, 0), spots_of(picture, 1)
    assert {item["title"].split(".")[0] for item in own["Hand"]["items"]} <= {"Penny", "Croft"}
    assert (len(own["Hand"]["items"]), own["Deck"]["count"], rivals["Hand"]["count"]) == (5, 5, 5)
    hidden = [*rivals["Hand"]["items"], *rivals["Deck"]["items"], *own["Deck"]["items"]]
    assert {(item["title"], item["kind"], item["svg"]) for item in hidden} == {("Face down", "", hidden[0]["svg"])}
    assert [choice["label"] for choice in picture["choices"] if choice["is_button"]] == ["End turn"]
    assert len(spots_of(picture, NOBODY)["Supply"]["items"]) == 10


def test_a_card_shows_the_text_in_its_sheet_though_the_rules_never_read_it():
    key = spots_of(picture_of(version_of(EXAMPLES / "intrigue", players=2)), NOBODY)["All cards"]
    assert key["items"][1]["title"] == "Spy. rank: 2. Look at a hand"


def test_sealed_choices_and_questions_have_their_own_prompts():
    assert picture_of(version_of(STARTERS / "trick_taking"))["prompt"].startswith("Choose in secret: give a card.")
    wetlands = version_of(STARTERS / "tile_laying", players=2)
    first = picture_of(wetlands)["choices"][0]
    assert len(first["steps"]) == 2
    assert picture_of(wetlands, 0, first["move"])["prompt"] == "Build a hide or decline."


ART = """
from playbench.kit import Area, Art, Hint, Panel, draw


class Look(Art):
    hints = {"discards": Hint(label="court", where="middle", style="row"), "is_safe": Hint(is_hidden=True)}

    def draw_deck(self, scene, seat):
        return Panel(Area.BOARD, "My own deck", 40, 40, draw.text(len(scene.view.deck), 20, 20, 12))


design = Design(art=Look, """


def test_an_author_moves_one_part_draws_another_and_keeps_the_rest(tmp_path):
    rules = shutil.copytree(EXAMPLES / "intrigue", tmp_path / "hinted") / "__init__.py"
    rules.write_text(rules.read_text().replace("design = Design(", ART))
    version = version_of(rules.parent, players=2)
    picture = picture_of(version, 0, picture_of(version)["choices"][0]["move"])
    middle = spots_of(picture, NOBODY)
    assert (middle["Ann's court"]["style"], middle["Deck"]["items"][0]["title"]) == ("row", "My own deck")
    assert list(spots_of(picture, 0)) == ["Hand"]


def test_objects_with_names_are_cards_that_a_move_can_name():
    picture = picture_of(version_of(TOYS / "everyday" / "bog_brawl.py"))
    team = spots_of(picture, 0)["Team"]["items"]
    assert [("health: " in item["title"], item["title"].startswith(item["kind"])) for item in team] == [
        (True, True)
    ] * 3
    assert any(choice.get("steps", [[]])[0] == team[0]["names"][:1] for choice in picture["choices"])
