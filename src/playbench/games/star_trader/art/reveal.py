"""The reveal: every order and what became of it, market by market, and the bids."""

from collections.abc import Iterator, Sequence
from math import inf
from typing import Final, NamedTuple

from playbench.kit import Scene, draw
from playbench.kit.draw import Shape, group, icon, rect, text, titled
from playbench.kit.layout import Block

from ..rules.events import Crossed, Limit, Served
from ..rules.state import Table
from ..rules.tables import Side
from .cards import signed
from .colours import ALARM, FAINT, GAIN, GOLD, INK, PANELS, PAPER, SHADE
from .components import Components, label
from .round_results import RoundResult, Trade

SECONDS_A_MARKET: Final = 0.25


_ROW_DOWN: Final = 21
_REASONS: Final = {
    Limit.ALL_SOLD: "all sold",
    Limit.THE_HOLDS_ARE_FULL: "holds full",
    Limit.NOT_ENOUGH_CREDITS: "out of credits",
    Limit.THE_DEMAND_IS_FILLED: "demand filled",
    Limit.THE_STOCK_RAN_OUT: "stock ran out",
    Limit.RIVALS_FILLED_THE_DEMAND: "rivals filled demand",
    Limit.RIVALS_TOOK_THE_STOCK: "rivals took the stock",
    Limit.THE_PLANET_PAYS_LESS: "planet pays less",
    Limit.THE_PLANET_ASKS_MORE: "planet asks more",
    Limit.NO_RIVAL_TOOK_IT_UP: "no rival took it up",
}


class Reveal(NamedTuple):
    across: float
    down: float
    shape: Shape


def auction_in_words(parts: Components, result: RoundResult, names: Sequence[str]) -> str:
    ship = parts.settings.ships[result.lot].name
    if not result.buyers:
        return f"Nobody bought the {ship}."
    return f"{' and '.join(names[seat] for seat in result.buyers)} bought the {ship} for {max(result.bids.values())}."


def reveal(
    parts: Components, result: RoundResult, scene: Scene[Table], *, has_markets: bool = True, fold: float = inf
) -> Reveal:
    """Its parts turn over one after another. If it is longer than `fold`, it has two columns."""
    blocks = {"auction": _auction(parts, result, scene.names)} if result.is_auctioned else {}
    if has_markets:
        blocks |= {f"market {at}": _market(parts, result, *at, scene) for at in result.markets}
        if not result.markets:
            blocks["nothing"] = (text("Every box was empty.", 150, 14, 14, fill=FAINT), 31)
    length = sum(down for _, down in blocks.values())
    shapes, x, y, foot = [], 0, 0.0, 0.0
    for place, (name, (shape, down)) in enumerate(blocks.items()):
        if length > fold and x == 0 and y + down / 2 > length / 2:
            x, y = 300, 0
        key, delay = f"{name} {result.round}", SECONDS_A_MARKET * place
        shapes.append(draw.piece(key, x, 28 + y, shape, enters="flip", delay=delay))
        y += down
        foot = max(foot, 31 + y)
    title = f"Round {result.round}: {'the reveal' if has_markets else 'the bids'}"
    return Reveal(x + 300, foot, PANELS.sheet(x + 300, foot, *shapes, title=title))


def _market(parts: Components, result: RoundResult, planet: int, good: int, scene: Scene[Table]) -> Block:
    settings, trades = parts.settings, result.markets[planet, good]
    is_contested = any(not isinstance(trade, Crossed) and trade.is_contested for trade in trades)
    shapes = [
        rect(5, 0, 290, 22, 6, fill=SHADE),
        parts.planet_die(planet, 18, 11, 17),
        parts.goods_die(good, 38, 11, 17),
        label(f"{settings.planets[planet].name} · {settings.goods[good].name}", 52, 11, 13.5, 150, weight=900),
        text("too little for all" * is_contested, 289, 11, 11.5, anchor="end", fill="#9a4a00"),
    ]
    for row, trade in enumerate(trades):
        is_mine = scene.seat in ((trade.seller, trade.buyer) if isinstance(trade, Crossed) else (trade.seat,))
        strip = rect(5, -10, 290, 20, 6, fill="#ffedb8" if is_mine else PAPER)
        line = titled(trade.text(settings, scene.names), strip, *_trade(result, trade))
        shapes.append(group(line, y=33 + _ROW_DOWN * row))
    return group(*shapes), 25 + _ROW_DOWN * len(trades)


def _trade(result: RoundResult, trade: Trade) -> Iterator[Shape]:
    if isinstance(trade, Crossed):
        yield draw.seat_token(trade.seller, 18, 0, 9)
        yield label(f"sold {trade.units} at {trade.price}", 32, 0, 13.5, 104)
        yield group(label("to", 134, 0, 12.5, 20, FAINT), draw.seat_token(trade.buyer, 159, 0, 9))
        yield _sum(result.takings(trade))
        return
    is_sale, reason = trade.side == Side.SELL, _REASONS[trade.limit]
    yield draw.seat_token(trade.seat, 18, 0, 9)
    if isinstance(trade, Served):
        yield label(f"{'sold' if is_sale else 'bought'} {trade.units} at {trade.price}", 32, 0, 13.5, 108)
        yield label(reason, 134, 0, 12.5, 136, FAINT)
        yield _sum(result.takings(trade))
    else:
        ink = FAINT if trade.has_crossed else ALARM
        yield label(f"{'asked' if is_sale else 'offered'} {trade.price}", 32, 0, 13.5, 104, ink)
        yield label(reason, 134, 0, 12.5, 136, ink)
        yield text("ends" if trade.has_crossed else "fails", 290, 0, 13, anchor="end", weight=900, fill=ink)


def _sum(credits: int) -> Shape:
    return text(signed(credits), 290, 0, 13.5, anchor="end", weight=900, fill=GAIN if credits > 0 else INK)


def _auction(parts: Components, result: RoundResult, names: Sequence[str]) -> Block:
    ship = parts.settings.ships[result.lot]
    shapes = [
        rect(5, 0, 290, 22, 6, fill=SHADE),
        icon("gavel", 18, 11, 17, INK),
        parts.silhouette(result.lot, 38, 11, 18, INK),
        label(ship.name, 52, 11, 13.5, 110, weight=900),
        text(f"reserve {ship.cost}" + " · unsold" * (not result.buyers), 289, 11, 11.5, anchor="end", fill=FAINT),
    ]
    for place, (seat, amount) in enumerate(sorted(result.bids.items(), key=lambda bid: -bid[1])):
        has_won = seat in result.buyers
        bid = group(
            *[rect(-12, -12, 70, 24, 12, fill=GOLD), label("won", 34, 1, 10, 24)] * has_won,
            draw.seat_token(seat, 0, 0, 9),
            label(amount or "pass", 13, 0, 14, 20 if has_won else 40, INK if amount else FAINT, 900),
        )
        shapes.append(group(bid, x=18 + 73 * place, y=37))
    if not result.bids:
        shapes.append(label("Nobody could bid for it.", 10, 36, 12.5, 280, FAINT))
    return titled(auction_in_words(parts, result, names), *shapes), 54
