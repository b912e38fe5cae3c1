"""What the seat is asked, and how each move is offered."""

from playbench.kit import NOTHING, Choice, Move, Scene, counted

from ..rules import battle, cards, deploying, moves
from ..rules.hexes import NAMES, NEXUS, has
from ..rules.income import mine_on
from ..rules.state import Dial, Step, Table
from ..rules.tables import Currency
from . import odds


def step_name(view: Table, step: Step) -> str:
    return view.faction(view.active).step if step == Step.DEVELOPMENT else step.name.title()


def place_name(place: int) -> str:
    return "the Nexus" if place == NEXUS else NAMES[place]


def _task(scene: Scene[Table]) -> str:
    view, selected = scene.view, scene.view.turn.selected
    match view.turn.step:
        case Step.DEPLOYMENT if scene.moves_of(moves.Deploy, moves.Build):
            return f"spend your {counted(view.player.stones, 'stone')}. Touch a card to buy it, or a lit hex."
        case Step.DEPLOYMENT:
            return "touch a lit hex to change or repair a figure there."
        case Step.MOVEMENT if selected != NOTHING:
            group = counted(sum(party.chosen for party in view.turn.parties), "unit")
            return f"send {group} to a bright hex."
        case Step.MOVEMENT if scene.moves_of(moves.Select):
            return "drag a lit stack to a hex, or touch one and then the other."
        case Step.MOVEMENT:
            return "no unit is left to move."
        case Step.BATTLE if selected != NOTHING:
            return f"touch a target to see the odds from {place_name(selected)}."
        case Step.BATTLE:
            return "fight all at the best targets, or touch a lit hex to choose."
    tasks = {moves.Research: "touch a technology to gain it", moves.Promote: "touch a lit hex to promote a unit"}
    return ", or ".join(task for kind, task in tasks.items() if scene.moves_of(kind)) + "."


def prompt(scene: Scene[Table]) -> str:
    step = step_name(scene.view, Step(scene.view.turn.step))
    return f"{step}: {_task(scene)}" if scene.moves else f"{scene.names[scene.view.active]}'s turn: {step}."


def _has_yet_to_move(scene: Scene[Table]) -> bool:
    can_move = bool(scene.moves_of(moves.Select, moves.Go))
    return can_move and all(figure.dial == Dial.DEPLOYED for figure in scene.view.figures)


def _fight(view: Table, move: Move) -> Choice | None:
    kinds, origin = view.settings.kinds, view.turn.selected
    match move:
        case moves.Fire(place):
            return Choice(f"Fire at {place_name(place)}", odds.note(view, origin, place), asks_first=True)
        case moves.FireAt(kind, place):
            return Choice(f"{kinds[kind].name} first", odds.note(view, origin, place, kind), is_minor=True)
        case moves.Assault(place):
            return Choice(f"Assault on {place_name(place)}", odds.note(view, place, place), asks_first=True)
        case moves.AssaultAt(kind, place):
            return Choice(f"{kinds[kind].name} first", odds.note(view, place, place, kind), is_minor=True)
        case moves.Overcharge(place):
            price = counted(view.settings.side_games.overcharge_cost, "stone")
            return Choice(f"Overcharge on {place_name(place)}", f"Burn {price} for a better roll", asks_first=True)
        case moves.Resupply(place):
            return Choice(f"Resupply on {place_name(place)}", "Spend 1 supply to reroll misses", asks_first=True)
        case moves.HoldFire():
            return Choice("Assaults only" if battle.assaults_due(view) else "Hold fire", is_minor=True)
    return None


def choice(scene: Scene[Table], move: Move, label: str) -> Choice:
    view, faction = scene.view, scene.view.faction(scene.view.active)
    match move:
        case moves.Deploy(kind, _):
            return Choice(label, counted(view.cost(kind), "stone"))
        case moves.Build(kind, place):
            mine = f", on a mine of {mine_on(view, place)}" * bool(mine_on(view, place))
            return Choice(label, counted(view.cost(kind), "stone") + mine, asks_first=True)
        case moves.Change(old, new, _):
            price = deploying.price_of_change(view, old, new)
            return Choice(label, counted(price, "stone") if price else "Free", is_minor=True, asks_first=True)
        case moves.Repair():
            return Choice(label, "1 supply", is_minor=True, asks_first=True)
        case moves.Go(place):
            arriving = sum(party.chosen for party in view.turn.parties if has(party.reach, place))
            return Choice(f"Go to {place_name(place)}", counted(arriving, "unit"))
        case moves.Select(place):
            return Choice(f"Select {place_name(place)}", is_minor=True)
        case moves.Stay():
            return Choice("Stay here", "This is their move for the turn", is_minor=True, asks_first=True)
        case moves.Drop():
            return Choice(label, asks_first=True)
        case moves.Research(technology):
            price_text = cards.price_text(faction, faction.advances_cost, view.settings.advances[technology].cost)
            return Choice(label, price_text, asks_first=True)
        case moves.Promote():
            price_text = cards.price_text(faction, Currency.MERIT, view.settings.side_games.promotion_cost)
            return Choice(label, f"+1 to hit, for {price_text}", asks_first=True)
        case moves.Everyone():
            return Choice(label, is_minor=True)
        case moves.EndStep() if _has_yet_to_move(scene):
            return Choice("End movement", "with nobody moved", is_minor=True, asks_first=True)
        case moves.EndStep():
            step = Step(view.turn.step)
            return Choice("End turn" if step == Step.DEVELOPMENT else f"End {step.name.lower()}")
    return _fight(view, move) or Choice(label)
