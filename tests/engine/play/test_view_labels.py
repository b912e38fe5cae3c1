"""What a game with no art shows, in the terminal, at the table and on paper."""

from pathlib import Path

import playbench
from playbench.kit.paper import POKER
from playbench.printing.render.card_faces import Deck
from playbench.sheets.cards import Card
from playbench.web.tables.frames import FrameMaker
from playbench.web.tables.live_game import LiveGame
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


def test_the_table_uses_the_players_names_and_has_a_key_to_the_pieces():
    version = version_of(MARKET)
    facts = FrameMaker(version, has_memory_aid=False).picture(LiveGame(version, 0, None, []), 1, ["Ann", "Bo"])["facts"]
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


def test_a_card_with_only_figures_gives_each_a_line(tmp_path):
    card = Card(1, 1, "pug", "", details=["strength: 1", "bones: 3"])
    [piece] = Deck("cards", POKER, None, tmp_path, print).components([card])
    assert ">strength: 1<" in piece.face.art.markup
