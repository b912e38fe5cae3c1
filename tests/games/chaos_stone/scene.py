"""Arranges positions of Chaos Stone by name, with factions made for the tests, so that balancing breaks nothing.

Blue, Grey, Green and Red sit in that order. With two players, Blue's base is e1, f1 and g1, and Grey's is e9, d8 and
c7. The hexes f2 to f7 are a straight line, of which f4 and f5 touch the Nexus.
"""

from functools import cache

from playbench.engine.loaded_game import load_game
from playbench.engine.play.match import Match
from playbench.engine.settings.layers import resolve_settings
from playbench.engine.version import Version
from playbench.games.chaos_stone.rules import attacks, figures
from playbench.games.chaos_stone.rules.events import Attacked
from playbench.games.chaos_stone.rules.hexes import FIRST_OUTER, NAMES
from playbench.games.chaos_stone.rules.settings import ChaosSettings
from playbench.games.chaos_stone.rules.state import Step
from playbench.games.chaos_stone.rules.tables import Building, Faction, Mission, Technology, Terrain, Unit
from playbench.kit import NOTHING, Dice

GAME = load_game("chaos-stone")
COLOURS = ("Blue", "Grey", "Green", "Red")
BLUE, GREY, GREEN, RED = range(4)
LINE = ("f2", "f3", "f4", "f5", "f6", "f7")


@cache
def settings_with(*assignments, preset=None):
    return resolve_settings(GAME, preset, assignments=assignments)


def opening(*assignments, players=2, seed=1):
    """A game with the real tables, just after set-up."""
    return Match(Version(GAME, settings_with(*assignments), players), seed)


def unit(name, specials="", seat=BLUE, **columns):
    usual = {"count": 9, "cost": 2, "movement": 2, "initiative": 3, "attack": 4, "defence": 1}
    return Unit(name=name, faction=COLOURS[seat], specials=specials, **usual | columns)


def building(name, specials="", seat=BLUE, **columns):
    return Building(
        name=name, faction=COLOURS[seat], specials=specials, **{"count": 6, "cost": 3, "defence": 3} | columns
    )


def technology(name, effects, applies_to="Blue", **columns):
    return Technology(name=name, faction="Blue", effects=effects, applies_to=applies_to, **{"cost": 4} | columns)


def mission(name, goal, amount, reward=5):
    return Mission(name=name, faction="Blue", goal=goal, amount=amount, reward=reward)


class ScriptedDice(Dice):
    """Gives the faces that a test has listed, and fails on any other roll."""

    def __init__(self):
        super().__init__()
        self.faces = []

    def roll(self, count=1, sides=6):
        assert (count, sides) == (1, 6)
        assert self.faces, "the rules made a roll that the test did not expect"
        return self.faces.pop(0)


class Scene(Match):
    """Blue's first Deployment step, on plains with no tokens.

    Each faction has a Keep and a plain unit named after its colour. Grey also has a Dummy, which never attacks.
    """

    def __init__(self, *rows, players=2, blue=None, **groups):
        colours = list(enumerate(COLOURS[:players]))
        rows = (
            *(building(f"{colour} Keep", seat=seat, count=1, cost=0, defence=1) for seat, colour in colours),
            *(unit(colour, seat=seat) for seat, colour in colours),
            unit("Dummy", seat=GREY, attack=0),
            *rows,
        )
        tables = {"units": Unit, "buildings": Building, "technologies": Technology, "missions": Mission}
        self.settings = ChaosSettings(
            lineup=COLOURS[:players],
            factions=[
                Faction(name=colour, title=colour, step="Research", merit_tokens=50).model_copy(
                    update=blue if seat == BLUE else None
                )
                for seat, colour in colours
            ],
            tiles=settings_with().tiles,
            tokens=settings_with().tokens,
            **{table: [row for row in rows if type(row) is kind] for table, kind in tables.items()},
            **groups,
        )
        assert next(self.settings.bad_cells(), None) is None
        super().__init__(Version(GAME, self.settings, players), 1)
        self.kinds = [kind.name for kind in self.settings.kinds]
        self.state.dice = ScriptedDice()
        self.blue, self.grey = self.state.players[BLUE], self.state.players[GREY]
        for place in range(1, FIRST_OUTER):
            figures.set_terrain(self.state, place, Terrain.PLAINS)
            self.state.hexes[place].token = NOTHING

    def hex(self, place):
        return self.state.hexes[NAMES.index(place)]

    def lay(self, terrain, *places):
        for place in places:
            figures.set_terrain(self.state, NAMES.index(place), Terrain[terrain.upper()])
        return self

    def bury(self, place, stones, *, is_mine=True, is_explored=False):
        tokens = [(token.stones, token.is_mine) for token in self.settings.tokens]
        self.hex(place).token, self.hex(place).is_explored = tokens.index((stones, is_mine)), is_explored
        return self

    def mine(self, **stones):
        for place, value in stones.items():
            self.bury(place, value, is_explored=True)
        return self

    def put(self, place, *names, wounds=0):
        for name in names:
            kind = self.kinds.index(name)
            number = figures.add(self.state, self.settings.kinds[kind].faction, kind, NAMES.index(place))
            self.state.figures[number].wounds = wounds
        return self

    def take_off(self, *names):
        for number, figure in enumerate(self.state.figures):
            if figure.kind != NOTHING and self.kinds[figure.kind] in names:
                figures.remove(self.state, number)
        return self

    def figures(self, name):
        return [figure for figure in self.state.figures if figure.kind == self.kinds.index(name)]

    def on(self, place):
        return sorted(self.kinds[figure.kind] for figure in self.state.figures_on(NAMES.index(place)))

    def wounds(self, name):
        return sorted(figure.wounds for figure in self.figures(name))

    def do(self, *moves):
        for move in moves:
            self.play(self.state.active, move)
        return self

    def options(self, start=""):
        """The legal moves that begin with `start`, without it."""
        texts = [self.text(move) for move in self.legal_moves(self.state.active)]
        return {text.removeprefix(start).strip() for text in texts if text.startswith(start)}

    def rolls(self, *faces):
        self.state.dice.faces.extend(faces)
        return self

    @property
    def unrolled(self):
        return self.state.dice.faces

    def to_movement(self):
        return self.do("end step") if self.state.turn.step == Step.DEPLOYMENT else self

    def to_battle(self):
        """Or beyond, if there is nothing to fight."""
        return self.to_movement().do("end step")

    def fight(self, *faces):
        """Fight all battles, which must take exactly these rolls."""
        if self.state.turn.step != Step.BATTLE:
            self.to_battle()
        self.rolls(*faces).do("fight all battles")
        assert self.unrolled == []
        return self

    def pass_turns(self, turns=1):
        last = self.state.turns + turns
        while self.state.turns < last and not self.state.over:
            self.do(next(move for move in ("end step", "hold fire", "fight all battles") if move in self.options()))
        return self

    def reach(self, place):
        return self.to_movement().do(f"select {place}").options("go to")

    def targets(self, place):
        """The hexes that can be fired at from one."""
        self.to_battle()
        if self.state.turn.step != Step.BATTLE or place not in self.options("aim from"):
            return set()
        return {text for text in self.do(f"aim from {place}").options("fire at") if " on " not in text}

    def attacks(self):
        """Each run of dice so far, as (attacker, target, roll needed, dice, hits)."""
        return [
            (self.kinds[event.kind], self.kinds[event.target], event.needed, event.rolls, event.hits)
            for event in self.events()
            if isinstance(event, Attacked)
        ]

    def needed(self, attacker, target):
        one, other = self.figures(attacker)[0], self.figures(target)[0]
        attack = attacks.Attack(seat=one.owner, kind=one.kind, rank=one.rank, origin=one.place, place=other.place)
        return attacks.roll_needed(self.state, attack, other)

    def takings(self):
        """The stones that Blue gains in the rest of its turn."""
        before = self.blue.stones
        return self.pass_turns().blue.stones - before
