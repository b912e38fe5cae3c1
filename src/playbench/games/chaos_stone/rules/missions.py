"""Secret missions. One that is fulfilled in its holder's last step is shown and paid at once."""

from playbench.kit import HIDDEN

from .events import Completed, Drew, Dropped
from .hexes import NEXUS, each, has, size, within
from .income import held_alone
from .state import Table
from .tables import Goal, Terrain


def progress(game: Table, seat: int, goal: Goal) -> int:
    """The first five goals count only what the seat has done in the turn under way."""
    turn, roster, alone, is_mine = game.turn, game.roster(seat), held_alone(game, seat), seat == game.active
    match goal:
        case Goal.KILL:
            return is_mine * turn.kills
        case Goal.SHOOT:
            return is_mine * turn.shot
        case Goal.RAZE:
            return is_mine * turn.razed
        case Goal.EXPLORE:
            return is_mine * turn.explored
        case Goal.MINE:
            return is_mine * turn.mined
        case Goal.PLAINS:
            return size(alone & game.terrains[Terrain.PLAINS])
        case Goal.FORESTS:
            return size(alone & game.terrains[Terrain.FOREST])
        case Goal.RIVERS:
            return size(alone & game.terrains[Terrain.RIVER])
        case Goal.INNER_RING:
            return size(alone & within(NEXUS, 1) & ~(1 << NEXUS))
        case Goal.NEXUS:
            return units_on(game, seat, 1 << NEXUS)
        case Goal.INVADE:
            return units_on(game, seat, game.terrains[Terrain.BASE] & ~game.players[seat].base)
        case Goal.ARMY:
            return sum(game.fielded[kind] for kind in roster.units)
        case Goal.BUILDINGS:
            return game.fielded[roster.main] + sum(game.fielded[kind] for kind in roster.buildings)
    return sum(has(game.known, technology) for technology in roster.technologies)


def units_on(game: Table, seat: int, places: int) -> int:
    units = 0
    for place in each(places & game.players[seat].manned):
        units += sum(one.owner == seat and not game.is_building(one.kind) for one in game.figures_on(place))
    return units


def complete_and_draw(game: Table) -> None:
    seat, player = game.active, game.player
    for position in range(len(player.missions) - 1, -1, -1):
        number = player.missions[position]
        mission = game.settings.missions[number]
        if progress(game, seat, mission.goal) >= mission.amount:
            player.discards.append(player.missions.pop(position))
            game.announce(Completed(seat, number, game.gain(seat, game.faction(seat).missions_pay, mission.reward)))
    if not player.deck:
        player.deck.extend(player.discards)
        player.discards.clear()
        game.shuffler.shuffle(player.deck)
    if player.deck:
        player.missions.append(player.deck.pop())
        game.tell(seat, Drew(seat, player.missions[-1]))
    if len(player.missions) > game.settings.side_games.missions_held:
        drop(game, player.missions[0])


def drop(game: Table, mission: int) -> None:
    game.player.missions.remove(mission)
    game.player.discards.append(mission)
    game.announce(Dropped(game.active, mission))


def deal_unseen(game: Table, unseen: list[int]) -> None:
    """In a re-deal, each faction's face-down missions come from its own cards."""
    for player in game.players:
        fill(game, player.faction, player.missions, unseen)
        fill(game, player.faction, player.deck, unseen)


def fill(game: Table, faction: int, cards: list[int], unseen: list[int]) -> None:
    at = len(unseen) - 1
    for position, card in enumerate(cards):
        if card == HIDDEN:
            while game.settings.mission_factions[unseen[at]] != faction:
                at -= 1
            cards[position] = unseen.pop(at)
            at -= 1
