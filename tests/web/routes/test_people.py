"""Invitations, names, chat and stand-ins."""

import pytest

from playbench.web.http import limits
from playbench.web.http.refusal import RefusalError
from playbench.web.tables.seating import set_out
from playbench.web.tables.table import Table
from tests.support import version_of
from tests.web.serving import messages_until


def claim(table, name, **more):
    return table.post(None, "/seats", invitation=table.made["invitation"].partition("#")[2], name=name, **more)


def test_one_invitation_fills_the_open_seats_and_no_more(server):
    table = server.table("outbid", "open", "human", "open")
    for name, seat in (("Ann", 0), ("Bo", 2)):
        answer = claim(table, name).json()
        table.tokens[seat] = answer["token"]
        assert answer["seat"] == table.state(seat)["seat"] == seat
    assert (claim(table, "Cy").status_code, table.state()["names"]) == (409, ["Ann", "Player 2", "Bo"])


def test_a_spectator_cannot_take_a_seat_or_read_the_invitation(server):
    table = server.table("outbid", "human", "open")
    assert table.post(None, "/seats", invitation=table.id, name="Ann").status_code == 403
    assert table.get(None, "/links").status_code == 401
    assert table.get(0, "/links").json()["invitation"]["link"] == table.made["invitation"]


def test_a_claim_sent_twice_takes_one_seat(server):
    table = server.table("outbid", "open", "open")
    assert [claim(table, "Ann", token="t" * 22).json()["seat"] for _ in range(2)] == [0, 0]
    assert claim(table, "Bo").json()["seat"] == 1


@pytest.mark.parametrize("name", ["", " \t", "\u200d", "\u202e", "x" * 25, "player 1"])
def test_a_name_that_is_blank_long_or_taken_is_refused_and_the_seat_stays_open(server, name):
    table = server.table("outbid", "human", "open")
    assert claim(table, name).status_code == 400
    assert claim(table, "Ann").json()["seat"] == 1


def test_the_log_uses_names_even_after_they_change(server):
    table = server.table("outbid", "human", "human", names=["  Zoe\u0308\n{seat}\u202e ", None])
    table.move(0, "bid 2")
    assert "Zoë {seat} wins round 1 with 2 coins." in table.move(1, "bid 1")["log"]
    table.post(0, "/name", name="Ann")
    assert "Ann wins round 1 with 2 coins." in table.state(1)["log"]


def test_chat_reaches_everyone_and_those_who_come_later(server):
    table = server.table("outbid", "human", "human")
    with table.socket(1) as socket:
        messages_until(socket, "frame")
        table.post(0, "/chat", text="<b>hello</b>")
        assert messages_until(socket, "chat")[-1]["lines"] == [["<b>hello</b>", 0]]
    with table.socket() as socket:
        assert messages_until(socket, "chat")[-1]["lines"] == [["<b>hello</b>", 0]]
    assert table.post(None, "/chat", text="hi").status_code == 401
    assert table.post(0, "/chat", text="x" * 501).status_code == 400


def test_a_bot_stands_in_until_the_player_takes_the_seat_back(server):
    table = server.table("outbid", "human", "human")
    table.post(1, "/stand-in", seat=1, bot="heuristic:miser")
    table.move(0, "bid 1")
    assert table.await_turn(0)["view"]["round"] == 2
    assert table.post(0, "/stand-in", seat=1, bot=None).status_code == 403
    table.post(1, "/stand-in", seat=1, bot=None)
    if table.state(1)["moves"]:  # the bot may have had time for one more bid
        table.move(1, "bid 1")
    table.move(0, "bid 1")
    assert table.state(1)["moves"]


def test_only_an_absent_or_idle_players_seat_can_be_handed_over_by_others(monkeypatch):
    clock = [0.0]
    monkeypatch.setattr("playbench.web.tables.table.monotonic", lambda: clock[0])
    version = version_of("outbid", players=3)
    table = Table.start(version, 0, set_out(version.game, ["human"] * 3, ())[0])
    for clock[0], is_connected in ((1, False), (limits.SECONDS_UNTIL_IDLE - 1, True)):
        with pytest.raises(RefusalError, match="still here"):
            table.hand_to_bot(0, 1, "normal", is_connected=is_connected)
    table.hand_to_bot(0, 1, "normal", is_connected=False)
    clock[0] = limits.SECONDS_UNTIL_IDLE
    table.hand_to_bot(0, 2, "normal", is_connected=True)
    assert table.bots_to_move() == [1, 2]


def test_the_home_page_learns_whose_move_it_is_and_who_won(server):
    going, over = (server.table("outbid", "human", "human", settings={"purse": 1}) for _ in range(2))
    for table, seat in ((going, 0), (over, 0), (over, 1)):
        table.move(seat, "bid 1")

    def summaries(seat):
        held = {going.id: [going.tokens[seat]], "gone": [], over.id: [over.tokens[seat]]}
        found = server.http.post("/api/summaries", json={"tables": held}).json()
        return [(table["is_your_move"], table["winners"]) for table in found]

    assert summaries(0) == [(False, None), (False, [0, 1])]
    assert summaries(1) == [(True, None), (False, [0, 1])]
