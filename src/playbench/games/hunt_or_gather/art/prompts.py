"""The words at the table: what a player can do now, and what each move costs, earns or risks."""

from typing import Final

from playbench.kit import HIDDEN, NOTHING, Choice, Move, Scene, counted, per_cent

from ..rules import carrying, movement, moves, shop, taking
from ..rules.mechanics import SecondTile
from ..rules.state import Phase, Table
from ..rules.tables import Role, Track
from . import wording
from .odds import chance_of_dying, odds_of_attack
from .symbols import TRACK_NAMES

_MOST_BUTTONS_TO_PAY: Final = 4


def prompt(scene: Scene[Table]) -> str:
    view, kinds = scene.view, {type(move) for move in scene.moves}
    if not scene.moves:
        return ""
    match view.phase:
        case Phase.OPENING:
            if moves.Predict in kinds and view.settings.ending.predicted_marker:
                return "First a secret choice: at the end you add the top score on Hunt, or on Gather. Touch one."
            if moves.Predict in kinds:
                return "First a secret side bet: will the game's top score be on Hunt, or on Gather? Touch one."
            left = view.settings.equipment.kept - len(view.players[scene.seat].opening_cards)
            return f"Touch {counted(left, 'card')} to keep."
        case Phase.CHOOSING:
            turn = "Your last turn: sell what you can" if wording.is_last_turn(view) else "Your turn"
            return f"{turn}. Only the lower of your two tracks will score."
        case Phase.ROAMING:
            return _roaming(scene, kinds)
        case Phase.LOOKING:
            return _looking(scene, kinds)
        case Phase.FLEEING:
            return "The animal runs off. Touch the space that it flees to."
        case Phase.PAYING:
            card = "unseen card" if view.turn.purchase == NOTHING else view.settings.cards[view.turn.purchase].name
            if moves.PayWith in kinds:
                return f"Touch the tile that you give for the {card}."
            price = shop.card_price(view, view.turn.purchase)
            return f"How will you pay for the {card}?" if price else f"You can take the {card} free."
        case Phase.DISCARDING:
            return f"A character carries {counted(view.settings.equipment.carry, 'card')}. Touch one to discard."
        case Phase.OFFERING:
            return f"Put an offer together for {scene.names[view.offer.partner]}, then propose it."
    return f"{scene.names[view.active]} offers you a trade."


def _roaming(scene: Scene[Table], kinds: set[type[Move]]) -> str:
    if scene.view.turn.taken:
        return f"You may try for a second tile, {wording.second_tile(scene.view)}. Or end your turn."
    buy = "take" if wording.card_cost(scene.view, NOTHING) == "free" else "buy"
    can = {
        "explore here": moves.Explore in kinds,
        "turn up this tile": moves.TurnUp in kinds,
        "sell": bool(kinds & {moves.SellAnimals, moves.SellAnimalsAs, moves.SellPlant, moves.SellKind}),
        f"{buy} a card": bool(scene.moves_of(moves.Buy, moves.BuyBlind)),
        "sell a card back": moves.SellCard in kinds,
        "hand a parcel over": moves.HandOver in kinds,
        "shoot at a tile": moves.ShootAt in kinds,
        "touch a lit space to move": moves.Go in kinds,
    }
    actions = [action for action, is_possible in can.items() if is_possible]
    if moves.Go in kinds and len(actions) == 1 and scene.view.turn.looks:
        return "Touch a lit space to move there. Then you can look, and move once more."
    return f"You may {', '.join(actions)}, or end your turn." if actions else "There is nothing more to do this turn."


def _looking(scene: Scene[Table], kinds: set[type[Move]]) -> str:
    view = scene.view
    found = view.settings.tile_kinds[view.spaces[view.turn.target].tile]
    words = (
        f"You find a {found.name}{', and survive' * found.poisonous}."
        if not found.units
        else f"You find {counted(found.units, 'unit')} of {view.settings.goods[found.plant]}."
    )
    if moves.Attack in kinds:
        task = "Touch a weapon to attack, or leave it." if moves.Leave in kinds else "You must attack: touch a weapon."
        return f"{words} {task}"
    if moves.Collect in kinds:
        effect = "marks the space as explored" if view.settings.movement.shared_claims else "claims the space"
        is_stealable = taking.is_stealable(view, view.turn.target, view.spaces[view.turn.target].tile)
        may_go_on = is_stealable and view.turn.is_stealing and view.turn.looks and not view.turn.taken
        sequel = "lets you try for another face-down plant" if may_go_on else "ends your turn"
        return f"{words} Collecting {effect}, and {sequel}."
    if found.is_animal == (view.turn.role == Role.GATHERER):
        return f"{words} Only {'a hunter' if found.is_animal else 'a gatherer'} can take that."
    if not taking.may_take(view):
        return f"{words} A second tile must be {wording.second_tile(view)}."
    if found.is_animal:
        return f"{words} You have no weapon to attack it with."
    return f"{words} You have no room for another kind of plant."


def choice(scene: Scene[Table], move: Move, label: str) -> Choice:
    view = scene.view
    settings = view.settings
    match move:
        case moves.Choose(role):
            return Choice(label, f"on {settings.grid.names[view.player.pawns[role]]}", is_button=True)
        case moves.Predict():
            return Choice(label, is_button=True)
        case moves.Go(space):
            return Choice(label, wording.steps(view.turn.costs[space]))
        case moves.Explore() | moves.Collect():
            return Choice(label, is_button=True)
        case moves.TurnUp():
            return _turning_up(scene, label)
        case moves.ShootAt():
            return Choice(label, "spends a look, to aim")
        case moves.Attack(weapon):
            _, kill, death = odds_of_attack(view, weapon)
            return Choice(label, f"{per_cent(kill)} to kill, {per_cent(death)} you die", asks_first=death > 0)
        case moves.EndTurn() if view.turn.may_move and view.turn.looks == movement.looks_for(
            view, view.player, view.turn.role
        ):
            return Choice(label, "without moving", is_minor=True, asks_first=True)
        case moves.Swap():
            return Choice(label, "counts as taking a tile" * settings.gathering.swap_is_taking, asks_first=True)
        case moves.Discard():
            return Choice(label, asks_first=True)
        case moves.EndTurn() | moves.Leave() | moves.Withdraw() | moves.Decline():
            return Choice(label, is_minor=True)
    return _deal(scene, move, label)


def _turning_up(scene: Scene[Table], label: str) -> Choice:
    """It warns of what the seat can see, or has marked with the memory aid."""
    view, settings = scene.view, scene.view.settings
    tile, is_gatherer = view.spaces[view.here].tile, view.turn.role == Role.GATHERER
    if tile == HIDDEN:
        tile = view.player.memory[view.here]
    else:
        label = f"Face the {settings.tile_kinds[tile].name}"
    if tile != NOTHING:
        kind = settings.tile_kinds[tile]
        if is_gatherer and (kind.poisonous or (kind.attacks_gatherers and settings.danger.gatherers_die)):
            risk = f"{per_cent(chance_of_dying(view))} you die" + ", if it is still a mushroom" * kind.poisonous
            return Choice(label, risk, is_button=True, asks_first=True)
        if not is_gatherer and kind.deadly and settings.danger.must_attack:
            return Choice(label, "you must then attack", is_button=True, asks_first=True)
    stops_exploring = is_gatherer and settings.taking.second_tile == SecondTile.PLANTS and view.turn.may_explore
    return Choice(label, "no exploring after it" * (stops_exploring and view.turn.looks > 1), is_button=True)


def _deal(scene: Scene[Table], move: Move, label: str) -> Choice:
    view, player = scene.view, scene.view.player
    match move:
        case moves.SellAnimals() | moves.SellAnimalsAs():
            earned = wording.worth(
                view, player.animals, move.good if isinstance(move, moves.SellAnimalsAs) else NOTHING
            )
            return Choice(label, wording.gain(view, Track.HUNT, earned), is_button=True)
        case moves.SellPlant(tile):
            return _selling_plants(view, [tile], label)
        case moves.SellKind(plant):
            return _selling_plants(
                view, [t for t in player.plants if view.settings.tile_kinds[t].plant == plant], label
            )
        case moves.SellCard(_, track):
            return Choice(label, wording.gain(view, track, wording.refund(view)))
        case moves.Buy(card):
            carrier = view.settings.cards[card].carrier
            is_parcel = view.settings.equipment.buyer_carries and carrier != view.turn.role
            return Choice(
                label, wording.card_cost(view, card) + f", as a parcel for the {carrier.name.lower()}" * is_parcel
            )
        case moves.BuyBlind():
            return Choice(label, wording.card_cost(view, NOTHING))
        case moves.Pay(from_hunt):
            shares = zip((from_hunt, shop.card_price(view, view.turn.purchase) - from_hunt), TRACK_NAMES, strict=True)
            cost = " + ".join(f"{points} {track}" for points, track in shares if points)
            return Choice(f"Pay {cost}" if cost else "Take it", is_button=len(scene.moves) <= _MOST_BUTTONS_TO_PAY)
    return Choice(label)


def _selling_plants(view: Table, tiles: list[int], label: str) -> Choice:
    kinds = view.settings.tile_kinds
    plant = kinds[tiles[0]].plant
    is_sold_out = sum(kinds[held].plant == plant for held in view.player.plants) == len(tiles)
    is_in_pouch = plant in carrying.plants_in_pouches(view, view.player)
    cost = ", and its pouch is used up" * (is_sold_out and is_in_pouch and view.settings.gathering.pouches_wear_out)
    return Choice(label, wording.gain(view, Track.GATHER, wording.worth(view, tiles)) + cost, asks_first=bool(cost))
