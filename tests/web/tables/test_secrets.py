"""All that a seat or a spectator is sent, over HTTP and WebSocket, is the same when only secrets differ."""

from random import Random

import pytest
from starlette.testclient import TestClient

from playbench.bots.host.suggestion import bot_move
from playbench.engine.loaded_game import installed_names
from playbench.engine.play.match import Match
from playbench.engine.state.runnable import redeal
from playbench.games.hunt_or_gather.rules.moves import Swap
from playbench.kit import NOBODY, Dice
from playbench.web.app import make_app
from playbench.web.games.catalogue import Catalogue
from playbench.web.http.addresses import Addresses
from playbench.web.storage.models import Occupant
from playbench.web.storage.store import Store
from playbench.web.tables.live_game import LiveGame
from playbench.web.tables.seating import key_of
from playbench.web.tables.table import Table
from playbench.web.workbench.owner_key import OwnerKey
from tests.support import toy, version_of


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    """In this process, so that a test can choose a table's seed and change its secrets."""
    data = tmp_path_factory.mktemp("data")
    app = make_app(Catalogue([toy("high_card")]), Store(data), Addresses("127.0.0.1", 80), OwnerKey(data), data)
    with TestClient(app, base_url="http://127.0.0.1") as running:
        yield running


class Eavesdropper:
    """Notes every answer and message that one seat gets."""

    def __init__(self, client, version, seed, seat, moves=(), alter=None):
        chairs = [Occupant(name=f"P{n}", key=key_of(f"token{n}")) for n in range(version.players)]
        self.table = Table.start(version, seed, chairs, has_memory_aid=True, started=0)
        self.table.standing.invitation = "invitation"
        for mover, move in moves:
            self.table.play.make(mover, move)
        if alter:
            alter(self.table.play)
        client.portal.call(client.app.state.services.registry.add, self.table)
        self.client, self.seat, self.heard, self.path = client, seat, [], f"/api/tables/{self.table.id}"

    def __enter__(self):
        self.session = self.client.websocket_connect(f"ws://127.0.0.1{self.path}/live")
        self.socket = self.session.__enter__()
        self.socket.send_json({"token": None if self.seat == NOBODY else f"token{self.seat}"})
        self._listen_until('"frame"')
        self.ask_everything()
        return self

    def __exit__(self, *error):
        self.request(0, "POST", "/chat", {"text": "the end"})
        self._listen_until("the end")
        self.session.__exit__(*error)

    def _listen_until(self, words):
        while True:
            message = self.socket.receive_text()
            self.heard += [message] * ('"beat"' not in message)
            if words in message:
                return

    def request(self, seat, method, path, body=None):
        headers = {} if seat == NOBODY else {"Authorization": f"Bearer token{seat}"}
        answer = self.client.request(method, self.path + path, headers=headers, json=body)
        if seat == self.seat:
            self.heard.append((path, answer.status_code, dict(answer.headers), answer.text))
        return answer

    def ask_everything(self):
        for path in ("", "/company", "/rules", "/record", "/replay?seat=1&step=99"):
            self.request(self.seat, "GET", path)
        for decision in (self.table.play.decision(self.seat), 0):
            self.request(self.seat, "POST", "/moves", {"move": "no such move", "decision": decision})
        self.request(self.seat, "POST", "/undo", {"undo": -1})
        summary = self.client.post("/api/summaries", json={"tables": {self.table.id: [f"token{self.seat}"]}})
        self.heard.append(summary.text.replace(self.table.id, ""))

    def play(self, seat, move):
        play = self.table.play
        path, body = ("/undo", {"undo": play.undo_ticket(seat)}) if move == "undo" else ("/moves", {"move": move})
        answer = self.request(seat, "POST", path, body if move == "undo" else body | {"decision": play.decision(seat)})
        assert answer.status_code == 200, answer.text


def transcript(client, version, seed, seat, script, moves=(), alter=None):
    """The script's steps are lists of moves. After each, the seat asks for all that it can."""
    with Eavesdropper(client, version, seed, seat, moves, alter) as eavesdropper:
        for step in script:
            for mover, move in step:
                eavesdropper.play(mover, move)
            eavesdropper.ask_everything()
    return eavesdropper.heard


@pytest.mark.parametrize(("seat", "is_same"), [(0, True), (NOBODY, True), (1, False)])
def test_sealed_and_losing_bids_and_the_seed_do_not_show(client, seat, is_same):
    version = version_of("outbid", players=3, preset="hidden-purses")

    def heard(seed, losing_bid, sealed_bid):
        bids = [(1, losing_bid), (0, "bid 5"), (2, "bid 2"), (1, sealed_bid), (0, "bid 1"), (0, "undo")]
        return transcript(client, version, seed, seat, [[bid] for bid in bids])

    assert (heard(1, "bid 1", "bid 9") == heard(2, "bid 4", "bid 1")) is is_same


@pytest.mark.parametrize(("seat", "is_same"), [(0, True), (NOBODY, True), (1, False)])
def test_a_rivals_prediction_and_second_thoughts_do_not_show_or_cost_an_undo(client, seat, is_same):
    version = version_of("hunt-or-gather", players=2)
    direct = [(1, "predict hunt")]
    dithering = [(1, "predict hunt"), (1, "undo"), (1, "predict gather")]
    heard = [
        transcript(client, version, 3, seat, [[(0, "predict hunt")], rival, [(0, "undo")], [(0, "predict gather")]])
        for rival in ([], direct, dithering)
    ]
    assert (heard[0] == heard[1] == heard[2]) is is_same


def up_to_a_swap(version):
    for seed in range(50):
        match = Match(version, seed)
        while waiting := match.waiting():
            swaps = [move for move in match.legal_moves(waiting[0]) if isinstance(move, Swap)]
            if swaps and waiting[0] == 1:
                return match, match.text(swaps[0])
            match.play(waiting[0], bot_move(match, waiting[0], "heuristic"))
    raise AssertionError("no game offered a swap")


@pytest.mark.parametrize(("seat", "is_same"), [(0, True), (NOBODY, True), (1, False)])
def test_a_swap_looks_like_leaving_the_tile(client, seat, is_same):
    version = version_of("hunt-or-gather", players=2)
    match, swap = up_to_a_swap(version)
    swapped, left = (
        transcript(client, version, match.seed, seat, [[(1, move)], [(1, "end turn")]], match.history)
        for move in (swap, "leave it")
    )
    assert (swapped == left) is is_same


def differs_after_a_redeal(client, game, seed, seat):
    """At a random point of a game, everything hidden from the seat is dealt afresh."""
    shorter = {"chaos-stone": ["victory.round_limit=3"], "star-trader": ["rounds=3"]}.get(game, [])
    version, random = version_of(game, *shorter, players=3), Random(seed)
    match = Match(version, seed)
    while waiting := match.waiting():
        mover = random.choice(waiting)
        match.play(mover, bot_move(match, mover, "heuristic"))
    moves = match.history[: random.randrange(len(match.history))]

    def change_the_secrets(play):
        dice, before = Dice(), play.match.checksum()
        dice.seed(seed, 1, 2)
        redeal(play.match.state, play.match.view(seat), seat, dice)
        play.match.seed += 1
        assert play.match.checksum() != before
        for rival in set(range(3)) - {seat}:
            play.heard[rival], play.latest[rival] = [], []

    true, twin = (transcript(client, version, seed, seat, [], moves, alter) for alter in (None, change_the_secrets))
    return true != twin


@pytest.mark.parametrize("game", [*installed_names(), pytest.param(toy("high_card"), id="no art")])
@pytest.mark.parametrize("seat", [0, 2, NOBODY])
def test_nothing_sent_changes_when_every_secret_is_dealt_afresh(client, game, seat):
    assert not any(differs_after_a_redeal(client, game, 10 * (seat + 1) + n, seat) for n in range(4))


def test_a_planted_leak_is_noticed(client, monkeypatch):
    monkeypatch.setattr(LiveGame, "view", lambda play, seat: play.match.state)
    assert differs_after_a_redeal(client, "hunt-or-gather", 1, 0)


@pytest.mark.parametrize("has_memory_aid", [True, False])
def test_a_tile_that_was_seen_and_left_is_marked_only_with_the_memory_aid(server, has_memory_aid):
    plants_only = {f"animals.{name}.count": 0 for name in ("squirrel", "rabbit", "deer", "boar", "wolf", "bear")}
    table = server.table("hunt-or-gather", "human", "human", settings=plants_only, memory_aid=has_memory_aid)
    for seat in (0, 0, 0, 1, 1, 1):
        table.move(seat, table.state(seat)["moves"][0])
    tile = table.move(0, "play the hunter", "go to a4", "explore")["view"]["spaces"][30]["tile"]
    state = table.move(0, "leave it")
    with table.socket(0) as socket:
        frame = next(message for message in socket if '"frame"' in message)
    marks = (state["view"]["players"][0]["memory"][30] == tile, "sees" in str(state["log"]), "Last seen" in frame)
    assert (tile is None, marks) == (False, (has_memory_aid,) * 3)
