"""The Python interface, which `import playbench` gives."""

import csv
import io
import secrets
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from playbench.bots.host.suggestion import advice
from playbench.engine import version
from playbench.engine.loaded_game import installed_names, load_game
from playbench.engine.play import match
from playbench.engine.play.game_records import record_of, write_record
from playbench.engine.play.seeds import check_seed
from playbench.engine.play.views import view_in_words
from playbench.engine.settings.layers import Layers, plain
from playbench.engine.settings.rulebook import rulebook
from playbench.errors import BadInputError, RulesError
from playbench.kit.bots.python_bot import Bot, Knowledge
from playbench.kit.messages import Move
from playbench.kit.parts.dice import Dice
from playbench.services.runs.earlier_runs import REPORT
from playbench.services.runs.selection import players_for
from playbench.services.runs.variants import Base

__all__ = ["BadInputError", "Match", "Playtest", "RulesError", "Version", "check", "installed_games", "load"]

Chooser = Callable[[Knowledge[Any], Sequence[Move], Dice], Move]
AnyBot = str | Bot[Any] | Chooser
"""A bot's name, an instance of a subclass of `Bot`, or a function that does what its `choose` would."""


def installed_games() -> list[str]:
    """The installed games' names."""
    return installed_names()


def load(
    game: str | PathLike[str],
    *,
    players: int | None = None,
    preset: str | None = None,
    rules: str | PathLike[str] | None = None,
    settings: Mapping[str, object] | None = None,
) -> "Version":
    """A `Version` of a game, by name or path. `settings` takes the keys of `--set`. Load it again after an edit."""
    loaded = load_game(fspath(game))
    with match.rules_running():
        layers = Layers(loaded).add_all([preset] if preset else [], [Path(rules)] if rules else [])
        layers.add(settings or {}, "settings", Path())
        return Version(version.Version(loaded, layers.settings(), players_for(loaded, players, ())))


def check(game: str | PathLike[str]) -> list[str]:
    """What `playbench check` finds: a line for each mistake."""
    from playbench.services.checking import check_game

    return [str(problem) for problem in check_game(Base(fspath(game)))]


class Version:
    """A game with its settings and number of players."""

    def __init__(self, inner: version.Version) -> None:
        self._inner = inner

    def __repr__(self) -> str:
        return f"<{self._inner.game.design.title} for {self.players}>"

    @property
    def players(self) -> int:
        return self._inner.players

    @property
    def settings(self) -> dict[str, Any]:
        return dict(plain(self._inner.settings, tables_by_name=True))

    @property
    def rulebook(self) -> str:
        """In Markdown."""
        return rulebook(self._inner.game, self._inner.settings)

    def start(self, seed: int | None = None) -> "Match":
        """A new `Match`."""
        seed = secrets.randbits(128) if seed is None else seed
        check_seed(seed)
        return Match(match.Match(self._inner, seed))

    def playtest(
        self,
        bots: AnyBot | Sequence[AnyBot] = (),
        *,
        games: int | None = None,
        seed: int = 0,
        effort: float = 1.0,
        quick: bool = False,
        jobs: int | None = None,
        out: str | PathLike[str] | None = None,
        force: bool = False,
    ) -> "Playtest":
        """Run a `Playtest` as the command does, files included."""
        from playbench.services.playtesting import playtest
        from playbench.services.runs.setup import RunOptions

        played, names = _seating(self._inner, bots if isinstance(bots, list | tuple) else [bots])
        options = RunOptions(
            bots=names,
            games=games,
            seed=seed,
            effort=effort,
            jobs=jobs,
            is_in_process=played is not self._inner,
            depth="quick" if quick else "usual",
            out=Path(out) if out else None,
            force=force,
        )
        written = playtest(played, options, keeps_games=True)
        return Playtest(written.document, written.folder.resolve(), written.games_csv)


class _Function(Bot[Any]):
    def __init__(self, function: Chooser) -> None:
        self._function = function

    def choose(self, known: Knowledge[Any], moves: Sequence[Move], dice: Dice) -> Move:
        return self._function(known, moves, dice)


def _seating(inner: version.Version, bots: Sequence[Any]) -> tuple[version.Version, list[str]]:
    """The version with the caller's own bots added to its design, and each bot's name."""
    own: dict[str, Bot[Any]] = {}
    names = {id(bot): bot for bot in bots if isinstance(bot, str)}
    for bot in bots:
        if id(bot) in names:
            continue
        if isinstance(bot, type) or not (isinstance(bot, Bot) or callable(bot)):
            raise BadInputError(f"{bot!r} is not a bot. Give a name, a function, or an instance of a subclass of Bot.")
        called = getattr(bot, "__name__", type(bot).__name__).lower()
        name = "my-" + "".join(letter for letter in called if letter.isascii() and (letter.isalnum() or letter == "_"))
        names[id(bot)] = name + f"-{len(own) + 1}" * (name in own)
        own[names[id(bot)]] = bot if isinstance(bot, Bot) else _Function(bot)
    if own:
        game = copy(inner.game)
        game.design = replace(game.design, bots={**game.design.bots, **own})
        inner = replace(inner, game=game)
    return inner, [names[id(bot)] for bot in bots]


class Match:
    """A game in progress. `seat` defaults to the first that may move. Printing it shows that seat's view."""

    def __init__(self, inner: match.Match) -> None:
        self._inner = inner

    def __str__(self) -> str:
        return view_in_words(self._inner)

    def _seat(self, seat: int | None) -> int:
        if seat is None:
            return next(iter(self.waiting), 0)
        if seat not in range(self._inner.version.players):
            raise BadInputError(f"There is no seat {seat!r}: they count from 0 to {self._inner.version.players - 1}.")
        return seat

    @property
    def waiting(self) -> list[int]:
        """The seats that may move: several during sealed moves, and none once the game has ended."""
        return self._inner.waiting()

    @property
    def scores(self) -> list[float]:
        return self._inner.scores()

    @property
    def winners(self) -> list[int]:
        """Empty until the game is over, and if it was cut short."""
        return self._inner.winners()

    def moves(self, seat: int | None = None) -> list[str]:
        """The legal moves, as text."""
        return [self._inner.text(move) for move in self._inner.legal_moves(self._seat(seat))]

    def play(self, move: str | Move, seat: int | None = None) -> None:
        """Make a move. An illegal one raises `BadInputError`, and changes nothing."""
        self._inner.play(self._seat(seat), move)

    def view(self, seat: int | None = None) -> Any:
        """A copy of the game's state, with `kit.HIDDEN` in place of what the seat may not see."""
        return self._inner.view(self._seat(seat))

    def log(self, seat: int | None = None) -> list[str]:
        """What the seat has heard."""
        return self._inner.log(self._seat(seat))

    def suggest(self, bot: AnyBot = "normal", seat: int | None = None, *, effort: float = 1.0) -> str:
        """The move that a bot would make, from what the seat knows. A learned bot is trained on first use."""
        from playbench.services.learning import brains_for

        if not self.moves(seat):
            raise BadInputError("That seat has no move to make.")
        asked = copy(self._inner)
        asked.version, (name,) = _seating(asked.version, [bot])
        brains = brains_for(self._inner.version, (name,), effort)
        return self._inner.text(advice(asked, self._seat(seat), name, brains=brains))

    def copy(self) -> "Match":
        """A copy with the same secrets and the same luck to come."""
        return Match(self._inner.fork(keeps_log=True))

    def save(self, path: str | PathLike[str]) -> None:
        """Write a record, for `playbench replay`."""
        write_record(Path(path), record_of(self._inner))


@dataclass(frozen=True)
class Playtest:
    """A finished playtest, whose files are in `folder`."""

    results: dict[str, Any]
    """The document that `playtest --json` prints."""
    folder: Path
    _games_csv: bytes

    def __repr__(self) -> str:
        return f"<Playtest of {self.results['games']:,} games, in {self.folder}>"

    @property
    def report(self) -> Path:
        return self.folder / REPORT

    @cached_property
    def games(self) -> list[dict[str, Any]]:
        """A row for each game, as `pandas.DataFrame` takes them. A game that was cut short has None for its wins."""
        rows = csv.DictReader(io.StringIO(self._games_csv.decode(), newline=""))
        return [{column: _typed(column, cell) for column, cell in row.items()} for row in rows]


def _typed(column: str, cell: str) -> object:
    if column.startswith(("bot_", "role_")):
        return cell
    return None if not cell else int(cell) if cell.lstrip("-").isdigit() else float(cell)
