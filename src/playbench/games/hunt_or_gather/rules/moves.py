"""Every kind of move."""

from typing import Annotated

from playbench.kit import Move, Named, Seat, UpTo

from .tables import (
    HIGHEST_PRICE,
    MOST_CARD_KINDS,
    MOST_CHARACTERS,
    MOST_GOODS,
    MOST_SPACES,
    MOST_TILE_KINDS,
    MOST_WEAPONS,
    Role,
    Track,
)

SpaceName = Annotated[int, Named("grid.names", MOST_SPACES)]
TileName = Annotated[int, Named("tile_kinds", MOST_TILE_KINDS)]
CardName = Annotated[int, Named("cards", MOST_CARD_KINDS)]
CharacterName = Annotated[int, Named("cast", MOST_CHARACTERS + 1)]
GoodName = Annotated[int, Named("goods", MOST_GOODS)]
WeaponName = Annotated[int, Named("weapons", MOST_WEAPONS)]


class Predict(Move, text="predict {track}"):
    track: Track


class Keep(Move, text="keep {card}"):
    card: CardName


class Choose(Move, text="play the {role}"):
    role: Role


class Go(Move, text="go to {space}"):
    space: SpaceName


class Explore(Move, text="explore"):
    pass


class TurnUp(Move, text="turn up the tile"):
    pass


class ShootAt(Move, text="shoot at {space}"):
    space: SpaceName


class Attack(Move, text="attack with {weapon}"):
    weapon: WeaponName


class DriveOff(Move, text="it flees to {space}"):
    space: SpaceName


class Collect(Move, text="collect"):
    pass


class Swap(Move, text="swap for my {tile}"):
    tile: TileName


class Leave(Move, text="leave it"):
    pass


class SellAnimals(Move, text="sell animals"):
    pass


class SellPlant(Move, text="sell {tile}"):
    tile: TileName


class SellAnimalsAs(Move, text="sell animals as {good}"):
    good: GoodName


class SellKind(Move, text="sell all {plant}"):
    plant: GoodName


class SellCard(Move, text="sell back {card} onto {track}"):
    card: CardName
    track: Track


class BuyBlind(Move, text="buy from the deck"):
    pass


class PayWith(Move, text="pay with {tile}"):
    tile: TileName


class HandOver(Move, text="hand over {card}"):
    card: CardName


class Buy(Move, text="buy {card}"):
    card: CardName


class Pay(Move, text="pay {from_hunt} from hunt, the rest from gather"):
    from_hunt: Annotated[int, UpTo(HIGHEST_PRICE)]


class Discard(Move, text="discard {card}"):
    card: CardName


class Trade(Move, text="trade with {partner}"):
    partner: Seat


class OfferCard(Move, text="offer {card}", routine=True):
    card: CardName


class OfferTile(Move, text="offer {tile}", routine=True):
    tile: TileName


class AskForCard(Move, text="ask for {card}", routine=True):
    card: CardName


class AskForAnimal(Move, text="ask for {tile}", routine=True):
    tile: TileName


class AskForPlant(Move, text="ask for {plant}", routine=True):
    plant: GoodName


class Propose(Move, text="propose", routine=True):
    pass


class Withdraw(Move, text="withdraw", routine=True):
    pass


class Accept(Move, text="accept", routine=True):
    pass


class Decline(Move, text="decline", routine=True):
    pass


class EndTurn(Move, text="end turn", routine=True):
    pass


ALL_MOVES = (
    Predict, Keep, Choose, Go, Explore, TurnUp, ShootAt, Attack, DriveOff, Collect, Swap, Leave, SellAnimals,
    SellPlant, Buy, Pay, Discard, Trade, OfferCard, OfferTile, AskForCard, AskForAnimal, AskForPlant, Propose,
    Withdraw, Accept, Decline, EndTurn, SellAnimalsAs, SellKind, SellCard, BuyBlind, PayWith, HandOver,
)  # fmt: skip
