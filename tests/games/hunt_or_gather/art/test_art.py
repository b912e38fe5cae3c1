"""What the table and the terminal say about each variant."""

from xml.etree import ElementTree

import pytest

from playbench.games.hunt_or_gather.art import wording
from playbench.games.hunt_or_gather.art.how_to_play import primer
from playbench.games.hunt_or_gather.art.map import Map
from playbench.games.hunt_or_gather.art.odds import odds_of_attack
from playbench.games.hunt_or_gather.art.terminal import describe
from playbench.games.hunt_or_gather.rules import events, moves
from playbench.kit import Event
from playbench.web.tables.frames import FrameMaker
from playbench.web.tables.live_game import LiveGame
from tests.games.drawing import check_picture, drawn_positions
from tests.games.hunt_or_gather.scene import playtest, proposal, settings_with
from tests.support import version_of

NAMES = ["Ann", "Bo"]


class Seen:
    """An arranged game, as the table shows it. `do` makes the moves whose events the table hears."""

    def __init__(self, game, *, has_memory_aid=False):
        self.play, self.frame_maker = LiveGame(game.version, 1, None, []), FrameMaker(game.version, has_memory_aid)
        self.play.match = game
        self.play.follow([])

    def do(self, *texts):
        for text in texts:
            self.play.make(self.play.waiting[0], text)
        check_picture(self.frame_maker, self.play, self.play.waiting[0])
        return self

    def picture(self, seat=0):
        return self.frame_maker.picture(self.play, seat, NAMES)

    def words(self, area, seat=0):
        """The text and tooltips of the first panel in an area."""
        svg = next(panel["svg"] for panel in self.picture(seat)["panels"] if panel["area"] == area)
        return list(ElementTree.fromstring(f"<svg>{svg}</svg>").itertext())

    def note(self, move):
        return next(choice["note"] for choice in self.picture()["choices"] if choice["move"] == move)

    def log(self, seat):
        return " ".join(line for line, _ in self.frame_maker.log(self.play, seat, NAMES))


def test_every_kind_of_move_and_event_is_drawn():
    presets = (
        "playtest-1+proposal-hex+proposal-deadly-misses+proposal-catch-up",
        "playtest-7+proposal-mushrooms+proposal-meat-or-hide+proposal-buyer-carries",
        "characters+proposal-tile-for-card+proposal-pawns-block+proposal-boots",
    )
    short = ("ending.rounds_for_three=10", "equipment.flush_at=2")
    missing = {*moves.ALL_MOVES, *(kind for kind in Event.__subclasses__() if kind.__module__ == events.__name__)}
    missing -= {events.Received, events.PlantInOffer}  # they take rare trades, and only the log shows them
    for seed in range(60):
        for kinds in drawn_positions(version_of("hunt-or-gather", *short, preset=presets[seed % 3]), seed, None):
            missing -= kinds
        if not missing:
            break
    assert missing == set()


def test_hexes_that_touch_on_the_map_are_the_neighbours_in_the_rules():
    settings = settings_with(preset="proposal-hex")
    centres = [complex(*Map(settings).centre(space)) for space in range(70)]
    touching = [tuple(n for n, other in enumerate(centres) if 0 < abs(other - centre) < 75) for centre in centres]
    assert touching == list(settings.grid.neighbours)


def test_half_steps_are_counted_in_halves():
    seen = Seen(playtest(2).claim("e3").next_tiles("1 nuts")).do("play the hunter")
    assert [seen.note(f"go to {space}") for space in ("e3", "d4", "e2")] == ["½ step", "1 step", "1½ steps"]
    assert "4½ steps left" in seen.do("go to e2", "explore", "leave it").words("focus")


@pytest.mark.parametrize("has_memory_aid", [False, True])
def test_a_tile_that_is_left_is_seen_for_a_moment_and_then_only_with_the_memory_aid(has_memory_aid):
    seen = Seen(playtest(7).meet("gatherer", "2 nuts"), has_memory_aid=has_memory_aid)
    assert "2 nuts" not in seen.words("board", seat=1)
    assert "2 nuts" in seen.do("leave it").words("board", seat=1)
    seen.do("end turn", "play the hunter")
    everything = " ".join([*seen.words("board", seat=1), *seen.words("focus", seat=1)])
    assert ("2 nuts" in everything, "2 nuts" in seen.log(1)) == (has_memory_aid, has_memory_aid)


@pytest.mark.parametrize("has_memory_aid", [False, True])
def test_only_the_memory_aid_warns_of_a_mushroom_seen_before(has_memory_aid):
    game = proposal("mushrooms").rolls(18).meet("gatherer", "mushroom")
    seen = Seen(game, has_memory_aid=has_memory_aid).do("leave it")
    assert ("50% you die" in seen.note("turn up the tile")) == has_memory_aid


@pytest.mark.parametrize(("weapon", "death"), [("club", 0.5), ("bare hands", 0.75)])
def test_the_odds_count_death_on_a_miss(weapon, death):
    """Half of all attacks miss a bear, and half of the hunters who only wound it die."""
    game = proposal("deadly-misses").give("club").meet("hunter", "bear")
    assert odds_of_attack(game.view(0), [row.name for row in game.settings.weapons].index(weapon))[2] == death


@pytest.mark.parametrize("rival", range(1, 6))
def test_a_sale_on_catch_up_tracks_foretells_its_skips(rival):
    game = proposal("catch-up", players=3).prices("meat nuts hide herbs berries").give("1 nuts")
    game.points(0, 1).points(0, rival, seat=1).points(0, 4, seat=2).do("play the gatherer")
    foretold = wording.gain(game.view(0), 1, 2)
    skips = game.do("sell 1 nuts").tracks()[1] - 3
    assert foretold == "+2 Gather" + f", and {skips} skipped" * bool(skips)


def test_a_price_with_many_ways_to_pay_is_paid_by_touch():
    seen = Seen(playtest(3).points(150, 9).row("club")).do("play the hunter", "buy club")
    assert [choice["is_button"] for choice in seen.picture()["choices"]] == [False] * 7
    assert "160" in seen.words("board")


def test_dozens_of_cards_are_piled_by_kind():
    seen = Seen(playtest(1).row().give(*["spear"] * 11, *["arrow"] * 9, *["club"] * 7)).do("play the hunter")
    assert {"11", "9", "7"} <= set(seen.words("seats"))
    assert "spear x11, arrow x9, club x7" in describe(seen.play.view(0), 0)


def test_only_a_round_tracks_last_round_is_called_the_last_turn():
    game = playtest(5, "ending.rounds_for_two=2")
    assert "last turn" not in Seen(game).picture()["prompt"]
    assert "last turn" in Seen(game.pass_turns(2)).picture()["prompt"]


def test_the_primer_tells_only_of_the_version_on_the_table():
    first, last = (" ".join(primer(settings_with(preset=f"playtest-{number}"))) for number in (1, 13))
    assert all(words in first and words not in last for words in ("must attack", "half a step", "last round"))
    assert all(words in last and words not in first for words in ("territory", "tiles run out"))


def test_the_terminal_shifts_even_rows_of_hexes_and_lists_the_coming_prices():
    lines = describe(playtest(3, "board.shape=hex").view(0), 0).splitlines()
    assert [line.index(".") for line in lines[2:5]] == [4, 7, 4]
    assert "    Next rounds: 5, 4, 3. A card sells back for 6." in lines
