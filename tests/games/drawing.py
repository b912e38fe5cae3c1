"""Plays a game with bots, and checks the pictures that its art draws on the way."""

import re
from functools import lru_cache
from random import Random
from xml.etree import ElementTree

from playbench.bots.host.runner import Runner
from playbench.bots.host.suggestion import bot_move
from playbench.kit import NOBODY
from playbench.web.tables.frames import FrameMaker
from playbench.web.tables.live_game import LiveGame

MOST_BUTTONS = 6
HOSTILE_NAMES = [f"<b {n}=\"'>&{{0}}" for n in range(12)]
ONE_ORDINARY_POSITION_IN = 20


@lru_cache(maxsize=2048)
def read(markup):
    """The moves, pickers and stamps that some SVG refers to. Most of a picture was also in the last one."""
    drawn = ElementTree.fromstring(f"<svg>{markup}</svg>")
    assert drawn.find(".//b") is None
    targets = {int(n) for group in drawn.iterfind(".//*[@data-moves]") for n in group.get("data-moves").split()}
    pickers = {part.get("data-picker") for part in drawn.iterfind(".//*[@data-picker]")}
    return targets, pickers, set(re.findall(r'href="#(\w+)"', markup))


def check_picture(frame_maker, play, seat):
    picture = frame_maker.picture(play, seat, HOSTILE_NAMES[: play.version.players])
    assert "picture failed" not in picture["prompt"]
    parts = map(read, [*(panel["svg"] for panel in picture["panels"]), *picture["stamps"].values()])
    targets, pickers, stamps = (set().union(*sets) for sets in zip(*parts, strict=True))
    buttons = {n for n, choice in enumerate(picture["choices"]) if choice["is_button"]}
    assert targets | buttons == set(range(len(play.match.legal_moves(seat))))
    assert pickers <= set(picture["pickers"])
    assert len(buttons) <= MOST_BUTTONS
    assert stamps <= set(picture["stamps"])
    assert len({panel["label"] for panel in picture["panels"]}) == len(picture["panels"]) > 0


def draw_a_bots_game(version, seed):
    """Every position for every seat, from moves as a table's bots send them. Gives the number of pictures."""
    runner = Runner(
        version, ["random" if seed % 2 else "heuristic", *["heuristic"] * (version.players - 1)], "compiled"
    )
    runner.play(seed)
    play, frame_maker = LiveGame(version, seed, None, []), FrameMaker(version, has_memory_aid=seed % 3 == 0)
    names, seats = HOSTILE_NAMES[: version.players], range(NOBODY, version.players)
    for mover, number in zip(runner.movers(), runner.moves(), strict=True):
        play.follow([(mover, version.game.numbering.move(number))])
        for seat in seats:
            assert frame_maker.picture(play, seat, names)["panels"], (seed, len(play.match.history), seat)
            frame_maker.log(play, seat, names)
    return len(play.match.history) * len(seats)


def drawn_positions(version, seed, most_moves):
    """Check each position that has a new mix of moves or of events, some others, and the last.

    Yields the kinds of move and event in each.
    """
    random, seen = Random(seed), set()
    play, frame_maker = LiveGame(version, seed, None, []), FrameMaker(version, has_memory_aid=seed % 2 == 0)
    while True:
        mover = random.choice(play.waiting or [0])
        is_last = not play.waiting or len(play.match.history) == most_moves
        moves, events = (frozenset(map(type, kinds)) for kinds in (play.legal_moves(mover), play.latest[mover]))
        if is_last or not {moves, events} <= seen or random.randrange(ONE_ORDINARY_POSITION_IN) == 0:
            seen |= {moves, events}
            for seat in {mover, random.randrange(NOBODY, version.players)}:
                check_picture(frame_maker, play, seat)
            yield moves | events
        if is_last:
            return
        play.follow([(mover, bot_move(play.match, mover, "random" if random.random() < 0.3 else "heuristic"))])
