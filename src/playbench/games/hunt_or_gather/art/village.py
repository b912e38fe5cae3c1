"""The market track, and the cards for sale."""

from typing import Final

from playbench.games.hunt_or_gather.art import wording
from playbench.games.hunt_or_gather.art.components import (
    CARD_ACROSS,
    FAINT_INK,
    INK,
    SHADE,
    Components,
    card_outline,
    heading,
    sheet,
)
from playbench.games.hunt_or_gather.rules import moves
from playbench.games.hunt_or_gather.rules.mechanics import SellBack
from playbench.games.hunt_or_gather.rules.state import Table
from playbench.kit import Area, Panel, Scene, draw
from playbench.kit.draw import group, rect, text

_SUPPLY_DOWN: Final = 130
_NARROWEST: Final = 374


def market(scene: Scene[Table], components: Components) -> Panel:
    view, places = scene.view, len(scene.view.market.order)
    step = 72 if places <= 5 else 62
    across = max(_NARROWEST, 12 + step * places)
    left = (across - step * (places - 1)) / 2
    shapes = [
        sheet(across, _SUPPLY_DOWN),
        heading("Market: points a unit", 12, 16, 170),
        text(wording.progress(view), across - 12, 16, 12.5, anchor="end", fill=FAINT_INK),
    ]
    for position in range(len(view.market.order)):
        x = left + step * position
        shapes += [
            rect(x - step / 2 + 3, 31, step - 6, 92, 9, fill=SHADE),
            text(position + 1, x, 45, 19, weight=900, fill=INK),
        ]
    for position, good in enumerate(view.market.order):
        name = view.settings.goods[good]
        deal = "A card costs" if good == view.settings.equipment_good else f"A unit of {name} sells for"
        token = draw.titled(
            f"{deal} {position + 1}",
            components.good_token(good),
            text(name, 0, 32, 13, fit=step - 6, fill=INK),
        )
        shapes.append(draw.piece(f"good {good}", left + step * position, 80, token))
    return Panel(Area.SUPPLY, "The market", across, _SUPPLY_DOWN, group(*shapes))


def cards_for_sale(scene: Scene[Table], components: Components) -> Panel:
    view, step = scene.view, CARD_ACROSS + 6
    equipment = view.settings.equipment
    across = max(_NARROWEST, 14 + step * (equipment.for_sale + equipment.blind_buys))
    refund = f"Sells back for {wording.refund(view)}" * (equipment.sell_back != SellBack.NEVER)
    notes = " · ".join(filter(None, (wording.coming_prices(view), refund)))
    down = _SUPPLY_DOWN + 18 * bool(notes)
    shapes = [sheet(across, down), heading(wording.shop_sign(view), 12, 16, 350)]
    if notes:
        shapes.append(text(notes, 12, down - 13, 13, anchor="start", fill=FAINT_INK))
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
    return Panel(Area.SUPPLY, "Equipment for sale", across, down, group(*shapes))
