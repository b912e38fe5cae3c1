"""Pawns and markers. Each player's bear a number as well as a colour."""

from collections.abc import Iterator
from math import ceil
from typing import Final

from playbench.kit import draw, paper, player_name
from playbench.kit.draw import group, icon, labelled_circle, text, text_box
from playbench.kit.paper import Component, Side

from ..art.colours import BARK, DANGER, FLINT, INK, SHADE
from ..art.components import Components
from ..art.symbols import ROLE_ICONS
from ..rules.settings import HuntSettings
from ..rules.tables import Role

MARKER: Final = 11
GOOD_ACROSS: Final = 22
LAP: Final = 100
"""The spaces on a score track."""
_SQUARE: Final = paper.rectangle(MARKER, MARKER)
_MOST_REMINDERS: Final = 6
"""Of one sort, for each player."""


def pawns(players: int) -> Iterator[Component]:
    outline = paper.standee(across=13, wall=21, foot=9)
    note = "fold each into a tent, and glue one foot on top of the other."
    for seat in range(players):
        for role in Role:
            figure = group(
                icon(ROLE_ICONS[role], 0, 6.6, 10.5 if role == Role.HUNTER else 9, "#fff"),
                text(role.name.lower(), 0, 13.3, 2.5, weight=900, fill="#fff"),
                labelled_circle(seat + 1, 0, 17.5, 2.3, size=3.5, ink=INK, fill="#fff"),
            )
            face = Side(group(figure, group(figure, turn=180)), draw.seat_colour(seat))
            yield Component("pawns", f"{player_name(seat)} {role.name.lower()}", outline, face, note=note)


def _claims_needed(settings: HuntSettings, players: int) -> int:
    """A player's share of the tiles and half as many again, for luck and for the spaces that animals run from."""
    share = ceil(1.5 * len(settings.all_tiles) / players) + 4
    if settings.ending.round_track:
        share = min(share, ceil(1.25 * settings.last_round(players)))
    return min(share, len(settings.grid.names) - 1)


def claims(settings: HuntSettings, players: int) -> Iterator[Component]:
    note = "lay one in a corner of its space. Should they run out, any small thing will do."
    if settings.movement.shared_claims:
        face = marker_side("claim", "footsteps", INK, "#e3c58b")
        yield Component("claim markers", "explored", _SQUARE, face, count=len(settings.grid.names) - 1, note=note)
        return
    for seat in range(players):
        number = text(seat + 1, 0, 0, 1.12, weight=900, fill="#fff")
        count = _claims_needed(settings, max(2, seat + 1))  # in the smallest game that has this seat
        face = paper.token_side(number, "claim", MARKER, "#fff", draw.seat_colour(seat))
        yield Component("claim markers", player_name(seat), _SQUARE, face, count=count, note=note)


def score_markers(players: int) -> Iterator[Component]:
    for seat in range(players):
        colour = draw.seat_colour(seat)
        face = labelled_circle(seat + 1, 0, 0, 3.8, size=5.6, ink=colour, fill="#fff")
        back = group(text(seat + 1, 0, -1.8, 4.8, weight=900), text(f"+{LAP}", 0, 2.5, 3, weight=900), fill="#fff")
        yield Component(
            "score markers", player_name(seat), paper.disc(MARKER), Side(face, colour), Side(back, colour), 2
        )


def goods(settings: HuntSettings) -> Iterator[Component]:
    """Their shared back lets them be dealt at random."""
    art, outline = Components(settings), paper.disc(GOOD_ACROSS)
    back = Side(group(icon("tipi", 0, -2.5, 11, SHADE), text("market", 0, 5.6, 3, weight=900, fill=SHADE)), BARK)
    for good in settings.market_goods:
        name = settings.goods[good]
        label = text_box(name, -7.5, 3.2, 15, 4, 3, weight=900, fill="#fff")
        face = Side(group(art.good_icon(good, 0, -2.8, 11.5, "#fff"), label), art.good_colour(good))
        yield Component("goods", name, outline, face, back)


def reminders(settings: HuntSettings, players: int) -> Iterator[Component]:
    """For what the browser remembers: wear, wounds and parcels."""
    carry = settings.equipment.carry or _MOST_REMINDERS
    wear = max((max(card.uses - 1, card.own_shots) for card in settings.cards if card.count), default=0)
    if wear:
        note = "put a “used” on a card for each attack or shot that it has spent."
        yield _reminder("used", "crosshair", FLINT, players * min(_MOST_REMINDERS, carry * wear), note)
    # Wounds that heal as the turn ends are easily remembered.
    wounds = sum(animal.count * (animal.life - 1) for animal in settings.animals) * settings.danger.wounds_last
    if wounds:
        note = "put a “wound” on an animal for each point of damage."
        yield _reminder("wound", "hearts", DANGER, min(wounds, 4 * _MOST_REMINDERS), note)
    if settings.equipment.buyer_carries:
        note = "put a “parcel” on a card that one character carries for the other."
        yield _reminder("parcel", "knapsack", INK, players * min(_MOST_REMINDERS, 2 * carry), note)


def marker_side(name: str, picture: str, ink: str, colour: str) -> Side:
    return paper.token_side(icon(picture, 0, 0, 1, ink), name, MARKER, ink, colour)


def _reminder(name: str, picture: str, colour: str, count: int, note: str) -> Component:
    return Component("markers", name, _SQUARE, marker_side(name, picture, "#fff", colour), count=count, note=note)
