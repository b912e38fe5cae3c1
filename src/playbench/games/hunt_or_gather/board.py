"""Moving, claiming, and looking at tiles."""

from collections.abc import Iterator
from typing import Final

from playbench.games.hunt_or_gather.events import Claimed, Left, Looked, Moved, Saw, Shown
from playbench.games.hunt_or_gather.moves import Explore, Go, TurnUp
from playbench.games.hunt_or_gather.state import Phase, Table
from playbench.games.hunt_or_gather.tables import MOST_SPACES
from playbench.kit import NOBODY, NOTHING, Move, filled, up_to

OUT_OF_REACH: Final = 99


def find_costs(game: Table, seat: int, start: int, steps: int, costs: list[int]) -> None:
    """Fill in the fewest steps to each space within reach. Nothing blocks the way."""
    this_ring: list[int] = up_to(MOST_SPACES)
    next_ring: list[int] = up_to(MOST_SPACES)
    neighbours, claims_are_free = game.settings.grid.neighbours, game.settings.movement.own_claims_free
    costs.clear()
    for _ in game.spaces:
        costs.append(OUT_OF_REACH)
    costs[start] = 0
    this_ring.append(start)
    for spent in range(steps + 1):
        while this_ring:
            for space in neighbours[this_ring.pop()]:
                if costs[space] != OUT_OF_REACH:
                    continue
                if claims_are_free and game.spaces[space].claim == seat:
                    costs[space] = spent
                    this_ring.append(space)
                elif spent < steps:
                    costs[space] = spent + 1
                    next_ring.append(space)
        this_ring.extend(next_ring)
        next_ring.clear()


def resume_roaming(game: Table) -> None:
    """At the start of a turn and after each look, the character may move once."""
    game.phase = Phase.ROAMING
    game.turn.may_move = True
    game.turn.target = NOTHING
    find_costs(game, game.active, game.here, game.turn.steps, game.turn.costs)


def destinations(game: Table) -> Iterator[Move]:
    if game.turn.may_move:
        here = game.here
        for space, cost in enumerate(game.turn.costs):
            if cost != OUT_OF_REACH and space != here:
                yield Go(space)


def go(game: Table, space: int) -> None:
    game.turn.steps -= game.turn.costs[space]
    game.player.pawns[game.turn.role] = space
    halt(game)
    game.announce(Moved(game.active, space))


def halt(game: Table) -> None:
    game.turn.may_move = False
    game.turn.costs.clear()


def can_explore(game: Table, space: int) -> bool:
    is_bare = game.spaces[space].tile == NOTHING and game.spaces[space].claim == NOBODY
    return is_bare and space != game.settings.village and len(game.stack) > 0


def looks(game: Table) -> Iterator[Move]:
    if game.turn.looks > 0:
        if game.spaces[game.here].tile != NOTHING:
            yield TurnUp()
        elif can_explore(game, game.here):
            yield Explore()


def look(game: Table, where: int) -> None:
    """See the tile on a space, in secret, drawing one if there is none. A deadly animal is shown."""
    space, is_new = game.spaces[where], game.spaces[where].tile == NOTHING
    if is_new:
        space.tile = game.stack.pop()
        game.idle_turns = -1  # this turn is counted when it ends
    halt(game)
    game.phase = Phase.LOOKING
    game.turn.looks -= 1
    game.turn.target = where
    space.viewer = game.active
    space.lookers |= 1 << game.active
    game.player.memory[where] = space.tile
    game.announce(Looked(game.active, where, is_new))
    if game.settings.tile_kinds[space.tile].deadly:
        show(game, where)
    else:
        game.tell(game.active, Saw(game.active, space.tile))


def show(game: Table, where: int) -> None:
    place_in_sight(game, where, game.spaces[where].tile)
    game.announce(Shown(where, game.spaces[where].tile))


def place_in_sight(game: Table, where: int, tile: int) -> None:
    game.spaces[where].tile = tile
    game.spaces[where].is_shown = True
    for player in game.players:
        player.memory[where] = tile


def leave(game: Table) -> None:
    """The tile stays face down, and the turn goes on."""
    space = game.spaces[game.turn.target]
    space.viewer = NOBODY
    space.left_by = game.turn.role
    game.announce(Left(game.active, game.turn.target))
    resume_roaming(game)


def lift_tile(game: Table, where: int) -> int:
    space = game.spaces[where]
    tile, space.tile = space.tile, NOTHING
    space.is_shown = False
    space.viewer = NOBODY
    space.lookers = space.wounds = 0
    for player in game.players:
        player.memory[where] = NOTHING
    return tile


def claim(game: Table, where: int) -> None:
    game.spaces[where].claim = game.active
    game.announce(Claimed(game.active, where))


def largest_group(game: Table, seat: int) -> int:
    """The size of the seat's largest connected group of claims."""
    counted: list[bool] = filled(MOST_SPACES, False)
    waiting: list[int] = up_to(MOST_SPACES)
    largest = 0
    for start, space in enumerate(game.spaces):
        if space.claim == seat and not counted[start]:
            size = 0
            counted[start] = True
            waiting.append(start)
            while waiting:
                size += 1
                for neighbour in game.settings.grid.neighbours[waiting.pop()]:
                    if game.spaces[neighbour].claim == seat and not counted[neighbour]:
                        counted[neighbour] = True
                        waiting.append(neighbour)
            largest = max(largest, size)
    return largest
