"""All that the log can say."""

from playbench.kit import Event, Seat

from .moves import CardName, CharacterName, GoodName, SpaceName, TileName, WeaponName
from .tables import Role, Track


class Cast(Event, text="{seat}'s {role} is {character}."):
    seat: Seat
    role: Role
    character: CharacterName


class Drew(Event, text="{seat} draws, in secret: {card}."):
    seat: Seat
    card: CardName


class Ready(Event, text="{seat} has made a prediction and chosen cards."):
    seat: Seat


class Kept(Event, text="{seat} keeps: {card}."):
    seat: Seat
    card: CardName


class Priced(Event, text="The price of {good} is {price}."):
    good: GoodName
    price: int
    turn: int


class TurnBegan(Event, text="Round {round}: {seat} plays the {role}."):
    seat: Seat
    role: Role
    round: int


class Moved(Event, text="{seat} moves to {space}."):
    seat: Seat
    space: SpaceName


class Looked(Event, text="{seat} {is_new:explores|turns up the tile on} {space}."):
    seat: Seat
    space: SpaceName
    is_new: bool


class Saw(Event, text="{seat} sees, in secret: {tile}."):
    seat: Seat
    tile: TileName


class Shown(Event, text="Shown on {space}: {tile}."):
    space: SpaceName
    tile: TileName


class Left(Event, text="{seat} leaves the tile on {space}."):
    seat: Seat
    space: SpaceName


class Swapped(Event, text="{seat} secretly swaps {given} for {taken}."):
    seat: Seat
    given: TileName
    taken: TileName


class SwappedOpenly(Event, text="{seat} swaps a tile for the one on {space}."):
    seat: Seat
    space: SpaceName


class Tasted(Event, text="{seat}'s gatherer finds a mushroom, rolls {roll} and {is_fatal:dies|survives}."):
    seat: Seat
    roll: int
    is_fatal: bool
    first_die: int
    second_die: int


class Mauled(Event, text="The {animal} kills {seat}'s hunter, who missed it."):
    seat: Seat
    animal: TileName


class Collected(Event, text="{seat} collects the plant on {space}."):
    seat: Seat
    space: SpaceName


class Attacked(Event, text="{seat} attacks the {animal} with {weapon}, rolls {roll} and {is_hit:hits|misses}."):
    seat: Seat
    animal: TileName
    weapon: WeaponName
    roll: int
    is_hit: bool
    first_die: int
    second_die: int


class Killed(Event, text="{seat} kills the {animal} on {space}."):
    seat: Seat
    animal: TileName
    weapon: WeaponName
    space: SpaceName


class Fled(Event, text="The {animal} flees to {space}."):
    animal: TileName
    space: SpaceName


class Struck(Event, text="The {animal} strikes at {seat}'s {role}, who rolls {roll} and {is_fatal:dies|survives}."):
    seat: Seat
    role: Role
    animal: TileName
    roll: int
    is_fatal: bool
    first_die: int
    second_die: int


class Claimed(Event, text="{seat} claims {space}."):
    seat: Seat
    space: SpaceName


class Sold(Event, text="{seat} sells {units} {good} for {points:point}."):
    seat: Seat
    good: GoodName
    units: int
    points: int


class Haggled(Event, text="{character} gets {points:point} {is_more:more|less} than the market's price."):
    character: CharacterName
    points: int
    is_more: bool


class Bought(Event, text="{seat} buys: {card}, paying {from_hunt} from Hunt and {from_gather} from Gather."):
    seat: Seat
    card: CardName
    from_hunt: int
    from_gather: int


class Bartered(Event, text="{seat} gives a tile, {tile}, for a card: {card}."):
    seat: Seat
    tile: TileName
    card: CardName


class SoldCard(Event, text="{seat} sells back: {card}, for {points:point} on {track}."):
    seat: Seat
    card: CardName
    points: int
    track: Track


class HandedOver(Event, text="{seat}'s characters meet, and hand over: {card}."):
    seat: Seat
    card: CardName


class Skipped(Event, text="{seat}'s {track} marker skips {spaces:occupied space}."):
    seat: Seat
    track: Track
    spaces: int


class Flushed(Event, text="Too many cards for sale are alike, so all are replaced."):
    pass


class Discarded(Event, text="{seat} discards: {card}."):
    seat: Seat
    card: CardName


class Proposed(Event, text="{seat} makes {partner} an offer."):
    seat: Seat
    partner: Seat


class CardInOffer(Event, text="The offer {is_given:gives|asks for} a card: {card}."):
    is_given: bool
    card: CardName


class TileInOffer(Event, text="The offer {is_given:gives|asks for} a tile: {tile}."):
    is_given: bool
    tile: TileName


class PlantInOffer(Event, text="The offer asks for a tile of {plant}."):
    plant: GoodName


class Answered(Event, text="{seat} {is_accepted:accepts|declines} the offer."):
    seat: Seat
    is_accepted: bool


class Received(Event, text="{seat} receives, in secret: {tile}."):
    seat: Seat
    tile: TileName


class LastRound(
    Event, text="{is_stack_empty:The last tile is drawn|Nobody is exploring}, so everyone gets one more turn."
):
    is_stack_empty: bool


class Finished(
    Event, text="{seat} ends on Hunt {hunt} and Gather {gather}, having predicted {prediction}: {score:point}."
):
    seat: Seat
    hunt: int
    gather: int
    prediction: Track
    score: int
