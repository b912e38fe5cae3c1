"""The viewer's trade box: the dice in hand, and the orders that are set."""

from collections.abc import Iterator
from itertools import product
from typing import Final

from playbench.kit import NOTHING, Area, Move, Panel, Picker, Scene, draw
from playbench.kit.draw import Shape, group, icon, labelled_rect, rect, text
from playbench.kit.layout import grid

from ..rules import moves, ordering
from ..rules.state import Table
from ..rules.tables import HIGHEST_PRICE, LOWEST_PRICE, Side
from .colours import ALARM, FAINT, GAIN, INK, PANELS, SIDE_COLOURS
from .components import Components, button, label
from .order_advice import OrderAdvice
from .tray_and_dial import DIE, GOODS_PLACE, PRICE_PLACES, RIM, SIDE_PLACES, TRAY, order_dice, rim, split, tray

AdviceByMarket = dict[tuple[int, Side, int], OrderAdvice]
"""By planet, side and good."""

_MARKET: Final = ("planet", "side", "good")
_PRICES: Final = range(LOWEST_PRICE, HIGHEST_PRICE + 1)
_PAIRS: Final = sorted(product(range(1, 7), repeat=2), key=lambda pair: pair != split(sum(pair)))
_HAND_DOWN: Final = 184
_SLOT_DOWN: Final = 50
_TRAY: Final = draw.stamp(tray())


def advice_by_market(scene: Scene[Table]) -> AdviceByMarket:
    """Trades with planets come first, and sales before the purchases that they make room for."""
    markets = {(move.planet, move.side, move.good) for move in scene.moves_of(moves.Order)}
    found = {
        (planet, side, good): OrderAdvice(scene.view, scene.seat, side, planet, good) for planet, side, good in markets
    }
    ranked = sorted(found, key=lambda at: (found[at].verdict(found[at].fair_price).is_warning, at))
    return {at: found[at] for at in ranked}


def box_panel(scene: Scene[Table], parts: Components, markets: AdviceByMarket) -> Panel:
    view, player = scene.view, scene.view.players[scene.seat]
    orders = [slot for slot in player.box if slot.is_set]
    allowed = sum(ordering.orders_allowed(view, player, planet) for planet in range(len(view.settings.planets)))
    places = min(len(player.box), allowed)
    top, rows = 30 + RIM + _HAND_DOWN, min(places + 1, len(orders) + 2) // 2
    down = top + 2 + _SLOT_DOWN * rows
    shapes = []
    if markets:
        shapes.append(group(*_hand(scene, parts, markets), x=8, y=30 + RIM))
    else:
        words = "No more orders can be set." if places else "You have no ship at a planet."
        shapes += [
            icon("padlock" if player.is_ready else "cardboard-box-closed", 150, 96, 72, "#b9b6c4"),
            text("Your box is closed." if player.is_ready else words, 150, 156, 15, fill=FAINT),
            text("Touch an order to withdraw it." * bool(orders and scene.moves), 150, 178, 13, weight=400, fill=FAINT),
        ]
    for x, y, place in grid(range(min(places, 2 * rows)), 2, 144, _SLOT_DOWN, 8, top):
        slots = orders[place : place + 1]
        shapes.append(group(_TRAY, x=x + 3, y=y + 1, scale=134 / TRAY[0], opacity=1 if slots else 0.25))
        for slot in slots:
            names = view.settings.goods[slot.good].name, view.settings.planets[slot.planet].name
            words = f"{slot.side.name.lower()} {names[0]}, {names[1]}, for {slot.price}"
            dice = group(order_dice(parts, slot.side, slot.planet, slot.good, slot.price), scale=134 / TRAY[0])
            shapes += [
                draw.piece(f"order {slot.planet} {slot.good}", x + 3, y + 1, dice, enters="pop"),
                text(words, x + 70, y + 36, 11, fit=146, fill=SIDE_COLOURS[slot.side]),
                scene.target(rect(x, y - 2, 140, 45, 7), moves.Withdraw(slot.planet, slot.good)),
            ]
    note = f"{len(orders)} of {places} set · {player.credits} credits"
    return PANELS.panel(Area.FOCUS, "Your trade box", 300, down, *shapes, title="Your trade box", note=note)


def _picker(scene: Scene[Table], markets: AdviceByMarket) -> Picker:
    options: dict[tuple[int, ...], Move] = {}
    for (planet, side, good), advice in markets.items():
        orders = {price: moves.Order(side, planet, good, price) for price in _PRICES}
        for pair in (split(advice.fair_price), *_PAIRS):
            options[planet, side, good, sum(pair), *pair] = orders[sum(pair)]
    return scene.picker(f"order {scene.view.round}", (*_MARKET, "price", "first", "second"), options)


def _hand(scene: Scene[Table], parts: Components, markets: AdviceByMarket) -> Iterator[Shape]:
    dice, settings = _picker(scene, markets), scene.view.settings

    def face(name: str, x: float, die: Shape) -> Shape:
        return draw.piece(name, x, 30, die, enters="turn")

    def outline(x: float) -> Shape:
        return rect(x - 25, 5, 50, 50, 10)

    yield group(rim(), _TRAY)
    for planet, side in sorted({at[:2] for at in markets}):
        die = face(f"planet {planet} {side}", SIDE_PLACES[side], parts.planet_die(planet, 0, 0, DIE))
        words = f"{side.name.lower()} at {settings.planets[planet].name}"
        caption = text(words, 57, 70, 13, weight=900, fit=108, fill=SIDE_COLOURS[side])
        yield dice.showing(die, caption, planet=planet, side=side)
    for good in sorted({good for _, _, good in markets}):
        die = face(f"good {good}", GOODS_PLACE, parts.goods_die(good, 0, 0, DIE))
        yield dice.showing(die, text(settings.goods[good].name, GOODS_PLACE, 70, 13, fit=64, fill=INK), good=good)
    for side, other in ((Side.SELL, Side.BUY), (Side.BUY, Side.SELL)):
        words = f"Put the planet die on the {other.name.lower()} side"
        yield dice.showing(
            dice.turner(outline(SIDE_PLACES[side]), "Turn the planet die", "planet"),
            dice.turner(outline(SIDE_PLACES[other]), words, "side", to=other, keep=["planet"]),
            side=side,
        )
    yield dice.turner(outline(GOODS_PLACE), "Turn the goods die", "good", keep=_MARKET[:2])
    for dial, other_dial, x in zip(("first", "second"), ("second", "first"), PRICE_PLACES, strict=True):
        for pips in range(1, 7):
            yield dice.showing(face(f"{dial} {pips}", x, parts.price_die(pips, 0, 0, DIE)), **{dial: pips})
        yield dice.turner(outline(x), f"Turn the {dial} price die", dial, keep=(*_MARKET, other_dial))
    yield text("for each unit", 227, 70, 13, fill=FAINT)
    for by, sign, words, x in ((-1, "\u2212", "Lower the price", 170), (1, "+", "Raise the price", 248)):
        yield labelled_rect(sign, x, 82, 36, 36, 9, size=22, ink=INK, fill="#fff")
        yield dice.turner(rect(x, 82, 36, 36, 9), words, "price", by=by, keep=_MARKET)
    yield dice.reading("price", text("", 227, 100, 26, weight=900, fill=INK))
    yield button("Set this order", 1, 82, 158, 36)
    yield dice.target(rect(1, 82, 158, 36, 9))
    for (planet, side, good), advice in markets.items():
        yield dice.showing(*_note(dice, advice, side), planet=planet, side=side, good=good)


def _note(dice: Picker, advice: OrderAdvice, side: Side) -> Iterator[Shape]:
    yield label(advice.terms, 2, 133, 13, 300)
    yield label("Rivals:" if advice.rivals else "No rival is here.", 2, 151, 12.5, 200, FAINT)
    for place, (rival, units, room) in enumerate(advice.rivals):
        is_a_seller = side == Side.SELL or advice.market == NOTHING
        words = f"has {units}" if is_a_seller else f"room {room}"
        yield group(draw.seat_token(rival, 0, 0, 8), label(words, 11, 0, 12.5, 56), x=56 + 76 * place, y=151)
    for price in _PRICES:
        words, is_warning = advice.verdict(price)
        if is_warning:
            warning = icon("hazard-sign", 9, 169, 15, ALARM), label(words, 20, 169, 13, 284, ALARM)
            yield dice.showing(*warning, price=price)
        else:
            yield dice.showing(label(words, 2, 169, 13, 304, GAIN), price=price)
