"""All that is printed for Outbid."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Final

from playbench.kit import counted, draw, paper, player_name
from playbench.kit.draw import group, icon, text
from playbench.kit.paper import Component, Side

from ..art.components import CREAM, GOLD, NAVY, WAX, coin_face
from ..rules.game import OutbidSettings
from . import dials
from .scores import score_sheet

_COINS: Final = {1: (16, GOLD), 5: (19, "#cfd8dc"), 25: (22, "#e0a070"), 100: (25, "#9fd3c7")}
"""By value, the diameter and the colour."""
_SCREEN_MIDDLE: Final = 70
_SCREEN_WING: Final = 29
_SCREEN_DOWN: Final = 45


def coins_in(purse: int) -> dict[int, int]:
    """How many of each value. With these alone, any amount up to the purse can be paid."""
    coins, values = {}, list(_COINS)
    for value, larger in pairwise(values):
        change = larger - value
        spent = min(purse, change + (purse - change) % larger)
        coins[value], purse = spent // value, purse - spent
    coins[values[-1]] = purse // values[-1]
    return {value: count for value, count in coins.items() if count}


class OutbidPrototype(paper.Prototype):
    settings: OutbidSettings

    def components(self) -> Iterator[Component]:
        yield from dials.dials(self.settings.purse, self.order.players)
        yield from self._coins()
        if self.settings.hidden_purses:
            yield from map(_screen, range(self.order.players))
        yield score_sheet(self.settings, self.order.players)

    def extras(self) -> Iterator[str]:
        wheels = len(dials.wheels_for(self.settings.purse))
        yield counted(wheels * self.order.players, "paper fastener") + " (split pins)"
        yield "A pencil"

    def _coins(self) -> Iterator[Component]:
        coins = coins_in(self.settings.purse)
        share = ", ".join(f"{count} worth {value}" for value, count in coins.items())
        note = f"each player takes {share}." + " Make change from the spent coins." * (len(coins) > 1)
        for value, count in coins.items():
            across, colour = _COINS[value]
            face = Side(group(*coin_face(value, across / 2)), colour)
            total = count * self.order.players
            yield Component("coins", f"worth {value}", paper.disc(across), face, count=total, note=note)


def _screen(seat: int) -> Component:
    x, y = _SCREEN_MIDDLE / 2, _SCREEN_DOWN / 2
    outline = paper.rectangle(2 * (x + _SCREEN_WING), 2 * y).with_folds((-x, -y, -x, y), (x, -y, x, y))
    art = group(
        text("OUTBID", 0, -9, 12, weight=900, fill=CREAM),
        draw.seat_token(seat, 0, 9, 8),
        *(icon("wax-seal", side * (x + _SCREEN_WING / 2), 0, 18, WAX) for side in (-1, 1)),
    )
    note = (
        "fold the wings back, and keep your coins behind it, spent or not. Say when you run out. To find the "
        "highest bid, count down aloud: whoever hears their bid first shows their dial, and nobody else does."
    )
    return Component("screens", player_name(seat), outline, Side(art, NAVY), note=note)
