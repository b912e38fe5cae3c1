"""Puts one version of a game through every check."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from playbench.bots.host.bot_names import bot_names, can_search
from playbench.bots.host.runner import Runner
from playbench.conformance.checks.whole_games import check_own_bots, inspect_game, never_ends
from playbench.conformance.problems import BrokenPromiseError, Problem, require
from playbench.engine.play.match import Gift, rules_running
from playbench.engine.play.seeds import game_seed
from playbench.engine.state.derived_methods import cannot_guess
from playbench.engine.state.field_use import unguessed
from playbench.engine.version import Version
from playbench.errors import BadInputError, OutsideSubsetError, RulesError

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


def _check_ending(version: Version, bots: Sequence[str], seeds: Sequence[int]) -> None:
    runner = Runner(version, bots, "compiled")
    for seed in seeds:
        require(runner.play(seed).is_finished, "ends", f"{never_ends(version)} (seed {seed})")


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
