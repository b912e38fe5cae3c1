"""Where a character can walk, and at what cost."""

from collections.abc import Iterator
from typing import Final

from playbench.kit import NOTHING, Move, up_to

from .events import Moved
from .moves import Go
from .state import EXPLORED, Phase, Player, Table
from .tables import MOST_SPACES, STEP, Role

OUT_OF_REACH: Final = 999


def half_steps_for(game: Table, player: Player, role: Role) -> int:
    settings = game.settings
    steps = settings.movement.steps + game.character(player, role).steps
    steps += sum(settings.cards[card].steps for card in player.hand.cards if settings.cards[card].carrier == role)
    if role == Role.HUNTER:
        steps -= settings.movement.slowed_per_animal * len(player.animals)
    return STEP * max(1, min(MOST_SPACES, steps))


def looks_for(game: Table, player: Player, role: Role) -> int:
    return max(1, game.settings.movement.looks + game.character(player, role).looks)


def is_blocked_by_pawn(game: Table, seat: int, space: int) -> bool:
    if game.settings.movement.pawns_block and space != game.settings.village:
        return any(rival != seat and space in player.pawns for rival, player in enumerate(game.players))
    return False


def is_blocked(game: Table, seat: int, space: int) -> bool:
    is_rivals_claim = game.spaces[space].claim >= 0 and game.spaces[space].claim != seat
    return (game.settings.movement.claims_block and is_rivals_claim) or is_blocked_by_pawn(game, seat, space)


def find_costs(game: Table, seat: int, start: int, half_steps: int, costs: list[int]) -> None:
    """Fill in the fewest half steps to each space within reach.

    Entering a space costs the same from every side, so the first way found to it is the cheapest.
    """
    reached: list[int] = up_to(MOST_SPACES)
    half_a_step_on: list[int] = up_to(MOST_SPACES)
    a_step_on: list[int] = up_to(MOST_SPACES)
    neighbours, movement = game.settings.grid.neighbours, game.settings.movement
    may_be_blocked = movement.pawns_block or movement.claims_block
    costs.clear()
    for _ in game.spaces:
        costs.append(OUT_OF_REACH)
    costs[start] = 0
    reached.append(start)
    for spent in range(half_steps + 1):
        while reached:
            for space in neighbours[reached.pop()]:
                if costs[space] != OUT_OF_REACH:
                    continue
                cost = game.settings.claim_cost if game.spaces[space].claim in (seat, EXPLORED) else STEP
                if spent + cost <= half_steps and not (may_be_blocked and is_blocked(game, seat, space)):
                    costs[space] = spent + cost
                    (a_step_on if cost == STEP else half_a_step_on if cost else reached).append(space)
        reached.extend(half_a_step_on)
        half_a_step_on.clear()
        half_a_step_on.extend(a_step_on)
        a_step_on.clear()


def resume_roaming(game: Table) -> None:
    """At the start of a turn and after each look, the character may move once."""
    game.phase = Phase.ROAMING
    game.turn.may_move = True
    game.turn.target = NOTHING
    find_costs(game, game.active, game.here, game.turn.half_steps, game.turn.costs)


def destinations(game: Table) -> Iterator[Move]:
    """One who has taken a tile walks on only to try for a second."""
    if game.turn.may_move:
        here = game.here
        for space, cost in enumerate(game.turn.costs):
            if cost != OUT_OF_REACH and space != here and (game.turn.taken == 0 or game.spaces[space].tile != NOTHING):
                yield Go(space)


def go(game: Table, space: int) -> None:
    game.turn.half_steps -= game.turn.costs[space]
    game.player.pawns[game.turn.role] = space
    halt(game)
    game.announce(Moved(game.active, space))


def halt(game: Table) -> None:
    game.turn.may_move = False
    game.turn.costs.clear()
