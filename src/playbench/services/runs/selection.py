"""How many play, and which bot takes each seat."""

from collections.abc import Sequence

from playbench.bots.host.bot_names import make_bot
from playbench.engine.loaded_game import LoadedGame
from playbench.engine.play.match import rules_running
from playbench.engine.settings.typed_lists import split_outside_brackets
from playbench.engine.version import Version
from playbench.errors import BadInputError

HUMAN = "human"


def split_names(names: str | None) -> list[str]:
    return [] if names is None else split_outside_brackets(names)


def players_for(game: LoadedGame, players: int | None, bots: Sequence[str]) -> int:
    """Without `players`, a list of several bots gives the number."""
    if players is not None:
        return players
    return len(bots) if len(bots) > 1 else game.design.usual_players or game.design.players[0]


def fill_seats(version: Version, names: Sequence[str], *, allow_people: bool = False) -> tuple[str, ...]:
    if len(names) not in (1, version.players):
        raise BadInputError(f"There are {len(names)} bots for {version.players} players. Name one, or one a seat.")
    for name in names:
        if not (allow_people and name == HUMAN):
            with rules_running():
                make_bot(version.game, name)
    return tuple(names) * (version.players // len(names))
