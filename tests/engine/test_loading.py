import pytest

from playbench.bots.runner import Runner
from playbench.engine.compiler import native
from playbench.engine.errors import RulesError
from playbench.engine.loading import load_game
from playbench.engine.match import Match
from playbench.engine.views import snapshot
from playbench.kit import NOBODY
from tests.support import edited_toy, toy, version_of


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("tricks: Public[int]", "tricks: int", "Player.tricks does not say who may see it"),
        ("tricks: Public[int]", "tricks: Public[float]", "must hold an int"),
        ("played: Public[", "played: Private[", "belongs to no seat"),
        ("played: Public[list[Card]] = up_to(16)", "played: Public[list[Card]] = []", "needs = up_to"),
        ("choice: Sealed[int]", "choice: Sealed[Card]", "cannot seal a piece"),
        ("card: Annotated[int, UpTo(15)]", "card: int", "Play.card needs a range"),
        ("    move_limit = 200", "    move_limit = = 200", "line 5\\d: SyntaxError"),
    ],
)
def test_a_faulty_declaration_is_named(tmp_path, old, new, message):
    with pytest.raises(RulesError, match=message):
        load_game(str(edited_toy(tmp_path, "high_card", (old, new))[0]))


def test_a_view_shows_ones_own_hand_and_only_the_size_of_the_rest():
    match = Match(version_of(toy("high_card")), 5)
    own, watched = snapshot(match.view(1)), snapshot(match.view(NOBODY))
    assert [player["hand"] for player in own["players"]] == [[None] * 3, match.state.players[1].hand]
    assert [player["hand"] for player in watched["players"]] == [[None] * 3] * 2
    assert own["deck"] == [None] * 10
    assert set(own["dice"].values()) == set(own["shuffler"].values()) == {None}


def test_two_games_with_the_same_names_keep_their_own_code_in_one_process(tmp_path):
    variant, _ = edited_toy(
        tmp_path,
        "high_card",
        ("    hand: Private", "    extra: Public[int] = 50\n    hand: Private"),
        ("return self.players[seat].tricks", "return self.players[seat].tricks + self.players[seat].extra"),
    )
    runners = [Runner(version_of(game), ["heuristic"] * 2, "compiled") for game in (toy("high_card"), variant)]
    assert [sum(runner.play(1).scores) for runner in runners] == [3, 103]


def test_changing_a_setting_compiles_nothing_and_a_damaged_cache_is_rebuilt(tmp_path, monkeypatch):
    monkeypatch.setenv("PLAYBENCH_CACHE", str(tmp_path))

    def rounds(number, players):
        native.load.cache_clear()
        version = version_of(toy("dice_race"), f"rounds={number}", players=players)
        return Runner(version, ["random"] * players, "compiled").play(0).rounds

    assert (rounds(3, 2), rounds(9, 4)) == (3, 9)
    (cached,) = tmp_path.glob("*.code")
    cached.write_bytes(cached.read_bytes()[:-100])
    assert rounds(5, 2) == 5
