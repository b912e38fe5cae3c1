"""From what a user asks for to a version of a game and a bot for each seat."""

from collections.abc import Sequence
from pathlib import Path

from playbench.bots.host.bot_names import make_bot
from playbench.engine.loaded_game import LoadedGame, load_game
from playbench.engine.play.match import rules_running
from playbench.engine.settings.layers import resolve_settings
from playbench.engine.settings.typed_lists import split_outside_brackets
from playbench.engine.version import Version
from playbench.errors import BadInputError

HUMAN = "human"


def split_names(names: str | None) -> list[str]:
    return [] if names is None else split_outside_brackets(names)


def choose_version(
    game: str,
    preset: str | None = None,
    rules: Path | None = None,
    assignments: Sequence[str] = (),
    players: int | None = None,
    bots: Sequence[str] = (),
) -> Version:
    loaded = load_game(game)
    with rules_running():
        return Version(loaded, resolve_settings(loaded, preset, rules, assignments), players_for(loaded, players, bots))


def players_for(game: LoadedGame, players: int | None, bots: Sequence[str]) -> int:
    """Without `players`, a list of several bots gives the number."""
    if players is not None:
        return players
    return len(bots) if len(bots) > 1 else game.design.usual_players or game.design.players[0]


def version_for_any_table(
    game: str, preset: str | None, rules: Path | None, assignments: Sequence[str], *, most_first: bool = False
) -> Version:
    """For the fewest, or the most, players that the settings suit, since a setting may name some of the seats."""
    loaded, refusals = load_game(game), []
    fewest, most = loaded.design.players
    with rules_running():
        settings = resolve_settings(loaded, preset, rules, assignments)
        for players in sorted(range(fewest, most + 1), reverse=most_first):
            try:
                return Version(loaded, settings, players)
            except BadInputError as error:
                refusals.append(error)
    raise refusals[0]


def fill_seats(version: Version, names: Sequence[str], *, allow_people: bool = False) -> tuple[str, ...]:
    if len(names) not in (1, version.players):
        raise BadInputError(f"There are {len(names)} bots for {version.players} players. Name one, or one a seat.")
    for name in names:
        if not (allow_people and name == HUMAN):
            with rules_running():
                make_bot(version.game, name)
    return tuple(names) * (version.players // len(names))
