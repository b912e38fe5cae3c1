"""The shipyard: the ship on offer, and the dial counter on which a bid is set."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Final

from playbench.kit import NOBODY, Area, Panel, Scene, counted, draw
from playbench.kit.draw import Shape, group, icon, labelled_rect, rect, text

from ..rules import moves
from ..rules.state import Table
from .cards import ship_card, signed
from .colours import FAINT, INK, PANELS, PAPER, SHADE
from .components import Components, button, label
from .tray_and_dial import WHEEL_PLACES, counter, wheel

_WHEEL: Final = wheel()
_SHADED: Final = replace(PANELS, paper=SHADE)
"""So that the card and the keys stand out."""


def auction_panel(scene: Scene[Table], parts: Components) -> Panel:
    cost = scene.view.settings.ships[scene.view.lot].cost
    card = group(ship_card(parts, scene.view.lot), x=10, y=30)
    bid = group(*(_dial(scene) if scene.moves else _waiting(scene)), x=120, y=30)
    note = f"reserve {cost} · scores {cost / 2:g} at the end"
    return _SHADED.panel(Area.FOCUS, "The shipyard", 300, 190, card, bid, title="Shipyard", note=note)


def _waiting(scene: Scene[Table]) -> Iterator[Shape]:
    words = "Bids are sealed."
    if scene.seat != NOBODY:
        bidder = scene.view.bids.bidders[scene.seat]
        if bidder.committed:
            words = f"You bid {bidder.amount}." if bidder.amount else "You pass."
        elif not bidder.invited:
            words = "You cannot bid for it."
    yield icon("gavel", 86, 52, 64, "#a5a3b5")
    yield text(words, 86, 108, 15, fill=FAINT)


def _dial(scene: Scene[Table]) -> Iterator[Shape]:
    credits = scene.view.players[scene.seat].credits
    options = {
        (bid.amount, credits - bid.amount, *(bid.amount // unit % 10 for unit in WHEEL_PLACES)): bid
        for bid in scene.moves_of(moves.Bid)
    }
    dial = scene.picker(f"bid {scene.view.round}", ("bid", "left", *map(str, WHEEL_PLACES)), options)
    for unit, x in WHEEL_PLACES.items():
        for digit in sorted({faces[0] // unit % 10 for faces in options}):
            turned = draw.piece(f"wheel {unit} {digit}", x, 44, group(_WHEEL, turn=-36 * digit), enters="turn")
            yield dial.showing(turned, **{str(unit): digit})
    yield counter()
    for unit, x in WHEEL_PLACES.items():
        yield dial.reading(str(unit), text("", x, 20, 27, weight=900, fill=INK))
    for place, by in enumerate((-10, -1, 1, 10)):
        key, words = (44 * place, 76, 40, 35, 9), f"{'up' if by > 0 else 'down'} {counted(abs(by), 'credit')}"
        yield labelled_rect(signed(by), *key, size=16, ink=INK, fill=PAPER)
        yield dial.turner(rect(*key), f"Turn the dial {words}", "bid", by=by)
    yield button("Seal this bid", 0, 118, 172, 35)
    yield dial.target(rect(0, 118, 172, 35, 9))
    yield label("leaves you", -108, 143, 12.5, 72, FAINT)
    yield dial.reading("left", label("", -42, 143, 15, 36, weight=900))
