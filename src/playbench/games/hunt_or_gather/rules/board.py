"""Looking at tiles, remembering them, and claiming spaces."""

from collections.abc import Iterator

from playbench.kit import NOBODY, NOTHING, Move, filled, up_to

from . import movement
from .events import Claimed, Looked, Saw, Shown
from .moves import Explore, TurnUp
from .state import EXPLORED, Phase, Table
from .tables import MOST_SPACES


def can_explore(game: Table, space: int) -> bool:
    is_bare = game.spaces[space].tile == NOTHING and game.spaces[space].claim == NOBODY
    return is_bare and space != game.settings.village and len(game.stack) > 0


def looks(game: Table) -> Iterator[Move]:
    if game.turn.looks > 0:
        if game.spaces[game.here].tile != NOTHING:
            yield TurnUp()
        elif game.turn.may_explore and can_explore(game, game.here):
            yield Explore()


def look(game: Table, where: int) -> None:
    """See the tile on a space, in secret, drawing one if there is none. A deadly animal is shown."""
    space, is_new = game.spaces[where], game.spaces[where].tile == NOTHING
    if is_new:
        space.tile = game.stack.pop()
        space.is_fresh = True
        game.idle_turns = -1  # this turn is counted when it ends
    movement.halt(game)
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


def flash(game: Table, where: int) -> None:
    """Everyone sees the tile for a moment, and must then remember it."""
    space = game.spaces[where]
    if not space.is_shown:
        space.lookers = (1 << game.seat_count) - 1
        for player in game.players:
            player.memory[where] = space.tile
        game.announce(Shown(where, space.tile))


def put_back(game: Table) -> None:
    """The tile that was looked at stays face down."""
    space = game.spaces[game.turn.target]
    space.viewer = NOBODY
    space.left_by = game.turn.role


def forget(game: Table) -> None:
    """As a turn begins, its player may have forgotten any tile that is not marked as shown."""
    recall, memory = game.settings.recall_in_thousand, game.player.memory
    for where in range(len(memory) if recall < 1000 else 0):
        # One roll for every space, so that the stream says nothing of what is remembered.
        if game.forgetting.below(1000) >= recall and not game.spaces[where].is_shown:
            memory[where] = NOTHING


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
    game.spaces[where].claim = EXPLORED if game.settings.movement.shared_claims else game.active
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
