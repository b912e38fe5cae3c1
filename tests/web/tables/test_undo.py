"""A move can be taken back while nothing was revealed or rolled, and nobody else has acted."""

from random import Random

import pytest

from playbench.bots.host.suggestion import bot_move
from playbench.engine.play.match import Match
from playbench.web.http.refusal import RefusalError
from playbench.web.tables.live_game import LiveGame, standing_steps
from tests.support import edited_toy, toy, version_of


def first_turn(server):
    table = server.table("hunt-or-gather", "human", "human")
    for seat in (0, 1):
        for _ in range(3):
            table.move(seat, table.state(seat)["moves"][0])
    return table


def test_moves_are_taken_back_one_at_a_time_as_far_as_the_last_reveal(server):
    table = first_turn(server)
    before = table.state(0)
    table.move(0, "play the hunter", "go to a4")
    assert [table.undo(0).status_code for _ in range(3)] == [200, 200, 409]
    assert table.state(0) | {"decision": 0} == before | {"decision": 0}
    assert table.post(0, "/moves", move="play the gatherer", decision=before["decision"]).status_code == 409


def test_a_repeated_undo_takes_back_one_move_and_a_repeated_move_stays_undone(server):
    table = first_turn(server)
    decision = table.move(0, "play the hunter")["decision"]
    ticket = table.move(0, "go to a4")["undo"]
    assert [table.post(0, "/undo", undo=ticket).status_code for _ in range(2)] == [200, 200]
    assert "go to a4" in table.post(0, "/moves", move="go to a4", decision=decision).json()["moves"]


def test_exploring_cannot_be_taken_back(server):
    table = first_turn(server)
    assert table.move(0, "play the hunter", "go to a4", "explore")["undo"] is None
    assert table.undo(0).status_code == 409


def test_an_ended_turn_can_be_taken_back_until_the_next_player_acts(server):
    table = first_turn(server)
    table.move(0, "play the hunter", "end turn")
    stale = table.state(1)["decision"]
    assert table.undo(0).status_code == 200
    table.move(0, "go to a4", "end turn")
    assert table.post(1, "/moves", move="play the hunter", decision=stale).status_code == 409
    table.move(1, "play the hunter")
    assert table.undo(0).status_code == 409


def test_a_sealed_bid_can_be_changed_until_another_is_made_and_the_last_one_never(server):
    table = server.table("outbid", "human", "human", "human")
    table.move(0, "bid 9")
    assert table.undo(0).json()["waiting"] == [0, 1, 2]
    table.move(0, "bid 1")
    table.move(1, "bid 2")
    assert table.undo(0).status_code == 409
    assert table.move(2, "bid 3")["undo"] is None


@pytest.mark.parametrize("seed", range(3))
def test_no_roll_draw_or_first_look_is_ever_undoable_and_an_undo_restores_everything(seed):
    version, random = version_of("hunt-or-gather", players=2), Random(seed)
    play, undone = LiveGame(version, seed, None, []), 0
    while play.waiting:
        seat, state = play.waiting[0], play.match.state
        move, checksum = bot_move(play.match, seat, "heuristic"), play.match.checksum()
        text, unseen = play.match.text(move), (len(state.stack), len(state.deck))
        is_a_look = text == "turn up the tile" and not state.spaces[state.here].is_shown
        play.make(seat, move, may_undo=True)
        if is_a_look or text.startswith("attack") or unseen != (len(state.stack), len(state.deck)):
            assert not play.can_undo(seat), text
        elif text.startswith(("go to", "play the")):
            assert play.can_undo(seat), text
        if play.can_undo(seat) and random.random() < 0.1:
            play.undo(seat, play.undo_ticket(seat))
            undone += 1
            assert play.match.checksum() == checksum
    straight = Match(version, seed)
    for step in standing_steps(play.steps):
        straight.play(step.seat, step.move)
    assert (undone > 0, straight.checksum()) == (True, play.match.checksum())


def test_an_answer_drawn_from_a_secret_cannot_be_taken_back_though_no_secret_moved(tmp_path):
    path, _ = edited_toy(tmp_path, "high_card", ("Chose(seat, 0)", "Chose(seat, self.deck[0] % 2)"))
    for seed in range(10):
        play = LiveGame(version_of(path), seed, None, [])
        play.make(0, play.match.legal_moves(0)[0], may_undo=True)
        with pytest.raises(RefusalError):
            play.undo(0, play.undo_ticket(0) or 0)


LOOK = "self.tell(seat, Saw(self.deck[-1] == 1))"


@pytest.mark.parametrize(
    "look",
    [
        LOOK,
        "self.paid[seat] += 1 in self.deck[-1:]",
        "self.paid[seat] += self.deck.index(1) == 0",
        "self.paid[seat] += next(iter(self.deck)) is True",
        "self.paid[seat] += self.dice.below(1000) == 0",
        "self.drawn.extend(self.deck)",
    ],
)
def test_a_look_is_never_refunded_however_rare_its_news(tmp_path, look):
    version = version_of(edited_toy(tmp_path, "paid_peek", (LOOK, look))[0])
    for seed in range(20):
        play = LiveGame(version, seed, None, [])
        play.make(0, "peek", may_undo=True)
        assert not play.can_undo(0)


def test_a_look_that_was_stored_as_undoable_stands_and_counting_the_deck_does_not(tmp_path):
    play = LiveGame(version_of(toy("paid_peek")), 0, None, [])
    play.make(0, "peek", may_undo=True)
    play.steps[-1].undoable[0] = 1
    with pytest.raises(RefusalError, match="told you something new"):
        play.undo(0, play.undo_ticket(0))
    play = LiveGame(
        version_of(edited_toy(tmp_path, "paid_peek", ("self.deck[-1] == 1", "len(self.deck) > 3"))[0]), 0, None, []
    )
    play.make(0, "peek", may_undo=True)
    play.undo(0, play.undo_ticket(0))
    assert play.match.state.paid == [0, 0]
