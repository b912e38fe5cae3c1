"""What a shot or an assault can expect, worked out from the rules' own functions."""

from collections import Counter
from typing import NamedTuple

from playbench.kit import NOTHING, per_cent

from ..rules import attacks, battle
from ..rules.effects import Trait
from ..rules.hexes import has
from ..rules.state import Figure, Table


class Forecast(NamedTuple):
    """Like figures, if all live to roll at the target that they would take first."""

    seat: int
    kind: int
    attackers: int
    target: int
    """Its kind, or NOTHING if they are too few to hurt anything."""
    needed: int = 0
    dice: int = 0
    chance: float = 0
    """That one die hits."""
    detection: float = 1

    @property
    def hits(self) -> float:
        return self.dice * self.chance * self.detection


def _detection(view: Table, leader: Figure, initiative: int, target: Figure) -> float:
    sees_all = view.trait(leader.kind, Trait.DETECTS) or view.trait(leader.kind, Trait.AREA)
    if sees_all or not attacks.is_concealed(view, target):
        return 1
    quickest = max(
        view.trait(other.kind, Trait.INITIATIVE)
        for other in view.figures_on(target.place)
        if attacks.is_enemy(view, leader.owner, other) and attacks.is_concealed(view, other)
    )
    return sum(own + initiative > theirs + quickest for own in range(6) for theirs in range(6)) / 36


def _forecast(view: Table, leader: Figure, attackers: int, place: int, focus: int) -> Forecast:
    attack = attacks.Attack(focus=focus, sees_stealth=True)
    battle.aim(view, attack, leader, place)
    number = attacks.best_target(view, attack, attackers)
    if number == NOTHING:
        return Forecast(leader.owner, leader.kind, attackers, NOTHING)
    target = view.figures[number]
    needed = attacks.roll_needed(view, attack, target)
    enemies = sum(attacks.is_enemy(view, leader.owner, other) for other in view.figures_on(place))
    dice = attackers // attacks.pool_for(needed) * (1 + view.trait(leader.kind, Trait.VOLLEYS))
    dice *= min(enemies, 1 + view.trait(leader.kind, Trait.AREA))
    miss = (min(6, needed) - 1) / 6
    rerolls = leader.owner == view.active and has(view.turn.resupplied, leader.place)
    initiative = battle.initiative_in_assault(view, leader) if leader.place == place else attack.initiative
    detection = _detection(view, leader, initiative, target)
    return Forecast(
        leader.owner, leader.kind, attackers, target.kind, needed, dice, 1 - miss ** (1 + rerolls), detection
    )


def forecasts(view: Table, origin: int, place: int, focus: int = NOTHING) -> list[Forecast]:
    """Of a shot from one hex at another, or of both sides of an assault if the two are the same."""
    figures = [figure for figure in view.figures_on(origin) if view.settings.kinds[figure.kind].attack]
    if origin == place:
        figures.sort(key=lambda figure: -battle.initiative_in_assault(view, figure))
    else:
        blocking = battle.obstacles(view)
        figures = [
            figure
            for figure in figures
            if battle.can_shoot(view, figure)
            and has(battle.targets_within(view, origin, battle.range_of(view, figure.kind), blocking), place)
        ]
    sizes = Counter((figure.kind, figure.rank) for figure in figures)
    leaders = {(figure.kind, figure.rank): figure for figure in figures}
    return [_forecast(view, leader, sizes[alike], place, focus) for alike, leader in leaders.items()]


def own_hits(view: Table, found: list[Forecast]) -> float:
    return sum(one.hits for one in found if one.seat == view.active)


def summary(view: Table, found: list[Forecast], is_assault: bool) -> str:
    against = sum(one.hits for one in found if one.seat != view.active)
    return f"About {own_hits(view, found):.1f} hits" + f", and {against:.1f} back" * is_assault


def in_words(view: Table, one: Forecast) -> str:
    kinds = view.settings.kinds
    who = f"{'Their ' * (one.seat != view.active)}{one.attackers} {kinds[one.kind].name}"
    if one.target == NOTHING:
        return f"{who}: too few to hurt anything"
    pool = attacks.pool_for(one.needed)
    return (
        f"{who} at {kinds[one.target].name}: {one.needed}+"
        + f", so {pool} share a 6" * (pool > 1)
        + f" ({per_cent(one.chance)})"
        + f", if detected ({per_cent(one.detection)})" * (one.detection < 1)
    )


def note(view: Table, origin: int, place: int, focus: int = NOTHING) -> str:
    """A line for the whole, and one for each of the active player's groups."""
    found = forecasts(view, origin, place, focus)
    own = (in_words(view, one) for one in found if one.seat == view.active)
    return "\n".join((summary(view, found, origin == place), *own))
