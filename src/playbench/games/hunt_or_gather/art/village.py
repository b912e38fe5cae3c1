"""The market track, and the cards for sale."""

from typing import Final

from playbench.kit import Area, Panel, Scene, draw
from playbench.kit.draw import group, rect, text
from playbench.kit.layout import spaced

from ..rules import moves
from ..rules.mechanics import SellBack
from ..rules.state import Table
from . import wording
from .colours import FAINT_INK, INK, PANELS, SHADE
from .components import CARD_ACROSS, Components, card_outline

_SUPPLY_DOWN: Final = 130
_NARROWEST: Final = 374


def market(scene: Scene[Table], components: Components) -> Panel:
    view, places = scene.view, len(scene.view.market.order)
    step = 72 if places <= 5 else 62
    across = max(_NARROWEST, 12 + step * places)
    shapes, goods = [], []
    for x, (price, good) in spaced(list(enumerate(view.market.order, 1)), step, across / 2):
        shapes += [
            rect(x - step / 2 + 3, 31, step - 6, 92, 9, fill=SHADE),
            text(price, x, 45, 19, weight=900, fill=INK),
        ]
        name = view.settings.goods[good]
        deal = "A card costs" if good == view.settings.equipment_good else f"A unit of {name} sells for"
        token = components.good_token(good), text(name, 0, 32, 13, fit=step - 6, fill=INK)
        goods.append(draw.piece(f"good {good}", x, 80, draw.titled(f"{deal} {price}", *token)))
    title, note = "Market: points a unit", wording.progress(view)
    return PANELS.panel(Area.SUPPLY, "The market", across, _SUPPLY_DOWN, *shapes, *goods, title=title, note=note)


def cards_for_sale(scene: Scene[Table], components: Components) -> Panel:
    view, step = scene.view, CARD_ACROSS + 6
    equipment = view.settings.equipment
    across = max(_NARROWEST, 14 + step * (equipment.for_sale + equipment.blind_buys))
    refund = f"Sells back for {wording.refund(view)}" * (equipment.sell_back != SellBack.NEVER)
    notes = " · ".join(filter(None, (wording.coming_prices(view), refund)))
    down = _SUPPLY_DOWN + 18 * bool(notes)
    shapes = [text(notes, 10, down - 13, 13, anchor="start", fill=FAINT_INK)] if notes else []
    for place in range(equipment.for_sale):
        x, y = 7 + step * (place + 0.5), 77
        shapes.append(group(card_outline(x, y), fill=SHADE))
        if place < len(view.for_sale):
            card = view.for_sale[place]
            key = f"sale {card} {view.for_sale[:place].count(card)}"
            shapes.append(draw.piece(key, x, y, components.card(card), enters="flip"))
            shapes.append(scene.target(card_outline(x, y), moves.Buy(card)))
    if equipment.blind_buys and (view.deck or view.discards):
        x = 7 + step * (equipment.for_sale + 0.5)
        shapes += [group(components.card_back, x=x, y=77), scene.target(card_outline(x, 77), moves.BuyBlind())]
    return PANELS.panel(Area.SUPPLY, "Equipment for sale", across, down, *shapes, title=wording.shop_sign(view))
