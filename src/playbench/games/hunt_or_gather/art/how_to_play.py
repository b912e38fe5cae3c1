"""How to play the version on the table, in a few lines."""

from collections.abc import Iterator

from playbench.kit import counted

from ..rules.mechanics import AnimalGoods, Pricing, SecondTile, SellBack
from ..rules.settings import HuntSettings


def primer(settings: HuntSettings) -> list[str]:
    movement = settings.movement
    lines = (
        "Each turn, play your hunter or your gatherer: "
        f"up to {counted(movement.steps, 'step')}, and {counted(movement.looks, 'look')} at tiles."
        + " Each has a skill and a flaw, shown on your mat."
        * settings.with_characters,
        f"Hunters roll dice to kill animals. Gatherers collect plants. {_claiming(settings)}",
        " ".join(_in_the_wild(settings)),
        " ".join(_in_the_village(settings)),
        "You have a Hunt score and a Gather score, and only the lower one counts."
        + " A marker skips the spaces that others are on." * settings.selling.catch_up,
        _ending(settings),
    )
    return [line for line in lines if line]


def _claiming(settings: HuntSettings) -> str:
    cost = ("free", "half a step", "")[settings.claim_cost]
    if settings.movement.shared_claims:
        return "The space is then explored" + f", and anyone crosses it for {cost}" * bool(cost) + "."
    return "Either claims the space" + f", which you then cross for {cost}" * bool(cost) + "."


def _in_the_wild(settings: HuntSettings) -> Iterator[str]:
    movement, danger, second_tile = settings.movement, settings.danger, settings.taking.second_tile
    rules = {
        "A hunter must attack what it finds.": danger.must_attack,
        "Wounds last.": danger.wounds_last,
        "Miss a deadly animal, and you die.": danger.any_miss_kills,
        "Tiles left behind are shown for a moment.": settings.taking.left_tiles_shown,
        "Two face-down plants can be taken in a turn.": second_tile == SecondTile.PLANTS,
        "Two face-down plants, or small animals, can be taken in a turn.": second_tile == SecondTile.POACHING,
        "Mushrooms can kill a gatherer, and sell for nothing.": settings.gathering.mushrooms,
        "Rivals' characters block the way.": movement.pawns_block,
        "Rivals' claims block the way.": movement.claims_block,
        "Each animal carried slows the hunter.": movement.slowed_per_animal,
    }
    return (rule for rule, applies in rules.items() if applies)


def _in_the_village(settings: HuntSettings) -> Iterator[str]:
    equipment = settings.equipment
    yield "Walk back to the village to sell for points. Selling pushes the price down."
    rules = {
        "Animals sell as meat or as hide, not both.": settings.selling.animals_as == AnimalGoods.MEAT_OR_HIDE,
        "The market prices cards too.": equipment.pricing == Pricing.MARKET,
        "The price of cards follows the round.": equipment.pricing in (Pricing.BY_ROUND, Pricing.RISE_AND_FALL),
        "Each visit gives one free card.": equipment.pricing == Pricing.ONE_FREE,
        "A card costs one tile.": equipment.pricing == Pricing.TILE_FOR_CARD,
        "Cards can be sold back.": equipment.sell_back != SellBack.NEVER,
        "A card bought for your other character is a parcel until the two meet.": equipment.buyer_carries,
    }
    yield from (rule for rule, applies in rules.items() if applies)


def _ending(settings: HuntSettings) -> str:
    ending = settings.ending
    bonuses = {
        "the largest territory of claims": ending.territory_bonus,
        "a right prediction": ending.prediction_bonus,
        "the highest marker": ending.highest_marker_bonus,
    }
    prizes = [f"{points} for {feat}" for feat, points in bonuses.items() if points]
    prizes += ["the highest marker on the track that you predicted"] * ending.predicted_marker
    when = "after the last round" if ending.round_track else "when the tiles run out"
    if not prizes:
        return f"The game ends {when}."
    return f"The game ends {when}. Then add {', '.join(prizes[:-1])}{', and ' * (len(prizes) > 1)}{prizes[-1]}."
