"""The Movement and Exploration steps. Units move in groups: select a hex, adjust the group, and go."""

from collections.abc import Iterator

from playbench.kit import NOTHING, Move

from . import figures
from .effects import Trait
from .events import Explored, Marched
from .hexes import FIRST_OUTER, each, has, within
from .moves import Everyone, Fewer, Go, More, Select, Single, Stay
from .state import Dial, Party, Table
from .tables import MOST_RANKS, Currency, Terrain


def tunnel_mouths(game: Table, seat: int) -> int:
    mouths = 0
    for place in each(game.players[seat].held):
        if game.building_has(place, seat, Trait.TUNNEL):
            mouths |= 1 << place
    return mouths


def flood(start: int, steps: int, open_ground: int, halts: int, mouths: int) -> int:
    """The hexes within so many steps over open ground. A move ends on entering a halt."""
    reached = edge = 1 << start
    for _ in range(steps):
        beyond = mouths if edge & mouths else 0
        for place in each(edge):
            beyond |= within(place, 1)
        beyond &= open_ground & ~reached
        reached |= beyond
        edge = beyond & ~halts
    return reached


def slowing_rivers(game: Table, seat: int) -> int:
    rivers = game.terrains[Terrain.RIVER]
    for place in each(rivers & game.players[seat].held):
        building = game.hexes[place].building
        if building != NOTHING and game.figures[building].owner == seat:
            rivers &= ~(1 << place)
    return rivers


def reach(game: Table, seat: int, kind: int, start: int, mouths: int) -> int:
    steps, is_unhindered = game.trait(kind, Trait.MOVEMENT), game.trait(kind, Trait.UNHINDERED) > 0
    land = (1 << FIRST_OUTER) - 1 | game.terrains[Terrain.BASE]
    halts = 0 if is_unhindered else game.enemy_hexes(seat)
    rivers = 0 if is_unhindered or game.trait(kind, Trait.WADES) > 0 else slowing_rivers(game, seat)
    reached = flood(start, steps, land & ~rivers, halts, mouths)
    if rivers:
        reached |= flood(start, max(1, steps - 1), land, halts, mouths)
    if game.trait(kind, Trait.PLAINS) > 0:
        reached |= flood(start, steps + game.trait(kind, Trait.PLAINS), game.terrains[Terrain.PLAINS], halts, mouths)
    return reached & ~(1 << start)


def ready_kinds(game: Table, place: int) -> int:
    kinds = 0
    for figure in game.figures_on(place):
        if figure.owner == game.active and figure.dial == Dial.DEPLOYED and not game.is_building(figure.kind):
            kinds |= 1 << figure.kind
    return kinds


def destinations(game: Table) -> int:
    places = 0
    for party in game.turn.parties:
        if party.chosen:
            places |= party.reach
    return places


def options(game: Table) -> Iterator[Move]:
    turn = game.turn
    for place in each(destinations(game)):
        yield Go(place)
    chosen = sum(party.chosen for party in turn.parties)
    for party in turn.parties:
        if party.chosen > 0 and chosen > 1:
            yield Fewer(party.kind)
        if party.chosen < party.ready:
            yield More(party.kind)
        if chosen > 1 or party.chosen == 0:
            yield Single(party.kind)
    if chosen:
        yield Stay()
    if turn.is_next_in_line:
        yield Everyone()
    for place in each(game.player.manned):
        if place != turn.selected and ready_kinds(game, place):
            yield Select(place)


def select(game: Table, place: int) -> None:
    mouths = tunnel_mouths(game, game.active)
    deselect(game)
    game.turn.selected = place
    for kind in each(ready_kinds(game, place)):
        ready = sum(figure.kind == kind and figure.dial == Dial.DEPLOYED for figure in game.figures_on(place))
        places = reach(game, game.active, kind, place, mouths)
        game.turn.parties.append(Party(kind=kind, ready=ready, chosen=ready, reach=places))


def deselect(game: Table) -> None:
    game.turn.selected = NOTHING
    game.turn.is_next_in_line = False
    game.turn.parties.clear()


def adjust(game: Table, kind: int, change: int) -> None:
    for party in game.turn.parties:
        if party.kind == kind:
            party.chosen += change


def single_out(game: Table, kind: int) -> None:
    for party in game.turn.parties:
        party.chosen = int(party.kind == kind)


def go(game: Table, place: int) -> None:
    """Those of the group that can reach the hex go there, and the rest may still move. To stay is to go nowhere."""
    origin, moved = game.turn.selected, 0
    for party in game.turn.parties:
        if place == origin or has(party.reach, place):
            for _ in range(party.chosen):
                number = figures.finest(game, origin, party.kind, MOST_RANKS + 1, True)
                game.figures[number].dial = Dial.MOVED
                if place != origin:
                    figures.move(game, number, place)
                    moved += 1
    if moved:
        game.announce(Marched(game.active, moved, origin, place))
    deselect(game)


def send(game: Table, place: int) -> None:
    """When one unit leaves alone, the next like it is selected, so that scouts fan out at one move each."""
    origin, is_alone, kind = game.turn.selected, sum(party.chosen for party in game.turn.parties) == 1, NOTHING
    for party in game.turn.parties:
        if is_alone and party.chosen and party.ready > 1:
            kind = party.kind
    go(game, place)
    if kind != NOTHING:
        select(game, origin)
        single_out(game, kind)
        game.turn.is_next_in_line = True


def explore(game: Table) -> None:
    for place in each(game.player.manned):
        spot = game.hexes[place]
        if spot.token != NOTHING and not spot.is_explored:
            token = game.settings.tokens[spot.token]
            spot.is_explored = True
            game.turn.explored += 1
            game.announce(Explored(game.active, place, token.stones, token.is_mine))
            if not token.is_mine:
                game.gain(game.active, Currency.STONES, token.stones)
