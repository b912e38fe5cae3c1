"""Effects that are written in the spreadsheet."""

import json
import re

import pytest

import playbench
from playbench.bots.host.runner import Runner
from playbench.compiler.runtime import native
from playbench.errors import BadInputError
from playbench.pieces.rows import cards_of
from playbench.services.new_game import KINDS, new_game
from tests.support import STARTERS, run, version_of

BASKET = [("Apple", "Fruit")] * 3 + [("Cherry", "Fruit"), ("Pie", "Savoury"), ("Pie", "Savoury")]


def scored(effect, rivals=()):
    """What a Prize with that effect scores, in a basket with three Apples, a Cherry and two Pies."""
    rows = [{"name": name, "type": kind, "count": 2} for name, kind in dict(BASKET).items()]
    rows += [{"name": "Potato", "count": 1}, {"name": "Prize", "count": 1, "effect": effect}]
    state = playbench.load(STARTERS / "drafting", players=2, settings={"cards": rows}).start(0).view()
    me, rival = state.players
    for name, _ in [*BASKET, ("Prize", "")]:
        me.basket.add(name)
    for name in rivals:
        rival.basket.add(name)
    return state.worth(me)


@pytest.mark.parametrize(
    ("effect", "points"),
    [
        ("", 0),
        ("2 points; \u22125 points.", -3),
        ("2 points for each Apple", 6),
        ("Score one point per fruit card", 4),
        ("3 points for every 2 apples", 3),
        ("1 point for each different Fruit", 2),
        ("1 point for each card", 7),
        ("4 points for each set of Fruit and Pies", 8),
        ("4 points for each set of Apple, Pie and Cherries", 4),
        ("4 points for each set of Apple and Potatoes", 0),
        ("5 points if you have a Cherry", 5),
        ("5 points if you have 2 Cherries", 0),
        ("If you have three or more Apples, 2 points for each Pie", 4),
        ("5 points if you have the most Potatoes", 0),
    ],
)
def test_a_way_to_score(effect, points):
    assert scored(effect) == points


def test_the_short_forms_on_printed_cards_mean_draw_and_gain():
    def clauses(effect):
        return version_of(STARTERS / "deck_building", f"cards.Garage.effect={effect}").settings.cards[-1]._clauses

    assert clauses("+2 Cards; +1 coin") == clauses("draw 2; gain 1 coin") != clauses("draw 2; 1 point")


@pytest.mark.parametrize(("rivals", "points"), [(1, 5), (2, 5), (3, 0)])
def test_a_tie_counts_as_the_most(rivals, points):
    assert scored("5 points if you have the most Pies", ["Pie"] * rivals) == points


@pytest.mark.parametrize(
    ("effect", "words"),
    [
        ("darw 2", "Did you mean 'draw 2'"),
        ("draw 1; each rival discrads 1", "Did you mean 'each rival discards 1'"),
        ("2 points for each Machne", "no card or type called 'Machne'. Did you mean 'Machine'"),
        ("2 points for eech Machine", "Did you mean 'each' for 'eech'"),
        ("draw 1 if you have a Unicorn", "no card or type called 'Unicorn'"),
        ("draw 1.5", "whole numbers"),
        ("draw -1", "from 0 to 99"),
        ("1 point for each 0 Tools", "from 1 to 99"),
        ("zzz", "Choose from: 2 points, draw 2"),
        ("draw 1;" * 13, "12 effects"),
    ],
)
def test_a_mistake_names_its_cell_and_offers_the_nearest_word(tmp_path, effect, words):
    new_game(tmp_path / "mine", "deck-building")
    with (tmp_path / "mine" / "data" / "cards.csv").open("a") as sheet:
        sheet.write(f"Gadget,Tool,0,4,3,0,0,{effect}\n")
    with pytest.raises(BadInputError, match=r"cards\.csv, row 13, column effect: .*" + re.escape(words)):
        version_of(tmp_path / "mine")


def test_a_word_is_done_for_each_card_that_it_counts_and_its_text_is_printed():
    effect = "gain 2 coins for each Bolt; 1 point"
    rows = [{"name": "Bolt", "start": 3}, {"name": "Till", "start": 1, "count": 9, "cost": 20, "effect": effect}]
    game = playbench.load(STARTERS / "deck_building", settings={"cards": rows})
    assert (game.start(0).view().players[0].purse.coins, game.start(0).scores) == (6, [1, 1])
    version = version_of(STARTERS / "deck_building", f"cards.Bolt.effect={effect}", "cards.Trolley.text=My own.")
    texts = {card.title: card.text for card in cards_of(version, "cards")}
    assert (texts["Bolt"], texts["Trolley"]) == ("Gain 2 coins for each Bolt. 1 point.", "My own.")


def test_changing_effects_compiles_nothing_and_both_backends_agree(monkeypatch):
    path, bots = STARTERS / "deck_building", ["random"] * 2
    Runner(version_of(path), bots, "compiled").play(0)
    monkeypatch.setattr(native, "_machine_code", lambda *_, **__: pytest.fail("it compiled"))
    changed = version_of(
        path,
        "cards.Rust.effect=gain 1 coin for each different Tool; 1 point if you have the most Machines",
        "cards.Magnet.effect=2 points for each set of Tool and Machine",
    )
    compiled, interpreted = (Runner(changed, bots, backend) for backend in ("compiled", "interpreted"))
    for seed in range(3):
        assert (compiled.play(seed), list(compiled.moves())) == (interpreted.play(seed), list(interpreted.moves()))


def test_the_starters_are_listed_and_each_is_copied_under_its_new_name(tmp_path):
    listed = json.loads(run("new", "--list", "--json", cwd=tmp_path).stdout)
    assert [(one["name"], set(one)) for one in listed] == [(kind, {"name", "title", "about"}) for kind in KINDS]
    for kind in KINDS:
        new_game(tmp_path / f"my {kind}", kind)
        game = playbench.load(tmp_path / f"my {kind}")
        assert game.rulebook.startswith(f"# My {kind.replace('-', ' ').title()}\n")
    with pytest.raises(BadInputError, match="Did you mean 'duel'"):
        new_game(tmp_path / "other", "dual")
    assert not (tmp_path / "other").exists()


@pytest.mark.parametrize(
    ("kind", "changes"),
    [
        ("deck_building", {"fixed_market": True, "goal": 4}),
        ("drafting", {"keep_cards": True, "hand": 12, "cards.Ants.effect": "add 2 from the deck"}),
        ("trick_taking", {"trumps": "", "gifts": False, "must_follow": False, "deals": 1}),
        ("worker_placement", {"buildings.Hut.effect": "gain 1 stone for each Home", "sites.Builder.effect": "build 2"}),
        ("tile_laying", {"tiles.Pool.effect": "take another turn; gain 1 hide"}),
        ("push_your_luck", {"goal": 3, "dice": 1}),
        ("duel", {"guards": "", "rounds": 5}),
        ("co_operative", {"tools.Bucket.effect": "gain 1 action; draw 1"}),
    ],
)
def test_a_variation_is_played_to_the_end(kind, changes):
    match = playbench.load(STARTERS / kind, settings=changes).start(0)
    for number in range(1000):
        if not match.waiting:
            break
        match.play(match.moves()[number % len(match.moves())])
    assert match.waiting == []
