"""Set-up: the tiles, the tokens, the factions and their bases."""

from playbench.kit import NOTHING, up_to

from . import figures
from .events import Seated
from .hexes import FIRST_OUTER, HEXES, NEXUS, RING_STARTS, base_centre
from .state import Hex, Table
from .tables import MOST_FACTIONS, Terrain


def lay_out(game: Table) -> None:
    tokens: list[int] = up_to(FIRST_OUTER)
    for _ in range(HEXES):
        game.hexes.append(Hex())
    figures.set_terrain(game, NEXUS, Terrain.NEXUS)
    for ring in range(1, 4):
        lay_ring(game, ring)
    tokens.extend(game.settings.all_tokens)
    game.shuffler.shuffle(tokens)
    for place in range(1, FIRST_OUTER):
        game.hexes[place].token = tokens.pop()
    deal_factions(game)
    for seat in range(game.seat_count):
        settle(game, seat)


def lay_ring(game: Table, ring: int) -> None:
    tiles: list[int] = up_to(6)
    for tile, terrains in enumerate(game.settings.tile_terrains):
        if len(terrains) == ring:
            tiles.append(tile)
    game.shuffler.shuffle(tiles)
    for position, tile in enumerate(tiles):
        is_turned = game.shuffler.below(2) == 1
        for step, terrain in enumerate(game.settings.tile_terrains[tile]):
            place = RING_STARTS[ring] + position * ring + (ring - 1 - step if is_turned else step)
            figures.set_terrain(game, place, Terrain(terrain))


def deal_factions(game: Table) -> None:
    seated = game.settings.seated
    spare: list[int] = up_to(MOST_FACTIONS)
    for faction in range(len(game.settings.factions)):
        if faction not in seated:
            spare.append(faction)
    game.shuffler.shuffle(spare)
    for seat, player in enumerate(game.players):
        player.faction = seated[seat] if seat < len(seated) and seated[seat] != NOTHING else spare.pop()
        game.announce(Seated(seat, player.faction))
    for faction in spare:
        game.unused_missions.extend(game.settings.rosters[faction].missions)


def settle(game: Table, seat: int) -> None:
    player, economy, centre = game.players[seat], game.settings.economy, base_centre(seat, game.seat_count)
    for place in range(centre - 1, centre + 2):
        figures.set_terrain(game, place, Terrain.BASE)
        player.base |= 1 << place
    figures.add(game, seat, game.roster(seat).main, centre)
    stones = economy.first_stones + seat * economy.later_stones + game.faction(seat).hoard(game.seat_count)
    player.stones = min(game.most_stones(), stones)
    player.deck.extend(game.roster(seat).missions)
    game.shuffler.shuffle(player.deck)
