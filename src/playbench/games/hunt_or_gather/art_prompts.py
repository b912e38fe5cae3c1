"""The words at the table: what a player can do now, and what each move costs, earns or risks."""

from playbench.games.hunt_or_gather import carrying, moves
from playbench.games.hunt_or_gather.art_odds import chance_of_dying, odds_of_attack, per_cent
from playbench.games.hunt_or_gather.state import Phase, Table
from playbench.games.hunt_or_gather.tables import HIDE, MEAT, Role
from playbench.kit import NOTHING, Choice, Move, Scene, counted


def prompt(scene: Scene[Table]) -> str:
    view, kinds = scene.view, {type(move) for move in scene.moves}
    if not scene.moves:
        return ""
    match view.phase:
        case Phase.OPENING:
            if moves.Predict in kinds:
                return "First a secret side bet: will the game's top score be on Hunt, or on Gather? Touch one."
            left = view.settings.equipment.kept - len(view.players[scene.seat].opening_cards)
            return f"Touch {counted(left, 'card')} to keep."
        case Phase.CHOOSING:
            turn = "Your turn" if view.turns_to_go == NOTHING else "Your last turn: sell what you can"
            return f"{turn}. Only the lower of your two tracks will score."
        case Phase.ROAMING:
            return _roaming(scene, kinds)
        case Phase.LOOKING:
            return _looking(scene, kinds)
        case Phase.FLEEING:
            return "The animal runs off. Touch the space that it flees to."
        case Phase.PAYING:
            return f"How will you pay for the {view.settings.cards[view.turn.purchase].name}?"
        case Phase.DISCARDING:
            return f"A character carries {counted(view.settings.equipment.carry, 'card')}. Touch one to discard."
        case Phase.OFFERING:
            return f"Put an offer together for {scene.names[view.offer.partner]}, then propose it."
    return f"{scene.names[view.active]} offers you a trade."


def _roaming(scene: Scene[Table], kinds: set[type[Move]]) -> str:
    can = {
        "explore here": moves.Explore in kinds,
        "turn up this tile": moves.TurnUp in kinds,
        "sell": bool(kinds & {moves.SellAnimals, moves.SellPlant}),
        "buy a card": moves.Buy in kinds,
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
        f"You find a {found.name}."
        if found.is_animal
        else f"You find {counted(found.units, 'unit')} of {view.settings.goods[found.plant]}."
    )
    if moves.Attack in kinds:
        return f"{words} Touch a weapon to attack, or leave it."
    if moves.Collect in kinds:
        return f"{words} Collecting claims the space, and ends your turn."
    if found.is_animal == (view.turn.role == Role.GATHERER):
        return f"{words} Only {'a hunter' if found.is_animal else 'a gatherer'} can take that."
    return f"{words} You have no room for another kind of plant."


def choice(scene: Scene[Table], move: Move, label: str) -> Choice:
    view = scene.view
    settings, price = view.settings, view.market.price_of
    match move:
        case moves.Choose(role):
            return Choice(label, f"on {settings.grid.names[view.player.pawns[role]]}", is_button=True)
        case moves.Predict():
            return Choice(label, is_button=True)
        case moves.Go(space):
            return Choice(label, counted(view.turn.costs[space] // 2, "step"))
        case moves.Explore() | moves.Collect():
            return Choice(label, is_button=True)
        case moves.TurnUp():
            tile = view.spaces[view.here].tile
            label = f"Face the {settings.tile_kinds[tile].name}" if tile >= 0 else label
            is_fierce = tile >= 0 and settings.tile_kinds[tile].attacks_gatherers and settings.danger.gatherers_die
            if is_fierce and view.turn.role == Role.GATHERER:
                return Choice(label, f"{per_cent(chance_of_dying(view))} you die", is_button=True, asks_first=True)
            return Choice(label, is_button=True)
        case moves.ShootAt():
            return Choice(label, "spends a look, to aim")
        case moves.Attack(weapon):
            _, kill, death = odds_of_attack(view, weapon)
            return Choice(label, f"{per_cent(kill)} to kill, {per_cent(death)} you die", asks_first=death > 0)
        case moves.SellAnimals():
            animals = [settings.tile_kinds[tile] for tile in view.player.animals]
            earned = sum(animal.meat * price(MEAT) + animal.hide * price(HIDE) for animal in animals)
            return Choice(label, f"+{earned} Hunt", is_button=True)
        case moves.SellPlant(tile):
            kind = settings.tile_kinds[tile]
            is_last = sum(settings.tile_kinds[held].plant == kind.plant for held in view.player.plants) == 1
            is_in_pouch = kind.plant in carrying.plants_in_pouches(view, view.player)
            cost = ", and its pouch is used up" * (is_last and is_in_pouch and settings.gathering.pouches_wear_out)
            return Choice(label, f"+{kind.units * price(kind.plant)} Gather{cost}", asks_first=bool(cost))
        case moves.Buy():
            return Choice(label, counted(settings.equipment.price, "point"))
        case moves.Pay(from_hunt):
            shares = ((from_hunt, "Hunt"), (settings.equipment.price - from_hunt, "Gather"))
            return Choice("Pay " + (" + ".join(f"{points} {track}" for points, track in shares if points) or "nothing"))
        case moves.EndTurn() if view.turn.may_move and view.turn.looks == settings.movement.looks:
            return Choice(label, "without moving", is_minor=True, asks_first=True)
        case moves.Discard() | moves.Swap():
            return Choice(label, asks_first=True)
    return Choice(label, is_minor=isinstance(move, moves.EndTurn | moves.Leave | moves.Withdraw | moves.Decline))
