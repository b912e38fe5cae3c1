"""Chaos Stone as text, for the terminal."""

from collections.abc import Iterator

from playbench.kit import NOTHING, counted, player_name

from ..rules import battle, cards, developing, figures, missions
from ..rules.hexes import AXIAL, NAMES, NEXUS, each, has
from ..rules.income import income, mine_on
from ..rules.state import Step, Table
from ..rules.tables import Terrain
from . import odds
from .board import hex_features, hex_title
from .components import numbers_of
from .prompts import step_name
from .stacks import squads_of
from .unit_cards import specials_of

_GROUND = {Terrain.PLAINS: ".", Terrain.FOREST: "^", Terrain.RIVER: "~", Terrain.BASE: "#", Terrain.NEXUS: ""}
_KEY = ". plains, ^ forest, ~ river, # base, ? unexplored, $2 mine, [1] a seat's figures, [*] contested"


def describe(view: Table, seat: int) -> str:
    step = step_name(view, Step(view.turn.step))
    lines = [f"Round {view.round} of {view.settings.last_round}, {step}. {view.settings.victory.points} points win."]
    lines += [*_map(view), _KEY]
    for other in range(view.seat_count):
        lines += _player(view, other, is_own=other == seat)
    return "\n".join([*lines, *(_situation(view) if seat == view.active and not view.over else ())])


def _cell(view: Table, place: int) -> str:
    spot, mine = view.hexes[place], mine_on(view, place)
    owners = [str(seat + 1) for seat, player in enumerate(view.players) if has(player.held, place)]
    token = "?" if spot.token != NOTHING and not spot.is_explored else f"${mine}" * bool(mine)
    holder = f"[{'*' if len(owners) > 1 else owners[0]}]" if owners else ""
    return f"{'NEXUS' if place == NEXUS else NAMES[place]}{_GROUND[spot.terrain]}{token}{holder}"


def _map(view: Table) -> Iterator[str]:
    """A hex's neighbours are two lines above and below it, and one line off in the columns beside it."""
    cells = {
        (2 * r + q, q): _cell(view, at) for at, (q, r) in enumerate(AXIAL) if view.hexes[at].terrain != Terrain.VOID
    }
    for row in sorted({row for row, _ in cells}):
        yield "".join(f"{cells.get((row, q), ''):9}" for q in range(-4, 5)).rstrip()


def _player(view: Table, seat: int, *, is_own: bool) -> Iterator[str]:
    player, faction, settings = view.players[seat], view.faction(seat), view.settings
    yield (
        f"{player_name(seat)}{' (you)' * is_own}, {faction.name}{', out' * player.is_out}: "
        f"{counted(player.points, 'point')}, {counted(player.stones, 'stone')} (+{income(view, seat)})"
        + f", {player.merit} {faction.merit}" * bool(faction.merit)
        + f", {player.supply} supply" * bool(faction.supply_tokens)
    )
    for place, squads in squads_of(view).items():
        if own := [str(squad) for squad in squads if squad.owner == seat]:
            yield f"    {', '.join((hex_title(view, place), *hex_features(view, place)))}: {', '.join(own)}"
    if known := [settings.technologies[one].name for one in view.roster(seat).technologies if has(view.known, one)]:
        yield f"    Technologies: {', '.join(known)}"
    for number in player.missions if is_own else ():
        mission = settings.missions[number]
        yield (
            f"    Mission, {mission.name}: {cards.goal_text(mission)} "
            f"(now {missions.progress(view, seat, mission.goal)}), for {cards.reward_text(settings, number)}"
        )


def _situation(view: Table) -> Iterator[str]:
    settings, roster, faction = view.settings, view.roster(view.active), view.faction(view.active)
    match view.turn.step:
        case Step.DEPLOYMENT:
            for kind in (*roster.units, *roster.buildings):
                if figures.is_available(view, kind):
                    about = "; ".join(
                        filter(None, (numbers_of(view, kind).replace(" ·", ","), specials_of(view, kind)))
                    )
                    yield f"{settings.kinds[kind].name}, {counted(view.cost(kind), 'stone')}: {about}"
        case Step.MOVEMENT if view.turn.parties:
            group = (f"{one.chosen} of {one.ready} {settings.kinds[one.kind].name}" for one in view.turn.parties)
            yield f"Moving from {NAMES[view.turn.selected]}: {', '.join(group)}"
        case Step.BATTLE:
            fights = [(place, place) for place in each(battle.assaults_due(view))]
            for origin in each(battle.firing_positions(view)):
                fights += [(origin, at) for at in each(battle.targets_from(view, origin, battle.obstacles(view)))]
            for origin, place in fights:
                deed = "Assault on" if origin == place else f"From {NAMES[origin]} at"
                yield f"{deed} {NAMES[place]}: " + odds.note(view, origin, place).replace("\n", "\n    ")
        case Step.DEVELOPMENT:
            for row in (settings.technologies[one] for one in roster.technologies if developing.is_open(view, one)):
                price = cards.price_text(faction, faction.advances_cost, row.cost)
                yield f"{row.name}, {price}. {cards.technology_text(row)}"
