"""Bog Brawl: two witches, three familiars each, one puddle.

Each turn you gain a spark, then use one ability of one living familiar.
Venom bites at the end of its victim's turn. Knock out the other team, or have
more health left when the sun comes up.
"""

from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from playbench.kit import Design, Game, Move, Public, Settings, setting


class Effect(Enum):
    STRIKE = "strike"
    DRAIN = "drain"
    VENOM = "venom"
    MEND = "mend"
    SHIELD = "shield"


class Ability(NamedTuple):
    effect: Effect
    power: int
    cost: int = 0


ABILITIES: dict[str, Ability] = {
    "Nip": Ability(Effect.STRIKE, 2),
    "Belly Flop": Ability(Effect.STRIKE, 5, cost=3),
    "Spear Beak": Ability(Effect.STRIKE, 4, cost=2),
    "Latch On": Ability(Effect.DRAIN, 3, cost=2),
    "Green Fang": Ability(Effect.VENOM, 3, cost=2),
    "Marsh Light": Ability(Effect.MEND, 4, cost=2),
    "Mud Coat": Ability(Effect.SHIELD, 3, cost=1),
}

BESTIARY = {
    "Toad": (12, ("Nip", "Belly Flop", "Mud Coat")),
    "Heron": (9, ("Nip", "Spear Beak")),
    "Leech": (8, ("Nip", "Latch On")),
    "Adder": (8, ("Nip", "Green Fang", "Spear Beak")),
    "Wisp": (7, ("Nip", "Marsh Light", "Latch On")),
    "Terrapin": (13, ("Nip", "Mud Coat")),
}


@dataclass
class Creature:
    name: str
    health: int
    max_health: int
    abilities: tuple[str, ...]
    shield: int = 0
    venom: int = 0

    @classmethod
    def summon(cls, name: str) -> "Creature":
        health, abilities = BESTIARY[name]
        return cls(name, health, health, abilities)

    @property
    def alive(self) -> bool:
        return self.health > 0

    def hurt(self, amount: int) -> int:
        blocked = min(self.shield, amount)
        self.shield -= blocked
        dealt = min(self.health, amount - blocked)
        self.health -= dealt
        return dealt

    def heal(self, amount: int) -> None:
        self.health = min(self.max_health, self.health + amount)


class Rules(Settings):
    night: int = setting(30, "Turns each witch has before dawn.", 10, 60)


class Use(Move, text="{actor} uses {ability} on {target}"):
    actor: str
    ability: str
    target: str


class BogBrawl(Game[Rules]):
    moves = (Use,)

    teams: Public[list[list[Creature]]]
    sparks: Public[list[int]]
    until_dawn: Public[int]

    def setup(self) -> None:
        names = list(BESTIARY)
        self.shuffler.shuffle(names)
        self.teams = [[Creature.summon(name) for name in names[side::2]] for side in (0, 1)]
        self.sparks = [1, 1]
        self.until_dawn = 2 * self.settings.night

    def _living(self, seat: int) -> list[Creature]:
        return [c for c in self.teams[seat] if c.alive]

    def _find(self, name: str) -> Creature:
        return next(c for team in self.teams for c in team if c.name == name)

    def legal_moves(self, seat: int):
        for actor in self._living(seat):
            for name in actor.abilities:
                ability = ABILITIES[name]
                if ability.cost > self.sparks[seat]:
                    continue
                friendly = ability.effect in {Effect.MEND, Effect.SHIELD}
                for target in self._living(seat if friendly else 1 - seat):
                    yield Use(actor.name, name, target.name)

    def apply(self, seat: int, move: Use) -> None:
        actor, target = self._find(move.actor), self._find(move.target)
        effect, power, cost = ABILITIES[move.ability]
        self.sparks[seat] -= cost

        if effect is Effect.STRIKE:
            lucky = self.dice.below(6) == 0
            dealt = target.hurt(power + (2 if lucky else 0))
            self.announce(f"{target.name} loses {dealt}{', a lucky hit!' if lucky else '.'}")
        elif effect is Effect.DRAIN:
            actor.heal(target.hurt(power))
        elif effect is Effect.VENOM:
            target.venom += power
        elif effect is Effect.MEND:
            target.heal(power)
            target.venom = 0
        else:
            target.shield += power

        for creature in self._living(seat):
            if creature.venom:
                creature.venom -= 1
                if dealt := creature.hurt(2):
                    self.announce(f"Venom costs {creature.name} {dealt} health.")

        self.until_dawn -= 1
        self.sparks[1 - seat] = min(5, self.sparks[1 - seat] + 1)
        self.over = self.until_dawn == 0 or not all(self._living(s) for s in (0, 1))
        self.end_turn()

    def score(self, seat: int) -> int:
        return sum(c.health for c in self.teams[seat])


design = Design(name="bog_brawl", title="Bog Brawl", rules=BogBrawl, players=(2, 2))
