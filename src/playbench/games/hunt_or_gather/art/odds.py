"""The chances that a player is shown before a risk."""

from ..rules.state import Table


def odds_of_attack(view: Table, weapon: int) -> tuple[float, float, float]:
    """The chances of a hit, of a kill and of the hunter's death, against the animal being looked at."""
    settings, space = view.settings, view.spaces[view.turn.target]
    animal, row = settings.tile_kinds[space.tile], settings.weapons[weapon]
    hit = settings.chance_of_rolling(animal.to_hit - row.bonus - view.actor.aim)
    kill = hit if space.wounds + view.actor.damage_with(row) >= animal.life else 0.0
    if not animal.deadly or view.turn.target != view.here:
        return hit, kill, 0.0
    mauled = 1 - hit if settings.danger.any_miss_kills else 0.0
    rolls = hit - kill if settings.danger.any_miss_kills else 1 - kill
    return hit, kill, mauled + rolls * chance_of_dying(view)


def chance_of_dying(view: Table) -> float:
    return 1 - view.settings.chance_of_rolling(view.settings.danger.survive_on - view.actor.guard)
