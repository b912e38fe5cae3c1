"""Every game's art draws every preset, as sound SVG that offers every legal move."""

import os
import tomllib
from itertools import cycle

import pytest

from playbench.engine.loaded_game import installed_names, load_game
from tests.games.drawing import draw_a_bots_game, drawn_positions
from tests.support import version_of

LONG_GAMES = {"chaos-stone": ("intro", "intro")}
"""With the presets to draw, since the others only last longer."""
MOST_MOVES = {"chaos-stone": 300, "hunt-or-gather": 100}
"""For a preset. A game with changed settings is played to its end."""


def presets_of(game):
    """Proposals are joined, up to three to a game, where they change different groups of settings."""
    joined = []
    for name, path in game.presets.items():
        if not name.startswith("proposal-"):
            yield name
            continue
        groups = set(tomllib.loads(path.read_text())) - {"about"}
        free = (one for one in joined if len(one) < 3 and groups.isdisjoint(set().union(*one.values())))
        if not (company := next(free, {})):
            joined.append(company)
        company[name] = groups
    yield from map("+".join, joined)


def versions():
    """Each preset once, with the player counts taking turns: the fewest, the most, then those between."""
    for name in installed_names():
        game = load_game(name)
        fewest, most = game.design.players
        presets = LONG_GAMES.get(name) or (None, *presets_of(game))
        counts = cycle((fewest, most, *range(fewest + 1, most)))
        yield from ((name, preset, next(counts), ()) for preset in presets)
    yield "chaos-stone", None, 3, ("victory.points=1", "victory.round_limit=3")
    yield "star-trader", None, 3, ("rounds=14", "start.credits=500", "orders.most=1", "ships.Liner.name=<b>")
    yield "star-trader", None, 4, ("rounds=3", "start.credits=0", "ships.Shuttle.hold=0")
    small = ("board.columns=4", "board.rows=5", "board.village_column=1", "animals.bird.count=4")
    yield "hunt-or-gather", None, 3, (*small, "equipment.carry=1", "equipment.kept=3", "animals.deer.name=<elk>")
    yield "hunt-or-gather", None, 2, (*small, "equipment.for_sale=0", "equipment.drawn=0", "equipment.kept=0")


@pytest.mark.parametrize(("game", "preset", "players", "changes"), list(versions()))
def test_every_legal_move_is_a_target_or_one_of_a_few_buttons(game, preset, players, changes):
    version = version_of(game, *changes, players=players, preset=preset)
    assert len(list(drawn_positions(version, players, None if changes else MOST_MOVES.get(game)))) > 1


SHORT_GAMES = {
    "chaos-stone": ("victory.points=1", "victory.round_limit=2"),
    "hunt-or-gather": ("ending.idle_rounds=1", "board.columns=4", "board.rows=5", "board.village_column=1"),
    "outbid": (),
    "star-trader": ("rounds=3",),
}


@pytest.mark.parametrize("game", SHORT_GAMES)
def test_every_position_of_bots_games_is_drawn_for_every_seat(game, caplog):
    """With PLAYBENCH_FULL_CONFORMANCE they are whole games, at every number of players up to four."""
    is_full = "PLAYBENCH_FULL_CONFORMANCE" in os.environ
    for seed in range(6 if is_full else 2):
        version = version_of(game, *(() if is_full else SHORT_GAMES[game]), players=2 + seed % 3)
        assert draw_a_bots_game(version, seed) > 10
    assert not caplog.text
