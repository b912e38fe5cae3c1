"""What the table says: the prompt, and the words on each move."""

from playbench.kit import NOTHING, Choice, Move, Scene, counted

from ..rules import moves
from ..rules.state import Phase, Table
from ..rules.tables import Side
from .trade_box import AdviceByMarket


def prompt(scene: Scene[Table], markets: AdviceByMarket) -> str:
    view = scene.view
    if not scene.moves:
        return ""
    match view.phase:
        case Phase.MOVE:
            ready = {move.ship for move in scene.moves_of(moves.Fly)}
            words = "Touch a ship and then a lit space." if len(ready) > 1 else "Touch a lit space to fly there."
            last = "Last round: cargo left over scores nothing. " * (view.round == view.settings.rounds)
            return last + (words if ready else "No ship of yours can fly.")
        case Phase.ORDERS if markets:
            return "Set orders with the dice, then close your box."
        case Phase.ORDERS:
            return "You can set no more orders. Close your box."
    return f"Dial your secret bid for the {view.settings.ships[view.lot].name}, or pass."


def choice(scene: Scene[Table], move: Move, label: str, markets: AdviceByMarket) -> Choice:
    view, player = scene.view, scene.view.players[scene.seat]
    match move:
        case moves.Fly(kind, space):
            return Choice(label, _prices_for(view, player.ship(kind).cargo, space))
        case moves.EndMove():
            is_first = not any(ship.has_moved for ship in player.ships)
            return Choice("Stay put" if is_first else "End move", is_minor=True)
        case moves.Order(side, planet, good, price):
            return Choice(label, markets[planet, side, good].verdict(price).words)
        case moves.Withdraw():
            return Choice(label, asks_first=True)
        case moves.CloseBox():
            return _closing(scene, markets)
        case moves.Bid(amount):
            return Choice(label, f"keep {player.credits - amount}")
    return Choice(label, is_minor=isinstance(move, moves.Pass))


def _prices_for(view: Table, cargo: list[int], space: int) -> str:
    return ", ".join(
        f"{good.name} sells for up to {view.markets[market].price}"
        for at, good in enumerate(view.settings.goods)
        if cargo[at] and (market := view.market_for(Side.SELL, space, at)) != NOTHING
    )


def _closing(scene: Scene[Table], markets: AdviceByMarket) -> Choice:
    """Dice that are turned but not set are no order, which is easy to forget."""
    settings, orders = scene.view.settings, sum(slot.is_set for slot in scene.view.players[scene.seat].box)
    if markets and not orders:
        return Choice("Close the box", "It is empty: you will trade nothing.", is_minor=True, asks_first=True)
    for (planet, side, good), advice in markets.items():
        if side == Side.SELL and not advice.verdict(advice.fair_price).is_warning:
            note = f"You have no order to sell your {settings.goods[good].name} at {settings.planets[planet].name}."
            return Choice("Close the box", note, is_minor=True, asks_first=True)
    return Choice("Close the box", counted(orders, "order") if orders else "")
