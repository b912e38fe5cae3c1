"""The space board, with a planet card beside each planet and the ships in orbit."""

from collections.abc import Iterator, Sequence
from math import cos, radians, sin
from random import Random
from typing import Final

from playbench.games.star_trader import events, moves
from playbench.games.star_trader.art_cards import PLANET_CARD, WORMHOLE, planet_card, ship_in_words, stop_icon
from playbench.games.star_trader.art_components import GOLD, SPACE, STARLIGHT, Components, icon
from playbench.games.star_trader.state import Ship, Table
from playbench.games.star_trader.tables import Effect
from playbench.kit import NOTHING, Picker, Scene, draw
from playbench.kit.draw import Shape, circle, group, line, path, rect, text, titled

Point = tuple[float, float]

ACROSS: Final = 700
DOWN: Final = 636
_GAP: Final = 7
_MARKER: Final = 34
_CLOSED: Final = "#ff6b5e"


def starfield(across: float, down: float, stars: int) -> Shape:
    random = Random(7)
    return group(
        *(
            circle(round(random.uniform(6, across - 6)), round(random.uniform(6, down - 6)), size, opacity=size / 2.4)
            for size in random.choices((0.7, 1.0, 1.5), (5, 3, 1), k=stars)
        ),
        fill=STARLIGHT,
    )


def _spread(values: Sequence[int], low: float, high: float) -> list[float]:
    least, span = min(values), max(values) - min(values)
    return [round(low + (high - low) * ((value - least) / span if span else 0.5)) for value in values]


def _arc(start: Point, end: Point, bend: float) -> str:
    """Bent, so that it cannot be taken for a lane or seem to call at a space on its way."""
    (x, y), (to_x, to_y) = start, end
    return f"M{x} {y}Q{(x + to_x) / 2 + bend * (to_y - y):.0f} {(y + to_y) / 2 - bend * (to_x - x):.0f} {to_x} {to_y}"


class Board:
    def __init__(self, parts: Components) -> None:
        self._parts, self._settings = parts, parts.settings
        spaces, margin = self._settings.spaces, PLANET_CARD[0] + _GAP + 54
        xs = _spread([space.x for space in spaces], margin, ACROSS - margin)
        self.places = list(zip(xs, _spread([space.y for space in spaces], 74, DOWN - 52), strict=True))
        self._sky = draw.stamp(self._draw_sky())
        self._spaces = group(*map(self._space, range(len(spaces))))
        self._card_places = dict(self._place_cards())

    def printed(self) -> Shape:
        """With no cards, ships or news."""
        return group(self._sky, *self._lanes(NOTHING), self._spaces)

    def in_play(self, scene: Scene[Table], helm: Picker) -> Shape:
        view = scene.view
        cards = (
            group(planet_card(self._parts, planet, view.markets), x=x, y=y)
            for planet, (x, y) in self._card_places.items()
        )
        lanes, trails = self._lanes(view.news), self._trails(scene)
        return group(self._sky, *lanes, *trails, self._spaces, *cards, *self._ships(scene, helm))

    def _draw_sky(self) -> Shape:
        clouds = (
            circle(x, y, radius * share, fill=colour, opacity=0.035)
            for x, y, radius, colour in ((290, 220, 210, "#7a4fe0"), (420, 430, 200, "#1f8fd0"))
            for share in (1, 0.85, 0.7, 0.55, 0.4, 0.25)
        )
        sky = rect(0, 0, ACROSS, DOWN, 14, fill=SPACE, stroke="#39427a", width=1.5)
        return group(sky, *clouds, starfield(ACROSS, DOWN, 170))

    def _place_cards(self) -> Iterator[tuple[int, Point]]:
        """The western half of the planets have theirs down the left edge, and the rest down the right."""
        planets = sorted(range(len(self._settings.planets)), key=self.places.__getitem__)
        half, step = (len(planets) + 1) // 2, PLANET_CARD[1] + 8
        for x, column in ((_GAP, planets[:half]), (ACROSS - _GAP - PLANET_CARD[0], planets[half:])):
            for row, planet in enumerate(sorted(column, key=lambda one: self.places[one][1])):
                yield planet, (x, (DOWN - step * len(column)) / 2 + 4 + step * row)

    def _radius(self, space: int) -> int:
        return 30 if space < self._settings.gateway else 18

    def _space(self, space: int) -> Shape:
        (x, y), name, radius = self.places[space], self._settings.spaces[space].name, self._radius(space)
        if is_planet := space < self._settings.gateway:
            body, words = self._parts.globe(space, x, y, 2 * radius), name
        else:
            ring = circle(x, y, radius, fill="#1b2350", stroke="#6672b8", width=1.5)
            body = group(ring, icon(stop_icon(self._settings, space), x, y, 24, STARLIGHT))
            words = f"{name}: deep space, with no market." + " New ships start here." * (
                space == self._settings.gateway
            )
        size = 18 if is_planet else 14
        caption = text(name, x, y + radius + 0.9 * size, size, weight=900 if is_planet else 700, fit=100)
        halo = group(caption, stroke=SPACE, width=5)
        return titled(words, body, halo, group(caption, fill="#fff" if is_planet else STARLIGHT))

    def _lanes(self, news: int) -> Iterator[Shape]:
        links = self._settings.news_links[news] if news != NOTHING else None
        changed = {links.start, links.end} if links else set()
        for start, end in self._settings.lane_ends:
            if {start, end} != changed:
                yield line(*self.places[start], *self.places[end], stroke="#28326b", width=9)
                yield line(*self.places[start], *self.places[end], stroke="#8592dc", width=2)
        if links is None or links.market != NOTHING:
            return
        card, (x, y), (to_x, to_y) = self._settings.news[news], self.places[links.start], self.places[links.end]
        if card.effect == Effect.CLOSE_LANE:
            bend, colour, sign, state = 0.0, _CLOSED, "hazard-sign", "closed"
        else:
            bend, colour, sign, state = 0.4, WORMHOLE, "vortex", "open"
        middle = (x + to_x + bend * (to_y - y)) / 2, (y + to_y - bend * (to_x - x)) / 2
        yield titled(
            f"{card.name}: this lane is {state} for this round.",
            path(
                _arc((x, y), (to_x, to_y), bend), fill="none", stroke=colour, width=4, dashes="10 4" if bend else "3 8"
            ),
            circle(*middle, 16, fill=SPACE, stroke=colour, width=2),
            icon(sign, *middle, 21, colour),
        )

    def _trails(self, scene: Scene[Table]) -> Iterator[Shape]:
        """This round's flights."""
        for event in reversed(scene.events):
            if isinstance(event, events.RoundBegan):
                return
            if isinstance(event, events.Flew):
                arc = _arc(self.places[event.start], self.places[event.end], 0.1 + 0.04 * event.seat)
                yield path(arc, fill="none", stroke=draw.seat_colour(event.seat), width=3, dashes="3 5", opacity=0.8)

    def _berths(self, view: Table) -> Iterator[tuple[int, Ship, Point]]:
        """In an arc over each space, which leaves its name clear. A crowd overlaps."""
        for space, (x, y) in enumerate(self.places):
            ships = [(seat, s) for seat, player in enumerate(view.players) for s in player.ships if s.space == space]
            orbit = self._radius(space) + 19 + min(12, 3 * max(0, len(ships) - 5))
            step = min((_MARKER + 3) / orbit, radians(224) / max(1, len(ships) - 1))
            for place, (seat, ship) in enumerate(ships):
                angle = step * (place - (len(ships) - 1) / 2)
                yield seat, ship, (round(x + orbit * sin(angle)), round(y - orbit * cos(angle)))

    def _ships(self, scene: Scene[Table], helm: Picker) -> Iterator[Shape]:
        """Those that can fly lie over the lit spaces, so that a touch picks them."""
        settings, ready, on_top = self._settings, [kind for (kind,), _ in helm.options], []
        for seat, ship, (x, y) in self._berths(scene.view):
            card = settings.ships[ship.kind]
            marker = draw.piece(f"ship {seat} {ship.kind}", x, y, self._parts.ship_marker(ship.kind, seat, _MARKER))
            if seat == scene.seat and ship.kind in ready:
                ring = helm.showing(circle(x, y, 22, fill=GOLD), ship=ship.kind)
                turner = helm.turner(circle(x, y, 20), f"Pick the {card.name}", "ship", to=ship.kind)
                on_top += [draw.overlay(ring, marker), scene.draggable(turner)]
            else:
                cargo = ", ".join(f"{n} {good.name}" for good, n in zip(settings.goods, ship.cargo, strict=False) if n)
                yield titled(f"{scene.names[seat]}'s {ship_in_words(card)}. Cargo: {cargo or 'none'}.", marker)
        for kind in ready:
            spaces = (
                scene.target(circle(x, y, self._radius(space) + 7), moves.Fly(kind, space))
                for space, (x, y) in enumerate(self.places)
            )
            yield helm.showing(*spaces, ship=kind)
        yield from on_top
