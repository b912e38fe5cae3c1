import json

import pytest

from playbench.errors import BadInputError
from playbench.services.replaying import replay_file
from tests.support import FIXTURES, toy

TYPED = json.loads((FIXTURES / "outbid-designers-example.json").read_text())
STORED = json.loads((FIXTURES / "record-format-1.json").read_text())


def replayed(tmp_path, record, **options):
    (path := tmp_path / "game.json").write_text(record if isinstance(record, str) else json.dumps(record))
    return replay_file(path, **options)


def test_a_record_of_format_1_still_replays_to_its_stored_game():
    game = replay_file(FIXTURES / "record-format-1.json")
    assert game.warning is None
    assert (game.result.model_dump(exclude_none=True), len(game.log)) == (STORED["result"], len(STORED["log"]))


@pytest.mark.parametrize("name", ["hunt-or-gather", "star-trader", "chaos-stone"])
def test_a_record_from_before_a_game_was_rebalanced_keeps_its_numbers(name, tmp_path):
    stored = json.loads((FIXTURES / f"record-format-1-{name}.json").read_text())
    game = replayed(tmp_path, stored)
    assert (game.warning, game.result.model_dump(exclude_none=True)) == (None, stored["result"])
    with pytest.raises(BadInputError, match="is damaged"):
        replayed(tmp_path, stored | {"moves": stored["moves"][:-1]})


def test_an_unfinished_record_has_scores_and_no_winner(tmp_path):
    result = replayed(tmp_path, TYPED | {"moves": TYPED["moves"][:5]}).result
    assert (result.finished, result.scores, result.winners) == (False, [0, 0, 0, 1], [])


def test_case_spacing_and_notes_in_a_typed_record_do_not_matter(tmp_path):
    moves = [[seat, f" {text.upper().replace(' ', '  ')}"] for seat, text in TYPED["moves"]]
    assert replayed(tmp_path, TYPED | {"moves": moves, "note": "mine", "players": 4.0}).result.scores == [
        6.5,
        0.5,
        2,
        1,
    ]


@pytest.mark.parametrize(
    ("record", "message"),
    [
        (json.dumps(TYPED)[:-20], "damaged, or is not JSON"),
        ("[" * 100_000, "nested too deeply"),
        ("[]", "not a game record"),
        ('{"seed": 1, "seed": 2}', "'seed' is given twice"),
        ({key: TYPED[key] for key in TYPED if key != "moves"}, "'moves' is missing"),
        (TYPED | {"format": 2}, "has format 2"),
        (TYPED | {"game": "outbit"}, "Did you mean 'outbid'"),
        (TYPED | {"game": toy("nim")}, "Unknown game"),
        (TYPED | {"players": 13}, "2 to 12 players"),
        (TYPED | {"seed": -1}, "'seed'"),
        (TYPED | {"setings": {}}, "Did you mean 'settings'"),
        (TYPED | {"settings": {"purse": True}}, "must be a whole number"),
        (TYPED | {"moves": [[0]]}, "move 1 should be a seat and a text"),
        (TYPED | {"moves": [[0, "bid 1"], [1, "bid 11"]]}, "move 2, by seat 1: 'bid 11' is not a legal move"),
        (TYPED | {"moves": [[0, "bid 1"], [0, "bid 1"]]}, "move 2, by seat 0: It is the turn of seat 1 or 2 or 3"),
        (TYPED | {"moves": [[-1, "bid 1"]]}, "move 1, by seat -1"),
        (TYPED | {"moves": [*TYPED["moves"], [0, "bid 1"]]}, "move 19, by seat 0: The game is already over"),
        (TYPED | {"checksum": "0"}, "checksum"),
        (TYPED | {"gift": [9, "extra coin"]}, "seat 9"),
        (STORED | {"fingerprint": None, "checksum": None, "settings": {"plants": "plants.csv"}}, "is a table"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "record",
)
def test_a_damaged_record_is_refused_with_its_cause(tmp_path, record, message):
    with pytest.raises(BadInputError, match=message):
        replayed(tmp_path, record)


def test_a_game_that_newer_rules_cannot_replay_opens_as_it_was_stored(tmp_path):
    game = replayed(tmp_path, STORED | {"fingerprint": "older", "moves": [[0, "light a fire"]]})
    assert "rules have changed" in game.warning
    assert (game.result.model_dump(exclude_none=True), game.log) == (STORED["result"], STORED["log"])


def test_one_seats_replay_leaves_out_the_others_secrets():
    secrets = [line for line in replay_file(FIXTURES / "record-format-1.json", seat=1).log if "secret" in line]
    assert secrets
    assert all(line.startswith("Player 2") for line in secrets)
