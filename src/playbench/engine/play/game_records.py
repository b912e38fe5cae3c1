"""Game records: JSON that a person could type, and that replays to the same game."""

import json
from collections.abc import Callable, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Final, Literal

from pydantic import BaseModel, ConfigDict, Field, StrictInt, ValidationError

from playbench.engine.loaded_game import LoadedGame, installed_names, load_game
from playbench.engine.loading.fingerprint import RELEASED
from playbench.engine.play.match import Gift, Match, rules_running
from playbench.engine.play.seeds import SEED_LIMIT, seed_for_json
from playbench.engine.settings.layers import Layers, plain
from playbench.engine.state.runnable import PLAYING
from playbench.engine.version import Version
from playbench.errors import BadInputError, unknown
from playbench.files import write_atomically
from playbench.kit.messages import Move
from playbench.kit.parts.dice import GENERATOR
from playbench.kit.wording import listed
from playbench.sheets.text import read_text

RECORD_FORMAT: Final = 1
MOST_RECORD_BYTES: Final = 16 * 2**20
MOST_RECORD_VALUES: Final = 500_000
"""A value can take hundreds of times its own size in memory."""
_MOST_KEYS: Final = 1000
_CHANGE_THE_GAME = ("settings", "preset", "gift")
_Texts = Annotated[list[str], Field(fail_fast=True)]


class Result(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)

    finished: bool
    scores: Annotated[list[int | float], Field(fail_fast=True)]
    winners: Annotated[list[int], Field(fail_fast=True)]
    decided_by: Literal["rules", "teams", "cooperation"] | None = None
    """Unless it is by each seat's own score."""
    teams: _Texts | None = None
    """Each seat's, once the game is over."""

    def verdict(self, names: Sequence[str]) -> str:
        if not self.finished:
            return "The game stopped before its end."
        if self.decided_by == "cooperation":
            return "The game is won!" if self.winners else "The game is lost."
        players = listed([names[seat] for seat in self.winners])
        if self.teams:
            teams = list(dict.fromkeys(self.teams[seat] for seat in self.winners))
            return f"{'A win for' if len(teams) == 1 else 'A tie between'} {listed(teams) or 'nobody'}: {players}."
        return f"{players} wins!" if len(self.winners) == 1 else f"{players} share the win."

    def share(self, seat: int) -> float:
        """Of the win."""
        sides = {self.teams[one] if self.teams else one for one in self.winners}
        return float(seat in self.winners) / (1 if self.decided_by == "cooperation" else max(1, len(sides)))

    @property
    def is_by_tiebreak(self) -> bool:
        level = self.scores.count(self.scores[self.winners[0]]) if self.winners else 0
        return self.decided_by is None and level > len(self.winners)


class GameRecord(BaseModel):
    # Other keys are kept out of the way rather than refused, since people add notes of their own.
    model_config = ConfigDict(extra="ignore")

    format: StrictInt
    game: str
    players: StrictInt
    seed: Annotated[int, Field(ge=0, lt=SEED_LIMIT)]
    preset: str | None = None
    settings: dict[str, Any] = {}
    gift: tuple[StrictInt, str] | None = None
    """A seat, and the item that it was handed at the start."""
    moves: Annotated[list[tuple[StrictInt, str]], Field(fail_fast=True)]
    bots: _Texts | None = None
    names: _Texts | None = None
    ends_in_fault: bool = False
    generator: str = GENERATOR
    fingerprint: str | None = None
    checksum: str | None = None
    result: Result | None = None
    log: _Texts | None = None


def result_of(match: Match) -> Result:
    state, version, seats = match.state, match.version, range(match.version.players)
    result = Result(finished=state.over, scores=match.scores(), winners=match.winners())
    with rules_running():
        if version.is_cooperative:
            result.decided_by = "cooperation"
        elif version.teams and state.over:
            result.decided_by, result.teams = "teams", [version.teams[state.engine_team(seat)] for seat in seats]
        elif state.over and any(state.engine_standing(seat) != PLAYING for seat in seats):
            result.decided_by = "rules"
    return result


def bare_record(
    version: Version, seed: int, gift: Gift | None, moves: Sequence[tuple[int, Move]], bots: Sequence[str]
) -> GameRecord:
    """A record that needs no rules to run, so that it can hold a game whose rules fail."""
    return GameRecord(
        format=RECORD_FORMAT,
        game=version.game.design.name,
        players=version.players,
        seed=seed,
        settings=plain(version.settings),
        gift=(gift.seat, version.items[gift.item]) if gift else None,
        moves=[(seat, version.move_text(move)) for seat, move in moves],
        bots=list(bots) or None,
        generator=GENERATOR,
        fingerprint=version.game.fingerprint,
    )


def record_of(match: Match, bots: Sequence[str] = ()) -> GameRecord:
    record = bare_record(match.version, match.seed, match.gift, match.history, bots)
    record.checksum, record.result, record.log = match.checksum(), result_of(match), match.log()
    return record


def record_text(record: GameRecord) -> str:
    """JSON with one move, and one event, to a line."""
    document: dict[str, Any] = record.model_dump(exclude_none=True, exclude_unset=True) | {
        "seed": seed_for_json(record.seed)
    }
    lines = []
    for key, value in document.items():
        if key in ("moves", "log") and value:
            text = "[\n" + ",\n".join(f"    {json.dumps(item, ensure_ascii=False)}" for item in value) + "\n  ]"
        else:
            text = json.dumps(value, ensure_ascii=False)
        lines.append(f'  "{key}": {text}')
    return "{\n" + ",\n".join(lines) + "\n}\n"


def write_record(path: Path, record: GameRecord) -> None:
    write_atomically(path, record_text(record))


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    document: dict[str, Any] = {}
    for key, value in pairs:
        if key in document and document[key] != value:
            raise ValueError(f"{key!r} is given twice")
        document[key] = value
    return document


def _whole_if_possible(digits: str) -> float:
    """Some programs write every number as 4.0."""
    whole, _, decimals = digits.partition(".")
    return int(whole) if set(decimals) == {"0"} else float(digits)


def read_record(path: Path) -> GameRecord:
    return parse_record(read_text(path, MOST_RECORD_BYTES), str(path))


def parse_record(text: str, source: str) -> GameRecord:
    if sum(map(text.count, ",[{")) > MOST_RECORD_VALUES:
        raise BadInputError(f"{source} has over {MOST_RECORD_VALUES:,} values, which is too many for a game record.")
    try:
        document = json.loads(text, object_pairs_hook=_without_repeats, parse_float=_whole_if_possible)
        json.dumps(document, ensure_ascii=False).encode()  # JSON can spell half a character, which nothing can store
    except RecursionError as error:
        raise BadInputError(f"{source} is not a game record: it is nested too deeply.") from error
    except ValueError as error:
        raise BadInputError(f"{source} is damaged, or is not JSON: {str(error)[:200]}.") from error
    if not isinstance(document, dict):
        raise BadInputError(f"{source} is not a game record: it should be an object with a game and its moves.")
    if isinstance(document.get("format"), int) and document["format"] != RECORD_FORMAT:
        raise BadInputError(f"{source} has format {document['format']}; this Playbench reads {RECORD_FORMAT}.")
    if len(document) > _MOST_KEYS:
        raise BadInputError(f"{source} has over {_MOST_KEYS:,} keys, which is too many for a game record.")
    for key in document:
        # Passing over a misspelling of these would replay a different game in silence.
        if key not in GameRecord.model_fields and get_close_matches(key.lower(), _CHANGE_THE_GAME, cutoff=0.8):
            raise unknown("key", key, _CHANGE_THE_GAME, source)
    try:
        return GameRecord.model_validate(document)
    except ValidationError as error:
        raise BadInputError(f"{source} is damaged: {_first_problem(error)}.") from error


def _first_problem(error: ValidationError) -> str:
    first = error.errors()[0]
    key, *inner = first["loc"]
    if key == "moves" and inner:
        return f'move {int(inner[0]) + 1} should be a seat and a text, like [0, "pass"]'
    return f"{key!r} is missing" if first["type"] == "missing" else f"{key!r}: {first['msg'].lower()}"


def game_of(record: GameRecord, source: str) -> LoadedGame:
    """Only an installed game: a record is data, and must not be able to name code to run."""
    if record.game not in installed_names():
        error = unknown("game", record.game, installed_names(), source)
        raise BadInputError(f"{error} For a game of your own, add --game PATH.")
    return load_game(record.game)


def setting_of(record: GameRecord, game: LoadedGame, source: str) -> tuple[Version, Gift | None]:
    """How the game was set up. A setting that the record lacks has its default."""
    if record.generator != GENERATOR:
        raise BadInputError(f"{source} was made with an unknown random generator, {record.generator[:40]!r}.")
    layers = Layers(game)
    if record.preset is not None:
        layers.add_preset(record.preset)
    layers.add(record.settings, f"{source}, settings")
    version = Version(game, layers.settings(), record.players)
    return version, _gift(record, version, source)


def has_same_rules(record: GameRecord, game: LoadedGame) -> bool:
    return record.fingerprint is None or game.has_fingerprint(record.fingerprint)


def replay(record: GameRecord, game: LoadedGame, source: str, after_each: Callable[[], None] = lambda: None) -> Match:
    """Play a record's moves. `source` names it in messages."""
    version, gift = setting_of(record, game, source)
    match = Match(version, record.seed, gift)
    for number, (seat, text) in enumerate(record.moves, start=1):
        try:
            match.play(seat, text)
        except BadInputError as error:
            raise BadInputError(f"{source}, move {number}, by seat {seat}: {error}") from error
        after_each()
    for seat in match.waiting():
        match.legal_moves(seat)  # a fault may lie in listing the moves that would come next
    if record.checksum not in (None, match.checksum()) and has_same_rules(record, game):
        has_grown = record.fingerprint in RELEASED  # a built-in game's state may have gained fields since
        if not (has_grown and record.result == result_of(match)):
            raise BadInputError(f"{source} is damaged: its moves do not lead to the state in its checksum.")
    if record.result not in (None, result_of(match)):
        cause = "is damaged" if has_same_rules(record, game) else "was played under other rules"
        raise BadInputError(f"{source} {cause}: its moves do not lead to its result.")
    return match


def _gift(record: GameRecord, version: Version, source: str) -> Gift | None:
    if record.gift is None:
        return None
    seat, item = record.gift
    if item not in version.items:
        raise unknown("item", item, version.items, source)
    if not 0 <= seat < version.players:
        raise BadInputError(f"{source}: the gift is for seat {seat}, which is not in the game.")
    return Gift(seat, version.items.index(item))
