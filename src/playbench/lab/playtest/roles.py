"""The figures of a game whose seats play different factions, kept apart from those of the seats."""

from collections.abc import Sequence
from itertools import permutations

from playbench.bots.host.runner import Outcome
from playbench.engine.play.match import rules_running
from playbench.engine.version import Version
from playbench.kit.state.records import NOTHING
from playbench.lab.statistics.estimates import FEWEST_GAMES
from playbench.lab.statistics.tally import GameMeasures, Tally, key_for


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


def names_by_seat(names: Sequence[str], outcome: Outcome) -> list[str]:
    """Blank for a seat with no role."""
    with rules_running():
        if not all(NOTHING <= role < len(names) for role in outcome.roles):
            raise ValueError(f"role() gave {outcome.roles}, but the design names {len(names)} roles")
    return ["" if role == NOTHING else names[role] for role in outcome.roles]


def wins_of(role: str) -> str:
    return f"role_wins/{key_for(role)}"


def wins_in_seat(role: str, seat: int) -> str:
    return f"role_wins_in_seat/{key_for(role)}/{seat}"


def finishes_ahead(role: str, other: str) -> str:
    return f"finishes_ahead/{key_for(role)}/{key_for(other)}"


def measure_roles(names: Sequence[str], outcome: Outcome, wins: Sequence[float], measures: GameMeasures) -> None:
    seated = [(seat, name) for seat, name in enumerate(names_by_seat(names, outcome)) if name]
    standings = outcome.ranks()
    for seat, name in seated:
        measures.share(wins_of(name), wins[seat])
        measures.share(wins_in_seat(name, seat), wins[seat])
    for (seat, name), (rival, other) in permutations(seated, 2):
        if name != other and outcome.teams[seat] != outcome.teams[rival]:
            is_level = standings[seat] == standings[rival]
            measures.share(finishes_ahead(name, other), 0.5 if is_level else standings[seat] > standings[rival])


def is_tied_to_seats(version: Version, tally: Tally) -> bool:
    """Whether some role only ever sat in one seat, over too many games for chance."""
    for name in role_names(version):
        games = [tally.distribution(wins_in_seat(name, seat)).total() for seat in range(version.players)]
        if max(games) == sum(games) >= FEWEST_GAMES:
            return True
    return False
