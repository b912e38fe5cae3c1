"""What a game with no art shows, in the terminal, at the table and on paper."""

from pathlib import Path

import playbench
from playbench.engine.play.match import Match
from playbench.engine.play.view_labels import facts_of, key_to
from tests.support import version_of

MARKET = Path(__file__).parents[2] / "toys" / "market.py"


def test_the_terminal_names_pieces_and_seats():
    assert str(playbench.load(MARKET).start()).splitlines()[:8] == [
        "round: 1",
        "players:",
        "  Player 1 - hand: jade; home space: b2",
        "  Player 2 - hand: 1 hidden; home space: b2",
        "bag: 3 hidden",
        "shelves:",
        "  1 - gem: nothing",
        "lot: jade",
    ]


def test_the_plain_list_that_stands_in_for_failed_art_uses_names_and_has_a_key():
    version = version_of(MARKET)
    view = Match(version, 0).view(1)
    facts = {"fields": facts_of(view, ["Ann", "Bo"]), "key": key_to(type(view), view.settings)}
    assert [(row[""], row["hand"]) for row in facts["fields"]["players"]] == [("Ann", "1 hidden"), ("Bo", ["jade"])]
    assert facts["fields"]["road"]["spaces"] == ["Ann: 0", "Bo: 0"]
    assert facts["fields"]["auction"]["order"] == {"seats": ["Ann", "Bo"]}
    assert facts["key"] == {"gems": [{"": "jade", "count": "6"}, {"": "ruby", "count": "0"}]}


def test_no_seat_and_no_piece_are_not_taken_for_the_last_ones():
    match = playbench.load(MARKET).start()
    match.play("pass")
    match.play("pass")
    assert match.log(0) == ["It goes to nobody, leaving nothing."]
    assert "bag=[HIDDEN, HIDDEN, HIDDEN]" in repr(match.view(0))
