"""A version of a game: its rules, one set of settings and a number of players."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from playbench.engine.board_games.laying_out import blank_state
from playbench.engine.loaded_game import LoadedGame
from playbench.engine.settings.layers import plain, settings_from
from playbench.engine.state.derived_methods import MOST_KINDS_OF_PIECE, MOST_PIECES, boxes_of
from playbench.engine.state.move_subjects import Subjects
from playbench.engine.state.runnable import Runnable
from playbench.engine.survey import subjects_of
from playbench.errors import BadInputError
from playbench.kit.flow.game import Log
from playbench.kit.messages import Move
from playbench.kit.state.copying import clone_record
from playbench.kit.state.records import up_to
from playbench.kit.state.settings import Settings


@dataclass(frozen=True)
class Version:
    game: LoadedGame
    settings: Settings
    players: int
    seconds_per_turn: float | None = None
    """As people have been timed, in place of any estimate."""

    def __post_init__(self) -> None:
        design = self.game.design
        fewest, most = design.players
        if not fewest <= self.players <= most:
            raise BadInputError(f"{design.title} is for {fewest} to {most} players, not {self.players}.")
        for problem in self.settings.problems(self.players):
            raise BadInputError(f"These settings make no playable game: {problem}")
        for box in boxes_of(design.rules):
            pieces = getattr(self.settings, box)
            if len(pieces) > MOST_PIECES or not all(0 <= piece < MOST_KINDS_OF_PIECE for piece in pieces):
                raise BadInputError(f"{box} may list {MOST_PIECES} pieces, numbered 0 to {MOST_KINDS_OF_PIECE - 1}.")

    def __reduce__(self) -> tuple[object, ...]:
        # The settings travel as plain values, since another process has yet to import their classes.
        return _rebuild, (self.game, self._settings_as_json, self.players, self.seconds_per_turn)

    @cached_property
    def _settings_as_json(self) -> str:
        return json.dumps(plain(self.settings))

    @property
    def is_cooperative(self) -> bool:
        return self.game.rules.engine_is_cooperative

    @property
    def is_contest(self) -> bool:
        """Whether the seats play against each other."""
        return self.players > 1 and not self.is_cooperative

    @property
    def teams(self) -> tuple[str, ...]:
        return self.game.rules.engine_teams

    @property
    def is_each_for_themselves(self) -> bool:
        return not (self.is_cooperative or self.teams)

    @property
    def rival_seats(self) -> int:
        """How many there are against a bot that is on trial. Friends are all played by the one bot."""
        return self.players - 1 if self.is_contest else 0

    @property
    def items(self) -> Sequence[str]:
        design = self.game.design
        return design.items(self.settings) if design.items else ()

    @property
    def subjects(self) -> Subjects:
        return subjects_of(self.game)

    @cached_property
    def _move_texts(self) -> dict[Move, str]:
        return {}

    def move_text(self, move: Move) -> str:
        """The stable form, as records store it."""
        if move not in self._move_texts:
            self._move_texts[move] = move.text(self.settings).lower()
        return self._move_texts[move]

    def blank_state(self, log_words: int = 0, *, is_for_people: bool = False) -> Runnable:
        """A state before set-up. It logs events only if it is given room for them."""
        state = clone_record(self._blank)
        state.log = Log(is_on=log_words > 0, is_for_people=is_for_people, words=up_to(log_words))
        return state

    @cached_property
    def _blank(self) -> Runnable:
        return blank_state(self.game.rules, self.settings, self.players)


@lru_cache(maxsize=64)
def _rebuild(game: LoadedGame, settings: str, players: int, seconds_per_turn: float | None) -> Version:
    """A worker is sent the same versions with every batch."""
    return Version(game, settings_from(game, json.loads(settings), "settings"), players, seconds_per_turn)
