"""Games that were written freely, with no sight of what compiles. They declare no rooms and no ranges."""

import pickle
import shutil
from pathlib import Path
from random import Random

import pytest

from playbench.adapters.encoding.encoding import Encoding
from playbench.bots.host.runner import Runner
from playbench.compiler.runtime import native
from playbench.engine.play.match import Match
from playbench.engine.play.undo import reveals_nothing
from playbench.engine.play.views import snapshot, view_in_words
from playbench.errors import RulesError
from playbench.services.checking import check_game
from playbench.services.runs.variants import Base
from tests.support import edited_toy, toy, version_of

FOLDER = Path(__file__).parent.parent / "toys" / "everyday"
GAMES = [*sorted(path.stem for path in FOLDER.glob("*.py")), "night_bakery"]
VARIED = ["tic_tac_toe", "ferrymen", "copper_wire", "reef_wardens", "night_bakery", "../every_kind_of_field"]
DECLARATIONS = {
    "Game, Move,": "Game, Hidden, Move, Private,",
    "deck: list": "deck: Hidden[list]",
    "hand: list": "hand: Private[list]",
    "in_play: list": "in_play: Public[list]",
    "discards: list": "discards: Public[list]",
    "Discard, EndTurn)": """Discard, EndTurn)
    supply: Public[dict[str, int]]
    players: list[Player]
    victims: Public[list[int]]
    current: Public[int]
    actions: Public[int]
    buys: Public[int]
    coins: Public[int]""",
}


def everyday(name):
    return version_of(FOLDER / name if (FOLDER / name).is_dir() else FOLDER / f"{name}.py")


@pytest.fixture(scope="module")
def fiefdom(tmp_path_factory):
    """The first draft, with the lines that `check` asks for."""
    folder = shutil.copytree(FOLDER / "fiefdom_draft", tmp_path_factory.mktemp("draft") / "fiefdom")
    text = (folder / "__init__.py").read_text()
    for old, new in DECLARATIONS.items():
        text = text.replace(old, new)
    (folder / "__init__.py").write_text(text)
    return str(folder)


def midway(version, moves=8):
    match, random = Match(version, 1), Random(1)
    for _ in range(moves):
        for seat in match.waiting()[:1]:
            match.play(seat, random.choice(match.legal_moves(seat)))
    return match


@pytest.mark.parametrize("name", dict.fromkeys([*GAMES, *VARIED]))
def test_both_backends_play_the_same_games(name, monkeypatch):
    monkeypatch.setattr(native, "OPTIMISES", name in VARIED)  # optimising takes most of the time
    version = everyday(name)
    runners = [Runner(version, ["random"] * version.players, one, audit=True) for one in ("compiled", "interpreted")]
    for seed in range(3):
        compiled, interpreted = ((one.play(seed), one.moves(), one.digests(), one.log()) for one in runners)
        assert compiled == interpreted
        assert compiled[0].is_finished


@pytest.mark.parametrize("name", ["tic_tac_toe", "bog_brawl", "masked_harbour"])
def test_both_backends_search_alike(name):
    version = everyday(name)
    bots = ["search:4", *["random"] * (version.players - 1)]
    compiled, interpreted = (Runner(version, bots, one) for one in ("compiled", "interpreted"))
    assert (compiled.play(0), compiled.moves()) == (interpreted.play(0), interpreted.moves())


@pytest.mark.parametrize("name", VARIED)
def test_a_match_is_copied_pickled_shown_and_encoded(name):
    match = midway(version := everyday(name), 4)
    twin, seat = pickle.loads(pickle.dumps(match)), match.waiting()[0]
    assert (twin.checksum(), twin.log(), twin.history) == (match.checksum(), match.log(), match.history)
    match.fork().play(seat, match.legal_moves(seat)[0])
    assert twin.checksum() == match.checksum()
    assert " object at " not in view_in_words(match)
    encoding = Encoding(version)
    assert len(encoding.observation(match, seat)) == len(encoding.names)
    actions = encoding.legal_actions(match, seat)
    assert len(set(actions)) == len(match.legal_moves(seat))
    encoding.play(match, seat, actions[-1])
    assert len(match.history) == 5


def test_the_deck_builders_draft_is_asked_only_who_may_see_each_field():
    problems = check_game(Base(str(FOLDER / "fiefdom_draft")))
    fields = [problem.message.split("'")[1] for problem in problems]
    assert fields == ["supply", "players", "victims", "current", "actions", "buys", "coins"]
    assert "`supply: Public[dict[str, int]]`" in problems[0].message
    assert "(deck, hand, in_play, discards)" in problems[1].message


def test_a_game_with_undeclared_fields_is_not_played():
    with pytest.raises(RulesError, match="does not declare who may see it"):
        Match(version_of(str(FOLDER / "fiefdom_draft")), 0)


def test_the_drafts_pass_check(fiefdom):
    assert check_game(Base(fiefdom, players=2)) == []
    assert check_game(Base(str(FOLDER / "tic_tac_toe.py"))) == []


def test_a_view_hides_names_and_keeps_lengths(fiefdom):
    match = Match(version_of(fiefdom), 0)
    own, rival = snapshot(match.view(0))["players"]
    assert own["hand"] == match.state.players[0].hand
    assert own["deck"] == rival["deck"] == rival["hand"] == [None] * 5
    assert "hand: 5 hidden" in view_in_words(match, 0)


def test_each_seat_sees_only_its_own_item_of_a_private_list():
    match = Match(everyday("ferrymen"), 0)
    hands = snapshot(match.view(1))["hands"]
    assert None not in hands[1]
    assert hands[0] == [None] * len(match.state.hands[0])


def test_undo_is_allowed_for_a_purchase_and_not_for_a_draw(fiefdom):
    match = Match(version_of(fiefdom), 0)
    match.state.buys = 2
    may_undo = {match.text(move): reveals_nothing(match.view(0), 0, move) for move in match.legal_moves(0)}
    assert (may_undo["buy penny"], may_undo["end turn"]) == (True, False)


def test_search_keeps_its_own_lists_while_the_game_fills_the_arena(tmp_path):
    """The rules put a list with fixed room into another, so such lists may no longer lie on the stack."""
    litter = "self.heap -= stones + 0 * len([self.spare] * 9000)"
    spare = ("    heap: Public[int]", "    heap: Public[int]\n    spare: Public[list[int]] = up_to(2)")
    path, _ = edited_toy(tmp_path, "nim", ("self.heap -= stones", litter), spare, ("setting\n", "setting, up_to\n"))
    plain, littered = (Runner(version_of(game), ["search:40"] * 2, "compiled") for game in (toy("nim"), path))
    assert (plain.play(0), plain.moves()) == (littered.play(0), littered.moves())


@pytest.mark.parametrize("backend", ["compiled", "interpreted"])
def test_an_object_with_secrets_is_never_shown_through_a_field_that_does_not_name_it(fiefdom, tmp_path, backend):
    folder = shutil.copytree(fiefdom, tmp_path / "loose")
    (folder / "__init__.py").write_text((folder / "__init__.py").read_text().replace("list[Player]", "Public[list]"))
    with pytest.raises(RulesError, match="must name its class"):
        Match(version_of(folder), 0).view(0)
    with pytest.raises(RulesError, match="must name its class"):
        Runner(version_of(folder), ["search:4"] * 2, backend).play(0)


def test_a_game_that_changes_a_modules_list_is_told_which(tmp_path):
    text = (FOLDER / "tic_tac_toe.py").read_text().replace('[" "] * 9', "BLANK")
    (path := tmp_path / "game.py").write_text(text.replace("MARKS =", 'BLANK = [" "] * 9\nMARKS ='))
    (problem,) = check_game(Base(str(path)))
    assert (problem.line, problem.message.startswith("playing changes BLANK")) == (4, True)
