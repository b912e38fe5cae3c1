"""All that the log can say."""

from typing import Annotated

from playbench.kit import Event, Named, Seat

from .moves import HexName, KindName, MissionName, TechnologyName
from .tables import MOST_FACTIONS

FactionName = Annotated[int, Named("factions", MOST_FACTIONS)]


class Seated(Event, text="{seat} leads {faction}."):
    seat: Seat
    faction: FactionName


class TurnBegan(Event, text="Round {round}: {seat}'s turn."):
    seat: Seat
    round: int


class Bought(Event, text="{seat} {is_building:builds|deploys} {kind} on {place}."):
    seat: Seat
    kind: KindName
    place: HexName
    is_building: bool
    cost: int


class Changed(Event, text="{seat}'s {old} on {place} becomes {new}."):
    seat: Seat
    old: KindName
    new: KindName
    place: HexName
    cost: int


class Repaired(Event, text="{seat} repairs {kind} on {place}."):
    seat: Seat
    kind: KindName
    place: HexName


class Marched(Event, text="{seat} moves {units:unit} from {origin} to {place}."):
    seat: Seat
    units: int
    origin: HexName
    place: HexName


class Explored(Event, text="{seat} finds a {is_mine:mine|deposit} of {stones:stone} on {place}."):
    seat: Seat
    place: HexName
    stones: int
    is_mine: bool


class Boosted(Event, text="{seat} {is_overcharge:burns stones to overcharge|spends supply on} the units on {place}."):
    seat: Seat
    place: HexName
    is_overcharge: bool


class BattleBegan(Event, text="{seat} {is_assault:assaults|fires on} {place}."):
    seat: Seat
    origin: HexName
    place: HexName
    is_assault: bool


class Sought(Event, text="{seat}'s {kind}: {seers} of {seekers} detect the Stealth units."):
    seat: Seat
    kind: KindName
    seekers: int
    seers: int


class Attacked(
    Event, text="{seat}'s {kind} against {target}, needing {needed}+: {hits} of {rolls} hit, {kills} destroyed."
):
    seat: Seat
    kind: KindName
    victim: Seat
    target: KindName
    place: HexName
    needed: int
    """Above 6, each roll is a 6+ made by several units together."""
    rolls: int
    hits: int
    kills: int
    faces: int
    """The first 18 dice as decimal digits, after any rerolls."""


class Clouded(Event, text="{seat} leaves a cloud on {place}, for {turns:turn}."):
    seat: Seat
    place: HexName
    turns: int


class Choked(Event, text="The cloud on {place} {is_fatal:destroys|wounds} {victim}'s {target}."):
    victim: Seat
    target: KindName
    place: HexName
    is_fatal: bool


class Eliminated(Event, text="{seat} has nothing left, and is out."):
    seat: Seat


class Collected(Event, text="{seat} collects {stones:stone}."):
    seat: Seat
    stones: int
    round: int
    army: int
    """What its units on the board cost."""


class Scored(Event, text="{seat} holds the Nexus, and has {points:point}."):
    seat: Seat
    points: int
    round: int


class Drew(Event, text="{seat} draws, in secret: {mission}."):
    seat: Seat
    mission: MissionName


class Dropped(Event, text="{seat} discards a mission: {mission}."):
    seat: Seat
    mission: MissionName


class Completed(Event, text="{seat} completes {mission}, for a reward of {reward}."):
    seat: Seat
    mission: MissionName
    reward: int


class Advanced(Event, text="{seat} gains {technology}."):
    seat: Seat
    technology: TechnologyName
    round: int


class Promoted(Event, text="{seat} promotes {kind} on {place} to rank {rank}."):
    seat: Seat
    kind: KindName
    place: HexName
    rank: int


class TimeRanOut(Event, text="That was round {round}, the last. The most points win."):
    round: int
