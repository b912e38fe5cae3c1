"""The battles to come, with their odds, and the dice of the last ones."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Final

from playbench.kit import NOTHING, Area, Panel, Scene, counted, draw
from playbench.kit.draw import Shape, group, icon, line, path, text
from playbench.kit.layout import Block

from ..rules import battle, moves
from ..rules.attacks import pool_for
from ..rules.effects import Trait
from ..rules.events import Attacked
from ..rules.hexes import each, has
from ..rules.settings import ChaosSettings
from ..rules.state import Table
from . import odds
from .colours import FAINT_INK, INK, PANELS, SHADE, STONE, WHITE
from .components import counter_of
from .history import Fight
from .panel_parts import ACROSS, button, heading, remark, small_print
from .prompts import place_name

_DICE_IN_A_ROW: Final = 8


@cache
def _die(face: int, is_hit: bool) -> Shape:
    return draw.stamp(draw.die(face, 17, STONE, WHITE) if is_hit else draw.die(face, 14, WHITE, FAINT_INK))


def _reasons(settings: ChaosSettings, attack: Attacked) -> Iterator[str]:
    """The figures' cards give most of the number. What is left came from the hex, or from the course of the game."""
    own, target = settings.kinds[attack.kind], settings.kinds[attack.target]
    armour = max(0, target.traits[Trait.ARMOUR] - own.traits[Trait.PIERCE])
    rest = attack.needed - own.attack - armour
    yield f"Attack {own.attack}"
    yield f"+{armour} for Armour" * bool(armour)
    yield f"+{rest} for cover or added Armour" * (rest > 0)
    yield f"\u2212{-rest} for bonuses" * (rest < 0)
    yield f"so {pool_for(attack.needed)} units share each 6" * (attack.needed > 6)


def attack_in_words(settings: ChaosSettings, attack: Attacked, names: Sequence[str]) -> str:
    own, target, faces = settings.kinds[attack.kind].name, settings.kinds[attack.target].name, str(attack.faces)
    rolled = ", ".join(faces) + f" and {attack.rolls - len(faces)} more" * (attack.rolls > len(faces))
    result = f"{counted(attack.hits, 'hit')}, {attack.kills or 'none'} destroyed" if attack.hits else "no hit"
    return (
        f"{names[attack.seat]}'s {own} attacks {names[attack.victim]}'s {target}, needing {attack.needed}+ "
        f"({', '.join(filter(None, _reasons(settings, attack)))}). It rolls {rolled}: {result}."
    )


def _attack(scene: Scene[Table], attack: Attacked, key: str, delay: float) -> Block:
    view, faces = scene.view, [int(digit) for digit in str(attack.faces)]
    dice = (
        draw.piece(
            f"{key} {n}",
            112 + 19 * (n % _DICE_IN_A_ROW),
            13 + 20 * (n // _DICE_IN_A_ROW),
            _die(face, face >= min(6, attack.needed)),
            enters="roll",
            delay=delay,
        )
        for n, face in enumerate(faces)
    )
    toll = group(icon("death-skull", 270, 13, 15, INK), text(attack.kills, 280, 13, 13, anchor="start", fill=INK))
    picture = draw.titled(
        attack_in_words(view.settings, attack, scene.names),
        counter_of(view, attack.seat, attack.kind, 21, 13, 0.55),
        path("M36 8l7 5l-7 5Z", fill=FAINT_INK),
        counter_of(view, attack.victim, attack.target, 58, 13, 0.55),
        text(f"{attack.needed}+", 86, 13, 13, weight=900, fill=INK),
        *dice,
        toll if attack.kills else Shape(),
    )
    return picture, 26 + 20 * ((len(faces) - 1) // _DICE_IN_A_ROW)


def last_battles(scene: Scene[Table], fights: list[Fight]) -> Panel:
    rows: list[Block] = []
    for number, began, attacks in fights:
        deed = "assaults" if began.is_assault else "fires on"
        rows.append((heading(f"{scene.names[began.seat]} {deed} {place_name(began.place)}", 10, 11, 280), 22))
        rows += (_attack(scene, one, f"die {number} {n}", min(1, 0.2 * n)) for n, one in enumerate(attacks))
        if not attacks:
            rows.append((remark("Nobody could strike.", 10, 7, 280), 18))
    return PANELS.column(Area.FOCUS, "The last battles", ACROSS, rows)


def _boosts(scene: Scene[Table], place: int) -> Iterator[Block]:
    turn = scene.view.turn
    boosts = (
        ("Overcharge", "Overcharged", moves.Overcharge(place), turn.overcharged),
        ("Resupply", "Resupplied", moves.Resupply(place), turn.resupplied),
    )
    shown = [(done if has(places, place) else to_do, move) for to_do, done, move, places in boosts
             if scene.allows(move) or has(places, place)]  # fmt: skip
    if shown:
        yield group(*(button(scene, words, 10 + 100 * n, 17, 92, move) for n, (words, move) in enumerate(shown))), 34


def _plan(scene: Scene[Table], origin: int) -> Iterator[Block]:
    view = scene.view
    is_assault = has(battle.assaults_due(view), origin)
    title = f"{'Assault on' if is_assault else 'Fire from'} {place_name(origin)}"
    yield group(line(8, 3, ACROSS - 8, 3, stroke=SHADE), heading(title, 10, 15, 280)), 25
    places = 1 << origin if is_assault else battle.targets_from(view, origin, battle.obstacles(view))
    for earlier, place in enumerate(each(places)):
        found = odds.forecasts(view, origin, place)
        words = odds.summary(view, found, is_assault) + f" on {place_name(place)}" * (not is_assault)
        yield text(f"or {words[0].lower()}{words[1:]}" if earlier else words, 10, 7, 12, anchor="start", fill=STONE), 15
        if is_assault or origin == view.turn.selected:
            yield from (small_print(odds.in_words(view, one), 18, 274) for one in found)
    yield from _boosts(scene, origin)


def coming_battles(scene: Scene[Table]) -> Panel:
    view, selected = scene.view, scene.view.turn.selected
    origins = sorted(each(battle.firing_positions(view) | battle.assaults_due(view)), key=lambda at: at != selected)
    title = "Battles to fight" if selected == NOTHING else "Taking aim"
    rows = [(heading(title, 10, 11, 280, FAINT_INK), 20.0), *(row for at in origins for row in _plan(scene, at))]
    return PANELS.column(Area.FOCUS, "Battles to fight", ACROSS, rows)
