"""Freely written games at the table. Their moves cross between processes as digests, and their logs are text."""

import os
from random import Random

import pytest

from playbench.engine.loaded_game import load_game
from tests.engine.test_everyday_games import FOLDER, GAMES
from tests.web.serving import Server

NAMES = GAMES if os.environ.get("PLAYBENCH_FULL_CONFORMANCE") else ["bog_brawl", "barn_sale"]


@pytest.mark.parametrize("name", NAMES)
def test_a_person_plays_bots_across_a_restart_and_replays_the_game(tmp_path, name):
    path = FOLDER / name if (FOLDER / name).is_dir() else FOLDER / f"{name}.py"
    design, random = load_game(str(path)).design, Random(0)
    with Server(tmp_path, path, "--effort", 0.001) as server:
        table = server.table(design.name, "human", *["random"] * (design.players[0] - 1))
        state, made = table.await_turn(0), 0
        assert table.post(0, "/hint").json()["move"].lower() in state["moves"]
        while not state["finished"]:
            table.move(0, random.choice(state["moves"]))
            state, made = table.await_turn(0), made + 1
            if made == 2:
                server.kill()
                server.start()
                assert table.state(0)["moves"] == state["moves"]
        assert table.get(0, "/record").json()["result"]["finished"]
