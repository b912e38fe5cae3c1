"""Hunt or Gather's components. Each is drawn about the origin."""

from functools import cache, cached_property
from typing import Final

from playbench.kit import HIDDEN, NOTHING, counted, draw
from playbench.kit.draw import Shape, badge, circle, group, icon, icon_on_disc, labelled_circle, rect, text

from ..rules.mechanics import Pricing
from ..rules.settings import HuntSettings
from ..rules.tables import Role
from .colours import BARK, DANGER, FLINT, GOLD, INK, IVORY, PAPER, POISON, ROLE_COLOURS
from .symbols import ROLE_ICONS, icon_for

TILE: Final = 52
CARD_ACROSS: Final = 66
CARD_DOWN: Final = 92


_GOOD_COLOURS: Final = ("#a8362b", "#8a5a2b", "#8f6a12", "#37712f", "#86306e", "#1f6c78", "#55509c", "#5d6b1c")

TILE_BACK: Final = (
    circle(0, 0, 16, fill="none", stroke="#9a7548", width=2),
    text("?", 0, 0, 22, weight=900, fill="#d9bd90"),
)


def tile_outline(x: float, y: float, scale: float = 1) -> Shape:
    return rect(x - TILE * scale / 2, y - TILE * scale / 2, TILE * scale, TILE * scale, 8 * scale)


def card_outline(x: float, y: float, scale: float = 1) -> Shape:
    across, down = CARD_ACROSS * scale, CARD_DOWN * scale
    return rect(x - across / 2, y - down / 2, across, down, 7 * scale)


def parcel_mark(x: float, y: float, radius: float) -> Shape:
    return icon_on_disc("knapsack", x, y, radius, PAPER, fill=INK)


@cache
def pawn(seat: int, role: int) -> Shape:
    """Of radius 20."""
    return group(
        circle(1, 2.5, 20, fill="#000", opacity=0.3),
        circle(0, 0, 20, fill=draw.seat_colour(seat), stroke="#fff", width=2.5),
        icon(ROLE_ICONS[role], 0, -1, 27 if role == Role.HUNTER else 22, "#fff"),
        labelled_circle(seat + 1, 15, 14, 8, size=12, ink=INK, fill="#fff"),
    )


class Components:
    def __init__(self, settings: HuntSettings) -> None:
        self.settings = settings

    def good_colour(self, good: int) -> str:
        if good in (self.settings.mushroom_good, self.settings.equipment_good):
            return POISON if good == self.settings.mushroom_good else FLINT
        return _GOOD_COLOURS[good]

    def good_icon(self, good: int, x: float, y: float, size: float, fill: str | None = None) -> Shape:
        return icon(icon_for(self.settings.goods[good], "oak-leaf"), x, y, size, fill or self.good_colour(good))

    def good_token(self, good: int) -> Shape:
        """Of radius 22."""
        return group(circle(0, 0, 22, fill=self.good_colour(good)), self.good_icon(good, 0, 0, 30, "#fff"))

    def tile(self, tile: int) -> Shape:
        return self._back if tile == HIDDEN else self._faces[tile]

    def remembered_tile(self, tile: int) -> Shape:
        """Face down, with a faint picture of what was last seen there."""
        kind = self.settings.tile_kinds[tile]
        if kind.units:
            picture = group(self.good_icon(kind.plant, -5, 0, 32, PAPER), text(kind.units, 16, 13, 17, fill=PAPER))
        else:
            picture = icon(icon_for("mushrooms" if kind.poisonous else kind.name, "paw-print"), 0, 0, 36, PAPER)
        dashes = rect(-22, -22, 44, 44, 6, fill="none", stroke=PAPER, width=1.2, dashes="3 3")
        return draw.titled(f"Last seen here: {kind.name}", self._blank(BARK, "#4a311a"), dashes, picture)

    def _blank(self, fill: str, edge: str) -> Shape:
        half = TILE / 2
        shadow = rect(-half + 1, -half + 2.5, TILE, TILE, 8, fill="#000", opacity=0.25)
        return group(shadow, rect(-half, -half, TILE, TILE, 8, fill=fill, stroke=edge, width=2))

    @cached_property
    def _back(self) -> Shape:
        face_down = group(self._blank(BARK, "#4a311a"), *TILE_BACK)
        return draw.titled("A face-down tile", draw.stamp(face_down))

    @cached_property
    def _faces(self) -> list[Shape]:
        faces = []
        for kind in self.settings.tile_kinds:
            if kind.is_animal:
                picture = icon(icon_for(kind.name, "paw-print"), 0, -5, 34, INK)
                edge = DANGER if kind.deadly else ROLE_COLOURS[Role.HUNTER]
            else:
                picture = self.good_icon(kind.plant, -3 * kind.poisonous, -5, 32)
                edge = POISON if kind.poisonous else ROLE_COLOURS[Role.GATHERER]
            skull = icon_on_disc("death-skull", 19, -19, 9, "#fff", fill=edge)
            mark = skull if kind.deadly or kind.poisonous else Shape()
            name = text(kind.name, 0, 18, 10.5, weight=900, fit=40 if kind.poisonous else 48, fill=INK)
            faces.append(draw.titled(kind.name, draw.stamp(group(self._blank(IVORY, edge), picture, name, mark))))
        return faces

    def card_notes(self, card: int) -> list[str]:
        """What a card does, in lines of a few letters."""
        settings, row = self.settings, self.settings.cards[card]
        if row.holds_plants:
            return ["+1 kind", "of plant"]
        if row.steps:
            return [f"+{counted(row.steps, 'step')}", "each turn"]
        uses = [
            (weapon, needs)
            for weapon, needs in zip(settings.weapons, settings.weapon_cards, strict=True)
            if card in (needs.card, needs.launcher)
        ]
        if not uses:
            return []
        weapon, needs = min(uses, key=lambda use: use[1].launcher != NOTHING)
        notes = [f"{weapon.bonus:+d} to hit", f"{weapon.damage} damage"]
        if needs.launcher == card:
            if weapon.range:
                notes = [f"{weapon.bonus:+d}, {weapon.damage} damage", f"range {weapon.range}"]
            return [*notes, f"{row.own_shots} free shot" if row.own_shots else f"with {weapon.card}"]
        if needs.launcher != NOTHING:
            notes = ["for the", weapon.launcher]
        return [*notes, counted(row.uses, "use")] if row.uses else notes

    @property
    def _is_priced(self) -> bool:
        return self.settings.equipment.pricing == Pricing.BY_CARD

    def card(self, card: int) -> Shape:
        return self._cards[card]

    @cached_property
    def _cards(self) -> list[Shape]:
        left, top, faces = -CARD_ACROSS / 2, -CARD_DOWN / 2, []
        for card, row in enumerate(self.settings.cards):
            colour, notes = ROLE_COLOURS[row.carrier], self.card_notes(card)
            face = group(
                rect(left, top, CARD_ACROSS, CARD_DOWN, 7, fill=colour),
                rect(left + 2, top + 17, CARD_ACROSS - 4, CARD_DOWN - 19, 5, fill=IVORY),
                text(row.name.capitalize(), 0, top + 9, 12, weight=900, fit=60, fill="#fff"),
                icon(icon_for(row.name, "stone-axe"), 0, -11, 32, colour),
                *(text(note, 0, 14 + 11.5 * n, 10.5, fit=62, fill=INK) for n, note in enumerate(notes)),
                badge(row.price, -left - 11, top + 28, 9, INK) if self._is_priced else Shape(),
            )
            faces.append(draw.titled(self.card_title(card), draw.stamp(face)))
        return faces

    @cached_property
    def card_back(self) -> Shape:
        frame = group(card_outline(0, 0, 0.86), fill="none", stroke="#9aa5b0", width=1.5)
        back = group(card_outline(0, 0), fill=FLINT), frame, icon("stone-axe", 0, -14, 34, "#c9d0d6")
        return draw.titled("The top card of the deck", draw.stamp(group(*back, text("unseen", 0, 22, 13, fill="#fff"))))

    def card_title(self, card: int) -> str:
        row = self.settings.cards[card]
        return ", ".join([row.name.capitalize(), *self.card_notes(card), *[f"costs {row.price}"] * self._is_priced])

    def small_card(self, card: int, wear: int) -> Shape:
        """24 across and 32 down, with a dot for each use or shot that is left."""
        row = self.settings.cards[card]
        left = min(4, (row.own_shots or row.uses) - wear)
        return draw.titled(
            self.card_title(card),
            rect(-12, -16, 24, 32, 4, fill=ROLE_COLOURS[row.carrier]),
            icon(icon_for(row.name, "stone-axe"), 0, -2, 20, "#fff"),
            *(circle(5 * n - 2.5 * (left - 1), 12, 1.8, fill=GOLD) for n in range(left)),
        )
