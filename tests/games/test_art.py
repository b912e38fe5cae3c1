"""Every game's art draws every position, as sound SVG that offers every legal move."""

import re
from random import Random
from xml.etree import ElementTree

import pytest

from playbench.bots.roster import bot_move
from playbench.engine.loading import installed_names, load_game
from playbench.kit import NOBODY
from playbench.web.picturing import Picturer
from playbench.web.play import Play
from tests.support import version_of

MOST_BUTTONS = 6
LONG_GAMES = {"chaos-stone": ("intro",)}
"""With the presets to draw, since the others only last longer."""
MOST_MOVES_OF_A_LONG_GAME = 300
HOSTILE_NAMES = [f"<b {n}=\"'>&{{0}}" for n in range(12)]


def versions():
    for name in installed_names():
        game = load_game(name)
        for preset in LONG_GAMES.get(name, game.presets or [None]):
            yield from ((name, preset, players, ()) for players in game.design.players)
    yield "chaos-stone", None, 3, ("victory.points=1", "victory.round_limit=3")
    yield "star-trader", None, 3, ("rounds=14", "start.credits=500", "orders.most=1", "ships.Liner.name=<b>")
    yield "star-trader", None, 4, ("rounds=3", "start.credits=0", "ships.Shuttle.hold=0")
    small = ("board.columns=4", "board.rows=5", "board.village_column=1", "animals.bird.count=4")
    yield "hunt-or-gather", None, 3, (*small, "equipment.carry=1", "equipment.kept=3", "animals.deer.name=<elk>")
    yield "hunt-or-gather", None, 2, (*small, "equipment.for_sale=0", "equipment.drawn=0", "equipment.kept=0")


@pytest.mark.parametrize(("game", "preset", "players", "changes"), list(versions()))
def test_every_legal_move_is_a_target_or_one_of_a_few_buttons(game, preset, players, changes):
    version, random = version_of(game, *changes, players=players, preset=preset), Random(players)
    play, picturer = Play(version, players, None, []), Picturer(version, has_memory_aid=players % 2 == 0)
    while True:
        mover = random.choice(play.waiting or [0])
        for seat in {mover, random.randrange(NOBODY, players)}:
            picture = picturer.picture(play, seat, HOSTILE_NAMES[:players])
            markup = "".join([*(panel["svg"] for panel in picture["panels"]), *picture["stamps"].values()])
            drawn = ElementTree.fromstring(f"<svg>{markup}</svg>")
            targets = {int(n) for group in drawn.iterfind(".//*[@data-moves]") for n in group.get("data-moves").split()}
            buttons = {n for n, choice in enumerate(picture["choices"]) if choice["is_button"]}
            assert targets | buttons == set(range(len(play.match.legal_moves(seat))))
            assert {part.get("data-picker") for part in drawn.iterfind(".//*[@data-picker]")} <= set(picture["pickers"])
            assert len(buttons) <= MOST_BUTTONS
            assert drawn.find(".//b") is None
            assert set(re.findall(r'href="#(\w+)"', markup)) <= set(picture["stamps"])
            assert len({panel["label"] for panel in picture["panels"]}) == len(picture["panels"]) > 0
        if not play.waiting or (game in LONG_GAMES and len(play.steps) == MOST_MOVES_OF_A_LONG_GAME):
            return
        play.make(mover, bot_move(play.match, mover, "random" if random.random() < 0.3 else "heuristic"))
