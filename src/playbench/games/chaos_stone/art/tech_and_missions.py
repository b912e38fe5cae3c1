"""The faction sheet's tech tree and secret missions."""

from collections.abc import Iterator
from functools import lru_cache

from playbench.kit import HIDDEN, NOTHING, Panel, Scene, draw
from playbench.kit.draw import Shape, circle, group, path, rect, text
from playbench.kit.layout import Block

from ..rules import cards, figures, missions, moves
from ..rules.effects import Trait
from ..rules.hexes import has
from ..rules.settings import ChaosSettings
from ..rules.state import Table
from ..rules.tables import Currency, Faction, Technology
from .colours import FAINT_INK, GOOD, INK, SHADE, STONE, VIOLET, WHITE
from .components import gem
from .panel_parts import heading, small_print
from .unit_cards import banner, card_outline, needs_name, tab

_DEEPEST_INDENT = 4


def _tree(settings: ChaosSettings, own: tuple[int, ...], parent: int, depth: int) -> Iterator[tuple[int, int]]:
    """Each technology, after the one that it needs, with how deep it lies."""
    for technology in own:
        if settings.advances[technology].needs.technology == parent:
            yield technology, min(depth, _DEEPEST_INDENT)
            yield from _tree(settings, own, technology, depth + 1)


@lru_cache(maxsize=1024)
def _technology_card(row: Technology, left: int, is_known: bool, costs_stones: bool) -> Block:
    about = cards.technology_text(row)
    words, down = small_print(about, left + 7, 284 - left)
    down += 25
    coin = gem(264, 12, 14) if costs_stones else circle(264, 12, 5.5, fill=VIOLET)
    price = group(coin, text(row.cost, 273, 12, 13, anchor="start", weight=900, fill=INK))
    face = group(
        path(f"M{left - 8}-2V13H{left}", fill="none", stroke=FAINT_INK, width=1.5) if left > 5 else Shape(),
        group(card_outline(down, left), fill="#d5ecd9" if is_known else WHITE),
        heading(row.name, left + 7, 12, 165 - left),
        group(words, y=19),
        text("Gained", 288, 12, 11, anchor="end", weight=900, fill=GOOD) if is_known else price,
    )
    return draw.titled(f"{row.name}. {about}", draw.stamp(face)), down


def merit_sources(faction: Faction) -> str:
    sources = (
        "missions" * (faction.missions_pay == Currency.MERIT),
        f"{faction.merit_per_kill} for each kill" * bool(faction.merit_per_kill),
        f"{faction.merit_per_harvest} for each hex harvested" * bool(faction.merit_per_harvest),
        f"1 a round for every {faction.hexes_per_merit} hexes held alone" * bool(faction.hexes_per_merit),
    )
    return "; ".join(filter(None, sources)) or "nothing"


def technologies(scene: Scene[Table], seat: int) -> Panel:
    view, settings, faction = scene.view, scene.view.settings, scene.view.faction(seat)
    costs_stones, a_turn = faction.advances_cost == Currency.STONES, view.total_of(seat, Trait.RESEARCH)
    purse = cards.price_text(faction, faction.advances_cost, view.players[seat].purse(faction.advances_cost))
    rows = [banner(view, seat, f"{a_turn} a round · {purse} to spend")]
    if not a_turn:
        roster = view.roster(seat)
        labs = [settings.kinds[k].name for k in (*roster.buildings, *roster.units) if view.trait(k, Trait.RESEARCH)]
        rows += [small_print(f"To gain any, you need: {' or '.join(labs)}.", 10, 280)] if labs else []
    if not costs_stones:
        rows.append(small_print(f"{faction.merit or 'merit'} comes from: {merit_sources(faction)}.", 10, 280))
    for technology, depth in _tree(settings, view.roster(seat).technologies, NOTHING, 0):
        needs, left, is_known = settings.advances[technology].needs, 5 + 14 * depth, has(view.known, technology)
        face, down = _technology_card(settings.technologies[technology], left, is_known, costs_stones)
        if not is_known and not figures.is_met(view, needs):
            words = f"needs {needs_name(settings, needs)}" * (depth == 0)
            face = group(group(face, opacity=0.75), text(words, 253, 12, 10, anchor="end", fit=125, fill=STONE))
        rows.append((group(face, scene.target(card_outline(down, left), moves.Research(technology))), down))
    return tab("Tech", rows)


def _mission_card(scene: Scene[Table], seat: int, number: int) -> Block:
    view, mission = scene.view, scene.view.settings.missions[number]
    done = min(mission.amount, missions.progress(view, seat, mission.goal))
    colour = GOOD if done == mission.amount else VIOLET
    goal, down = small_print(cards.goal_text(mission), 12, 276)
    return group(
        group(card_outline(down + 54), fill=WHITE),
        heading(mission.name, 12, 14, 150),
        text(cards.reward_text(view.settings, number), 288, 14, 11, anchor="end", fit=125, fill=VIOLET),
        group(goal, y=23),
        rect(12, down + 33, 160, 6, 3, fill=SHADE),
        rect(12, down + 33, round(160 * done / mission.amount), 6, 3, fill=colour),
        text(f"{done} of {mission.amount}", 180, down + 36, 11, anchor="start", weight=900, fill=colour),
        text("Discard", 261, down + 36, 11, fill=FAINT_INK) if scene.allows(moves.Drop(number)) else Shape(),
        scene.target(rect(234, down + 25, 54, 22, 7), moves.Drop(number)),
    ), down + 54


def secret_missions(scene: Scene[Table], seat: int) -> Panel:
    view = scene.view
    held, faction, side_games = view.players[seat].missions, view.faction(seat), view.settings.side_games
    about = (
        f"You draw one each turn, and keep the newest {side_games.missions_held}. "
        f"One that is met in your {faction.step} step pays at once."
    )
    if faction.rank_tokens:
        about += f" A promotion costs {cards.price_text(faction, Currency.MERIT, side_games.promotion_cost)}."
    shown = (_mission_card(scene, seat, number) for number in held if number != HIDDEN)
    return tab("Missions", [banner(view, seat, f"Secret missions: {len(held)}"), *shown, small_print(about, 10, 280)])
