"""The player aid."""

from collections.abc import Iterator, Sequence
from typing import Final

from playbench.kit import paper, player_aid
from playbench.kit.paper import Component

from ..art.colours import HULL
from ..art.components import Components
from ..rules.settings import TraderSettings

_AID: Final = paper.rectangle(93, 130)


def _steps(settings: TraderSettings) -> Iterator[tuple[str, str]]:
    orders, prices = settings.orders, settings.prices
    yield "News", (
        f"Carry out the face-up card; prices stay within {prices.lowest} to {prices.highest}. "
        "Turn up the next, and a ship card."
    )  # fmt: skip
    yield "Move", (
        "Poorest first; equals go clockwise from the ties coin. Pass cargo at a planet, then fly each ship up to its "
        "speed. Afterwards, work out the order again."
    )  # fmt: skip
    yield "Orders", (
        f"In secret: {orders.per_ship} for each ship at its planet, {orders.most} at most, and one for each planet "
        "and good. The planet die's well says whether you sell or buy. Unused ones go in OFF."
    )  # fmt: skip
    yield "Clear", (
        "a. Between players, at the seller's price.\nb. Sales to planets, lowest price first.\n"
        "c. Purchases from planets, highest price first.\nTrade at your own price, if the planet's allows it. Equal "
        "prices take a unit each, poorest first. When a planet trades, move its units marker and turn it over."
    )  # fmt: skip
    yield "Shipyard", (
        "Dial a bid of at least the cost, or pass. The highest pays and launches it; so do all who tie."
    )  # fmt: skip
    yield "Restock", (
        f"Last stock bought: price +{prices.step}. Last demand filled: \u2212{prices.step}. No trade: 1 toward the "
        "printed price. Then add units, up to the printed number. Turn markers back, take coins off the lanes, and "
        "pass the ties coin left."
    )  # fmt: skip


def aid(parts: Components, players: int) -> Component:
    settings, start, seats = parts.settings, parts.settings.start, range(players)
    steps = (f"**{number}. {name}.** {words}" for number, (name, words) in enumerate(_steps(settings), 1))
    # The dice are too small to bear names.
    dice = zip((*settings.planets, *settings.goods), (*parts.planets, *parts.goods), strict=True)
    key = "   ".join(f"{{{look.icon}}}\u00a0{row.name}" for row, look in dice)
    purses: list[Sequence[object]] = [("Seat", *(seat + 1 for seat in seats))]
    purses.append(("Credits", *(start.credits + seat * start.seat_credits for seat in seats)))
    purses += [("Savings", *(seat * start.savings for seat in seats))] * bool(start.savings)
    score = f"**Score:** credits + half your ships' cost{' + savings' * bool(start.savings)}"
    face = player_aid(
        "A round", *steps, key, score, purses, outline=_AID, colour=HULL, note="The last ends after step 4"
    )
    return Component("player aids", "Player aid", _AID, face, count=players)
