"""The groups of settings, one for each mechanic. The defaults are the thirteenth playtest."""

from enum import IntEnum

from playbench.kit import Settings, setting

from .tables import HIGHEST_PRICE, MOST_CARRIED, MOST_PLANTS, MOST_TILES


class Shape(IntEnum):
    SQUARE = 0
    HEX = 1


class Board(Settings):
    shape: Shape = setting(Shape.SQUARE, "The shape of the spaces.")
    columns: int = setting(10, "Spaces across.", 1, 26)
    rows: int = setting(7, "Spaces down.", 1, 26)
    village_column: int = setting(5, "The village's column, counted from 1.", 1, 26)
    village_row: int = setting(4, "The village's row, counted from 1.", 1, 26)


class Movement(Settings):
    steps: int = setting(4, "Spaces that a character may move in a turn.", 1, 20)
    looks: int = setting(2, "Tiles that a character may look at in a turn.", 1, 10)
    own_claims_free: bool = setting(True, "Entering a space that you have claimed costs no step.")
    own_claims_half: bool = setting(False, "Entering a space that you have claimed costs half a step.")
    shared_claims: bool = setting(False, "A claim only marks a space as explored, and serves everyone.")
    flee: int = setting(2, "Spaces that an animal runs after surviving an attack.", 0, 10)
    slowed_per_animal: int = setting(0, "Steps that a hunter loses for each animal carried, down to 1.", 0, 5)
    pawns_block: bool = setting(False, "A space with a rival's character cannot be entered, but for the village.")
    claims_block: bool = setting(False, "A space that a rival has claimed cannot be entered.")


class SecondTile(IntEnum):
    NEVER = 0
    PLANTS = 1
    POACHING = 2


class Taking(Settings):
    second_tile: SecondTile = setting(
        SecondTile.NEVER,
        "When two face-down tiles may be taken in a turn. With plants, a gatherer who turns one up may not explore. "
        "With poaching, two small animals may be taken too, and a failure frees the other look.",
    )
    left_tiles_shown: bool = setting(False, "Every tile that is left behind is shown first, not only deadly animals.")


class Danger(Settings):
    survive_on: int = setting(11, "The roll of 3d6 that survives a deadly animal or a mushroom.", 3, 19)
    gatherers_die: bool = setting(True, "Some animals attack gatherers who find them.")
    hunter_keeps_animals: bool = setting(True, "A hunter who dies keeps the animals carried.")
    must_attack: bool = setting(False, "A hunter who finds an animal must attack it.")
    wounds_last: bool = setting(False, "An animal's wounds do not heal when the turn ends.")
    any_miss_kills: bool = setting(False, "A hunter who misses a deadly animal on its space dies, with no roll.")


class Gathering(Settings):
    kinds: int = setting(1, "Kinds of plant that a gatherer carries with no pouch.", 1, MOST_PLANTS)
    swapping: bool = setting(True, "A gatherer may secretly swap a carried tile for a plant.")
    swap_is_taking: bool = setting(False, "A swap counts as taking a tile.")
    pouches_wear_out: bool = setting(True, "A pouch is discarded when the kind that it held is sold out.")
    mushrooms: int = setting(0, "Mushroom tiles in the stack. They can kill, and sell for nothing.", 0, MOST_TILES)


class AnimalGoods(IntEnum):
    MEAT_AND_HIDE = 0
    MEAT_OR_HIDE = 1
    SMALL_AND_LARGE_GAME = 2


class Selling(Settings):
    animals_as: AnimalGoods = setting(AnimalGoods.MEAT_AND_HIDE, "The goods that animals are sold as.")
    whole_kinds: bool = setting(False, "A gatherer sells all its tiles of one plant at once.")
    catch_up: bool = setting(False, "A marker that moves up a score track skips the spaces that others occupy.")


class Pricing(IntEnum):
    FIXED = 0
    MARKET = 1
    RISE_AND_FALL = 2
    BY_ROUND = 3
    ONE_FREE = 4
    TILE_FOR_CARD = 5
    BY_CARD = 6


class SellBack(IntEnum):
    NEVER = 0
    FULL_PRICE = 1
    HALF_PRICE = 2
    ONE_POINT = 3


class Equipment(Settings):
    pricing: Pricing = setting(
        Pricing.FIXED,
        "What a card costs: a fixed price; its place in the market; a price that rises to peak_price at mid-game and "
        "falls back; prices_by_round; nothing, for one card a visit; a tile, whose good then moves up; "
        "or the price in its own row.",
    )
    price: int = setting(3, "Points that a card costs, or that a rise and fall starts and ends on.", 0, HIGHEST_PRICE)
    peak_price: int = setting(7, "The price at mid-game, with a rise and fall.", 0, HIGHEST_PRICE)
    prices_by_round: tuple[int, ...] = setting((), "The price in each round, by round. The last one goes on.")
    sell_back: SellBack = setting(SellBack.NEVER, "What a card sells back for, onto either track.")
    for_sale: int = setting(5, "Cards that lie face up.", 0, 10)
    blind_buys: bool = setting(False, "The top card of the deck may be bought unseen.")
    flush_at: int = setting(4, "This many alike replace the whole row. With 0 it is never replaced.", 0, 10)
    carry: int = setting(3, "Cards that each character may carry. With 0 there is no limit.", 0, MOST_CARRIED)
    buyer_carries: bool = setting(False, "A character carries what it buys, and the two must meet to hand it over.")
    drawn: int = setting(5, "Cards that each player draws at the start.", 0, 10)
    kept: int = setting(2, "How many of those they keep.", 0, MOST_CARRIED)


class Trading(Settings):
    allowed: bool = setting(True, "A player may make one offer a turn to a player on the same space.")


class Ending(Settings):
    round_track: bool = setting(False, "The game lasts a set number of rounds, not until the stack runs out.")
    rounds_for_two: int = setting(20, "Rounds on the track for two players.", 1, 50)
    rounds_for_three: int = setting(18, "Rounds on the track for three players.", 1, 50)
    rounds_for_more: int = setting(16, "Rounds on the track for four or five players.", 1, 50)
    idle_rounds: int = setting(5, "With no round track, rounds with no tile drawn that bring on the end.", 1, 50)
    territory_bonus: int = setting(5, "Points for the largest connected group of claims.", 0, 100)
    prediction_bonus: int = setting(5, "Points for predicting the track with the highest marker.", 0, 100)
    highest_marker_bonus: int = setting(0, "Points for owning the highest marker on either track.", 0, 100)
    predicted_marker: bool = setting(False, "Everyone also scores the highest marker on the track they predicted.")
