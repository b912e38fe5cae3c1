"""One group of like figures attacking one hex: the roll needed, detection, targets and pooled dice."""

from typing import Final

from playbench.kit import NOTHING, Record, up_to

from .effects import Trait
from .events import Attacked, Sought
from .hexes import NEXUS, has
from .state import Figure, Table
from .tables import Currency, Terrain

MOST_FACES_TOLD: Final = 18
MOST_AREA_TARGETS: Final = 32


class Attack(Record):
    seat: int
    kind: int
    rank: int
    origin: int
    place: int
    """In an assault, the same as `origin`."""
    focus: int = NOTHING
    """A kind to attack before any other."""
    initiative: int
    sees_stealth: bool
    spared: list[int] = up_to(MOST_AREA_TARGETS)
    """Figures that this area effect has already struck."""


class Rolls(Record):
    """Dice rolled one after another at like targets, to be told as one event."""

    victim: int
    target: int = NOTHING
    needed: int
    rolls: int
    hits: int
    kills: int
    faces: int


def armour_of(game: Table, target: Figure) -> int:
    """A defensive building has 1 Armour, and gives 1 to its owner's units on the hex."""
    return game.trait(target.kind, Trait.ARMOUR) + game.building_has(target.place, target.owner, Trait.DEFENSIVE)


def roll_needed(game: Table, attack: Attack, target: Figure) -> int:
    kind, is_assault = attack.kind, attack.origin == attack.place
    armour = max(0, armour_of(game, target) - game.trait(kind, Trait.PIERCE))
    in_forest = game.hexes[attack.place].terrain == Terrain.FOREST
    cover = int(in_forest and not is_assault and game.trait(kind, Trait.AREA) == 0)
    bonus = attack.rank + game.trait(kind, Trait.AIM)
    if is_assault:
        bonus += game.trait(kind, Trait.ASSAULT)
    if game.is_building(target.kind):
        bonus += game.trait(kind, Trait.SIEGE)
    if attack.seat == game.active and has(game.turn.overcharged, attack.origin):
        bonus += game.trait(kind, Trait.BURNS)
    return max(2, game.settings.kinds[kind].attack + armour + cover - bonus)


def pool_for(needed: int) -> int:
    """The like units that make one roll: two for 7+, three for 8+, and so on."""
    return max(1, needed - 5)


def is_enemy(game: Table, seat: int, target: Figure) -> bool:
    """Everyone else on a hex fights the active player, and not each other."""
    return (target.owner == game.active) != (seat == game.active)


def is_concealed(game: Table, figure: Figure) -> bool:
    return figure.place != NEXUS and game.trait(figure.kind, Trait.STEALTH) > 0


def appeal(game: Table, attack: Attack, target: Figure, attackers: int) -> int:
    """The cost that a die can expect to destroy, or 0 if the target cannot be hurt. Idle buildings come last."""
    needed, life = roll_needed(game, attack, target), game.life(target)
    if life <= 0 or pool_for(needed) > attackers or (is_concealed(game, target) and not attack.sees_stealth):
        return 0
    worth = (game.cost(target.kind) + 2 * target.rank) * (600 if game.settings.kinds[target.kind].attack else 60)
    return 1 + worth * (7 - min(6, needed)) // (life * pool_for(needed)) + (1 << 40) * (target.kind == attack.focus)


def best_target(game: Table, attack: Attack, attackers: int) -> int:
    best, best_appeal, plain_kinds_seen = NOTHING, 0, 0
    for number in game.numbers_on(attack.place):
        target = game.figures[number]
        is_plain = target.wounds == 0 and target.rank == 0
        is_new = not (is_plain and has(plain_kinds_seen, target.kind))
        if is_new and is_enemy(game, attack.seat, target) and number not in attack.spared:
            plain_kinds_seen |= is_plain << target.kind
            value = appeal(game, attack, target, attackers)
            if value > best_appeal:
                best, best_appeal = number, value
    return best


def count_seers(game: Table, attack: Attack, attackers: int) -> int:
    """Each attacker makes one Initiative Comparison, against the quickest Stealth unit among its enemies there."""
    quickest, any_hides = 0, False
    for target in game.figures_on(attack.place):
        if is_enemy(game, attack.seat, target) and is_concealed(game, target) and game.life(target) > 0:
            initiative = game.trait(target.kind, Trait.INITIATIVE)
            quickest, any_hides = max(quickest, initiative) if any_hides else initiative, True
    if not any_hides or game.trait(attack.kind, Trait.DETECTS) > 0 or game.trait(attack.kind, Trait.AREA) > 0:
        return attackers
    seers = sum(game.dice.roll() + attack.initiative > game.dice.roll() + quickest for _ in range(attackers))
    game.announce(Sought(attack.seat, attack.kind, attackers, seers))
    return seers


def carry_out(game: Table, attack: Attack, attackers: int) -> None:
    """Wounds are dealt at once, but the dead stay until `battle.clear_away`, so that they can still strike back."""
    rolls, seers = Rolls(), count_seers(game, attack, attackers)
    for _ in range(1 + game.trait(attack.kind, Trait.VOLLEYS)):
        attack.sees_stealth = False
        idle = volley(game, attack, attackers - seers, rolls)
        attack.sees_stealth = True
        if game.trait(attack.kind, Trait.AREA) > 0:
            blast(game, attack, seers, rolls)
        else:
            idle_seers = volley(game, attack, seers, rolls)
            if idle and idle_seers:  # together they may still make a pool against a target in plain view
                attack.sees_stealth = False
                volley(game, attack, idle + idle_seers, rolls)
    tell(game, attack, rolls)


def volley(game: Table, attack: Attack, attackers: int, rolls: Rolls) -> int:
    """Return how many found nothing that they could hurt."""
    left = attackers
    while left > 0:
        target = best_target(game, attack, left)
        if target == NOTHING:
            break
        left = strike(game, attack, game.figures[target], left, rolls)
    return left


def blast(game: Table, attack: Attack, attackers: int, rolls: Rolls) -> None:
    """Each attacker, or each pool of them, rolls once at each of several different figures."""
    left = attackers
    while left > 0:
        first = best_target(game, attack, left)
        if first == NOTHING:
            return
        together = pool_for(roll_needed(game, attack, game.figures[first]))
        for _ in range(min(MOST_AREA_TARGETS, 1 + game.trait(attack.kind, Trait.AREA))):
            target = best_target(game, attack, together)
            if target != NOTHING:
                attack.spared.append(target)
                roll_at(game, attack, game.figures[target], roll_needed(game, attack, game.figures[target]), rolls)
        attack.spared.clear()
        left -= together


def strike(game: Table, attack: Attack, target: Figure, attackers: int, rolls: Rolls) -> int:
    """Roll until the target falls, and return how many attackers have yet to roll."""
    needed, left = roll_needed(game, attack, target), attackers
    while left >= pool_for(needed) and game.life(target) > 0:
        left -= pool_for(needed)
        roll_at(game, attack, target, needed, rolls)
    return left


def roll_at(game: Table, attack: Attack, target: Figure, needed: int, rolls: Rolls) -> None:
    if rolls.target != target.kind or rolls.needed != needed:
        tell(game, attack, rolls)
        rolls.victim, rolls.target, rolls.needed = target.owner, target.kind, needed
    face = game.dice.roll()
    if face < min(6, needed) and attack.seat == game.active and has(game.turn.resupplied, attack.origin):
        face = game.dice.roll()
    if rolls.rolls < MOST_FACES_TOLD:
        rolls.faces = 10 * rolls.faces + face
    rolls.rolls += 1
    if face >= min(6, needed):
        rolls.hits += 1
        rolls.kills += wound(game, attack.seat, target, attack.origin != attack.place)


def wound(game: Table, seat: int, target: Figure, is_shot: bool) -> bool:
    """Whether the hit destroys the target."""
    target.wounds += 1
    if game.life(target) > 0:
        return False
    is_unit = not game.is_building(target.kind)
    game.gain(seat, Currency.MERIT, is_unit * game.faction(seat).merit_per_kill)
    if seat == game.active:
        game.turn.kills += is_unit
        game.turn.shot += is_unit and is_shot
        game.turn.razed += not is_unit
    return True


def tell(game: Table, attack: Attack, rolls: Rolls) -> None:
    if rolls.rolls:
        game.announce(
            Attacked(
                attack.seat, attack.kind, rolls.victim, rolls.target, attack.place, rolls.needed, rolls.rolls,
                rolls.hits, rolls.kills, rolls.faces,
            )
        )  # fmt: skip
    rolls.rolls = rolls.hits = rolls.kills = rolls.faces = 0
