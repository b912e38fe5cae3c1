"""The examples that are built from parts."""

import pickle
import re
from random import Random

import pytest

import playbench
from playbench.bots.host.suggestion import bot_move
from playbench.engine.play.match import Match
from playbench.engine.play.views import view_in_words
from playbench.web.tables.frames import FrameMaker
from playbench.web.tables.live_game import LiveGame
from tests.conformance.suite import check_version
from tests.support import EXAMPLES, PARTS_GAMES, SHORT, STARTERS, toy, version_of

MOST_LINES = dict.fromkeys(PARTS_GAMES, 149) | {"fiefdom": 70, "intrigue": 60}


@pytest.mark.parametrize("name", MOST_LINES)
def test_each_is_short_and_conforms(name):
    source = (PARTS_GAMES[name] / "__init__.py").read_text()
    assert len(source.splitlines()) <= MOST_LINES[name]
    assert not re.search(r"def guess|up_to|Event", source)
    version, abridged = version_of(PARTS_GAMES[name]), version_of(PARTS_GAMES[name], *SHORT.get(name, ()))
    assert check_version(version, games=1, compiled_games=20, abridged=abridged, with_search=name == "intrigue") == []


@pytest.mark.parametrize("name", [*PARTS_GAMES.values(), toy("parts/duel"), toy("parts/plot")])
def test_each_is_shown_in_words_at_a_table_and_can_be_pickled(name):
    version, random = version_of(name), Random(0)
    game, names = LiveGame(version, 0, None, []), list("ABCDE")[: version.players]
    for _ in range(8):
        for seat in game.waiting[:1]:
            game.make(seat, random.choice(game.legal_moves(seat)), may_undo=True)
    assert "failed" not in FrameMaker(version, False).picture(game, 0, names)["prompt"]
    assert not re.search(r"trail|flow|\d{6}", view_in_words(game.match, 0))
    twin = pickle.loads(pickle.dumps(game.match))
    assert (twin.checksum(), twin.log(0)) == (game.match.checksum(), game.match.log(0))


def test_a_move_that_draws_a_card_cannot_be_undone_but_one_in_the_open_can():
    game = LiveGame(version_of(STARTERS / "worker_placement"), 0, None, [])
    game.make(0, "work at forest", may_undo=True)
    assert game.can_undo(0)
    game = LiveGame(version_of(STARTERS / "tile_laying"), 0, None, [])
    game.make(0, game.legal_moves(0)[0], may_undo=True)
    assert not game.can_undo(0)


def chances_to_use_the_spy(count):
    """Positions in which the first seat holds a Sentry, and its rival is sure to have kept the card that was seen."""
    version = version_of(EXAMPLES / "intrigue", players=2)
    for seed in range(100_000):
        match = Match(version, seed)
        me, rival = match.state.players
        if "Spy" in me.hand and "Sentry" in me.hand and (seen := rival.hand.top.name) not in ("Sentry", "Hermit"):
            match.play(0, "play spy on player 2")
            accusations = [move for move in match.legal_moves(1) if match.text(move).endswith("holding heir")]
            for move in accusations[:1]:
                match.apply(1, move)
                if match.waiting() == [0]:
                    yield match, seen
                    if (count := count - 1) == 0:
                        return


def test_search_accuses_a_rival_of_the_card_that_its_spy_saw():
    for match, seen in chances_to_use_the_spy(4):
        assert match.text(bot_move(match, 0, "search:100")) == f"accuse player 2 of holding {seen.lower()}"


def test_a_purchase_is_logged_for_all_and_the_new_hand_stays_hidden():
    match = playbench.load(EXAMPLES / "fiefdom", players=2).start(0)
    bought = match.moves()[-2].removeprefix("buy ")
    match.play(f"buy {bought}")
    assert any(bought in line.lower() and "discards" in line for line in match.log(1))
    assert match.view(1).players[0].hand.known() == [None] * 5
