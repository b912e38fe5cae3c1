"""The figures of a game whose seats play different factions, kept apart from those of the seats."""

from collections.abc import Sequence
from itertools import permutations

import numpy as np

from playbench.engine.play.match import rules_running
from playbench.engine.version import Version
from playbench.kit.state.records import NOTHING
from playbench.lab.playtest.outcomes import Outcomes
from playbench.lab.statistics.columns import Columns
from playbench.lab.statistics.estimates import FEWEST_GAMES
from playbench.lab.statistics.tally import Tally, key_for


def role_names(version: Version) -> list[str]:
    roles = version.game.design.roles
    with rules_running():
        return list(roles(version.settings)) if roles else []


def item_roles(version: Version) -> list[int]:
    """For each item the role that can use it, or NOTHING if any can."""
    owners = version.game.design.item_roles
    with rules_running():
        roles = list(owners(version.settings)) if owners else [NOTHING] * len(version.items)
        if len(roles) != len(version.items):
            raise ValueError(f"item_roles gives {len(roles)} roles for {len(version.items)} items")
    return roles


def wins_of(role: str) -> str:
    return f"role_wins/{key_for(role)}"


def wins_in_seat(role: str, seat: int) -> str:
    return f"role_wins_in_seat/{key_for(role)}/{seat}"


def finishes_ahead(role: str, other: str) -> str:
    return f"finishes_ahead/{key_for(role)}/{key_for(other)}"


def measure_roles(names: Sequence[str], games: Outcomes, columns: Columns) -> None:
    if not names:
        return
    with rules_running():
        for roles in games.roles.T[((games.roles < NOTHING) | (games.roles >= len(names))).any(0)]:
            raise ValueError(f"role() gave {roles.tolist()}, but the design names {len(names)} roles")
    has, ranks = [games.roles == role for role in range(len(names))], games.ranks(games.scores)
    for name, holders in zip(names, has, strict=True):
        columns.share(wins_of(name), (games.wins * holders).sum(0), holders.sum(0))
        for seat, is_there in enumerate(holders):
            columns.share(wins_in_seat(name, seat), games.wins[seat], is_there)
    order = np.zeros((len(games.teams), *games.teams.shape))  # by seat, rival and game
    for rank in ranks:
        order = np.where(order, order, (rank[:, None] > rank) * 1.0 - (rank[:, None] < rank))
    are_rivals = games.teams[:, None] != games.teams
    for (name, holders), (other, rivals) in permutations(zip(names, has, strict=True), 2):
        meet = holders[:, None] & rivals & are_rivals & (name != other)
        columns.share(finishes_ahead(name, other), (meet * (order + 1) / 2).sum((0, 1)), meet.sum((0, 1)))


def is_tied_to_seats(version: Version, tally: Tally) -> bool:
    """Whether some role only ever sat in one seat, over too many games for chance."""
    for name in role_names(version):
        games = [tally.distribution(wins_in_seat(name, seat)).total() for seat in range(version.players)]
        if max(games) == sum(games) >= FEWEST_GAMES:
            return True
    return False
