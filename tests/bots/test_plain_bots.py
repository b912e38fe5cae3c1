"""Bots that a game registers in plain Python."""

from dataclasses import replace

import pytest

from playbench.bots.host import memory
from playbench.bots.host.memory import Memory, PastGame
from playbench.bots.host.python_bots import Onlooker, PlainAdviser
from playbench.bots.host.runner import Runner
from playbench.bots.host.suggestion import bot_move
from playbench.engine.loaded_game import load_game
from playbench.engine.play.match import Gift, Match
from playbench.errors import RulesError
from playbench.games.outbid.rules.game import Paid
from playbench.kit import HIDDEN, NOBODY, Bot
from tests.conformance.suite import check_version
from tests.games.outbid.rules.test_rules import after
from tests.support import edited_toy, version_of

MIXED = ["predictor", "search:3", "one-to-three", "heuristic"]


def toy_with_bot(folder, body, *replacements):
    bot = "from playbench.kit import Bot\n\n\nclass Own(Bot):\n    def choose(self, known, moves, dice):\n"
    design = f"{bot}        {body}\n\n\ndesign = Design(bots={{'own': Own()}},"
    return version_of(edited_toy(folder, "high_card", ("design = Design(", design), *replacements)[0], players=3)


def test_a_mixed_game_is_the_same_on_both_backends_and_whatever_was_played_before():
    version = version_of("outbid", "hidden_purses=yes", players=4)
    compiled, interpreted = Runner(version, MIXED, "compiled"), Runner(version, MIXED, "interpreted")
    compiled.play(1)
    assert compiled.play(5, 3, Gift(2, 0)) == interpreted.play(5, 3, Gift(2, 0))
    assert compiled.log() == interpreted.log()


def test_it_makes_the_same_moves_in_a_playtest_in_the_terminal_and_at_a_table():
    version = version_of("outbid", players=4)
    runner, match = Runner(version, MIXED, "compiled"), Match(version, 9)
    runner.play(9, 1)
    moves = list(zip(runner.movers(), runner.moves(), strict=True))
    for made, (seat, number) in enumerate(moves):
        name = MIXED[seat - 1]
        match.play(seat, bot_move(match, seat, name))
        assert match.history[-1][1] == version.game.numbering.move(number)
        if name in version.game.design.bots:
            adviser = PlainAdviser(version, name, Memory())
            adviser.catch_up(9, moves[:made])
            assert adviser.move_for(seat, 9) == number


def test_it_knows_only_its_own_secrets_in_this_game_and_in_earlier_ones():
    first, second, now = (after([bids], "hidden_purses=yes") for bids in [(1, 2, 9), (3, 4, 9), (5, 6, 9)])
    now.play(1, "bid 2")
    remembered = Memory().after(PastGame.of(first)).after(PastGame.of(second))
    known = Onlooker(now, remembered).knowledge(2)
    heard = [[e for e in game.events if isinstance(e, Paid)] for game in (*known.earlier, known)]
    assert heard == [[Paid(1, 2, 1)], [Paid(0, 3, 1)], [Paid(2, 9, 1)]]
    assert [game.seats for game in known.earlier] == [(2, 0, 1), (1, 2, 0)]
    assert (known.view.players[1].purse, known.view.bids.bidders[1].amount) == (HIDDEN, 0)
    assert not known.view.log.words
    assert not any(isinstance(event, Paid) for game in remembered.recalled_by(NOBODY) for event in game.events)


def test_memory_keeps_only_the_latest_games():
    remembered = Memory()
    for moves in range(memory.MOST_GAMES + 2):
        remembered = remembered.after(PastGame([], moves, 2))
    assert [game.moves for game in remembered.games] == list(range(2, memory.MOST_GAMES + 2))
    assert len(remembered.after(PastGame([], memory.MOST_MOVES + 1, 2)).games) == 1


@pytest.mark.parametrize(
    ("body", "message"), [("return 'pass'", "not one of its legal moves"), ("return moves[99]", r"high_card.py, line")]
)
def test_a_fault_in_it_is_a_fault_in_the_game(body, message, tmp_path):
    with pytest.raises(RulesError, match=message):
        Runner(toy_with_bot(tmp_path, body), ["own"] * 3, "interpreted").play(0)


@pytest.mark.parametrize("bots", [{"hard": Bot()}, {"human": Bot()}, {"a,b": Bot()}, {"mine": Bot}])
def test_a_bot_needs_a_free_name_and_an_instance(bots):
    with pytest.raises(TypeError, match="bot"):
        replace(load_game("outbid").design, bots=bots)


def test_the_suite_finds_a_bot_that_keeps_something_between_calls(tmp_path):
    version = toy_with_bot(tmp_path, "OUTSIDE['moves'] += 1; return moves[OUTSIDE['moves'] % len(moves)]")
    assert "bots" in [problem.check for problem in check_version(version, games=0, compiled_games=0)]
