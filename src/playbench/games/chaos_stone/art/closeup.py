"""One hex, close up: every figure with its dials, and the group that is about to move."""

from collections.abc import Iterator

from playbench.kit import NOTHING, Area, Panel, Scene, counted
from playbench.kit.draw import Shape, circle, group, line, text
from playbench.kit.layout import Block

from ..rules import moves
from ..rules.effects import Trait
from ..rules.state import Dial, Party, Table
from ..rules.tables import Terrain
from .board import hex_features, hex_title
from .colours import FAINT_INK, INK, PANELS, SHADE, STONE
from .components import chevrons, counter_of, numbers_of
from .panel_parts import ACROSS, button, heading, remark, small_print
from .stacks import Squad, Squads
from .terrain import tile

_MOST_PIPS = 6


def _terrain_rule(view: Table, terrain: Terrain) -> str:
    return {
        Terrain.FOREST: "gives Cover, and blocks shots",
        Terrain.RIVER: "entering costs 1 Movement",
        Terrain.NEXUS: f"hold it alone for 1 point and {counted(view.settings.economy.nexus_stones, 'stone')} a round",
        Terrain.BASE: "its owner deploys here",
    }.get(terrain, "open ground")


def _header(view: Table, place: int) -> Block:
    terrain = view.hexes[place].terrain
    about, down = small_print("; ".join((_terrain_rule(view, terrain), *hex_features(view, place))), 52, 240)
    picture = group(tile(terrain), x=27, y=20, scale=0.38)
    return group(picture, heading(hex_title(view, place), 52, 12, 230), group(about, y=22)), 29 + down


def _defence_dial(full: int, wounds: int) -> Shape:
    if full > _MOST_PIPS:
        return text(f"{full - wounds} of {full}", ACROSS - 10, 12, 12, anchor="end", fill=STONE if wounds else INK)
    pips = (circle(ACROSS - 14 - 10 * n, 12, 3.6, fill="none" if n < wounds else STONE) for n in range(full))
    return group(*pips, stroke=STONE, width=1.2)


def _squad(view: Table, squad: Squad) -> Block:
    dial = squad.dial.name.title() * (squad.dial != Dial.DEPLOYED)
    return group(
        line(8, 0, ACROSS - 8, 0, stroke=SHADE),
        counter_of(view, squad.owner, squad.kind, 27, 18, 0.7),
        group(chevrons(squad.rank), x=14, y=12),
        heading(f"{squad.size} " * (not squad.is_building) + squad.name, 52, 12, 135),
        text(dial, ACROSS - 72, 12, 10.5, anchor="end", fill=FAINT_INK),
        _defence_dial(view.trait(squad.kind, Trait.DEFENCE), squad.wounds),
        remark(numbers_of(view, squad.kind), 52, 27, 240),
    ), 36


def _party(scene: Scene[Table], party: Party) -> Block:
    view, kind = scene.view, party.kind
    return group(
        line(8, 0, ACROSS - 8, 0, stroke=SHADE),
        group(counter_of(view, view.active, kind, 27, 19, 0.7), opacity=1 if party.chosen else 0.35),
        heading(view.settings.kinds[kind].name, 52, 12, 104),
        remark(f"{party.chosen} of {party.ready} go · Move {view.trait(kind, Trait.MOVEMENT)}", 52, 27, 108),
        button(scene, "\u2212", 164, 19, 32, moves.Fewer(kind)),
        button(scene, "+", 201, 19, 32, moves.More(kind)),
        button(scene, "Just 1", 238, 19, 54, moves.Single(kind)),
    ), 38


def _rows(scene: Scene[Table], squads: Squads, place: int) -> Iterator[Block]:
    view = scene.view
    parties = view.turn.parties if scene.moves else []
    yield _header(view, place)
    yield from (_party(scene, party) for party in parties)
    if parties:
        words = remark("The rest can move afterwards.", 12, 19, 190)
        yield group(words, button(scene, "Stay here", 212, 19, 80, moves.Stay())), 38
    for squad in squads.get(place, ()):
        is_in_a_party = squad.dial == Dial.DEPLOYED and any(party.kind == squad.kind for party in parties)
        if not is_in_a_party or squad.wounds or squad.rank:
            yield _squad(view, squad)


def panel(scene: Scene[Table], squads: Squads, last_place: int) -> Panel:
    selected = scene.view.turn.selected if scene.moves else NOTHING
    place = last_place if selected == NOTHING else selected
    return PANELS.column(Area.FOCUS, "Close-up", ACROSS, _rows(scene, squads, place))
