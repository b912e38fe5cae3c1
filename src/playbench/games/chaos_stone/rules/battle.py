"""The Battle step: clouds, ranged fire and assaults."""

from collections.abc import Iterator

from playbench.kit import NOBODY, NOTHING, Move, filled

from . import attacks, figures
from .attacks import Attack
from .effects import Trait
from .events import BattleBegan, Boosted, Choked, Clouded, Eliminated
from .hexes import NEXUS, each, has, is_in_sight, within
from .moves import Aim, Assault, AssaultAt, Fire, FireAt, Overcharge, Resupply
from .state import Dial, Figure, Table
from .tables import MOST_RANKS, Terrain


def obstacles(game: Table) -> int:
    """Forests and defensive buildings block the shots that pass through them."""
    blocking = game.terrains[Terrain.FOREST]
    for seat, player in enumerate(game.players):
        for place in each(player.held):
            if game.building_has(place, seat, Trait.DEFENSIVE):
                blocking |= 1 << place
    return blocking


def range_of(game: Table, kind: int) -> int:
    return game.trait(kind, Trait.RANGE) if game.settings.kinds[kind].attack else 0


def can_shoot(game: Table, figure: Figure) -> bool:
    return figure.owner == game.active and figure.dial != Dial.ATTACKED and range_of(game, figure.kind) > 0


def targets_within(game: Table, origin: int, reach: int, blocking: int) -> int:
    """Nobody shoots out of a contested hex, or into one that holds their own units."""
    enemies, targets = game.enemy_hexes(game.active), 0
    if not has(enemies, origin):
        for place in each(within(origin, reach) & enemies & ~game.player.manned):
            if is_in_sight(origin, place, blocking):
                targets |= 1 << place
    return targets


def targets_from(game: Table, origin: int, blocking: int) -> int:
    reach = max((range_of(game, one.kind) for one in game.figures_on(origin) if can_shoot(game, one)), default=0)
    return targets_within(game, origin, reach, blocking) if reach else 0


def firing_positions(game: Table) -> int:
    positions, blocking = 0, obstacles(game)
    for origin in each(game.player.held):
        if targets_from(game, origin, blocking):
            positions |= 1 << origin
    return positions


def assaults_due(game: Table) -> int:
    return game.player.manned & game.enemy_hexes(game.active) & ~game.turn.assaulted


def enemy_kinds(game: Table, place: int) -> int:
    """The set of them, if there is more than one to choose from."""
    kinds = 0
    for figure in game.figures_on(place):
        if figure.owner != game.active:
            kinds |= 1 << figure.kind
    return kinds if kinds & (kinds - 1) else 0


def options(game: Table) -> Iterator[Move]:
    turn, player, positions, due = game.turn, game.player, firing_positions(game), assaults_due(game)
    if turn.selected != NOTHING:
        for place in each(targets_from(game, turn.selected, obstacles(game))):
            yield Fire(place)
            for kind in each(enemy_kinds(game, place)):
                yield FireAt(kind, place)
    for place in each(positions):
        if place != turn.selected:
            yield Aim(place)
    for place in each(due):
        yield Assault(place)
        for kind in each(enemy_kinds(game, place)):
            yield AssaultAt(kind, place)
    can_burn = player.stones >= game.settings.side_games.overcharge_cost
    for place in each(positions | due):
        if can_burn and not has(turn.overcharged, place) and has_a_burner(game, place):
            yield Overcharge(place)
        if player.supply > 0 and not has(turn.resupplied, place):
            yield Resupply(place)


def has_a_burner(game: Table, place: int) -> bool:
    return any(
        figure.owner == game.active and figure.dial != Dial.ATTACKED and game.trait(figure.kind, Trait.BURNS) > 0
        for figure in game.figures_on(place)
    )


def overcharge(game: Table, place: int) -> None:
    game.player.stones -= game.settings.side_games.overcharge_cost
    game.turn.overcharged |= 1 << place
    game.announce(Boosted(game.active, place, True))


def resupply(game: Table, place: int) -> None:
    game.player.supply -= 1
    game.turn.resupplied |= 1 << place
    game.announce(Boosted(game.active, place, False))


def count_alike(game: Table, leader: Figure) -> int:
    return sum(figure.kind == leader.kind and figure.rank == leader.rank for figure in game.figures_on(leader.place))


def aim(game: Table, attack: Attack, leader: Figure, place: int) -> None:
    """A shot is a combat of one round, so a forest always slows it. An assault sets its own Initiative."""
    attack.seat, attack.kind, attack.rank = leader.owner, leader.kind, leader.rank
    attack.origin, attack.place = leader.place, place
    attack.initiative = game.trait(leader.kind, Trait.INITIATIVE) - (game.hexes[place].terrain == Terrain.FOREST)


def fire(game: Table, origin: int, place: int, focus: int) -> None:
    """All on `origin` that have the hex in range shoot at it, a group at a time, until nothing there is left."""
    blocking = obstacles(game)
    game.announce(BattleBegan(game.active, origin, place, False))
    for figure in game.figures_on(origin):
        if can_shoot(game, figure) and has(targets_within(game, origin, range_of(game, figure.kind), blocking), place):
            shoot(game, figure, place, focus)
    game.turn.selected = NOTHING


def shoot(game: Table, leader: Figure, place: int, focus: int) -> None:
    attack = Attack(focus=focus)
    aim(game, attack, leader, place)
    attacks.carry_out(game, attack, count_alike(game, leader))
    for figure in game.figures_on(leader.place):
        if figure.kind == leader.kind and figure.rank == leader.rank:
            figure.dial = Dial.ATTACKED
    clear_away(game, place)
    if game.trait(leader.kind, Trait.CLOUDS) > 0:
        leave_cloud(game, place)


def default_target(game: Table, leader: Figure, blocking: int) -> int:
    """The hex where this group can expect to destroy most, with the Nexus counting double."""
    attack, attackers = Attack(sees_stealth=True), count_alike(game, leader)
    best, best_appeal = NOTHING, 0
    for place in each(targets_within(game, leader.place, range_of(game, leader.kind), blocking)):
        aim(game, attack, leader, place)
        target = attacks.best_target(game, attack, attackers)
        if target != NOTHING:
            value = attacks.appeal(game, attack, game.figures[target], attackers) * (2 if place == NEXUS else 1)
            if value > best_appeal:
                best, best_appeal = place, value
    return best


def fire_at_will(game: Table) -> None:
    for origin in each(firing_positions(game)):
        announced, blocking = NOTHING, obstacles(game)
        for figure in game.figures_on(origin):
            place = default_target(game, figure, blocking) if can_shoot(game, figure) else NOTHING
            if place != NOTHING:
                if place != announced:
                    game.announce(BattleBegan(game.active, origin, place, False))
                announced = place
                shoot(game, figure, place, NOTHING)


def initiative_in_assault(game: Table, figure: Figure) -> int:
    spot = game.hexes[figure.place]
    is_slowed = figure.owner == game.active and spot.terrain == Terrain.FOREST and not spot.is_in_combat
    return game.trait(figure.kind, Trait.INITIATIVE) - is_slowed


def assault(game: Table, place: int, focus: int) -> None:
    """One round, in falling Initiative. Those of equal Initiative strike before any of them falls."""
    have_struck: list[int] = filled(MOST_RANKS + 1, 0)
    attack, is_first_round = Attack(), not game.hexes[place].is_in_combat
    game.announce(BattleBegan(game.active, place, place, True))
    while has(game.player.held & game.enemy_hexes(game.active), place):
        game.hexes[place].is_in_combat = not is_first_round
        quickest, any_waits = 0, False
        for figure in game.figures_on(place):
            if game.settings.kinds[figure.kind].attack and not has(have_struck[figure.rank], figure.kind):
                initiative = initiative_in_assault(game, figure)
                quickest, any_waits = max(quickest, initiative) if any_waits else initiative, True
        if not any_waits:
            break
        for figure in game.figures_on(place):
            is_due = game.settings.kinds[figure.kind].attack > 0 and not has(have_struck[figure.rank], figure.kind)
            if is_due and initiative_in_assault(game, figure) == quickest:
                have_struck[figure.rank] |= 1 << figure.kind
                aim(game, attack, figure, place)
                attack.initiative, attack.focus = quickest, focus
                attacks.carry_out(game, attack, count_alike(game, figure))
        clear_away(game, place)
    for figure in game.figures_on(place):
        if figure.owner == game.active:
            figure.dial = Dial.ATTACKED
    game.hexes[place].is_in_combat = sum(has(player.held, place) for player in game.players) > 1
    game.turn.assaulted |= 1 << place


def clear_away(game: Table, place: int) -> None:
    for number in game.numbers_on(place):
        if game.figures[number].wounds > 0 and game.life(game.figures[number]) <= 0:
            figures.remove(game, number)


def leave_cloud(game: Table, place: int) -> None:
    spot = game.hexes[place]
    in_use = sum(other.cloud_owner == game.active for other in game.hexes)
    if spot.cloud == 0 and in_use < game.faction(game.active).cloud_tokens:
        spot.cloud, spot.cloud_owner = (game.dice.roll() + 1) // 2, game.active
        game.announce(Clouded(game.active, place, spot.cloud))


def choke(game: Table) -> None:
    """As its owner's Battle step begins, a cloud attacks every enemy unit in it. It is an area effect."""
    for place, spot in enumerate(game.hexes):
        if spot.cloud_owner == game.active:
            for figure in game.figures_on(place):
                is_exposed = figure.owner != game.active and not game.is_building(figure.kind)
                needed = game.settings.side_games.cloud_attack + attacks.armour_of(game, figure)
                if is_exposed and game.dice.roll() >= needed:
                    is_fatal = attacks.wound(game, game.active, figure, False)
                    game.announce(Choked(figure.owner, figure.kind, place, is_fatal))
            clear_away(game, place)
            spot.cloud -= 1
            spot.cloud_owner = game.active if spot.cloud else NOBODY


def eliminate(game: Table) -> None:
    for seat, player in enumerate(game.players):
        if player.held == 0 and not player.is_out:
            player.is_out, player.went_out = True, game.turns
            game.announce(Eliminated(seat))
            for spot in game.hexes:
                if spot.cloud_owner == seat:
                    spot.cloud, spot.cloud_owner = 0, NOBODY
    game.over = sum(not player.is_out for player in game.players) <= 1
