"""Puts one version of a game through every check."""

import json
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from random import Random

from playbench.bots.host.bot_names import bot_names, can_search
from playbench.bots.host.runner import Runner
from playbench.bots.host.suggestion import bot_move
from playbench.conformance.checks.positions import check_moves, check_pieces, check_score, play_beside_a_copy
from playbench.conformance.checks.secrets import check_redeal, check_sealed_moves
from playbench.conformance.problems import BrokenPromiseError, Problem, require
from playbench.engine.play.game_records import GameRecord, record_of, record_text, replay
from playbench.engine.play.match import Gift, Match, rules_running
from playbench.engine.play.seeds import game_seed
from playbench.engine.state.derived_methods import cannot_guess
from playbench.engine.state.field_use import unguessed
from playbench.engine.version import Version
from playbench.errors import BadInputError, OutsideSubsetError, RulesError
from playbench.kit.flow.messages import Move

_OPENING_MOVES = 8
"""These all get the slow checks. Later moves get them ever more rarely."""
_SEARCH_PROBES = 0.3
"""The share of checked positions in which search is asked too. Interpreted, it is the slowest check."""
_SMALL_SEARCH = "search:2"


def check_version(
    version: Version,
    seed: int = 0,
    games: int = 2,
    compiled_games: int = 100,
    abridged: Version | None = None,
    *,
    with_search: bool = True,
) -> list[Problem]:
    """The first problem of each kind. `games` are inspected move by move, for each kind of bot.

    A long game may give an `abridged` version for the checks that need the interpreter.
    """
    problems: dict[str, Problem] = {}
    for check in _checks(version, abridged or version, seed, games, compiled_games, with_search):
        try:
            with rules_running(BrokenPromiseError):
                check()
        except BrokenPromiseError as error:
            problems.setdefault(error.problem.check, error.problem)
        except OutsideSubsetError as error:
            problems.setdefault("subset", Problem("subset", str(error)))
        except (RulesError, BadInputError) as error:
            problems.setdefault("fault", Problem("fault", str(error)))
    return list(problems.values())


def _checks(
    whole: Version, version: Version, seed: int, games: int, compiled_games: int, with_search: bool
) -> Iterator[Callable[[], None]]:
    with_search = with_search and can_search(version.game)
    yield partial(_check_guesses, version)
    heuristics = [name for name in bot_names(version.game) if name.startswith("heuristic")]
    mixed = [*heuristics, "random"]
    line_ups = [["random"] * version.players, [mixed[seat % len(mixed)] for seat in range(version.players)]]
    probes = [*heuristics[:1], _SMALL_SEARCH if with_search else "random"]
    for first, bots in enumerate(line_ups):
        yield partial(_check_ending, whole, bots, [game_seed(seed, number) for number in range(compiled_games)])
        for number in range(games):
            has_gift = (first + number) % 2 and version.items
            gift = Gift(seed % version.players, (seed + number) % len(version.items)) if has_gift else None
            yield partial(inspect_game, version, bots, game_seed(seed, number), gift, probes)
            yield partial(_compare_backends, version, bots, game_seed(seed, number), gift)
    if with_search:
        yield partial(_compare_backends, version, [_SMALL_SEARCH, *line_ups[1][1:]], game_seed(seed, 0), None)
    # The game's own bots sit down together, as many at a time as there are seats.
    own = list(version.game.design.bots)
    for first in range(0, len(own), version.players):
        bots = [*own[first:], *["random"] * version.players][: version.players]
        yield partial(check_own_bots, version, bots, game_seed(seed, first))


def _check_guesses(version: Version) -> None:
    for spot in unguessed(version.game.design.rules):
        raise BrokenPromiseError("redeal", cannot_guess(spot.label))


def never_ends(version: Version) -> str:
    return (
        f"a game is still going after {version.game.rules.move_limit:,} moves: make sure that self.over becomes True "
        "however badly people play, or raise move_limit if it is meant to be so long"
    )


def _check_ending(version: Version, bots: Sequence[str], seeds: Sequence[int]) -> None:
    runner = Runner(version, bots, "compiled")
    for seed in seeds:
        require(runner.play(seed).is_finished, "ends", f"{never_ends(version)} (seed {seed})")


def inspect_game(
    version: Version,
    bots: Sequence[str],
    seed: int,
    gift: Gift | None,
    probes: Sequence[str],
    most_moves: int | None = None,
) -> None:
    match, random = Match(version, seed, gift), Random(seed)
    played: list[Move] = []
    check_pieces(match.state, "after set-up")
    while waiting := match.waiting():
        if len(played) == most_moves:
            return
        seat = random.choice(waiting)
        move = bot_move(match, seat, bots[seat])
        if random.random() * len(played) < _OPENING_MOVES:
            check_moves(match, seat, played[-5:])
            check_score(match)
            check_sealed_moves(match, random)
            for watcher in {seat, random.randrange(version.players)}:
                check_redeal(match, watcher, probes if random.random() < _SEARCH_PROBES else probes[:-1], random)
            play_beside_a_copy(match, seat, move, random)
        else:
            match.play(seat, move)
        played.append(move)
        check_pieces(match.state, f"after {match.text(move)!r}")
    require(match.state.over, "ends", never_ends(version))
    check_score(match)
    _check_record(match)


def check_own_bots(version: Version, bots: Sequence[str], seed: int) -> None:
    """They play beside compiled rules, and are then asked again in the interpreter, and in re-deals."""
    runner, match, random = Runner(version, bots, "compiled"), Match(version, seed), Random(seed)
    require(runner.play(seed).is_finished, "ends", never_ends(version))
    for seat, number in zip(runner.movers(), runner.moves(), strict=True):
        move, bot = version.game.numbering.move(number), bots[seat]
        if bot in version.game.design.bots and random.random() * len(match.history) < _OPENING_MOVES:
            message = f"the {bot} bot chooses otherwise when asked again: it keeps something, or has luck of its own"
            require(bot_move(match, seat, bot) == move, "bots", message)
            check_redeal(match, seat, [bot], random)
        match.play(seat, move)


def _check_record(match: Match) -> None:
    record = GameRecord.model_validate(json.loads(record_text(record_of(match))))
    try:
        replayed = replay(record, match.version.game, "its record")
    except BadInputError as error:
        raise BrokenPromiseError("records", str(error)) from error
    require(
        replayed.log() == match.log(),
        "records",
        "a saved game replays with other events: keep all that changes in declared fields",
    )


def _compare_backends(version: Version, bots: Sequence[str], seed: int, gift: Gift | None) -> None:
    compiled, interpreted = (
        Runner(version, bots, "compiled", audit=True),
        Runner(version, bots, "interpreted", audit=True),
    )
    outcomes = [runner.play(seed, 0, gift) for runner in (compiled, interpreted)]
    steps = [
        list(zip(runner.movers(), runner.moves(), runner.digests(), strict=True)) for runner in (compiled, interpreted)
    ]
    for number, (one, other) in enumerate(zip(*steps, strict=False), start=1):
        require(one == other, "backends", f"the backends part at move {number} of the game with seed {seed}")
    is_same = outcomes[0] == outcomes[1] and compiled.log() == interpreted.log()
    require(is_same, "backends", f"the backends give other events or scores in the game with seed {seed}")
