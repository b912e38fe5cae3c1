"""All that lies on the table, and who may see it."""

from collections.abc import Iterator
from enum import IntEnum, auto
from typing import Annotated, Final

from playbench.kit import (
    NOBODY,
    NOTHING,
    Game,
    Guarded,
    Hidden,
    Piece,
    Private,
    Public,
    Record,
    filled,
    per_seat,
    up_to,
)

from .effects import Trait
from .hexes import HEXES, has
from .settings import ChaosSettings
from .tables import MOST_FIGURES_A_FACTION, MOST_KINDS, MOST_MISSIONS, MOST_UNITS, Currency, Faction, Roster, Terrain

MOST_PLAYERS: Final = 4

TokenPiece = Annotated[int, Piece("all_tokens")]
MissionPiece = Annotated[int, Piece("all_missions")]


class Step(IntEnum):
    """Those in which a player chooses. Exploration and Resource take no decision."""

    DEPLOYMENT = 0
    MOVEMENT = auto()
    BATTLE = auto()
    DEVELOPMENT = auto()


class Dial(IntEnum):
    DEPLOYED = 0
    MOVED = auto()
    ATTACKED = auto()


class Figure(Record):
    """A unit or a building. With no kind, it is a free slot."""

    kind: int = NOTHING
    owner: int
    place: int
    wounds: int
    rank: int
    dial: Dial
    has_changed: bool
    beside: int = NOTHING
    """The next figure on the same hex, or the next free slot."""


class Hex(Record):
    terrain: Public[Terrain]
    token: Guarded[TokenPiece] = NOTHING
    is_explored: Public[bool]
    first_figure: Public[int] = NOTHING
    building: Public[int] = NOTHING
    cloud: Public[int]
    """How many more of its owner's Battle steps a cloud here will strike in."""
    cloud_owner: Public[int] = NOBODY
    is_in_combat: Public[bool]
    """An assault was fought here, and the hex has been contested ever since."""

    def is_seen_by(self, seat: int) -> bool:
        return self.is_explored


class Player(Record):
    faction: Public[int]
    points: Public[int]
    last_scored: Public[int]
    is_out: Public[bool]
    went_out: Public[int]
    """The turn in which it did."""
    stones: Public[int]
    merit: Public[int]
    supply: Public[int]
    ranks: Public[int]
    base: Public[int]
    held: Public[int]
    """The hexes with any of its figures. This, `base` and `manned` are sets of hexes."""
    manned: Public[int]
    """The hexes with any of its units."""
    missions: Private[list[MissionPiece]] = up_to(10)
    """The oldest first."""
    deck: Hidden[list[MissionPiece]] = up_to(MOST_MISSIONS)
    discards: Public[list[MissionPiece]] = up_to(MOST_MISSIONS)

    def purse(self, currency: Currency) -> int:
        return self.stones if currency == Currency.STONES else self.merit


class Party(Record):
    """The units of one kind in the group that is about to move."""

    kind: int
    ready: int
    chosen: int
    reach: int


class Turn(Record):
    step: Step
    selected: int = NOTHING
    """The hex whose units are about to move, or to shoot."""
    parties: list[Party] = up_to(MOST_UNITS)
    is_next_in_line: bool
    """The group is one unit, selected because one like it has just left alone."""
    assaulted: int
    overcharged: int
    resupplied: int
    advances: int
    # What missions count:
    kills: int
    shot: int
    razed: int
    explored: int
    mined: int


class Table(Game[ChaosSettings]):
    turn: Public[Turn]
    players: list[Player] = per_seat()
    hexes: list[Hex] = up_to(HEXES)
    figures: Public[list[Figure]] = up_to(MOST_PLAYERS * MOST_FIGURES_A_FACTION)
    first_free: Public[int] = NOTHING
    fielded: Public[list[int]] = filled(MOST_KINDS, 0)
    """How many of each kind are on the board."""
    terrains: Public[list[int]] = filled(6, 0)
    """The set of hexes of each terrain."""
    known: Public[int]
    """The set of technologies that have been gained. Each belongs to one faction."""
    unused_missions: Public[list[MissionPiece]] = up_to(MOST_MISSIONS)

    @property
    def player(self) -> Player:
        """Whose turn it is."""
        return self.players[self.active]

    def faction(self, seat: int) -> Faction:
        return self.settings.factions[self.players[seat].faction]

    def roster(self, seat: int) -> Roster:
        return self.settings.rosters[self.players[seat].faction]

    def trait(self, kind: int, trait: Trait) -> int:
        """With all the technologies that its faction has gained."""
        row = self.settings.kinds[kind]
        total = row.traits[trait]
        for boost in row.boosts[trait]:
            if has(self.known, boost.technology):
                total += boost.amount
        return total

    def cost(self, kind: int) -> int:
        return max(1, self.trait(kind, Trait.COST))

    def is_building(self, kind: int) -> bool:
        return kind >= len(self.settings.units)

    def life(self, figure: Figure) -> int:
        return self.trait(figure.kind, Trait.DEFENCE) - figure.wounds

    def numbers_on(self, place: int) -> Iterator[int]:
        """The figure in hand may be moved or removed."""
        following = self.hexes[place].first_figure
        while following != NOTHING:
            number = following
            following = self.figures[number].beside
            yield number

    def figures_on(self, place: int) -> Iterator[Figure]:
        for number in self.numbers_on(place):
            yield self.figures[number]

    def enemy_hexes(self, seat: int) -> int:
        held = 0
        for other, player in enumerate(self.players):
            if other != seat:
                held |= player.held
        return held

    def building_has(self, place: int, seat: int, trait: Trait) -> bool:
        number = self.hexes[place].building
        return (
            number != NOTHING
            and self.figures[number].owner == seat
            and self.trait(self.figures[number].kind, trait) > 0
        )

    def total_on(self, place: int, seat: int, trait: Trait) -> int:
        return sum(self.trait(figure.kind, trait) for figure in self.figures_on(place) if figure.owner == seat)

    def total_of(self, seat: int, trait: Trait) -> int:
        roster = self.roster(seat)
        total = self.fielded[roster.main] * self.trait(roster.main, trait)
        total += sum(self.fielded[kind] * self.trait(kind, trait) for kind in roster.buildings)
        return total + sum(self.fielded[kind] * self.trait(kind, trait) for kind in roster.units)

    def most_stones(self) -> int:
        return self.settings.economy.stone_counters // self.seat_count

    def gain(self, seat: int, currency: Currency, amount: int) -> int:
        """Take what the tokens allow, and return how much that was. A negative amount is a payment."""
        player = self.players[seat]
        if currency == Currency.STONES:
            taken = min(amount, max(0, self.most_stones() - player.stones))
            player.stones += taken
        else:
            taken = min(amount, self.faction(seat).merit_tokens - player.merit)
            player.merit += taken
        return taken
