"""The player aid."""

from collections.abc import Iterator
from typing import Final

from playbench.kit import counted, paper
from playbench.kit.draw import Shape, caption, group, labelled_circle, line, seat_token, text, text_box
from playbench.kit.layout import spaced
from playbench.kit.paper import Component, band

from ..art.colours import ACCENT, FAINT, GOLD, HULL, INK, PAPER, RULE
from ..art.components import Components
from ..rules.settings import TraderSettings

_AID: Final = paper.rectangle(93, 130)
_LEFT: Final = -42.5
_LINE: Final = 3.25


def _steps(settings: TraderSettings) -> Iterator[tuple[str, int, str]]:
    """Each with the lines that it takes."""
    orders, prices = settings.orders, settings.prices
    yield "News", 2, (
        f"Carry out the face-up card; prices stay within {prices.lowest} to {prices.highest}. "
        "Turn up the next, and a ship card."
    )  # fmt: skip
    yield "Move", 3, (
        "Poorest first; equals go clockwise from the ties coin. Pass cargo at a planet, then fly each ship up to its "
        "speed. Afterwards, work out the order again."
    )  # fmt: skip
    yield "Orders", 3, (
        f"In secret: {orders.per_ship} for each ship at its planet, {orders.most} at most, and one for each planet "
        "and good. The planet die's well says whether you sell or buy. Unused ones go in OFF."
    )  # fmt: skip
    yield "Clear", 6, (
        "a. Between players, at the seller's price.\nb. Sales to planets, lowest price first.\n"
        "c. Purchases from planets, highest price first.\nTrade at your own price, if the planet's allows it. Equal "
        "prices take a unit each, poorest first. When a planet trades, move its units marker and turn it over."
    )  # fmt: skip
    yield "Shipyard", 2, (
        "Dial a bid of at least the cost, or pass. The highest pays and launches it; so do all who tie."
    )  # fmt: skip
    yield "Restock", 4, (
        f"Last stock bought: price +{prices.step}. Last demand filled: \u2212{prices.step}. No trade: 1 toward the "
        "printed price. Then add units, up to the printed number. Turn markers back, take coins off the lanes, and "
        "pass the ties coin left."
    )  # fmt: skip


def player_aid(parts: Components, players: int) -> Component:
    settings, y = parts.settings, 13.0
    shapes = [text("A ROUND", _LEFT, 6, 5, anchor="start", weight=900, fill=GOLD)]
    shapes.append(text("The last ends after step 4", -_LEFT, 6.3, 2.8, anchor="end", fill="#fff"))
    for number, (name, lines, words) in enumerate(_steps(settings), 1):
        shapes += [
            labelled_circle(number, _LEFT + 2, y + 1.7, 2.1, size=2.9, fill=ACCENT),
            text(name, _LEFT + 5, y + 1.7, 3, anchor="start", weight=900, fill=ACCENT),
            text_box(words, _LEFT + 19.5, y, 66, lines * _LINE, 2.65, anchor="start", from_top=True, fill=INK),
        ]
        y += lines * _LINE + 2
        shapes.append(line(_LEFT, y - 1, -_LEFT, y - 1, stroke=RULE, width=0.2))
    shapes += [group(*_key(parts), y=y + 3.5), group(*_seats(settings, players), y=y + 20.5)]
    art = band(_AID, 11, HULL, *shapes)
    return Component("player aids", "Player aid", _AID, paper.Side(art, PAPER), count=players)


def _key(parts: Components) -> Iterator[Shape]:
    """The dice are too small to bear names."""
    for rows, die, y in ((parts.settings.planets, parts.planet_die, 0), (parts.settings.goods, parts.goods_die, 9.5)):
        for x, at in spaced(range(len(rows)), 14.2):
            yield die(at, x, y, 5.5)
            yield caption(rows[at].name, x, y + 4.5, 13.5, 2.5, INK, weight=700)


def _seats(settings: TraderSettings, players: int) -> Iterator[Shape]:
    start = settings.start
    words = "Score: credits + half your ships' cost" + " + savings" * bool(start.savings)
    yield line(_LEFT, -1, -_LEFT, -1, stroke=RULE, width=0.2)
    yield text(words, 0, 2, 3.1, weight=900, fill=ACCENT)
    for seat in range(players):
        credits = counted(start.credits + seat * start.seat_credits, "credit")
        yield group(
            seat_token(seat, 0, 9.6, 2.4),
            text("starts with", 3.2, 6.5, 2.3, anchor="start", fill=FAINT),
            caption(credits, 3.2, 9.6, 15, 2.7, INK, anchor="start"),
            *[caption(f"savings {seat * start.savings}", 3.2, 12.8, 15, 2.7, INK, anchor="start")]
            * bool(start.savings),
            x=21.5 * (seat - players / 2) + 3,
        )
