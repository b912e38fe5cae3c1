"""The routes that outside scripts rely on."""

import json
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from playbench.services.replaying import replay_file
from tests.support import FIXTURES
from tests.web.serving import Table, messages_until

EXAMPLE = json.loads((FIXTURES / "outbid-designers-example.json").read_text())


def play_out(table, seat=0):
    random = Random(0)
    while not (state := table.await_turn(seat))["finished"]:
        table.move(seat, random.choice(state["moves"]))
    return state


def test_the_designers_example_of_outbid_scores_the_same_at_a_table(server):
    table = server.table("outbid", *["human"] * 4)
    assert table.state()["scores"] is None
    for seat, move in EXAMPLE["moves"]:
        table.move(seat, move)
    state = table.state()
    assert (state["finished"], state["scores"], state["winners"]) == (True, [6.5, 0.5, 2, 1], [0])


def test_people_get_a_token_and_a_link_and_bots_get_neither(server):
    table = server.table("outbid", "human", "search:500", preset="free-pass", settings={"purse": 3})
    person, bot = table.made["seats"]
    assert (bot, person["link"]) == (None, f"{server.url}/table/{table.id}#{person['token']}")
    assert min(len(table.id), len(person["token"])) >= 22  # 128 bits
    assert table.state(0)["moves"] == ["bid 0", "bid 1", "bid 2", "bid 3"]
    assert (table.state()["moves"], table.state()["decision"]) == ([], None)


def test_a_rivals_sealed_move_does_not_change_the_decision(server):
    table = server.table("outbid", "human", "human", "human")
    decision = table.state(0)["decision"]
    table.move(1, "bid 2")
    assert table.post(0, "/moves", move="Bid  3", decision=decision).status_code == 200


def test_a_repeated_move_changes_nothing_even_when_sent_all_at_once(server):
    table = server.table("outbid", "human", "human")
    table.move(1, "bid 1")
    decision = table.state(0)["decision"]
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda _: table.post(0, "/moves", move="bid 2", decision=decision), range(8)))
    assert {answer.status_code for answer in answers} == {200}
    state = table.state(0)
    assert (state["view"]["players"][0]["purse"], state["waiting"]) == (8, [0, 1])


@pytest.mark.parametrize(
    ("seat", "move", "age", "status", "words"),
    [
        (0, "bid 3", 1, 409, "another decision"),
        (0, "bid 9", 0, 400, "not a legal move"),
        (0, "", 0, 400, "not a legal move"),
        (1, "bid 3", 0, 409, "not your move"),
        (None, "bid 3", 0, 401, "Only a seat"),
    ],
)
def test_a_refused_move_gets_an_answer_and_changes_nothing(server, seat, move, age, status, words):
    table = server.table("outbid", "human", "human")
    for mover, bid in ((0, "bid 2"), (1, "bid 1"), (1, "bid 1")):
        table.move(mover, bid)
    before = table.state(0)
    answer = table.post(seat, "/moves", move=move, decision=before["decision"] - age)
    assert (answer.status_code, words in answer.json()["error"]) == (status, True)
    assert table.state(0) == before


def test_a_token_opens_only_its_own_table(server):
    mine, other = (server.table("outbid", "human", "human") for _ in range(2))
    assert Table(server, other.id, mine.tokens).get(0).status_code == 401
    assert Table(server, "x" * 22, mine.tokens).get(0).status_code == 404


@pytest.mark.parametrize(
    ("game", "bots"),
    [
        ("hunt-or-gather", ["easy", "hard"]),
        ("outbid", ["normal", "heuristic:bully", "random"]),
        ("high-card", ["hard"]),
        ("nim", ["easy"]),
    ],
)
def test_a_game_against_bots_ends_and_its_record_replays(server, tmp_path, game, bots):
    table = server.table(game, "human", *bots)
    assert table.get(0, "/record").status_code == table.get(0, "/replay").status_code == 409
    state = play_out(table)
    (tmp_path / "game.json").write_bytes(table.get(None, "/record").content)
    path = next((str(path) for path in server.arguments if game.replace("-", "_") in str(path)), None)
    assert replay_file(tmp_path / "game.json", path).result.scores == state["scores"]


def test_a_hint_is_a_legal_move_and_changes_nothing(server):
    table = server.table("hunt-or-gather", "human", "human")
    before = table.state(0)
    assert table.post(0, "/hint").json()["move"] in before["moves"]
    assert table.state(0) == before


def test_a_rematch_keeps_the_tokens_and_settings_and_moves_everyone_up_a_seat(server):
    table = server.table("outbid", "human", "human", "easy", settings={"purse": 1}, names=["Ann", "Bo", None])
    assert table.post(0, "/rematch").status_code == 409
    table.move(0, "bid 1")
    table.post(0, "/stand-in", seat=0, bot="normal")
    play_out(table, 1)
    first, second = (table.post(seat, "/rematch").json()["id"] for seat in (0, 1))
    state = Table(server, first, table.tokens).state(0)
    assert (first, state["seat"], state["names"], state["moves"]) == (second, 2, ["Bo", "Bot 2", "Ann"], ["bid 1"])


def test_a_page_is_sent_each_of_a_bots_moves_in_numbered_messages(server):
    table = server.table("nim", "human", "random")
    with table.socket(0) as socket:
        messages = messages_until(socket, "frame")
        table.move(0, messages[-1]["choices"][0]["move"])
        messages += messages_until(socket, "frame") + messages_until(socket, "frame")
    assert [message["number"] for message in messages] == [1, 2, 3, 4, 5]
    assert [message["waiting"] for message in messages[2:]] == [[0], [1], [0]]


def test_the_expected_length_follows_the_players_and_the_bots(server):
    def length(game, **query):
        return server.http.get(f"/api/games/{game}/length", params=query).json()

    people, bots = (length("hunt-or-gather", players=3, bots=bots)["minutes"] for bots in (0, 2))
    assert 30 < people < 50  # the designer's game of three with a stack of tiles took 40
    assert bots < people / 2
    assert 1 <= length("outbid", players=4)["rounds"] <= 10  # ten coins, and at least one a round


def test_people_keep_the_factions_that_they_chose_in_a_rematch(server):
    settings = {"lineup": ["Coven"], "victory.round_limit": 1}
    table = server.table("chaos-stone", "human", "human", settings=settings)
    coven = table.state(0)["view"]["players"][0]["faction"]
    while waiting := table.state()["waiting"]:
        table.move(waiting[0], "end step")
    state = Table(server, table.post(0, "/rematch").json()["id"], table.tokens).state(0)
    assert (state["seat"], state["view"]["players"][1]["faction"]) == (1, coven)
