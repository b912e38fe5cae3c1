"""The rules in brief. Nothing enforces them on paper, so this says more than the browser's primer."""

from collections.abc import Iterator

from playbench.kit import counted, listed

from ..art.symbols import ROLE_ICONS
from ..rules.mechanics import AnimalGoods, Pricing, SecondTile, SellBack
from ..rules.settings import HuntSettings
from ..rules.tables import Role


def in_brief(settings: HuntSettings) -> list[tuple[str, str, str]]:
    """The icon, title and words of each section."""
    sections = (
        ("footsteps", "Your turn", _turn),
        (ROLE_ICONS[Role.HUNTER], "The hunter", _hunter),
        (ROLE_ICONS[Role.GATHERER], "The gatherer", _gatherer),
        ("tipi", "The village", _village),
        ("crown", "The end", _end),
    )
    return [(picture, title, " ".join(filter(None, words(settings)))) for picture, title, words in sections]


def _turn(settings: HuntSettings) -> Iterator[str]:
    movement, second = settings.movement, settings.taking.second_tile
    yield f"Play one character, with {counted(movement.steps, 'step')} and {counted(movement.looks, 'look')}."
    yield "A look draws a tile on a bare space, or turns one up, in secret."
    yield "Show any tile that you leave." * settings.taking.left_tiles_shown
    yield "Deadly or attacked animals stay face up."
    yield "Taking a tile claims its space and ends your turn."
    if second != SecondTile.NEVER:
        small = [animal.name for animal in settings.animals if animal.small and animal.count]
        poached = f", or small animals ({', '.join(small)})," * (second == SecondTile.POACHING and bool(small))
        yield f"But you may take two plants{poached} that were already on the board."
    whose = "Any claim" if movement.shared_claims else "Your own claim"
    yield (f"{whose} is free to enter.", f"{whose} costs half a step.", "")[settings.claim_cost]
    yield "Rivals' pawns block the way." * movement.pawns_block
    yield "Rivals' claims block the way." * movement.claims_block
    yield "You may offer one trade to a player on your space." * settings.trading.allowed


def _hunter(settings: HuntSettings) -> Iterator[str]:
    danger, movement = settings.danger, settings.movement
    yield "You must attack what you find." * danger.must_attack
    yield "Three dice plus the weapon's bonus must reach “to hit”. Damage equal to its life kills."
    if movement.flee:
        yield f"If it lives, it runs {counted(movement.flee, 'space')} from the village and you claim where it was."
    yield "Wounds last." if danger.wounds_last else "Wounds heal after your turn."
    if any(animal.deadly and animal.count for animal in settings.animals):
        yield "Miss a deadly animal on your space and you die." * danger.any_miss_kills
        yield f"If a deadly one on your space survives, roll {danger.survive_on}+ or die,"
        yield f"losing that weapon{' and your animals' * (not danger.hunter_keeps_animals)}."
    if any(weapon.range for weapon in settings.weapons):
        yield "A shot at range takes a look, and is safe."
    if movement.slowed_per_animal:
        yield f"Each animal carried costs {counted(movement.slowed_per_animal, 'step')}."


def _gatherer(settings: HuntSettings) -> Iterator[str]:
    gathering = settings.gathering
    yield f"Carry {counted(gathering.kinds, 'kind')} of plant, face down."
    yield from (f"Each {card.name} adds a kind." for card in settings.cards if card.holds_plants and card.count)
    if gathering.swapping:
        cost = "counts as taking" if gathering.swap_is_taking else "is not taking"
        yield f"You may swap a plant for one of yours, which {cost} a tile."
    fierce = [animal.name for animal in settings.animals if animal.attacks_gatherers and animal.count]
    if dangers := fierce * settings.danger.gatherers_die + ["mushroom"] * bool(gathering.mushrooms):
        yield f"On finding a {listed(dangers, 'or')}, roll {settings.danger.survive_on}+ or die, losing your plants"
        yield "and the cards that held them."
    if gathering.mushrooms:
        yield f"Mushrooms ({gathering.mushrooms} in the stack) sell for nothing."


def _village(settings: HuntSettings) -> Iterator[str]:
    equipment, selling = settings.equipment, settings.selling
    yield "A unit scores its market position, and then slides the good down 1."
    animals = "meat or hide, not both" if selling.animals_as == AnimalGoods.MEAT_OR_HIDE else "all animals at once"
    yield f"Sell {animals}, and plants {'a whole kind at a time' if selling.whole_kinds else 'tile by tile'}."
    yield "A rising marker skips the spaces that others are on." * selling.catch_up
    if equipment.for_sale or equipment.blind_buys:
        yield {
            Pricing.FIXED: f"A card costs {counted(equipment.price, 'point')}, from either track.",
            Pricing.BY_CARD: "A card costs the points that it shows, from either track.",
            Pricing.MARKET: "A card costs the position of equipment, which then rises 1.",
            Pricing.ONE_FREE: "One card a visit is free.",
            Pricing.TILE_FOR_CARD: "A card costs one tile, whose good then rises 1.",
        }.get(equipment.pricing, "A card's price is on the round track.")
        yield "You may buy the deck's top card unseen." * equipment.blind_buys
        if 0 < equipment.flush_at <= equipment.for_sale:
            yield f"With {equipment.flush_at} alike for sale, deal a new row."
        yield "A card for your other character is a parcel until they meet." * equipment.buyer_carries
    if equipment.sell_back != SellBack.NEVER:
        refunds = {SellBack.FULL_PRICE: "full price", SellBack.HALF_PRICE: "half price", SellBack.ONE_POINT: "1 point"}
        yield f"Cards sell back for {refunds[equipment.sell_back]}."
    yield f"A character carries {counted(equipment.carry, 'card')}." * bool(equipment.carry)
    yield "The dead start again here."


def _end(settings: HuntSettings) -> Iterator[str]:
    ending = settings.ending
    yield "After the last round," if ending.round_track else "After the last tile is drawn, all take a final turn. Then"
    bonuses = {
        "the largest group of claims": ending.territory_bonus,
        "a right prediction": ending.prediction_bonus,
        "the highest marker": ending.highest_marker_bonus,
    }
    prizes = [f", +{points} for {feat}" for feat, points in bonuses.items() if points]
    prizes += [", plus the highest marker on the track that you predicted"] * ending.predicted_marker
    yield f"score the lower of your two tracks{''.join(prizes)}."
