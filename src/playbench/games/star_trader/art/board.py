"""The space board, with a planet card beside each planet and the ships in orbit."""

from collections.abc import Iterator, Sequence
from math import cos, dist, radians, sin
from random import Random
from typing import Final

from playbench.kit import NOTHING, Picker, Scene, draw
from playbench.kit.draw import Shape, circle, group, icon_on_disc, line, path, rect, text, titled
from playbench.kit.layout import spaced

from ..rules import events, moves
from ..rules.settings import TraderSettings
from ..rules.state import Phase, Ship, Table
from ..rules.tables import Effect
from .cards import PLANET_CARD_ACROSS, planet_card, planet_card_down, ship_in_words, stop_icon
from .colours import AZURE, CLOSED, GOLD, SPACE, STARLIGHT, VIOLET, WORMHOLE
from .components import Components

Point = tuple[float, float]

ACROSS: Final = 700
DOWN: Final = 636
_GAP: Final = 7
_MARKER: Final = 34


def starfield(across: float, down: float, stars: int) -> Shape:
    random = Random(7)
    return group(
        *(
            circle(round(random.uniform(6, across - 6)), round(random.uniform(6, down - 6)), size, opacity=size / 2.4)
            for size in random.choices((0.7, 1.0, 1.5), (5, 3, 1), k=stars)
        ),
        fill=STARLIGHT,
    )


def cloud(x: float, y: float, radius: float, colour: str) -> Iterator[Shape]:
    return (circle(x, y, radius * share, fill=colour, opacity=0.035) for share in (1, 0.85, 0.7, 0.55, 0.4, 0.25))


def lane(start: Point, end: Point) -> Iterator[Shape]:
    yield line(*start, *end, stroke="#28326b", width=9)
    yield line(*start, *end, stroke="#8592dc", width=2)


def radius_of(settings: TraderSettings, space: int) -> int:
    return 30 if space < settings.gateway else 18


def body_of(parts: Components, space: int, x: float, y: float) -> Shape:
    radius = radius_of(parts.settings, space)
    if space < parts.settings.gateway:
        return parts.globe(space, x, y, 2 * radius)
    name = stop_icon(parts.settings, space)
    return icon_on_disc(name, x, y, radius, STARLIGHT, fill="#1b2350", stroke="#6672b8", width=1.5)


def spread(values: Sequence[int], low: float, high: float) -> list[float]:
    least, span = min(values), max(values) - min(values)
    return [round(low + (high - low) * ((value - least) / span if span else 0.5)) for value in values]


def _arc(start: Point, end: Point, bend: float) -> str:
    """Bent, so that it cannot be taken for a lane or seem to call at a space on its way."""
    (x, y), (to_x, to_y) = start, end
    return f"M{x} {y}Q{(x + to_x) / 2 + bend * (to_y - y):.0f} {(y + to_y) / 2 - bend * (to_x - x):.0f} {to_x} {to_y}"


def _along(start: Point, end: Point, bend: float, share: float) -> Point:
    (x, y), across, down, bulge = start, end[0] - start[0], end[1] - start[1], 2 * bend * share * (1 - share)
    return x + share * across + bulge * down, y + share * down - bulge * across


class Board:
    def __init__(self, parts: Components) -> None:
        self._parts, self._settings = parts, parts.settings
        spaces, margin = self._settings.spaces, PLANET_CARD_ACROSS + _GAP + 56
        xs = spread([space.x for space in spaces], margin, ACROSS - margin)
        self.places = list(zip(xs, spread([space.y for space in spaces], 76, DOWN - 52), strict=True))
        self._sky = draw.stamp(self._draw_sky())
        self._spaces = group(*map(self._space, range(len(spaces))))
        self._card_places = dict(self._place_cards())

    def in_play(self, scene: Scene[Table], picker: Picker) -> Shape:
        view = scene.view
        cards = (
            group(planet_card(self._parts, planet, view.markets), x=x, y=y, scale=scale)
            for planet, (x, y, scale) in self._card_places.items()
        )
        lanes, trails = self._lanes(view.news), self._trails(scene)
        return group(self._sky, *lanes, *trails, self._spaces, *cards, *self._ships(scene, picker))

    def _draw_sky(self) -> Shape:
        clouds = (*cloud(290, 220, 210, VIOLET), *cloud(420, 430, 200, AZURE))
        sky = rect(0, 0, ACROSS, DOWN, 14, fill=SPACE, stroke="#39427a", width=1.5)
        return group(sky, *clouds, starfield(ACROSS, DOWN, 170))

    def _place_cards(self) -> Iterator[tuple[int, tuple[float, float, float]]]:
        """The western half of the planets have theirs down the left edge, and the rest down the right."""
        planets = sorted(range(len(self._settings.planets)), key=self.places.__getitem__)
        half = (len(planets) + 1) // 2
        for is_east, column in enumerate((planets[:half], planets[half:])):
            downs = {planet: planet_card_down(self._settings, planet) for planet in column}
            scale = min(1, (DOWN - _GAP * (len(column) + 1)) / max(1, sum(downs.values())))
            x = ACROSS - _GAP - scale * PLANET_CARD_ACROSS if is_east else _GAP
            spare = DOWN - scale * sum(downs.values())
            gap = (spare - 2 * _GAP) / max(1, len(column) - 1)
            y = _GAP if len(column) > 1 else spare / 2
            for planet in sorted(column, key=lambda one: self.places[one][1]):
                yield planet, (x, y, scale)
                y += scale * downs[planet] + gap

    def _space(self, space: int) -> Shape:
        (x, y), name, radius = self.places[space], self._settings.spaces[space].name, radius_of(self._settings, space)
        is_planet, is_gateway = space < self._settings.gateway, space == self._settings.gateway
        words = name if is_planet else f"{name}: deep space, with no market." + " New ships start here." * is_gateway
        size = 18 if is_planet else 14
        caption = text(name, x, y + radius + 8 + size / 2, size, weight=900 if is_planet else 700, fit=100)
        halo = group(caption, stroke=SPACE, width=5)
        body = body_of(self._parts, space, x, y)
        return titled(words, body, halo, group(caption, fill="#fff" if is_planet else STARLIGHT))

    def _lanes(self, news: int) -> Iterator[Shape]:
        links = self._settings.news_links[news] if news != NOTHING else None
        changed = {links.start, links.end} if links else set()
        for start, end in self._settings.lane_ends:
            if {start, end} != changed:
                yield from lane(self.places[start], self.places[end])
        if links is None or links.market != NOTHING:
            return
        card, ends = self._settings.news[news], (self.places[links.start], self.places[links.end])
        if card.effect == Effect.CLOSE_LANE:
            bend, colour, sign, state = 0.0, CLOSED, "hazard-sign", "closed"
        else:
            bend, colour, sign, state = self._clearest_bend(links.start, links.end), WORMHOLE, "vortex", "open"
        yield titled(
            f"{card.name}: this lane is {state} for this round.",
            path(_arc(*ends, bend), fill="none", stroke=colour, width=4, dashes="10 4" if bend else "3 8"),
            icon_on_disc(sign, *_along(*ends, bend, 0.5), 16, colour, fill=SPACE, stroke=colour, width=2),
        )

    def _clearest_bend(self, start: int, end: int) -> float:
        others = [place for space, place in enumerate(self.places) if space not in (start, end)]

        def clearance(bend: float) -> float:
            points = [_along(self.places[start], self.places[end], bend, step / 8) for step in range(2, 7)]
            return min((dist(point, other) for point in points for other in others), default=0)

        return max((0.12, -0.12, 0.25, -0.25, 0.5, -0.5), key=clearance)

    def _trails(self, scene: Scene[Table]) -> Iterator[Shape]:
        """The flights of whoever flew last, while the ships are flying."""
        this_round = scene.events_since(events.RoundBegan) if scene.view.phase == Phase.MOVE else ()
        flights = [event for event in reversed(this_round) if isinstance(event, events.Flew)]
        for flight in flights:
            if flight.seat == flights[0].seat:
                arc = _arc(self.places[flight.start], self.places[flight.end], 0.15)
                yield path(arc, fill="none", stroke=draw.seat_colour(flight.seat), width=3.5, dashes="3 5")

    def _ship_places(self, view: Table) -> Iterator[tuple[int, Ship, Point]]:
        """In an arc over each space, which leaves its name clear. A crowd overlaps."""
        for space, (x, y) in enumerate(self.places):
            ships = [(seat, s) for seat, player in enumerate(view.players) for s in player.ships if s.space == space]
            orbit = radius_of(self._settings, space) + 23 + min(12, 3 * max(0, len(ships) - 5))
            step = min((_MARKER + 3) / orbit, radians(224) / max(1, len(ships) - 1))
            for angle, (seat, ship) in spaced(ships, step):
                yield seat, ship, (round(x + orbit * sin(angle)), round(y - orbit * cos(angle)))

    def _ships(self, scene: Scene[Table], picker: Picker) -> Iterator[Shape]:
        """Those that can fly lie over the lit spaces, so that a touch picks them."""
        settings, ready, on_top = self._settings, [kind for (kind,), _ in picker.options], []
        for seat, ship, (x, y) in self._ship_places(scene.view):
            card = settings.ships[ship.kind]
            marker = draw.piece(f"ship {seat} {ship.kind}", x, y, self._parts.ship_marker(ship.kind, seat, _MARKER))
            if seat == scene.seat and ship.kind in ready:
                ring = picker.showing(circle(x, y, 22, fill=GOLD), ship=ship.kind)
                turner = picker.turner(circle(x, y, 20), f"Pick the {card.name}", "ship", to=ship.kind)
                on_top += [draw.overlay(ring, marker), scene.draggable(turner)]
            else:
                cargo = ", ".join(f"{n} {good.name}" for good, n in zip(settings.goods, ship.cargo, strict=False) if n)
                yield titled(f"{scene.names[seat]}'s {ship_in_words(card)}. Cargo: {cargo or 'none'}.", marker)
        for kind in ready:
            lit = []
            for space, (x, y) in enumerate(self.places):
                if scene.allows(flight := moves.Fly(kind, space)):
                    radius = radius_of(settings, space) + 5
                    glow = circle(x, y, radius, fill="none", stroke=GOLD, width=9, opacity=0.3)
                    # Unseen, it takes in the orbit, so that a space is large enough for a finger.
                    reach = circle(x, y, radius + 21, opacity=0)
                    lit += [glow, scene.target(group(circle(x, y, radius), reach), flight)]
            yield picker.showing(*lit, ship=kind)
        yield from on_top
